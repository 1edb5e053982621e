package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// unsureSites returns the sites that differ from state, may be the same all the same, and
// may be why the provider replaces. With each comes what is to be planned there.
func (p *planner) unsureSites() map[*shape.Site]tftypes.Value {
	unsure := map[*shape.Site]tftypes.Value{}
	p.walkIf(len(p.replacePaths) > 0 && !p.isCreating(), func(s *shape.Site) {
		if s.Up == nil || s.WriteOnly || s.Up.Have.IsNull() {
			return
		}
		if planned, isUnsure := p.planIfUnsure(s); isUnsure {
			unsure[s] = planned
		}
	})
	return unsure
}

func (p *planner) planIfUnsure(s *shape.Site) (planned tftypes.Value, isUnsure bool) {
	note := p.note(s)
	switch {
	case note.byOthers && (p.ImportMayHaveLost(s) != "" || p.IsRemovedAfterCreation(s)) && p.mayBeWhyItReplaces(s): // A default that we cannot see.
		return note.planned, true
	case s.Open || s.Holds(shape.Satisfied):
		return planned, false
	case s.IsFullyKnown():
		return s.Want, p.WhyUnsure(s) != "" && s.Holds(shape.Possible) && p.mayBeWhyItReplaces(s)
	case !p.Behavior(s).UnknownDoesNotReplace:
		return planned, false
	case s.Nested && note.taken && !s.With(note.planned, s.Have).Holds(shape.Possible): // A default that we cannot see changes it.
		return planned, false
	case p.ZeroIsNull && p.MayTurnOutAbsent(s):
		return tfvalue.Unknown(s.Type), true
	case s.Nested && s.HasRule && note.taken && !p.Forgiven: // The second plan may keep spellings in a block, as this one has.
		return note.planned, s.Holds(shape.Possible)
	}
	return s.Want, s.Holds(shape.Possible)
}

// mayBeWhyItReplaces reports whether a replace path is in the same attribute of the resource as s.
func (p *planner) mayBeWhyItReplaces(s *shape.Site) bool {
	top := s.Path().NextStep()
	return slices.ContainsFunc(p.replacePaths, func(path *tftypes.AttributePath) bool { return path.NextStep() != nil && path.NextStep().Equal(top) })
}

func (p *planner) warnOfSpared() {
	p.root.Walk(func(s *shape.Site) {
		if _, isSpared := p.spared[s]; isSpared && s.IsFullyKnown() {
			p.warnOfUnsure(s)
		} else if isSpared {
			p.warnOfUnknown(s)
		}
	})
}

func (p *planner) warnOfUnknown(s *shape.Site) {
	p.Warn(s, message.MayTurnOutDifferent.Summary, message.MayTurnOutDifferent.Predicate)
}

// warnOfUnsure names the cause at s, or else the first in it.
func (p *planner) warnOfUnsure(s *shape.Site) {
	warning, isFound := message.StateSaysTooLittle, false
	s.Walk(func(part *shape.Site) {
		if isFound || part != s && part.Holds(shape.Satisfied) {
			return
		}
		if cause := p.WhyUnsure(part); cause != "" {
			warning, isFound = message.CannotTell(string(cause)), true
		} else if p.Behavior(part).Provisional {
			warning, isFound = message.DependsOnUnknown, true
		}
	})
	p.Warn(s, warning.Summary, warning.Predicate)
}

// refuseBlindReplacement stops a replacement that a rule might have spared, had its look-up worked.
func (p *planner) refuseBlindReplacement() {
	p.walkIf(!p.AllResolved(), func(s *shape.Site) {
		b := p.Behavior(s)
		getsUnseenDefault := s.Open && p.note(s).byOthers
		if isEdited := !s.Open && !s.Holds(shape.Possible) || getsUnseenDefault; isEdited && pair.LookUpFailed(b) && p.mayBeWhyItReplaces(s) {
			p.Refuse(s, "Cannot tell whether to replace the resource", "differs from state, and the look-up that says whether "+
				"that is only a spelling failed: "+b.Unresolved.Error()+". Try again, or write the value as state has it.")
		}
	})
}

// isHeldAsWritten reports whether the service's last answer for s is just what is now configured.
// Without a key, it may have been another element's.
func (p *planner) isHeldAsWritten(s *shape.Site) bool {
	return s.IsWhole() && s.IsExact() && !s.Holds(shape.Satisfied) && p.WhyUnsure(s) == pair.LastAnswer
}

// takeSpared only stores what the service holds already. The attribute replaces, so Update may have no way to send it.
func (p *planner) takeSpared(s *shape.Site, planned tftypes.Value) tftypes.Value {
	if p.isHeldAsWritten(s) {
		if p.restated = true; p.ignoringSpelling {
			return s.Have
		}
	}
	return s.AsNew(planned)
}
