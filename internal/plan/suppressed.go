package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// showIfSuppressed notices a real change that the provider's own suppressor has hidden.
func (p *planner) showIfSuppressed(s *shape.Site, planned tftypes.Value) tftypes.Value {
	b := p.Behavior(s)
	// SDKv2 would keep what is Computed in a block also if the default were planned.
	isRemoval := p.HidesComputedBlocks && b.IsLeftToDefault(s) && !p.IsFilledInDefault(s, s.Have)
	if !b.ShowSuppressed && !isRemoval || s.Up.Have.IsNull() || s.Holds(shape.Satisfied) {
		return planned
	}
	switch note := p.note(s); {
	case p.ignoringSpelling && !note.resists: // The same answer is taken again, and does not reflect what it has just taught.
	case !s.IsFullyKnown(): // The plan during the apply will tell.
		if note.isSuppressed() || tfvalue.Equal(planned, s.Have) {
			p.learn(&note.unplanned)
			return s.AsNew(s.Want)
		}
	case !note.isSuppressed():
		// The usual suppressor for a missing block hides only the count, and leaves a block of zeros.
		keepsRemovedBlock := s.Block && len(tfvalue.Elements(planned)) > len(tfvalue.Elements(s.Want))
		if tfvalue.Equal(planned, s.Have) || keepsRemovedBlock {
			p.learn(&note.unplanned)
		}
	case p.dropsConfigured(s, planned): // Even an empty prior value did not help.
		note.resists = true
		return s.AsNew(s.Want)
	case p.isHeldAlready(s, planned):
		p.learn(&note.normalized)
	}
	return planned
}

// dropsConfigured reports whether planned lacks a configured part of s.
func (p *planner) dropsConfigured(s *shape.Site, planned tftypes.Value) bool {
	var lacks func(*shape.Site) bool
	lacks = func(part *shape.Site) bool {
		return !tfvalue.IsZero(part.Want) && (p.IsUnset(part.Node, part.Have) || slices.ContainsFunc(part.Parts(), lacks))
	}
	isGone := p.IsUnset(s.Node, planned) && !s.IsAbsent(s.Want)
	return isGone || lacks(shape.Comparison{NullIsZero: p.ZeroIsNull}.Root(s.Node, s.Want, s.Want, s.WithoutUnknowns(planned)))
}

// isHeldAlready reports whether state has all that is known of planned.
func (p *planner) isHeldAlready(s *shape.Site, planned tftypes.Value) bool {
	known := s.WithoutUnknowns(planned)
	return shape.Comparison{NullIsZero: p.ZeroIsNull}.Root(s.Node, known, known, s.Have).Holds(shape.Satisfied)
}

// isShownPastSuppressor reports whether the plan has a change at s that only ShowSuppressedChange brought out.
func (p *planner) isShownPastSuppressor(s *shape.Site) bool {
	return p.notes[s].isSuppressed() && !p.Behavior(s).IsLeftToDefault(s)
}

// refuseWhatCannotBeSent stops a plan whose change the suppressor would hide from Update as well.
// From an empty prior value, an Update that asks HasChange sees no change to an empty one.
func (p *planner) refuseWhatCannotBeSent() {
	p.walkIf(p.TracksChanges, func(s *shape.Site) {
		if p.isShownPastSuppressor(s) && (tfvalue.IsZero(s.Want) || p.notes[s].resists) && !p.Dialect.CanOverride(s) {
			p.Refuse(s, "The provider cannot send this change", "differs from state, and the provider's own suppressor would hide that from its update. "+
				"Set the attribute to another value, or taint the resource.")
		}
	})
}

func (p *planner) isHiddenRemoval(s *shape.Site) bool {
	return p.isShownPastSuppressor(s) && tfvalue.IsZero(s.Want)
}

// addRemovalsThatReplace is for a removal that the provider cannot be shown: it hides it from the real
// prior value, and from an empty one there is none. If setting the value replaces, so does removing it.
func (p *planner) addRemovalsThatReplace() {
	p.walkIf(p.TracksChanges, func(s *shape.Site) { p.reversingRemovals = p.reversingRemovals || p.isHiddenRemoval(s) })
	if !p.reversingRemovals || len(p.replacePaths) > 0 {
		return
	}
	shown := p.showRoot()
	if answer := p.request.Ask(shown); answer != nil {
		p.replacePaths = p.realReplacePaths(shown, answer)
	}
}
