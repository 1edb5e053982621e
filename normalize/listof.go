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
	return slices.EqualFunc(want, have, orExact(l.Element).Satisfied)
}

// Consistent implements [Rule].
func (l ListOf[R]) Consistent(want, have []string) bool {
	return slices.EqualFunc(want, have, orExact(l.Element).Consistent)
}

// Validate implements [Validator].
func (l ListOf[R]) Validate(elements []string) error { return validateEach(l.Element, elements) }

func (l ListOf[R]) masks() bool { return Masks[string](l.Element) }

func validateEach(rule Rule[string], elements []string) error {
	for i, element := range elements {
		if err := Validate(rule, element); err != nil {
			return fmt.Errorf("element %d: %w", i+1, err)
		}
	}
	return nil
}
