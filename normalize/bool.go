package normalize

import (
	"errors"
	"slices"
)

// Bool compares booleans held in strings: "true", "t" and "1" are one value, and
// "false", "f" and "0" the other, in any letter case.
type Bool struct {
	// True and False are further spellings, such as "on" and "off".
	True, False []string
}

// Satisfied implements [Rule].
func (r Bool) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r Bool) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns "true" or "false".
func (r Bool) Canonical(s string) (string, error) {
	if isPadded(s) {
		return "", errPadded
	}
	s = lowerCased(s)
	spelled := func(word string) bool { return lowerCased(word) == s }
	isTrue := s == "true" || s == "t" || s == "1" || slices.ContainsFunc(r.True, spelled)
	isFalse := s == "false" || s == "f" || s == "0" || slices.ContainsFunc(r.False, spelled)
	switch {
	case isTrue == isFalse:
		return "", errors.New("not a known spelling of a boolean, such as true, false, 1 or 0")
	case isTrue:
		return "true", nil
	}
	return "false", nil
}
