package normalize_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestMasksSeesThroughWrappers(t *testing.T) {
	assert.True(t, normalize.Masks(awxSecret{}))
	assert.True(t, normalize.Masks(normalize.MaskedMap{}))
	assert.True(t, normalize.Masks(normalize.Unordered[awxSecret]{}))
	assert.True(t, normalize.Masks(normalize.ListOf[normalize.Masked]{}))
	assert.True(t, normalize.Masks(normalize.MapOf[normalize.Exact, normalize.Masked]{}))
	assert.True(t, normalize.Masks(normalize.DelimitedList{Element: normalize.Masked{}}))
	assert.True(t, normalize.Masks(normalize.AnyOf[string]{normalize.Text{}, normalize.Masked{}}))

	assert.False(t, normalize.Masks(issuerURL{}))
	assert.False(t, normalize.Masks(normalize.Unordered[normalize.CIDR]{}))
	assert.False(t, normalize.Masks(normalize.DelimitedList{}))
}

func ExampleMasks() {
	fmt.Println(normalize.Masks(normalize.Unordered[normalize.Masked]{}), normalize.Masks(normalize.CIDR{}))
	// Output: true false
}

func ExampleIsMask() {
	rule := normalize.MapOf[normalize.Exact, normalize.Masked]{}
	fmt.Println(normalize.IsMask(rule, "****"), normalize.IsMask(rule, "secret"))
	// Output: true false
}

func ExampleElementRuleOf() {
	element, ok := normalize.ElementRuleOf(normalize.Unordered[normalize.DNSName]{})
	fmt.Println(ok, element.Satisfied("Example.com", "example.com."))
	// Output: true true
}

func ExampleHash() {
	fmt.Println(normalize.Hash(normalize.CIDR{}, "10.1.2.3/8"))
	fmt.Println(normalize.Hash(normalize.AccountPrefixedID{}, "111122223333/sg-0123abcd"))
	// Output:
	// 10.0.0.0/8
	// sg-0123abcd
}
