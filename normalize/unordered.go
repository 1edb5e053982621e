package normalize

import (
	"fmt"
	"slices"
)

// Unordered compares lists in any order, and their elements by the rule R. Each
// element needs a partner of its own, so a different count is a change.
//
// Elements that are identical, or that [Hash] tells apart, are matched in linear
// time. Only the rest are tried in pairs.
//
// A mask is not paired on a guess: if it could hide either of two values, the
// answer is not consistent.
type Unordered[R Rule[string]] struct {
	// Element is the rule for the elements. Set it if that rule has options.
	Element R
}

// Satisfied implements [Rule].
func (u Unordered[R]) Satisfied(want, have []string) bool {
	rule := partRule(u.Element)
	return slices.Equal(want, have) || len(want) == len(have) && pairIdentical(want, have).complete(rule, rule.Satisfied)
}

// Consistent implements [Rule].
func (u Unordered[R]) Consistent(want, have []string) bool {
	rule := partRule(u.Element)
	switch {
	case len(want) != len(have):
		return false
	case slices.Equal(want, have):
		return true
	}
	pairs := pairIdentical(want, have)
	if Masks(rule) {
		if pairs.pairSatisfied(rule); pairs.isDoubtful(rule) {
			return u.Satisfied(want, have)
		}
	}
	return pairs.complete(rule, rule.Consistent)
}

// Validate implements [Validator].
func (u Unordered[R]) Validate(elements []string) error { return validateEach(u.Element, elements) }

// Reconcile implements [Reconciler]. Beside an element that drifted, nobody knows which
// secret a mask stands for, and it stays a mask.
func (u Unordered[R]) Reconcile(want, have []string) []string {
	if u.Consistent(want, have) {
		return want
	}
	rule := partRule(u.Element)
	pairs := pairIdentical(want, have)
	accepts := rule.Consistent
	if Masks(rule) {
		accepts = rule.Satisfied
	}
	pairs.pairSimilar(rule, accepts, func(int) bool { return true })
	reconciled := slices.Clone(have)
	for j, i := range pairs.partner {
		if i != unpaired {
			reconciled[j] = want[i]
		}
	}
	return reconciled
}

// Explain implements [Explainer].
func (u Unordered[R]) Explain(want, have []string) string {
	rule := partRule(u.Element)
	pairs := pairIdentical(want, have)
	alone := unpaired
	if pairs.pairSimilar(rule, rule.Satisfied, func(i int) bool {
		alone = i
		return pairs.augment(i, rule.Satisfied)
	}) {
		if j := slices.Index(pairs.partner, unpaired); j >= 0 {
			return fmt.Sprintf("held element %d matches no wanted element", j+1)
		}
		return ""
	}
	if err := readError(rule, want[alone]); err != nil {
		return fmt.Sprintf("wanted element %d cannot be read: %v", alone+1, err)
	}
	return fmt.Sprintf("wanted element %d matches no held element", alone+1)
}

// IsMask implements [Masker].
func (u Unordered[R]) IsMask(element string) bool { return IsMask[string](u.Element, element) }

// ElementRule is for [ElementRuleOf].
func (u Unordered[R]) ElementRule() Rule[string] { return partRule(u.Element) }

func (u Unordered[R]) masks() bool { return Masks[string](u.Element) }
