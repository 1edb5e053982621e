package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// showIfSuppressed notices a real change that the provider's own suppressor has hidden.
func (p *planner) showIfSuppressed(s *shape.Site, planned tftypes.Value) tftypes.Value {
	b := p.behavior(s)
	isRemoval := p.SDK && b.isLeftToDefault(s)
	if !b.showSuppressed && !isRemoval || s.Up.Have.IsNull() || s.Holds(shape.Satisfied) {
		return planned
	}
	switch note := p.note(s); {
	case !s.IsFullyKnown(): // The plan during the apply will tell.
		if note.isSuppressed() || tfvalue.Equal(planned, s.Have) {
			p.learn(&note.unplanned)
			return asNew(s.Node, s.Want)
		}
	case !note.isSuppressed():
		if tfvalue.Equal(planned, s.Have) {
			p.learn(&note.unplanned)
		}
	case p.isUnset(s.Node, planned) && !s.IsAbsent(s.Want), p.isHeldAlready(s, planned) && p.dropsConfigured(s, planned):
		return s.Want // Even an empty prior value did not help.
	case p.isHeldAlready(s, planned):
		p.learn(&note.normalized)
	}
	return planned
}

// dropsConfigured reports whether planned lacks a configured part of s.
func (p *planner) dropsConfigured(s *shape.Site, planned tftypes.Value) bool {
	known := withoutUnknowns(s.Node, planned)
	var lacks func(*shape.Site) bool
	lacks = func(part *shape.Site) bool {
		return !tfvalue.IsZero(part.Want) && (p.isUnset(part.Node, part.Have) || slices.ContainsFunc(part.Parts(), lacks))
	}
	return lacks(shape.Comparison{NullIsZero: p.SDK}.Root(s.Node, s.Want, s.Want, known))
}

// isHeldAlready reports whether state has all that is known of planned.
func (p *planner) isHeldAlready(s *shape.Site, planned tftypes.Value) bool {
	known := withoutUnknowns(s.Node, planned)
	return shape.Comparison{NullIsZero: p.SDK}.Root(s.Node, known, known, s.Have).Holds(shape.Satisfied)
}

func withoutUnknowns(n *shape.Node, value tftypes.Value) tftypes.Value {
	if !value.IsKnown() {
		return tfvalue.Null(n.Type)
	}
	return n.MapParts(value, withoutUnknowns)
}
