package send

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// State leaves out a block that is the default under AbsentIs, also when others have put keys or
// elements into it. An update must still send those back.
//
// In this file Want is the plan, and Have what was last applied.

// isSharedDefault reports whether state leaves out the block s, and others may have added to it.
func (c *sender) isSharedDefault(s *shape.Site) bool {
	isLeftOut := c.Behavior(s).Absent != nil && s.Nested && s.IsAbsent(s.Have) && !s.Up.Have.IsNull()
	return isLeftOut && s.IsExact() && c.hasSharedPart(s)
}

// hasSharedPart reports whether others may add keys or elements to something inside s.
func (c *sender) hasSharedPart(s *shape.Site) (found bool) {
	s.Node.Walk(func(n *shape.Node) {
		b := c.Of(n)
		mayBeChosen := n.Element != nil && b.MayChooseMore && b.CountsWhile == nil // by a From
		found = found || n.Original != s.Original && (b.ManagedKeys || b.WithOthers || mayBeChosen)
	})
	return found
}

func (c *sender) staysAtSharedDefault(s *shape.Site) bool {
	return s.IsAbsent(s.Want) && c.isSharedDefault(s)
}

// withDefaultBlocks returns Have with the default spelled out where the plan adds such a block, so that its parts have a past.
func (c *sender) withDefaultBlocks(s *shape.Site) tftypes.Value {
	switch {
	case !s.Nested:
		return s.Have
	case !s.IsAbsent(s.Want) && c.isSharedDefault(s):
		return c.SpelledOut(s, s.Have)
	}
	return s.MapDeclared(c.withDefaultBlocks)
}

// addBlocks is [others.add] for such a block that stays left out. It is sent as the service holds it.
func (o others) addBlocks(s *shape.Site, value tftypes.Value) tftypes.Value {
	if !staysInPlace(s) || !s.Nested {
		return value
	}
	if !o.staysAtSharedDefault(s) {
		return o.addToParts(s, value, o.addBlocks)
	}
	held := o.heldBeyondDefault(s)
	if !tfvalue.Present(held) || s.IsAbsent(held) || o.IsFilledInDefault(s, held) {
		return value
	}
	o.refuseUntold(s, s.Node, held)
	return held
}
