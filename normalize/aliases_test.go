package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestAliases(t *testing.T) {
	checkPairs(t, normalize.Aliases{"proj-a", "111"}, []pair[string]{
		{"ID and number", "proj-a", "111", same},
		{"another project", "proj-b", "111", differs},
		{"two other projects", "proj-b", "222", differs},
	})
	checkPairs(t, normalize.Aliases{"", "111"}, []pair[string]{{"a look-up found nothing", "", "111", differs}})
}

func ExampleAliases() {
	rule := normalize.Aliases{"proj-a", "111"}
	fmt.Println(rule.Satisfied("proj-a", "111"), rule.Satisfied("proj-b", "111"))
	// Output: true false
}
