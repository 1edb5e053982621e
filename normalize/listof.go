package normalize

import (
	"fmt"
	"slices"
)

// ListOf compares lists position by position, with the rule R for the elements.
type ListOf[R Rule[string]] struct {
	// Element is the rule for the elements. Set it if that rule has options.
	Element R
}

// Satisfied implements [Rule].
func (l ListOf[R]) Satisfied(want, have []string) bool {
	return slices.EqualFunc(want, have, partRule(l.Element).Satisfied)
}

// Consistent implements [Rule].
func (l ListOf[R]) Consistent(want, have []string) bool {
	return slices.EqualFunc(want, have, partRule(l.Element).Consistent)
}

// Validate implements [Validator].
func (l ListOf[R]) Validate(elements []string) error { return validateEach(l.Element, elements) }

// Reconcile implements [Reconciler], position by position. If the lengths differ, nobody
// knows which secret a mask stands for, and it stays a mask.
func (l ListOf[R]) Reconcile(want, have []string) []string {
	if l.Consistent(want, have) {
		return want
	}
	rule, reconciled := partRule(l.Element), slices.Clone(have)
	for i := range min(len(want), len(have)) {
		if len(want) == len(have) || !Masks(rule) || rule.Satisfied(want[i], have[i]) {
			reconciled[i] = reconcileApplied(rule, want[i], have[i])
		}
	}
	return reconciled
}

// Explain implements [Explainer].
func (l ListOf[R]) Explain(want, have []string) string {
	for i := range min(len(want), len(have)) {
		if reason := Explain(partRule(l.Element), want[i], have[i]); reason != "" {
			return fmt.Sprintf("element %d: %s", i+1, reason)
		}
	}
	return explainCount(want, have)
}

func explainCount(want, have []string) string {
	if len(want) == len(have) {
		return ""
	}
	return fmt.Sprintf("the number of elements differs: %d wanted, %d held", len(want), len(have))
}

// IsMask implements [Masker].
func (l ListOf[R]) IsMask(element string) bool { return IsMask[string](l.Element, element) }

func (l ListOf[R]) masks() bool { return Masks[string](l.Element) }

func validateEach(rule Rule[string], elements []string) error {
	for i, element := range elements {
		if err := Validate(rule, element); err != nil {
			return fmt.Errorf("element %d: %w", i+1, err)
		}
	}
	return nil
}
