package normalize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
)

var caseInsensitiveCases = []pair[string]{
	{"ASCII letters", "Sun:04:00", "sun:04:00", same},
	{"accented letters", "ÉCOLE", "école", same},
	{"letters whose cases differ in length", "\u023a-", "\u2c65-", same},
	{"more than case", "Example-Task", "exampletask", differs},
	{"the Kelvin sign is not k", "\u212a", "k", differs},
	{"the long s is not s", "\u017f", "S", differs},
	{"the dotted capital I is not i", "\u0130", "i", differs},
	{"sharp s is not ss", "Maße", "MASSE", differs},
	{"invalid bytes stay apart", "A\xff", "a\xfe", differs},
	{"an invalid byte is not the replacement character", "A\xff", "a\ufffd", differs},
}

func TestCaseInsensitive(t *testing.T) {
	checkPairs(t, normalize.CaseInsensitive{}, caseInsensitiveCases)
}

func FuzzCaseInsensitive(f *testing.F) {
	fuzzRule(f, normalize.CaseInsensitive{}, caseInsensitiveCases, func(t *testing.T, want, have string) {
		if (normalize.CaseInsensitive{}).Satisfied(want, have) {
			assert.True(t, strings.EqualFold(want, have))
		}
	})
}

func ExampleCaseInsensitive() {
	rule := normalize.CaseInsensitive{}
	fmt.Println(rule.Satisfied("Example-Subnets", "example-subnets"))
	fmt.Println(rule.Satisfied("Example-Subnets", "examplesubnets"))
	// Output:
	// true
	// false
}
