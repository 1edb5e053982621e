package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

var durationCases = []pair[string]{
	{"zero units", "2h", "2h0m0s", same},
	{"carried units", "150s", "2m30s", same},
	{"fraction", "1.5h", "+90m", same},
	{"long exact fraction", "0.0000000090000000000000000000000s", "9ns", same},
	{"micro signs", "1\u00b5s1\u03bcs", "2us", same},
	{"zeros", "0", "-0s", same},
	{"negative", "-1h30m", "-90m", same},
	{"the longest", "9223372036854775807ns", "2562047h47m16.854775807s", same},
	{"milliseconds and minutes", "2ms", "2m", differs},
	{"sign", "-1s", "1s", differs},
	{"a nanosecond in a century", "876000h", "876000h1ns", differs},
	{"past nanoseconds, which timetypes equates", "1.1ns", "1.9ns", differs},
	{"two unparsable values, which timetypes equates", "soon", "later", differs},
	{"unparsable and zero", "soon", "0s", differs},
	{"no wrapping around", "18446744073709551617ns", "1ns", differs},
	{"no wrapping around in a sum", "9223372036854775807ns9223372036854775807ns3ns", "1ns", differs},
}

func TestDuration(t *testing.T) {
	checkPairs(t, normalize.Duration{}, durationCases)
	checkUnreadable(t, normalize.Duration{}, []unreadable{
		{"empty", "", "unit"},
		{"no unit", "60", "unit"},
		{"no number", ".s", "unit"},
		{"days", "1d", "unit"},
		{"too fine", "0.0000000001s", "nanosecond"},
		{"too fine for its unit", "1.0005us", "nanosecond"},
		{"too long", "2562048h", "292 years"},
	})
}

func FuzzDuration(f *testing.F) { fuzzRule(f, normalize.Duration{}, durationCases) }

func ExampleDuration() {
	rule := normalize.Duration{}
	fmt.Println(rule.Satisfied("150s", "2m30s"))
	fmt.Println(rule.Satisfied("2ms", "2m0s"))
	// Output:
	// true
	// false
}
