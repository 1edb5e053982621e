package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// The framework calls our modifiers one at a time, before Settle and perhaps without it. The
// first call plans the whole resource. Each then reads its part of that plan, here.

// Early returns what a modifier of ours plans at path in the place of value, and whether it
// asks for a replacement.
func (r *Result) Early(path *tftypes.AttributePath, value tftypes.Value) (planned tftypes.Value, replaces bool) {
	s, found := r.planner.root, true
	for _, step := range path.Steps() {
		if s.PairsByIdentity() && !replaces {
			replaces = r.marked[s.Path().String()]
		}
		switch step := step.(type) {
		case tftypes.ElementKeyInt:
			if found = int(step) < len(s.Items()); found {
				s = s.Items()[step]
			}
		case tftypes.ElementKeyValue:
			s = s.ItemLike(tftypes.Value(step))
			found = s != nil
		default:
			s = s.Field(memberName(step))
		}
		if !found {
			return value, replaces
		}
	}
	replaces = replaces || !s.MayMove() && r.marked[s.Path().String()]
	if s.IsKeyed() && !s.Open {
		value = r.planner.followKeys(s, value)
	}
	return r.planner.early(s, value), replaces
}

func (p *planner) early(s *shape.Site, value tftypes.Value) tftypes.Value {
	note := p.notes[s]
	if note == nil || !note.composed {
		return value
	}
	// A stock RequiresReplace compares with the element at the same index, and would take a
	// move for a change. There the value is left for Settle to plan.
	others := p.behavior(s).others
	hasMoved := s.Within(func(s *shape.Site) bool { return s.IsItem() && (s.Up.IsSet() || s.Index != s.HaveIndex) })
	mayBeMisread := hasMoved && (others.Replaces || others.HandWritten)
	switch _, forced := p.forced(s); {
	case forced, p.isSettled(s) && !s.InsideSet():
		return note.planned
	case s.Open && !value.IsKnown() && p.isHeld(s) && !mayBeMisread:
		return s.Have
	}
	return value
}

// followKeys gives each element of planned the attributes that follow its key.
func (p *planner) followKeys(s *shape.Site, planned tftypes.Value) tftypes.Value {
	return tfvalue.MapElements(planned, func(i int, element tftypes.Value) tftypes.Value {
		var item *shape.Site
		if s.IsSet() {
			item = s.ItemLike(element)
		} else if i < len(s.Items()) {
			item = s.Items()[i]
		}
		return tfvalue.MapFields(element, func(name string, value tftypes.Value) tftypes.Value {
			if item == nil || !p.behavior(item.Field(name)).followsKey {
				return value
			}
			return p.early(item.Field(name), value)
		})
	})
}
