package pair

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// AnswerInTwin returns the value of the twin in which the service has answered s, which was applied.
func (c *Call) AnswerInTwin(s *shape.Site) (value tftypes.Value, found bool) {
	path := c.Behavior(s).AnsweredIn
	if path == nil || !c.isApplied(s) {
		return value, false
	}
	twin := s.Find(*path)
	// Both may be configured, each with a value of its own. A Computed twin tells of s only when it changes.
	mayBeConfigured := twin.Parent == s.Parent && !twin.IsReadOnly() && c.isApplied(twin)
	if mayBeConfigured && c.isSet(s, s.Have) && (!twin.Computed || tfvalue.Equal(twin.Want, twin.Have)) {
		return value, false
	}
	value, fits := convert(twin.Have, s.Node)
	return value, fits && c.isSet(twin, twin.Have)
}

// IsOnlyInTwin reports whether Have lacks s, and a read would put a value that it has gained into a twin that no plan compares.
func (c *Call) IsOnlyInTwin(s *shape.Site) bool {
	path := c.Behavior(s).AnsweredIn
	return path != nil && !c.isSet(s, s.Have) && s.Find(*path).Computed
}

// AsToSend returns Have, an answer, with each value that is only in a read-only twin back in its own attribute.
func (c *Call) AsToSend(s *shape.Site) tftypes.Value {
	if path := c.Behavior(s).AnsweredIn; path != nil && !c.isSet(s, s.Have) {
		twin := s.Find(*path)
		if value, fits := convert(twin.Have, s.Node); fits && twin.IsReadOnly() && c.isSet(twin, twin.Have) {
			return value
		}
	}
	if s.IsWhole() {
		return s.Have
	}
	return s.MapDeclared(c.AsToSend)
}

// isApplied reports whether Want has a value at s. SDKv2 stores an empty one also for what is left out.
func (c *Call) isApplied(s *shape.Site) bool {
	return s.Want.IsKnown() && !c.MayBeUnset(s.Node, s.Want)
}

// answerOfTwins returns what the service has answered for s, where it or a sibling has AnsweredIn.
//
//	applied  its own answer  the twin's  the answer
//	a        nothing, or a   b           b
//	a        c               a           c
//	a        a               nothing     a; but nothing if the twin has had it, since Read may only repeat state
func (c *Call) answerOfTwins(s *shape.Site) tftypes.Value {
	b := c.Behavior(s)
	if !c.isApplied(s) {
		answersForAnother := slices.ContainsFunc(b.AnswersFor, func(path shape.Path) bool {
			_, found := c.AnswerInTwin(s.Find(path))
			return found
		})
		if answersForAnother && !s.Computed {
			return s.Want
		}
		return s.Have
	}
	inTwin, found := c.AnswerInTwin(s)
	switch hasOwn := c.isSet(s, s.Have); {
	case c.IsApply() && found && s.With(s.Want, inTwin).HoldsUnjudged(shape.Consistent):
		return inTwin
	case hasOwn && (c.IsApply() || !s.HoldsUnjudged(shape.Consistent)): // An apply may leave the twin as it was.
	case found:
		return inTwin
	case hasOwn && c.Records.Answers.WasInTwin(s.Original, s.Want):
		return s.Absent()
	}
	return s.Have
}

// movesBetweenTwins reports whether the configuration only writes in one twin what state has in the other.
// With q [shape.Possible], it is enough that an unknown may turn out so.
func (c *Call) movesBetweenTwins(s *shape.Site, q shape.Question) bool {
	b := c.Behavior(s)
	if b.AnsweredIn != nil && c.isSameInTwins(s, s.Find(*b.AnsweredIn), q) {
		return true
	}
	return slices.ContainsFunc(b.AnswersFor, func(path shape.Path) bool { return c.isSameInTwins(s.Find(path), s, q) })
}

func (c *Call) isSameInTwins(own, twin *shape.Site, q shape.Question) bool {
	held := own.Have
	if !c.isSet(own, held) {
		held = twin.Have
	}
	configured := slices.DeleteFunc([]*shape.Site{own, twin}, func(s *shape.Site) bool { return s.Want.IsKnown() && !c.isSet(s, s.Want) })
	return len(configured) > 0 && !slices.ContainsFunc(configured, func(s *shape.Site) bool {
		value, fits := convert(held, s.Node)
		return !fits || !s.With(s.Want, value).HoldsUnjudged(q)
	})
}

func (c *Call) isSet(s *shape.Site, value tftypes.Value) bool {
	return value.IsKnown() && !tfvalue.NullOrEmpty(value) && !c.MayBeUnset(s.Node, value)
}

// convert returns value as one of n. One of the two may be a list or set of the other, with one element.
func convert(value tftypes.Value, n *shape.Node) (converted tftypes.Value, fits bool) {
	switch elements := tfvalue.Elements(value); {
	case !tfvalue.Present(value):
		return n.Absent(), true
	case value.Type().UsableAs(n.Type):
		return value, true
	case n.IsSequence() && value.Type().UsableAs(n.Element.Type):
		return tfvalue.New(n.Type, []tftypes.Value{value}), true
	case n.IsSequence():
		converted = tfvalue.New(n.Type, elements)
		return converted, !n.HasTwins(converted)
	case len(elements) == 1:
		return elements[0], true
	}
	return value, false
}
