package pair

import (
	"slices"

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
	if s.IsAbsent(s.Want) && !s.Computed && c.IsFilledInDefault(s, answer) {
		answer = s.Want
	}
	if tfvalue.Shared(answer, s.Have) {
		return s
	}
	return s.With(s.Want, answer)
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
