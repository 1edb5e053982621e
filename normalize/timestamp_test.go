package normalize_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

var timestampCases = []pair[string]{
	{"one instant at two offsets, which timetypes tells apart", "2030-03-01T00:00:00Z", "2030-03-01T03:00:00+03:00", same},
	{"across a leap day", "2028-03-01T00:15:00Z", "2028-02-29T20:45:00-03:30", same},
	{"trailing zeros", "2030-03-01T00:00:00.5Z", "2030-03-01T00:00:00.500000000000Z", same},
	{"zero fraction and unknown offset", "2030-03-01T00:00:00.000Z", "2030-03-01T00:00:00-00:00", same},
	{"lower case", "2030-03-01t00:00:00z", "2030-03-01T00:00:00Z", same},
	{"space and compact offset", "2030-03-01 01:00:00+0100", "2030-03-01T00:00:00Z", same},
	{"no seconds", "2030-03-01T12:30Z", "2030-03-01T12:30:00Z", same},
	{"an offset in hours, as PostgreSQL writes it", "2030-03-01 01:00:00+01", "2030-03-01T00:00:00Z", same},
	{"leap second at an offset", "1990-12-31T23:59:60Z", "1990-12-31T15:59:60-08:00", same},
	{"first instant", "0000-01-01T00:00:00Z", "0000-01-01T01:00:00+01:00", same},
	{"last second", "9999-12-31T23:59:59Z", "9999-12-31T22:59:59-01:00", same},
	{"fractions, which timetypes equates", "2030-03-01T00:00:00.1Z", "2030-03-01T00:00:00.9Z", differs},
	{"two unparsable values, which timetypes equates", "soon", "later", differs},
	{"past nanoseconds", "2030-03-01T00:00:00.0000000001Z", "2030-03-01T00:00:00.0000000002Z", differs},
	{"one wall clock in two zones", "2030-03-01T03:00:00Z", "2030-03-01T03:00:00+03:00", differs},
	{"a leap second is not the next", "1990-12-31T23:59:60Z", "1991-01-01T00:00:00Z", differs},
	{"no rolling over", "2030-02-29T00:00:00Z", "2030-03-01T00:00:00Z", differs},
}

func TestTimestamp(t *testing.T) {
	checkPairs(t, normalize.Timestamp{}, timestampCases)
	checkUnreadable(t, normalize.Timestamp{}, []unreadable{
		{"date alone", "2030-03-01", "date and time"},
		{"no offset", "2030-03-01T00:00:00", "offset"},
		{"empty fraction", "2030-03-01T00:00:00.Z", "offset"},
		{"offset out of range", "2030-03-01T00:00:00+24:00", "offset"},
		{"no such day", "2030-04-31T00:00:00Z", "date does not exist"},
		{"hour 24", "2030-03-01T24:00:00Z", "time of day"},
		{"leap second at noon", "2030-03-01T12:00:60Z", "time of day"},
		{"before the year 0", "0000-01-01T00:00:00+00:01", "year"},
		{"after the year 9999", "9999-12-31T23:59:00-00:01", "year"},
	})
}

func FuzzTimestamp(f *testing.F) {
	fuzzRule(f, normalize.Timestamp{}, timestampCases, func(t *testing.T, want, have string) {
		wanted, wantErr := time.Parse(time.RFC3339, want)
		held, haveErr := time.Parse(time.RFC3339, have)
		canonical, err := normalize.Timestamp{}.Canonical(want)
		if wantErr != nil || err != nil {
			return
		}
		again, err := time.Parse(time.RFC3339, canonical)
		require.NoError(t, err)
		assert.True(t, again.Equal(wanted))
		if haveErr == nil && !wanted.Equal(held) {
			assert.False(t, normalize.Timestamp{}.Satisfied(want, have))
		}
	})
}

func ExampleTimestamp() {
	rule := normalize.Timestamp{}
	fmt.Println(rule.Satisfied("2030-03-01T00:00:00Z", "2030-03-01T03:00:00.000+03:00"))
	fmt.Println(rule.Satisfied("2030-03-01T00:00:00.1Z", "2030-03-01T00:00:00.9Z"))
	// Output:
	// true
	// false
}
