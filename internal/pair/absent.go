package pair

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// StandsForAbsent reports whether s has AbsentIs, and value is absent or what that means.
func (c *Call) StandsForAbsent(s *shape.Site, value tftypes.Value) bool {
	return c.MeansAbsent(s.Node, c.Behavior(s).Absent, value)
}

// MeansAbsent is [Call.StandsForAbsent] for a node and its declaration, which may be nil.
func (c *Call) MeansAbsent(n *shape.Node, absent *declare.Absence, value tftypes.Value) bool {
	switch {
	case absent == nil || !value.IsKnown():
		return false
	case c.IsUnset(n, value):
		return true
	case absent.Zero:
		return c.isZeroThroughout(n, value)
	}
	comparison := shape.Comparison{Judge: defaultJudge{c}, JudgesAll: true, NullIsZero: c.ZeroIsNull}
	return comparison.Root(n, absent.Explicit, absent.Explicit, value).Holds(shape.Satisfied)
}

// IsFilledInDefault reports whether value is the default of s, but for members that the service may
// have filled in: those under IgnoreAnswer, and the Computed ones that the default leaves out. The
// user may have set them too, so such a value does not stand for absent.
func (c *Call) IsFilledInDefault(s *shape.Site, value tftypes.Value) bool {
	absent := c.Behavior(s).Absent
	if absent == nil || !s.Nested || c.StandsForAbsent(s, value) {
		return false
	}
	value = s.MapParts(value, c.withoutIgnored)
	return c.StandsForAbsent(s, value) || !absent.Zero && c.IsDefault(s.Node, absent.Explicit, value)
}

// mayBeTheDefault reports whether the blocks in Want may mean the default that state leaves out. A
// member that they do not set may be under ignore_changes, which found nothing in state to keep.
func (c *Call) mayBeTheDefault(s *shape.Site) bool {
	absent := c.Behavior(s).Absent
	if absent == nil || !s.Nested || s.IsAbsent(s.Want) {
		return false
	}
	return c.IsFilledInDefault(s, s.Want) || !s.With(s.Want, absent.Explicit).Contradicts()
}

func (c *Call) withoutIgnored(n *shape.Node, value tftypes.Value) tftypes.Value {
	switch {
	case c.Of(n).IgnoreAnswer:
		return n.Absent()
	case n.Nested && n.Declared:
		return n.MapParts(value, c.withoutIgnored)
	}
	return value
}

// MayTurnOutAbsent reports whether Have is absent at s, and the unknowns in Want may come to mean the same.
func (c *Call) MayTurnOutAbsent(s *shape.Site) bool {
	absent := c.Behavior(s).Absent
	// SDKv2 would then plan no block at all, which a first plan cannot allow for.
	if absent == nil || s.Open || s.IsFullyKnown() || c.HidesComputedBlocks && s.Block {
		return false
	}
	return c.IsUnset(s.Node, s.Have) && s.With(s.Want, absent.Explicit).HoldsUnjudged(shape.Possible)
}

// SpelledOut returns value, or what it means if it is absent from s.
func (c *Call) SpelledOut(s *shape.Site, value tftypes.Value) tftypes.Value {
	return c.spelledOut(s.Node, c.Behavior(s).Absent, value)
}

func (c *Call) spelledOut(n *shape.Node, absent *declare.Absence, value tftypes.Value) tftypes.Value {
	if absent != nil && c.IsUnset(n, value) {
		return absent.Explicit
	}
	return value
}

// zeroMeetsAbsent reports whether one side of s is absent and the other false or 0, where
// absent means something else. SDKv2 takes the two for the same.
func (c *Call) zeroMeetsAbsent(s *shape.Site, b *declare.Behavior) bool {
	if !c.ZeroIsNull || b.Absent == nil || s.Open || s.Up.Have.IsNull() {
		return false
	}
	return tfvalue.IsZero(s.Want) && tfvalue.IsZero(s.Have) && c.StandsForAbsent(s, s.Want) != c.StandsForAbsent(s, s.Have)
}

// PriorToShow returns the prior value from which the provider can see a change of s to Want, in
// the plan and in the apply. Where null means true, SDKv2 would see no change from null to false.
func (c *Call) PriorToShow(s *shape.Site) (prior tftypes.Value, differsFromState bool) {
	if b := c.Behavior(s); s.Have.IsNull() && c.zeroMeetsAbsent(s, b) {
		return b.Absent.Explicit, true
	}
	return s.Have, false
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
	switch absent := c.Of(n).Absent; {
	case n.IsReadOnly(), !c.countsIn(n, object):
		return true
	case absent != nil: // Where absent means true, false says something.
		return c.MeansAbsent(n, absent, value)
	}
	return c.isZeroThroughout(n, value)
}

// countsIn reports whether the attribute n counts in object, which holds it.
func (c *Call) countsIn(n *shape.Node, object tftypes.Value) bool {
	while := c.Of(n).CountsWhile
	if while == nil {
		return true
	}
	sibling, _ := n.Resolve(while.Sibling) // It was resolved when it was declared.
	value, isInObject := shape.Lookup(object, while.Sibling.Steps[1:])
	return !isInObject || while.IsMet(sibling, c.spelledOut(sibling, c.Of(sibling).Absent, value))
}

// IsDefault compares value with an author's default, which may leave out what says nothing or is Computed.
func (c *Call) IsDefault(n *shape.Node, defaultValue, value tftypes.Value) bool {
	comparison := shape.Comparison{Judge: defaultJudge{c}, NullIsZero: c.ZeroIsNull}
	return comparison.Root(n, defaultValue, defaultValue, value).Holds(shape.Satisfied)
}

type defaultJudge struct{ *Call }

func (defaultJudge) Choose(s *shape.Site) *shape.Node { return s.Node }

func (j defaultJudge) Verdict(s *shape.Site, _ shape.Question) (holds, decided bool) {
	switch {
	case s.Up == nil:
	case s.IsAbsent(s.Want):
		return j.saysNothing(s.Node, s.Have, s.Up.Have), true
	case j.StandsForAbsent(s, s.Want): // The member has a default of its own, and this is it.
		return j.StandsForAbsent(s, s.Have), true
	}
	return false, false
}
