package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestQualifiedName(t *testing.T) {
	checkPairs(t, normalize.QualifiedName{Prefix: "1:"}, []pair[string]{
		{"in the scope", "1:7", "7", same},
		{"another scope", "2:7", "7", differs},
		{"a scope that starts alike", "11:7", "7", differs},
		{"another name", "1:7", "8", differs},
		{"a name with a scope of its own", "1:2:7", "2:7", differs},
		{"the scope alone", "1:", "", differs},
	})
	checkPairs(t, normalize.QualifiedName{Suffix: "@p1.iam.gserviceaccount.com"}, []pair[string]{
		{"in the scope", "app", "app@p1.iam.gserviceaccount.com", same},
		{"another scope", "app", "app@p2.iam.gserviceaccount.com", differs},
	})
	checkPairs(t, normalize.QualifiedName{Prefix: "a→"}, []pair[string]{
		{"a separator of several bytes", "a→x", "x", same},
		{"a name with a scope of its own behind it", "a→b→x", "b→x", differs},
		{"a letter that ends in the same byte", "a→Œ", "Œ", same},
	})
	checkPairs(t, normalize.QualifiedName{Suffix: "·a"}, []pair[string]{
		{"such a separator after the name", "x·a", "x", same},
		{"a name with a scope of its own before it", "x·b·a", "x·b", differs},
	})
	checkPairs(t, normalize.QualifiedName{}, []pair[string]{{"no scope", "1:7", "7", differs}})
}

func ExampleQualifiedName() {
	rule := normalize.QualifiedName{Prefix: "acme/"}
	fmt.Println(rule.Satisfied("web", "acme/web"), rule.Satisfied("web", "other/web"))
	// Output: true false
}
