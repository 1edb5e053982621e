package normalize_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestAnyOf(t *testing.T) {
	checkPairs(t, normalize.AnyOf[string]{normalize.CaseInsensitive{}, normalize.Masked{}}, []pair[string]{
		{"the first rule", "A", "a", same},
		{"the second rule", "A", "****", consistentOnly},
		{"neither", "A", "b", differs},
	})
	checkPairs(t, normalize.AnyOf[string]{}, []pair[string]{
		{"no rules", "A", "a", differs},
	})
}

func TestAnyOfValidate(t *testing.T) {
	rule := normalize.AnyOf[string]{normalize.IPAddress{}, normalize.CIDR{}}
	require.NoError(t, rule.Validate("::/0"))
	require.ErrorContains(t, rule.Validate("x"), "CIDR block")
}

func ExampleAnyOf() {
	rule := normalize.AnyOf[string]{normalize.CaseInsensitive{}, normalize.Masked{}}
	fmt.Println(rule.Satisfied("Admin", "admin"), rule.Consistent("Admin", "****"), rule.Satisfied("Admin", "****"))
	// Output:
	// true true false
}
