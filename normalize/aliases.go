package normalize

import (
	"cmp"
	"slices"
)

// Aliases lists the spellings of one thing, as a look-up found them, such as a project's
// ID and its number: Aliases{"proj-a", "111"}. Any other value equals only itself. An
// empty spelling is left out, so a look-up that found nothing hides nothing.
//
// For several things, put an Aliases for each in an [AnyOf].
type Aliases []string

// Satisfied implements [Rule].
func (a Aliases) Satisfied(want, have string) bool { return a.hash(want) == a.hash(have) }

// Consistent implements [Rule].
func (a Aliases) Consistent(want, have string) bool { return a.Satisfied(want, have) }

// Canonical returns the first spelling for any of them, and otherwise s.
func (a Aliases) Canonical(s string) (string, error) { return a.hash(s), nil }

func (a Aliases) hash(s string) string {
	if s == "" || !slices.Contains(a, s) {
		return s
	}
	return cmp.Or(a...)
}
