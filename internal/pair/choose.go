package pair

import (
	"errors"
	"fmt"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Choose runs the choosers of s.
func (j judge) Choose(s *shape.Site) *shape.Node {
	declared := j.Of(s.Node)
	if len(declared.Choosers) == 0 {
		return s.Node
	}
	n, b, scope := s.Copy(), *declared, &scope{judge: j, site: s}
	for i := 0; i < len(b.Choosers) && b.Unresolved == nil; i++ { // A chooser may return another.
		var d *declare.Declaration
		if d, b.Unresolved = scope.ask(b.Choosers[i]); d == nil {
			continue
		}
		if err := j.BindChosen(*d, n, &b); err != nil {
			j.Report(message.Mistake(err))
			return s.Node
		}
	}
	if LookUpFailed(&b) { // An error would also stop a destroy, which reads and plans first.
		j.Warn(s, "Cannot look up how to compare a value", fmt.Sprintf("is compared as it is written: %v.", b.Unresolved))
	}
	if b.Idle && mustSendEdits(n, &b) {
		b.Idle, b.IgnoreAnswer = false, true
	}
	b.Provisional = scope.sawUnknown || scope.awaitsProvider
	if j.chosen == nil {
		j.chosen = map[*shape.Node]*declare.Behavior{}
	}
	j.chosen[n] = &b
	return n
}

// mayYetBeExcused reports whether what the apply chooses for s may make its difference none. A rule needs two values.
func mayYetBeExcused(s *shape.Site, b *declare.Behavior) bool {
	return b.Provisional && (b.MayChooseMore || !s.Want.IsNull() && !s.Have.IsNull())
}

// LookUpFailed reports whether a chooser of b has failed, and is not just waiting for the apply.
func LookUpFailed(b *declare.Behavior) bool {
	return b.Unresolved != nil && !errors.Is(b.Unresolved, declare.ErrProviderUnknown)
}

// AllResolved reports whether each chooser has given an answer in this call.
func (c *Call) AllResolved() bool {
	for _, b := range c.chosen {
		if b.Unresolved != nil {
			return false
		}
	}
	return true
}

// BehaviorBefore returns what the choosers of s, whose Have is the prior state, make of the values there.
func (c *Call) BehaviorBefore(s *shape.Site) *declare.Behavior {
	if c.before == nil {
		c.before = c.Compare(s.Top().Have, s.Top().Have)
	}
	return c.Behavior(s.TwinOfHave(c.before))
}

// StartsToCount reports whether s counts from this update on. Until now state kept the configured
// value, whatever the service held.
func (c *Call) StartsToCount(s *shape.Site) bool {
	if b := c.Behavior(s); b.CountsWhile == nil || b.Idle || s.Open || s.IsAbsent(s.Want) || s.Up.Have.IsNull() {
		return false
	}
	return c.BehaviorBefore(s).Idle
}

// IsHeldOtherwise reports whether s starts to count, and the service last answered another value than state
// and Want have. It then changes in the service, though not in state.
func (c *Call) IsHeldOtherwise(s *shape.Site) bool {
	if len(c.Records.Answers) == 0 || !s.IsWhole() || s.Open || !s.Within(c.StartsToCount) {
		return false
	}
	return c.Records.Answers.WasNotTaken(s, s.Have) && s.HoldsUnjudged(shape.Satisfied)
}
