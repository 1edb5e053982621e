package ordinary

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// keepUnlessChanged plans the prior value of the Computed attribute s, unless a trigger changes.
func (c *call) keepUnlessChanged(s *shape.Site) {
	if !isLeftToProvider(s) || c.beforeModifiers(s).IsKnown() {
		return
	}
	switch keeps := !s.Up.Have.IsNull() && s.Holds(shape.Satisfied) && !(inquiry{c, map[question]bool{}}).isTriggered(s); {
	case keeps && !c.Planned.IsKnown():
		c.Planned = s.Have
	case !keeps && s.Up.Open: // A modifier of the enclosing object has put back all its prior values.
		c.Planned = tfvalue.Unknown(s.Type)
	}
}

// isLeftToProvider reports whether the framework makes s unknown in an update. It does so
// also where s has a value from the Default of an enclosing object.
func isLeftToProvider(s *shape.Site) bool {
	return s.Open || s.Computed && s.Default == nil && s.Written.IsNull() && !s.Up.Want.IsNull()
}

// beforeModifiers returns what the framework planned at s, which is in no set.
func (c *call) beforeModifiers(s *shape.Site) tftypes.Value {
	switch {
	case s.Up == nil:
		return c.request.Plan.Raw
	case s.IsItem():
		return s.At(c.beforeModifiers(s.Up), s.Index)
	}
	return s.In(c.beforeModifiers(s.Up), s.Member)
}

// inquiry follows the triggers of one attribute, and theirs in turn. It ends at the first change.
type inquiry struct {
	*call
	// asked is needed since two attributes may be each other's trigger.
	asked map[question]bool
}

// question is a trigger, seen from the place at which its path starts to go down.
type question struct{ origin, trigger string }

func (in inquiry) isTriggered(s *shape.Site) bool {
	return slices.ContainsFunc(in.schema.triggers[s.Node], func(trigger shape.Path) bool {
		origin, steps := s.Origin(trigger)
		q := question{origin.Path().String(), trigger.Text}
		if in.asked[q] {
			return false
		}
		in.asked[q] = true
		if len(steps) > 0 && steps[0].Kind == shape.ToAttribute {
			origin, steps = origin.Field(steps[0].Name), steps[1:]
		}
		// The path may pass through an object that has a Default.
		origin = in.fillDefaults(origin.Under(*origin.Comparison))
		return slices.ContainsFunc(origin.FindAll(shape.Path{Relative: true, Steps: steps}), in.changes)
	})
}

func (in inquiry) changes(trigger *shape.Site) bool {
	return !trigger.Holds(shape.Satisfied) || isLeftToProvider(trigger) && !in.isPutBack(trigger) || in.isTriggeredInside(trigger)
}

// isPutBack reports whether a modifier plans the prior value of s, or of the unknown object that holds s.
func (in inquiry) isPutBack(s *shape.Site) bool {
	switch {
	case s.Up.Open:
		return in.isPutBack(s.Up) && !in.isTriggered(s)
	case s.Up.Have.IsNull() || s.InsideSet():
		return false
	case in.schema.triggers[s.Node] != nil:
		return !in.isTriggered(s)
	}
	return s.Others.CopiesNull || s.Others.CopiesState && !s.Have.IsNull()
}

// isTriggeredInside does not count a computed part that is unknown in every update.
func (in inquiry) isTriggeredInside(s *shape.Site) bool {
	return s.Nested && s.Rule == nil && slices.ContainsFunc(s.Parts(), func(part *shape.Site) bool {
		return isLeftToProvider(part) && in.isTriggered(part) || in.isTriggeredInside(part)
	})
}
