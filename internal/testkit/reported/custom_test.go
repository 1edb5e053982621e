package reported_test

import (
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
)

// These quirks get no rule in the catalogue: each is a few lines on the public API.

// Lambda moves the qualifier from the function's ARN to a sibling attribute.
func movedQualifier(qualifier string) normalize.SatisfiedFunc[string] {
	return func(want, have string) bool { return want == have+":"+qualifier }
}

// A KMS alias means the key that a look-up found for it.
func keyAliases(keyOf map[string]string) normalize.SatisfiedFunc[string] {
	return func(want, have string) bool {
		scope, alias, _ := strings.Cut(want, ":alias/")
		key, found := keyOf["alias/"+alias]
		return found && have == scope+":key/"+key
	}
}

// The service writes its own ARN into a statement's missing or abbreviated Resource.
func ownResourcePolicy(self string) normalize.CanonicalFunc {
	filledIn := normalize.JSON{Defaults: `{"Statement":{"*":{"Resource":["` + self + `/*"]}}}`, UnorderedKeys: []string{"Statement"}}
	return func(s string) (string, error) {
		policy, err := normalize.IAMPolicy{}.Canonical(strings.ReplaceAll(s, `"execute-api:/`, `"`+self+`/`))
		if err != nil {
			return "", err
		}
		return filledIn.Canonical(policy)
	}
}

// RDS adds zones up to a count. Only a read accepts them, so removing a zone still shows.
func paddedZones(count int) normalize.ConsistentFunc[[]string] {
	return func(want, have []string) bool {
		return len(have) == count && !slices.ContainsFunc(want, func(zone string) bool { return !slices.Contains(have, zone) })
	}
}

// Elastic Beanstalk adds a security group of its own.
func addedMembers(added []string) normalize.ConsistentFunc[[]string] {
	return func(want, have []string) bool {
		return normalize.Unordered[normalize.Exact]{}.Satisfied(slices.Concat(want, added), have)
	}
}

// Parameter Store drops the slash from a name with one segment.
var parameterName = normalize.CanonicalFunc(func(s string) (string, error) {
	if strings.LastIndex(s, "/") == 0 {
		return s[1:], nil
	}
	return s, nil
})
