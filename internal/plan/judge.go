package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// pass says what the two sides of a comparison are.
type pass int

const (
	// planning: the configuration, and state. Only here do resets and secrets count as changes.
	planning pass = iota
	// sending: the configuration, and the plan.
	sending
	// answering: state or the plan, and the service's answer.
	answering
	// comparing: any other value that is asked for, and a state.
	comparing
)

// judge brings the declarations and the records into a comparison. It only reads, and it
// may be asked about two elements that end up not being paired.
type judge struct {
	*Call
	pass pass
}

func (j judge) Verdict(s *shape.Site, q shape.Question) (holds, decided bool) {
	b := j.behavior(s)
	switch {
	case j.isExcused(s, b), q == shape.Possible && (j.isOfNoAccount(s, b) || j.mayTurnOutAbsent(s, b)):
		return true, true
	case j.zeroMeetsAbsent(s, b):
		return false, true
	case j.pass == answering && b.managedKeys && !b.ignoreAnswer:
		return !slices.ContainsFunc(s.Parts(), func(entry *shape.Site) bool { return !entry.Holds(q) }), true
	case j.pass == answering:
		return true, b.ignoreAnswer || b.failure != nil
	case j.pass == planning && b.watched:
		finding, certain := j.findSecret(s)
		return !needsSending(finding) || q == shape.Possible && !certain, true
	case j.pass == planning && s.Open:
		due, certain := j.resetIsDue(s, b)
		return q == shape.Possible && !certain, due
	case j.pass == planning && q == shape.Possible && j.importMayHaveLost(s, b):
		return true, true
	}
	return j.byAnswers(s, q)
}

// isExcused reports whether Want and Have may differ without that being a change. What a new
// object sets is always one, or it would not be sent.
func (j judge) isExcused(s *shape.Site, b *behavior) bool {
	return s.Loose && !s.Up.Have.IsNull() && j.isOfNoAccount(s, b)
}

func (j judge) isOfNoAccount(s *shape.Site, b *behavior) bool {
	if !s.Loose || s.Open {
		return false
	}
	return b.idle && !j.editsUntold(s) || j.isFilled(s, b) || j.standsForAbsent(s.Node, b, s.Want) && j.standsForAbsent(s.Node, b, s.Have)
}

// isFilled reports whether s is absent from Want, and is the service's to set for now.
func (j judge) isFilled(s *shape.Site, b *behavior) bool {
	if b.filledBy == nil || !j.isUnset(s.Node, s.Want) {
		return false
	}
	sibling := s.Find(*b.filledBy)
	siblingIsFilled := j.of(sibling.Node).filledBy != nil
	switch {
	case j.pass == answering && j.mayBeUnset(sibling.Node, sibling.Have) && !j.of(sibling.Node).ignoreAnswer:
		return false
	case j.isUnset(sibling.Node, sibling.Want):
		// An import cannot tell which of two aliases the user writes.
		return j.pass == answering && j.Records.Origin == records.Importing && !siblingIsFilled
	case j.pass == planning:
		// What state holds was filled in for the sibling's old value, and must not outlive it.
		// Nor may SDKv2 keep it: what the service fills in is never stored, so the user has removed it.
		return sibling.Holds(shape.Satisfied) && (!j.SDK || s.Open || j.mayBeUnset(s.Node, s.Have))
	}
	return true
}

// isUnset reports whether value is null, or what SDKv2 stores for null where that is no real value.
func (c *Call) isUnset(n *shape.Node, value tftypes.Value) bool {
	return n.IsAbsent(value) || c.SDK && tfvalue.NullOrEmpty(value)
}

// mayBeUnset also counts the false and 0 that SDKv2 stores for null.
func (c *Call) mayBeUnset(n *shape.Node, value tftypes.Value) bool {
	return n.IsAbsent(value) || c.SDK && tfvalue.IsZero(value)
}

// importMayHaveLost reports whether state may lack what the resource was created with.
func (c *Call) importMayHaveLost(s *shape.Site, b *behavior) bool {
	imported, lacksIt := c.Records.Origin == records.Imported, c.mayBeUnset(s.Node, s.Have)
	switch {
	case s.Up != nil && s.Up.Have.IsNull():
		return false
	case b.ignoreAnswer && holdsPlaceholder(s.Node, s.Have), c.isPerhapsHeld(s):
		return true
	case b.filledBy != nil && imported && lacksIt: // The import took it for the service's.
		return true
	case b.onlyAtCreation:
		return imported || lacksIt && c.Records.Origin != records.Created
	}
	// An update since the import may have had the attribute in ignore_changes.
	return imported && b.managedKeys || b.ignoreAnswer && lacksIt && (imported || c.Records.Origin == records.Updated)
}

// byAnswers judges by what the service answered, where state keeps the user's shorter spelling.
//
//	state   answer                       configuration                result
//	5.7     5.7.44                       5.7.44                       no change
//	sg-1    111122223333/sg-1            444455556666/sg-1            a change
//	sg-1    a secret, which is not kept  444455556666/sg-1            perhaps a change
func (j judge) byAnswers(s *shape.Site, q shape.Question) (holds, decided bool) {
	if s.Rule == nil || s.Rule.IsMinimum() || !tfvalue.Present(s.Want) || !s.Want.IsFullyKnown() {
		return false, false
	}
	answers := j.Records.Answers.Of(s.Original, s.Have)
	isWithheld := j.Records.Answers.Withholds(s.Original)
	if len(answers) == 0 && !isWithheld || tfvalue.Equal(s.Want, s.Have) {
		return false, false
	}
	if !s.Rule.Satisfied(s.Want, s.Have) && !s.Rule.Satisfied(s.Have, s.Want) && !s.Rule.Consistent(s.Want, s.Have) {
		return false, true // The answer may say less than state does.
	}
	if isWithheld {
		return q != shape.Satisfied, true
	}
	if q == shape.Satisfied {
		return !slices.ContainsFunc(answers, func(answer tftypes.Value) bool { return !s.Rule.Satisfied(s.Want, answer) }), true
	}
	return slices.ContainsFunc(answers, func(answer tftypes.Value) bool { return s.Rule.Consistent(s.Want, answer) }), true
}

// editsUntold reports whether the block at s has an edit that no later read could find.
func (j judge) editsUntold(s *shape.Site) bool {
	return j.pass != answering && s.Nested && tfvalue.Present(s.Have) && slices.ContainsFunc(s.Parts(), func(part *shape.Site) bool {
		isUntold := part.HasMask && (!part.Nested || part.Rule != nil) || j.behavior(part).ignoreAnswer
		return isUntold && !part.Holds(shape.Satisfied) || j.editsUntold(part)
	})
}
