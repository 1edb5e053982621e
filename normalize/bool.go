package normalize

import (
	"cmp"
	"errors"
	"slices"
)

// Bool compares booleans held in strings: "true", "t" and "1" are one value, and
// "false", "f" and "0" the other, in any letter case. Not every service reads "yes", "no",
// "on" and "off", so those are accepted on read unless True and False list them.
type Bool struct {
	// True and False are further spellings, such as "on" and "off".
	True, False []string
}

// Satisfied implements [Rule].
func (r Bool) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r Bool) Consistent(want, have string) bool {
	return related(r.Canonical, func(wanted, held string) bool {
		return cmp.Or(booleanWords[wanted], wanted) == cmp.Or(booleanWords[held], held)
	}, want, have)
}

var booleanWords = map[string]string{"yes": "true", "on": "true", "no": "false", "off": "false"}

// Canonical returns "true" or "false", or a read-only word in lower case.
func (r Bool) Canonical(s string) (string, error) {
	if isPadded(s) {
		return "", errPadded
	}
	s = lowerCased(s)
	spelled := func(word string) bool { return lowerCased(word) == s }
	isTrue := s == "true" || s == "t" || s == "1" || slices.ContainsFunc(r.True, spelled)
	isFalse := s == "false" || s == "f" || s == "0" || slices.ContainsFunc(r.False, spelled)
	switch {
	case !isTrue && !isFalse && booleanWords[s] != "":
		return s, nil
	case isTrue == isFalse:
		return "", errors.New("not a known spelling of a boolean, such as true, false, 1 or 0")
	case isTrue:
		return "true", nil
	}
	return "false", nil
}
