package normalize

import (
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
	rule := orExact(u.Element)
	return slices.Equal(want, have) || len(want) == len(have) && pairIdentical(want, have).complete(rule, rule.Satisfied)
}

// Consistent implements [Rule].
func (u Unordered[R]) Consistent(want, have []string) bool {
	rule := orExact(u.Element)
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

// ElementRule returns the rule for the elements. By it a plan modifier can judge a
// collection of which only some elements are known.
func (u Unordered[R]) ElementRule() Rule[string] { return orExact(u.Element) }

func (u Unordered[R]) masks() bool { return Masks[string](u.Element) }
