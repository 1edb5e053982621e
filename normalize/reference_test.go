package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestReference(t *testing.T) {
	const latest = "resolve:ssm:/images/latest"
	checkPairs(t, normalize.Reference{Prefix: "resolve:ssm:"}, []pair[string]{
		{"resolved", latest, "ami-0a", consistentOnly},
		{"another reference", latest, "resolve:ssm:/images/other", differs},
		{"no answer", latest, "", differs},
		{"no reference", "ami-0b", "ami-0a", differs},
		{"an edit away from a reference", "ami-0a", latest, differs},
	})
	checkPairs(t, normalize.Reference{Prefix: "resolve:ssm:", AnswerPrefix: "ami-"}, []pair[string]{
		{"an image", latest, "ami-0a", consistentOnly},
		{"no image", latest, "snap-0a", differs},
	})
	checkPairs(t, normalize.Reference{}, []pair[string]{{"no prefix", latest, "ami-0a", differs}})
}

func ExampleReference() {
	rule := normalize.Reference{Prefix: "resolve:ssm:"}
	fmt.Println(normalize.Reconcile(rule, "resolve:ssm:/images/latest", "ami-0aaa1111"))
	// Output: resolve:ssm:/images/latest
}
