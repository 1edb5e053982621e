package normalize_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
)

var roundedCases = []pair[string]{
	{"one number", "0.50", ".5", same},
	{"down", "0.26", "0.2", consistentOnly},
	{"up", "0.26", "0.3", consistentOnly},
	{"negative", "-0.26", "-0.3", consistentOnly},
	{"a step too far", "0.26", "0.4", differs},
	{"a multiple is not rounded", "0.3", "0.2", differs},
	{"an edit within a step", "0.02", "0.01", differs},
	{"nothing is rounded to zero", "0.01", "0.0", differs},
}

func TestRounded(t *testing.T) {
	checkPairs(t, normalize.Rounded{Step: 0.1}, roundedCases)
	checkPairs(t, normalize.Rounded{Step: 64, Direction: normalize.RoundUp}, []pair[string]{
		{"up", "65", "128", oneWay},
		{"not down", "65", "64", differs},
		{"an edit within a step", "65", "66", differs},
	})
	checkPairs(t, normalize.Rounded{Step: 60, Direction: normalize.RoundDown}, []pair[string]{
		{"down", "119", "60", oneWay},
		{"not up", "119", "120", differs},
		{"not down to zero", "59", "0", differs},
	})
	checkPairs(t, normalize.Rounded{Step: 0.01, Direction: normalize.RoundNearest}, []pair[string]{
		{"the nearer", "1.006", "1.01", oneWay},
		{"the farther", "1.006", "1", differs},
		{"halfway, up", "1.005", "1.01", consistentOnly},
		{"halfway, down", "1.005", "1", consistentOnly},
	})
	checkPairs(t, normalize.Rounded{}, []pair[string]{{"no step", "1.2", "1", differs}})
	checkUnreadable(t, normalize.Rounded{Step: 1}, []unreadable{
		{"a word", "auto", "decimal number"},
		{"too small", "1e-99999999", "limit"},
	})
}

func TestRoundedOnBothSidesOfZero(t *testing.T) {
	for direction, answers := range map[normalize.Rounding][]string{
		normalize.RoundUp:           {"-10", "20"},
		normalize.RoundDown:         {"-20", "10"},
		normalize.RoundNearest:      {"-10", "10"},
		normalize.RoundAwayFromZero: {"-20", "20"},
		normalize.RoundTowardZero:   {"-10", "10"},
	} {
		rule := normalize.Rounded{Step: 10, Direction: direction}
		for _, have := range []string{"-20", "-10", "10", "20"} {
			assert.Equal(t, have == answers[0], rule.Satisfied("-13", have), "direction %d, -13 as %s", direction, have)
			assert.Equal(t, have == answers[1], rule.Satisfied("13", have), "direction %d, 13 as %s", direction, have)
		}
	}
}

func FuzzRounded(f *testing.F) {
	fuzzRule(f, normalize.Rounded{Step: 0.1, Direction: normalize.RoundNearest}, roundedCases)
}

func ExampleRounded() {
	rule := normalize.Rounded{Step: 64, Direction: normalize.RoundUp}
	fmt.Println(rule.Satisfied("100", "128"), rule.Satisfied("100", "64"), rule.Satisfied("100", "101"))
	// Output: true false false
}
