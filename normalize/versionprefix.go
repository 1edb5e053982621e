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
type VersionPrefix struct{}

// Satisfied implements [Rule].
func (VersionPrefix) Satisfied(want, have string) bool {
	return related(versionComponents, func(wanted, held []string) bool {
		return len(wanted) <= len(held) && slices.EqualFunc(wanted, held[:len(wanted)], func(w, h string) bool {
			return w == h || isWildcard(w)
		})
	}, want, have)
}

// Consistent implements [Rule].
func (r VersionPrefix) Consistent(want, have string) bool { return r.Satisfied(want, have) }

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
	for i, component := range components {
		switch {
		case component == "":
			return nil, errors.New("the version is empty, or has a leading, final or doubled dot")
		case i == 0 && isWildcard(component), i > 0 && isWildcard(components[i-1]) && !isWildcard(component):
			return nil, errors.New(`"x" may stand only for a version's last components, and not for all of them`)
		}
	}
	return components, nil
}
