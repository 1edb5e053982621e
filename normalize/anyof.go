package normalize

import (
	"errors"
	"reflect"
	"slices"
	"strings"
)

// AnyOf accepts what one of its rules accepts, as in
// AnyOf[string]{CaseInsensitive{}, Masked{}}. The rules are not chained: a pair that
// needs two of them at once is a change. With no rules it compares exactly.
type AnyOf[T any] []Rule[T]

// Satisfied implements [Rule].
func (a AnyOf[T]) Satisfied(want, have T) bool {
	return reflect.DeepEqual(want, have) || slices.ContainsFunc(a, func(rule Rule[T]) bool { return rule.Satisfied(want, have) })
}

// Consistent implements [Rule].
func (a AnyOf[T]) Consistent(want, have T) bool {
	return reflect.DeepEqual(want, have) || slices.ContainsFunc(a, func(rule Rule[T]) bool { return rule.Consistent(want, have) })
}

// Validate accepts a value that one of the rules can read.
func (a AnyOf[T]) Validate(value T) error {
	causes := make([]error, len(a))
	for i, rule := range a {
		if causes[i] = Validate(rule, value); causes[i] == nil {
			return nil
		}
	}
	return errors.Join(causes...)
}

// Reconcile implements [Reconciler]. Each rule in turn restores what it can, those with
// masks first. A pair that needs two rules at once still shows.
func (a AnyOf[T]) Reconcile(want, have T) T {
	if a.Consistent(want, have) {
		return want
	}
	for _, masking := range [...]bool{true, false} {
		for _, rule := range a {
			if Masks(rule) != masking {
				continue
			}
			if restored := reconcileApplied(rule, want, have); !a.Satisfied(want, restored) {
				have = restored
			}
		}
	}
	return have
}

// Explain implements [Explainer]. It gives each rule's reason, and no reason twice.
func (a AnyOf[T]) Explain(want, have T) string {
	if a.Satisfied(want, have) {
		return ""
	}
	var reasons []string
	for _, rule := range a {
		if reason := Explain(rule, want, have); !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	return strings.Join(reasons, "; or ")
}

// IsMask reports whether s is a mask under one of the rules.
func (a AnyOf[T]) IsMask(s string) bool {
	return slices.ContainsFunc(a, func(rule Rule[T]) bool { return IsMask(rule, s) })
}

// ElementRule is for [ElementRuleOf]. It returns nil unless there is just one rule: with
// two, a whole list must fit one of them, which no rule for elements can say.
func (a AnyOf[T]) ElementRule() Rule[string] {
	if len(a) != 1 {
		return nil
	}
	element, _ := ElementRuleOf(a[0])
	return element
}

// hash can be finer than "" only if at most one rule is satisfied by another spelling.
func (a AnyOf[T]) hash(s string) string {
	hash, found := s, false
	for _, rule := range a {
		switch rule := any(rule).(type) {
		case Exact, Masked, ConsistentFunc[string]:
		case Rule[string]:
			if found {
				return ""
			}
			hash, found = Hash(rule, s), true
		}
	}
	return hash
}

func (a AnyOf[T]) masks() bool { return slices.ContainsFunc(a, Masks[T]) }

func (a AnyOf[T]) isMinimum() bool { return slices.ContainsFunc(a, IsMinimum[T]) }
