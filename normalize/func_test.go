package normalize_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestFuncs(t *testing.T) {
	hasPrefix := func(want, have string) bool { return want != "" && strings.HasPrefix(have, want) }
	checkPairs(t, normalize.SatisfiedFunc[string](hasPrefix), []pair[string]{
		{"accepted", "a", "ab", oneWay},
		{"identical, though the function refuses", "", "", same},
		{"refused", "a", "b", differs},
	})
	checkPairs(t, normalize.ConsistentFunc[string](hasPrefix), []pair[string]{
		{"accepted by a read only", "a", "ab", consistentOnly},
		{"refused by a read", "a", "b", differs},
	})
	checkPairs(t, normalize.CanonicalFunc(func(string) (string, error) { return "", errors.New("unreadable") }), []pair[string]{
		{"two failures are not one form", "a", "b", differs},
	})
	for _, rule := range []normalize.Rule[string]{normalize.CanonicalFunc(nil), normalize.SatisfiedFunc[string](nil), normalize.ConsistentFunc[string](nil)} {
		checkPairs(t, rule, []pair[string]{{"a nil function is exact", "a", "A", differs}})
	}
}

func ExampleCanonicalFunc() {
	phone := normalize.CanonicalFunc(func(s string) (string, error) {
		return strings.ReplaceAll(s, " ", ""), nil
	})
	fmt.Println(phone.Satisfied("+1 555 0100", "+15550100"))
	// Output: true
}

func ExampleSatisfiedFunc() {
	latest := normalize.SatisfiedFunc[string](func(want, have string) bool {
		return !strings.Contains(want, ":") && have == want+":latest"
	})
	fmt.Println(latest.Satisfied("nginx", "nginx:latest"), latest.Satisfied("nginx", "nginx:1.27"))
	// Output: true false
}

func ExampleConsistentFunc() {
	// The service returns only the first eight bytes.
	truncated := normalize.ConsistentFunc[string](func(want, have string) bool {
		return len(want) > 8 && have == want[:8]
	})
	state := normalize.Reconcile(truncated, "0123456789", "01234567")
	fmt.Println(state, truncated.Satisfied("01234567ab", state))
	// Output: 0123456789 false
}
