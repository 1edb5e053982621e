package normalize_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/laws"
	"github.com/tfsettle/tfsettle/normalize"
)

var iso8601DurationCases = []pair[string]{
	{"zero fields", "P0DT0H2M0S", "PT2M", same},
	{"carried units", "PT90M", "PT1H30M", same},
	{"year and months", "P1Y6M", "P18M", same},
	{"week and days", "P2W", "P14D", same},
	{"fraction with a comma", "PT0,5H", "PT1800.000S", same},
	{"zeros", "P0D", "-PT0S", same},
	{".NET's longest", "P10675199DT2H48M5.4775807S", "P10675199DT10085.4775807S", same},
	{"months and minutes", "P2M", "PT2M", differs},
	{"a month and 30 days", "P1M", "P30D", differs},
	{"a year and 365 days", "P1Y", "P365D", differs},
	{"a day and 24 hours", "P1D", "PT24H", differs},
	{"sign", "-PT1S", "PT1S", differs},
	{"past nanoseconds", "PT0.0000000001S", "PT0S", differs},
	{"no wrapping around", "PT18446744073.709551617S", "PT0.000000001S", differs},
}

func TestISO8601Duration(t *testing.T) {
	checkPairs(t, normalize.ISO8601Duration{}, iso8601DurationCases)
	checkPairs(t, normalize.ISO8601Duration{FixedDays: true}, []pair[string]{
		{"a fixed day", "P1DT1H", "PT25H", same},
		{"half a fixed day", "P0.5DT12H", "P1D", same},
		{"a month is still no number of days", "P1M", "PT720H", differs},
	})
	checkUnreadable(t, normalize.ISO8601Duration{}, []unreadable{
		{"no parts", "P", "at least one part"},
		{"no time parts", "P1DT", "at least one part"},
		{"no P", "T1H", "the form"},
		{"hours before the T", "P1H", "the form"},
		{"out of order", "PT1S1M", "order"},
		{"repeated", "P1D1D", "order"},
		{"too long", "P9999999999D", "limit"},
	})
}

func FuzzISO8601Duration(f *testing.F) {
	fuzzRule(f, normalize.ISO8601Duration{}, iso8601DurationCases, func(t *testing.T, want, have string) {
		// Whatever is equal with nominal days is equal with fixed ones.
		fixed := normalize.ISO8601Duration{FixedDays: true}
		require.NoError(t, laws.Check(fixed, want, have))
		if (normalize.ISO8601Duration{}).Satisfied(want, have) && normalize.Validate(fixed, want) == nil {
			assert.True(t, fixed.Satisfied(want, have))
		}
	})
}

func ExampleISO8601Duration() {
	rule := normalize.ISO8601Duration{}
	fmt.Println(rule.Satisfied("P0DT0H2M0S", "PT2M"))
	fmt.Println(rule.Satisfied("P1M", "P30D"))
	// Output:
	// true
	// false
}
