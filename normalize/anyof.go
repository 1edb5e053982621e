package normalize

import (
	"errors"
	"reflect"
	"slices"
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

func (a AnyOf[T]) masks() bool { return slices.ContainsFunc(a, Masks[T]) }
