package pair

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Answered returns s, whose Have is an answer, with the answer that is meant for s. The service may give
// it in a twin, or fill in parts of a default. The result is s itself if there is nothing to change.
func (c *Call) Answered(s *shape.Site) *shape.Site {
	b, answer := c.Behavior(s), s.Have
	if b.AnsweredIn != nil || b.AnswersFor != nil {
		answer = c.answerOfTwins(s)
	}
	if b.Absent != nil && s.Nested && (!s.Want.IsKnown() || c.StandsForAbsent(s, s.Want)) {
		answer, _ = c.defaultButForIgnored(s, answer)
	}
	if tfvalue.Shared(answer, s.Have) {
		return s
	}
	return s.With(s.Want, answer)
}

// defaultButForIgnored returns value without its members under IgnoreAnswer, if the rest is the default of s.
func (c *Call) defaultButForIgnored(s *shape.Site, value tftypes.Value) (_ tftypes.Value, isDefault bool) {
	var without func(*shape.Node, tftypes.Value) tftypes.Value
	without = func(n *shape.Node, value tftypes.Value) tftypes.Value {
		switch {
		case c.Of(n).IgnoreAnswer && !n.IsReadOnly():
			return n.Absent()
		case n.Nested && n.Declared:
			return n.MapParts(value, without)
		}
		return value
	}
	if rest := s.MapParts(value, without); !tfvalue.Shared(rest, value) && c.StandsForAbsent(s, rest) {
		return rest, true
	}
	return value, false
}

// verdictOnAnswer passes over what a read will not take from the answer.
func (c *Call) verdictOnAnswer(s *shape.Site, b *declare.Behavior, q shape.Question) (holds, decided bool) {
	if b.IgnoreAnswer || b.Unresolved != nil {
		return true, true
	}
	meant := c.Answered(s)
	if b.IsShared() && s.Want.IsKnown() {
		own, _ := c.Split(meant)
		meant = s.With(s.Want, own)
	}
	if b.ManagedKeys {
		return !slices.ContainsFunc(meant.Parts(), func(entry *shape.Site) bool { return !entry.Holds(q) }), true
	}
	return meant != s && (c.IsExcused(meant) || meant.HoldsUnjudged(q)), meant != s
}
