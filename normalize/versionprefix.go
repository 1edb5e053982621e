package normalize

import (
	"errors"
	"slices"
	"strings"
)

// VersionPrefix is for a version whose last components the service chooses. "5.7" is
// satisfied by "5.7.44" but not by "5.70.1", and "6.x" by "6.0.5". It works in one
// direction: "5.7.44" is not satisfied by "5.7". Where the user has pinned the version,
// as by turning automatic upgrades off, use [Exact].
//
// Three components may be a whole version: to Amazon MSK, "3.6.0" and "3.6.0.1" are two.
// So a longer answer to three or more is accepted on read. An "x" is a wildcard only at the end,
// and in "3.7.x.kraft" it is a letter.
type VersionPrefix struct {
	// AnyLength lets a longer answer satisfy three or more components too, for a service
	// that answers "15.00.4236" with "15.00.4236.7.v1".
	AnyLength bool
}

// wholeVersion counts major, minor and patch.
const wholeVersion = 3

// Satisfied implements [Rule].
func (r VersionPrefix) Satisfied(want, have string) bool {
	return related(versionComponents, func(wanted, held []string) bool {
		mayBeAnother := len(wanted) >= wholeVersion && len(held) > len(wanted) && !r.AnyLength
		return startsVersion(wanted, held) && !mayBeAnother
	}, want, have)
}

// Consistent implements [Rule].
func (VersionPrefix) Consistent(want, have string) bool {
	return related(versionComponents, startsVersion, want, have)
}

func startsVersion(wanted, held []string) bool {
	fixed := len(wanted)
	for fixed > 1 && isWildcard(wanted[fixed-1]) {
		fixed--
	}
	// Where the service itself writes an "x", as in "3.7.x.kraft", "3.7.x" is a version of its own.
	isVariant := len(held) > len(wanted) && fixed < len(wanted) && isWildcard(held[fixed]) && !isWildcard(held[len(held)-1])
	return len(wanted) <= len(held) && slices.Equal(wanted[:fixed], held[:fixed]) && !isVariant
}

// Validate implements [Validator].
func (VersionPrefix) Validate(s string) error {
	_, err := versionComponents(s)
	return err
}

func (VersionPrefix) hash(s string) string {
	major, _, _ := strings.Cut(s, ".")
	return major
}

func isWildcard(component string) bool { return component == "x" || component == "X" }

func versionComponents(s string) ([]string, error) {
	if isPadded(s) {
		return nil, errPadded
	}
	components := strings.Split(s, ".")
	if slices.Contains(components, "") {
		return nil, errors.New("the version is empty, or has a leading, final or doubled dot")
	}
	return components, nil
}
