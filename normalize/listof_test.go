package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestListOf(t *testing.T) {
	checkPairs(t, normalize.ListOf[normalize.CaseInsensitive]{}, []pair[[]string]{
		{"respelled in place", []string{"a", "B"}, []string{"A", "b"}, same},
		{"order counts", []string{"a", "b"}, []string{"b", "a"}, differs},
		{"length counts", []string{"a"}, []string{"a", "a"}, differs},
	})
	checkPairs(t, normalize.ListOf[normalize.Masked]{}, []pair[[]string]{
		{"a position says which secret a mask hides", []string{"a", "b"}, []string{"****", "****"}, consistentOnly},
	})
}

func ExampleListOf() {
	rule := normalize.ListOf[normalize.DNSName]{}
	fmt.Println(rule.Satisfied([]string{"NS1.example.com"}, []string{"ns1.example.com."}))
	fmt.Println(rule.Satisfied([]string{"a.example", "b.example"}, []string{"b.example", "a.example"}))
	// Output:
	// true
	// false
}
