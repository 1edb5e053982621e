package ordinary

import (
	"slices"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// keepUnlessChanged plans the prior value of the Computed attribute s, unless a trigger changes.
func (c *call) keepUnlessChanged(s *shape.Site) {
	if s.Open && !c.Planned.IsKnown() && c.staysKnown(s, map[*shape.Site]bool{}) {
		c.Planned = s.Have
	}
}

// staysKnown reports whether a modifier keeps the prior value of s, which is left to the provider.
// asked holds the sites on the way here, since two attributes may be each other's trigger.
func (c *call) staysKnown(s *shape.Site, asked map[*shape.Site]bool) bool {
	for s.Up.Open { // No modifier runs inside an object that is unknown.
		s = s.Up
	}
	triggers := c.schema.triggers[s.Node]
	switch {
	case s.Up.Have.IsNull() || s.InsideSet():
		return false
	case triggers == nil:
		return s.Others.CopiesNull || s.Others.CopiesState && !s.Have.IsNull()
	case asked[s]:
		return true
	}
	asked[s] = true
	return !slices.ContainsFunc(triggers, func(path shape.Path) bool {
		return slices.ContainsFunc(s.FindAll(path), func(trigger *shape.Site) bool {
			if trigger.Open {
				return !c.staysKnown(trigger, asked)
			}
			return !c.fillDefaults(trigger.Under(*trigger.Comparison)).Holds(shape.Satisfied)
		})
	})
}
