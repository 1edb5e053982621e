package plan

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// absence is the value that the service takes an absent attribute for.
type absence struct {
	// explicit is that value, as a configuration would spell it out.
	explicit tftypes.Value
	// zero: any value that is false, 0 or empty throughout will do.
	zero bool
}

// AbsentIs says that an absent attribute means plain, a Go value.
func AbsentIs(plain any) Declaration {
	return absentIs("AbsentIs", func(n *shape.Node) (absence, error) {
		value, err := fromGo(n, plain)
		return absence{explicit: value}, err
	})
}

// AbsentIsZero says that an absent attribute means false, 0, empty or a block of those.
func AbsentIsZero() Declaration {
	return absentIs("AbsentIsZero", func(n *shape.Node) (absence, error) { return absence{zeroOf(n), true}, nil })
}

func absentIs(name string, of func(*shape.Node) (absence, error)) Declaration {
	return onStored(name, "Leaving the value out means the service's default.", func(n *shape.Node, b *behavior) error {
		if n.Name == "" || !n.Optional && !n.Block && n.Parent.Nested {
			return errors.New("the attribute must be Optional, or a block")
		}
		absent, err := of(n)
		if err == nil {
			b.absent, n.Loose = &absent, true
		}
		return err
	})
}

// fromGo converts a default that an author gives.
func fromGo(n *shape.Node, plain any) (tftypes.Value, error) {
	value, err := n.FromGo(plain)
	if err != nil {
		return value, fmt.Errorf("the default does not fit the attribute: %w", err)
	}
	return value, nil
}

// zeroOf gives a list of blocks one block, since a provider may not act on none.
func zeroOf(n *shape.Node) tftypes.Value {
	switch n.Type.(type) {
	case tftypes.Object:
		fields := map[string]tftypes.Value{}
		for name, field := range n.Fields {
			if fields[name] = field.Absent(); !field.Block && !field.WriteOnly && (field.Optional || !field.Computed) {
				fields[name] = zeroOf(field)
			}
		}
		return tftypes.NewValue(n.Type, fields)
	case tftypes.List, tftypes.Set:
		if n.Block {
			return tftypes.NewValue(n.Type, []tftypes.Value{zeroOf(n.Element)})
		}
		return tftypes.NewValue(n.Type, []tftypes.Value{})
	case tftypes.Map:
		return tftypes.NewValue(n.Type, map[string]tftypes.Value{})
	}
	for _, zero := range []any{"", 0, false} {
		if !tftypes.DynamicPseudoType.Is(n.Type) && tftypes.ValidateValue(n.Type, zero) == nil {
			return tftypes.NewValue(n.Type, zero)
		}
	}
	return tfvalue.Null(n.Type)
}

// standsForAbsent reports whether value is absent from n, or is what that means.
func (c *Call) standsForAbsent(n *shape.Node, b *behavior, value tftypes.Value) bool {
	switch {
	case b.absent == nil || !value.IsKnown():
		return false
	case c.isUnset(n, value):
		return true
	case b.absent.zero:
		return c.isZeroThroughout(n, value)
	}
	return c.isDefault(n, b.absent.explicit, value)
}

// mayTurnOutAbsent reports whether Have is absent at s, and the unknowns in Want may come to mean the same.
// SDKv2 then plans none of it, which a first plan cannot allow for in a block.
func (c *Call) mayTurnOutAbsent(s *shape.Site, b *behavior) bool {
	return b.absent != nil && !s.Open && !s.IsFullyKnown() && c.isUnset(s.Node, s.Have) && (!c.SDK || !s.Block) &&
		beside(s, s.Want, b.absent.explicit).HoldsUnjudged(shape.Possible)
}

// isLeftToDefault reports whether the configuration asks for the default at s, by leaving it out.
func (b *behavior) isLeftToDefault(s *shape.Site) bool {
	return b.absent != nil && !s.Open && s.IsAbsent(s.Want)
}

// spelledOut returns value, or what it means if it is absent from n.
func (c *Call) spelledOut(n *shape.Node, b *behavior, value tftypes.Value) tftypes.Value {
	if b.absent != nil && c.isUnset(n, value) {
		return b.absent.explicit
	}
	return value
}

// isDefaultInNewObject reports whether s spells out its default in an object that an update
// adds. The provider is not shown it, or it might replace the resource for it.
func (p *planner) isDefaultInNewObject(s *shape.Site) bool {
	return s.Loose && !s.Nested && !s.Computed && s.Default == nil && s.Up.Have.IsNull() && !p.isCreating() && !s.InsideSet() &&
		!s.Want.IsNull() && s.IsFullyKnown() && p.standsForAbsent(s.Node, p.behavior(s), s.Want)
}

// zeroMeetsAbsent reports whether one side of s is absent and the other false or 0, where
// absent means something else. SDKv2 takes the two for the same.
func (c *Call) zeroMeetsAbsent(s *shape.Site, b *behavior) bool {
	return c.SDK && b.absent != nil && !s.Open && tfvalue.IsZero(s.Want) && tfvalue.IsZero(s.Have) && !s.Up.Have.IsNull() &&
		c.standsForAbsent(s.Node, b, s.Want) != c.standsForAbsent(s.Node, b, s.Have)
}

// needsExplicitPrior reports whether SDKv2 must be shown the default as the prior value, to see a change to false or 0.
func (c *Call) needsExplicitPrior(s *shape.Site) bool {
	return s.Have.IsNull() && c.zeroMeetsAbsent(s, c.behavior(s))
}

// isZeroThroughout takes one block of zeros for zero, and not two: their number says something.
func (c *Call) isZeroThroughout(n *shape.Node, value tftypes.Value) bool {
	isObject := value.Type().Is(tftypes.Object{})
	isOneBlock := n.Nested && len(tfvalue.Elements(value)) == 1
	if !tfvalue.Present(value) || !isObject && !isOneBlock {
		return tfvalue.IsZero(value)
	}
	return !n.AnyPart(value, func(part *shape.Node, member tftypes.Value) bool { return !c.saysNothing(part, member, value) })
}

// saysNothing reports whether value, which is part of object, is what leaving it out means.
func (c *Call) saysNothing(n *shape.Node, value, object tftypes.Value) bool {
	b := c.of(n)
	switch {
	case n.Computed && !n.Optional, !c.countsIn(n, object):
		return true
	case b.absent != nil: // Where absent means true, false says something.
		return c.standsForAbsent(n, b, value)
	}
	return c.isZeroThroughout(n, value)
}

// isDefault compares value with an author's default, which may leave out what says nothing.
func (c *Call) isDefault(n *shape.Node, defaultValue, value tftypes.Value) bool {
	comparison := shape.Comparison{Judge: defaultJudge{c}, NullIsZero: c.SDK}
	return comparison.Root(n, defaultValue, defaultValue, value).Holds(shape.Satisfied)
}

type defaultJudge struct{ *Call }

func (defaultJudge) Choose(s *shape.Site) *shape.Node { return s.Node }

func (j defaultJudge) Verdict(s *shape.Site, _ shape.Question) (holds, decided bool) {
	switch b := j.of(s.Node); {
	case s.Up == nil:
	case s.IsAbsent(s.Want):
		return j.saysNothing(s.Node, s.Have, s.Up.Have), true
	case j.standsForAbsent(s.Node, b, s.Want): // The member has a default of its own, and this is it.
		return j.standsForAbsent(s.Node, b, s.Have), true
	}
	return false, false
}
