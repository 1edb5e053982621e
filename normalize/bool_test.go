package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestBool(t *testing.T) {
	checkPairs(t, normalize.Bool{}, []pair[string]{
		{"word and digit", "true", "1", same},
		{"case", "FALSE", "f", same},
		{"opposites", "false", "1", differs},
		{"empty is not false", "", "false", differs},
		{"not every number is true", "2", "1", differs},
		{"not every service reads a word", "on", "true", consistentOnly},
		{"a word in another case", "Yes", "yes", same},
		{"a word and its opposite", "no", "1", differs},
	})
	checkPairs(t, normalize.Bool{True: []string{"on", "auto"}, False: []string{"OFF", "auto"}}, []pair[string]{
		{"an added word", "ON", "1", same},
		{"a word added in upper case", "off", "0", same},
		{"added opposites", "on", "off", differs},
		{"a word on both sides", "auto", "true", differs},
	})
	checkUnreadable(t, normalize.Bool{}, []unreadable{
		{"a word", "maybe", "spelling"},
		{"padded", " true", "space"},
	})
}

func ExampleBool() {
	rule := normalize.Bool{}
	fmt.Println(rule.Satisfied("true", "1"))
	fmt.Println(rule.Satisfied("false", "1"))
	// Output:
	// true
	// false
}
