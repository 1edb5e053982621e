package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestFinalSlash(t *testing.T) {
	checkPairs(t, normalize.FinalSlash{}, []pair[string]{
		{"a directory", "/srv/files", "/srv/files/", same},
		{"the root", "/", "", differs},
		{"two slashes", "a//", "a/", differs},
		{"a leading slash", "/a", "a", differs},
	})
}

func ExampleFinalSlash() {
	rule := normalize.FinalSlash{}
	fmt.Println(rule.Satisfied("/srv/files", "/srv/files/"), rule.Satisfied("/srv/files", "srv/files"))
	// Output: true false
}
