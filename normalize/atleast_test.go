package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestAtLeast(t *testing.T) {
	checkPairs(t, normalize.AtLeast{}, []pair[string]{
		{"one number", "20", "2e1", same},
		{"raised, or lowered by an edit", "20", "100", consistentOnly},
		{"a lower answer", "100", "20", differs},
		{"no number", "20", "unlimited", differs},
	})
	checkPairs(t, normalize.AtLeast{UpTo: "100"}, []pair[string]{
		{"at the ceiling", "20", "100.0", consistentOnly},
		{"over the ceiling", "20", "101", differs},
		{"wanted over the ceiling", "200", "200.0", same},
	})
	checkPairs(t, normalize.AtLeast{Levels: []string{"pull", "push", "admin"}}, []pair[string]{
		{"a higher level", "pull", "admin", consistentOnly},
		{"a lower level", "push", "pull", differs},
		{"an unknown level wanted", "custom", "admin", differs},
		{"an unknown level held", "pull", "custom", differs},
	})
}

func ExampleAtLeast() {
	rule := normalize.AtLeast{}
	// The disk grew from 20 to 25, and state keeps 20. An edit to 10 still shows.
	stored := normalize.Reconcile(rule, "20", "25")
	fmt.Println(stored, rule.Satisfied("10", stored))
	// Output: 20 false
}
