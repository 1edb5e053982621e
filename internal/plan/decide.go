package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// action is what happens at one site. show.go and take.go each have a case for every one. With
// none, the provider plans the configured value, or each of its parts has an action of its own.
type action uint8

const (
	// force: a modifier insists on the decision's value.
	force action = iota + 1
	// settle: state satisfies the configuration, so the provider sees no change.
	settle
	// spare: the value is planned as the decision has it. The provider sees no change, or it would replace the resource.
	spare
	// hold: the site is open, and a modifier keeps its prior value.
	hold
	// open: the site is open, and the provider plans it.
	open
	// omit: the configured value is the default, in an object that an update adds. The provider is
	// not shown it, or it might replace the resource for it.
	omit
	// contrast: the provider would miss the change from state, and is shown the decision's value as the prior one.
	contrast
)

// decision is an action, with its value if it has one. The debug log prints the reason.
type decision struct {
	action action
	value  tftypes.Value
	reason string
}

// decide returns the decision at s. It is made once in a round, so that the provider's plan is
// taken under the same decision as it was shown.
func (p *planner) decide(s *shape.Site) decision {
	if !s.Declared {
		return p.decideAnew(s)
	}
	note := p.note(s)
	if note.decidedIn != p.number {
		note.decision, note.decidedIn = p.decideAnew(s), p.number
	}
	return note.decision
}

func (p *planner) decideAnew(s *shape.Site) decision {
	if s.WriteOnly {
		return decision{}
	}
	if s.Open {
		return p.decideOpen(s)
	}
	b, note := p.Behavior(s), p.notes[s]
	sparedValue, isSpared := p.spared[s]
	switch {
	case note.isSuppressed() && b.IsLeftToDefault(s):
		return decision{force, b.Absent.Explicit, "the provider hides its removal, so the default is planned"}
	case isSpared:
		return decision{spare, sparedValue, "it may be unchanged, so it does not replace the resource"}
	case p.isSettled(s):
		return decision{action: settle, reason: "state satisfies the configuration"}
	case b.Replace != nil && b.Replace.Condition == nil && p.isHeldAsWritten(s):
		return decision{spare, s.Want, "it is the service's last answer"}
	case p.IsHeldOtherwise(s):
		return decision{contrast, s.Absent(), "it starts to count, and the service holds another value"}
	case p.isDefaultInNewObject(s):
		return decision{action: omit, reason: "it is the default"}
	}
	if prior, differs := p.PriorToShow(s); differs {
		return decision{contrast, prior, "the provider takes its default for no value"}
	}
	if note.isSuppressed() {
		return decision{contrast, s.Absent(), "the provider's own suppressor hides a change"}
	}
	return decision{}
}

// decideOpen decides a site that the configuration leaves to the provider. An unknown beats a value.
func (p *planner) decideOpen(s *shape.Site) decision {
	b, note := p.Behavior(s), p.notes[s]
	switch {
	case b == declare.Undeclared:
		return decision{action: open}
	case note != nil && note.triggered:
		return decision{force, tfvalue.Unknown(s.Type), "a trigger changes"}
	case b.Secret != nil && p.secretMoves(s.Find(*b.Secret)):
		return decision{force, tfvalue.Unknown(s.Type), "its write-only secret changes"}
	case b.Merge != nil:
		return decision{force, p.merged(s, b.Merge), "it is merged from the provider's defaults"}
	}
	if reset := p.ResetAt(s, p.expected); reset.Due {
		return decision{force, reset.Value, "it is left out, and goes back to its default"}
	}
	if sparedValue, isSpared := p.spared[s]; isSpared {
		return decision{spare, sparedValue, "an import may have lost its default, so it does not replace the resource"}
	}
	isLeftAtDefault := (b.Reset != nil || b.Absent != nil) && !s.Up.Open
	followsItsElement := b.FollowsKey && s.Up.Bond == shape.ByKey
	if s.Existed() && (isLeftAtDefault || followsItsElement || b.Triggers != nil) {
		return decision{action: hold, reason: "nothing that it depends on changes"}
	}
	return decision{action: open}
}

// isSettled reports whether state satisfies the configuration at s, though the two differ.
func (p *planner) isSettled(s *shape.Site) bool {
	if !s.Declared || s.Open || s.WriteOnly || !p.isJudgedWhole(s) || tfvalue.Equal(s.Want, s.Have) || p.notes[s].isRewritten() {
		return false
	}
	byRule := s.HasRule && tfvalue.Present(s.Want) && tfvalue.Present(s.Have) && s.Holds(shape.Satisfied)
	return byRule || p.notes[s].isQuiet() || p.IsExcused(s)
}

// isJudgedWhole reports whether s is compared as one value, and kept or changed as one. A block
// that needs no excuse is planned part by part, which keeps its computed values.
func (p *planner) isJudgedWhole(s *shape.Site) bool {
	return s.IsWhole() || p.IsExcused(s) && (tfvalue.NullOrEmpty(s.Want) || !s.HoldsUnjudged(shape.Satisfied))
}

func (p *planner) isDefaultInNewObject(s *shape.Site) bool {
	if !s.Loose || s.Nested || !s.Optional || s.Computed || s.InsideSet() {
		return false
	}
	isInNewObject := s.Up.Have.IsNull() && !p.isCreating()
	return isInNewObject && !s.Want.IsNull() && s.IsFullyKnown() && p.StandsForAbsent(s, s.Want)
}

// followsUnrecordedSecret reports whether s is unknown only since no record says what its secret was, as after an import.
func (p *planner) followsUnrecordedSecret(s *shape.Site) bool {
	path := p.Behavior(s).Secret
	if path == nil {
		return false
	}
	secret := s.Find(*path)
	finding, _ := p.FindSecret(secret)
	return finding == records.Unsure && secret.IsFullyKnown()
}

// secretMoves reports whether the plan must allow for an update that sends the write-only secret.
func (p *planner) secretMoves(secret *shape.Site) bool {
	if finding, _ := p.FindSecret(secret); finding.NeedsSending() {
		return true
	}
	if !secret.Want.IsNull() || mayMeetStockReplace(secret) {
		return false
	}
	// The plan during the apply may take an ignored secret for removed, and must not contradict this one.
	_, recorded := p.Records.Secrets.Of(secret)
	mayBeRemoved := recorded || p.Records.Ignored.Has(secret)
	p.keptSecret = p.keptSecret || mayBeRemoved
	return mayBeRemoved && p.updating
}

// mayMeetStockReplace reports whether a stock RequiresReplace is on s, around it or in it.
func mayMeetStockReplace(s *shape.Site) bool {
	found := s.Within(func(s *shape.Site) bool { return s.Others.Replaces })
	s.Node.Walk(func(n *shape.Node) { found = found || n.Others.Replaces })
	return found
}
