package pair

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// A value is "untold" if no read says what the service holds: a masked secret, or one under IgnoreAnswer.

func isUntold(n *shape.Node, b *declare.Behavior) bool {
	return b.IgnoreAnswer || n.HasMask && n.IsWhole()
}

// mustSendEdits reports whether an edit of n must be sent even while n does not count, since no later
// read could find it. A key or element that was only removed from state would pass for someone else's.
func mustSendEdits(n *shape.Node, b *declare.Behavior) bool {
	return isUntold(n, b) || b.ManagedKeys || b.WithOthers
}

// IsUntold reports whether the value at s is untold.
func (c *Call) IsUntold(s *shape.Site) bool {
	return isUntold(s.Node, c.Behavior(s)) || c.IgnoresAnswer(s)
}

// IgnoresAnswer reports whether IgnoreAnswer is on s, or on a block that holds it.
func (c *Call) IgnoresAnswer(s *shape.Site) bool {
	return s.Within(func(s *shape.Site) bool { return c.Behavior(s).IgnoreAnswer })
}

// HandlesMasks reports whether the provider's Update may be given a mask at s.
func (c *Call) HandlesMasks(s *shape.Site) bool {
	return s.Within(func(s *shape.Site) bool { return c.Behavior(s).HandlesMasks })
}

// HoldsMask reports whether value, at s, is or holds a mask that passes test. Under IgnoreAnswer
// no rule says what a mask is, and an import may have stored the usual one.
func (c *Call) HoldsMask(s *shape.Site, value tftypes.Value, test func(mask string) bool) bool {
	return s.IsWhole() && (s.HoldsMask(value, test) || c.IgnoresAnswer(s) && holdsUsualMask(s.Node, value))
}

func holdsUsualMask(n *shape.Node, value tftypes.Value) bool {
	text, _ := tfvalue.Text(value)
	return text == semantic.Placeholder || n.AnyPart(value, holdsUsualMask)
}

// AttendToDoubts makes the steps of this call visit each attribute in doubt. They pass over one without a declaration.
func (c *Call) AttendToDoubts() {
	for address := range c.Records.Doubts {
		if n := c.Root.Fields[string(address)]; n != nil && !n.Declared {
			schema := *c.Schema
			schema.Root, c.Schema = c.Root.Declaring(n.Name), &schema
		}
	}
}

// Resends reports whether an update must send Want at s even if state has it, since a failed
// apply may have left another value in the service.
func (c *Call) Resends(s *shape.Site) bool {
	if s.Open || !c.Records.Doubts.Has(s) {
		return false
	}
	isOnlyAMask := s.Element == nil && c.HoldsMask(s, s.Want, shape.WrittenOut)
	return !isOnlyAMask
}

// AsApplied returns state with the applied values back where a read could not judge the answer, and stored it.
func (c *Call) AsApplied(state tftypes.Value) tftypes.Value {
	if len(c.Records.Losses) == 0 {
		return state
	}
	var putBack func(*shape.Site) tftypes.Value
	putBack = func(s *shape.Site) tftypes.Value {
		if applied, _ := c.Records.Losses.Of(s); len(applied) > 0 && s.IsExact() {
			return applied[0]
		}
		return s.MapDeclared(putBack)
	}
	return putBack(shape.Comparison{}.Root(c.Root, state, state, state))
}
