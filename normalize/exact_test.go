package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestExact(t *testing.T) {
	checkPairs(t, normalize.Exact{}, []pair[string]{
		{"identical", "a", "a", same},
		{"case counts", "a", "A", differs},
		{"space counts", "a", "a ", differs},
	})
}

func ExampleExact() {
	rule := normalize.Exact{}
	fmt.Println(rule.Satisfied("web", "web"))
	fmt.Println(rule.Satisfied("web", "Web"))
	// Output:
	// true
	// false
}
