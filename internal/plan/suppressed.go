package plan

import (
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
		if tfvalue.Equal(planned, s.Have) {
			return asNew(s.Node, s.Want)
		}
	case !note.isSuppressed():
		if tfvalue.Equal(planned, s.Have) {
			p.learn(&note.unplanned)
		}
	case p.isUnset(s.Node, planned) && !s.IsAbsent(s.Want): // Even an empty prior value did not help.
		return s.Want
	case p.isHeldAlready(s, planned):
		p.learn(&note.normalized)
	}
	return planned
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
