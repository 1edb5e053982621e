package normalize_test

import (
	"fmt"
	"testing"
	"time"
	_ "time/tzdata"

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
	{"PostgreSQL in UTC", "2099-01-01T00:00:00Z", "2099-01-01 00:00:00+00", same},
	{"PostgreSQL in India, with a fraction", "2099-01-01T00:00:00.250Z", "2099-01-01 05:30:00.25+05:30", same},
	{"PostgreSQL, a second later", "2099-01-01T00:00:00Z", "2099-01-01 00:00:01+00", differs},
	{"no zone is not UTC", "2099-01-01 00:00:00", "2099-01-01 00:00:00+00", differs},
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

func TestTimestampLayouts(t *testing.T) {
	rule := normalize.Timestamp{Layouts: time.RFC1123 + "|" + time.RubyDate + "|" + time.DateOnly}
	checkPairs(t, rule, []pair[string]{
		{"a layout and RFC 3339", "2030-03-01T00:00:00Z", "Fri, 01 Mar 2030 00:00:00 GMT", same},
		{"two layouts", "Fri Mar 01 01:00:00.50 +0100 2030", "Fri, 01 Mar 2030 00:00:00.5 UTC", same},
		{"before 1970", "1969-12-31T23:59:30Z", "Wed, 31 Dec 1969 23:59:30 GMT", same},
		{"another offset", "2030-03-01T00:00:00Z", "Fri Mar 01 00:00:00 +0100 2030", differs},
		{"another fraction", "2030-03-01T00:00:00.05Z", "Fri, 01 Mar 2030 00:00:00.5 GMT", differs},
	})
	checkUnreadable(t, rule, []unreadable{
		{"a name that time.Parse takes for UTC", "Fri, 01 Mar 2030 00:00:00 CST", "name of the zone"},
		{"an offset that time.Parse does not apply", "Fri, 01 Mar 2030 00:00:00 GMT+3", "name of the zone"},
		{"digits that time.Parse drops", "Fri, 01 Mar 2030 00:00:00.0000000001 GMT", "nine digits"},
		{"a layout with no zone", "2030-03-01", "offset"},
		{"before the year 0", "Sat Jan 01 00:00:00 +0100 0000", "year"},
		{"no layout fits", "soon", time.RubyDate},
	})

	dayOrMonthFirst := normalize.Timestamp{Layouts: "01/02/2006|02/01/2006", Zone: time.UTC}
	checkPairs(t, dayOrMonthFirst, []pair[string]{
		{"one layout fits", "13/02/2030", "02/13/2030", same},
		{"both agree", "02/02/2030", "2030-02-02T00:00:00Z", same},
	})
	checkUnreadable(t, dayOrMonthFirst, []unreadable{{"they disagree", "01/02/2030", "different instants"}})
}

func TestTimestampZone(t *testing.T) {
	newYork, err := time.LoadLocation("America/New_York")
	require.NoError(t, err)
	rule := normalize.Timestamp{Layouts: time.RFC1123 + "|" + time.ANSIC, Zone: newYork}
	checkPairs(t, rule, []pair[string]{
		{"winter", "2030-01-01 00:00:00", "2030-01-01T05:00:00Z", same},
		{"summer, without seconds", "2030-07-01T00:00", "2030-07-01T04:00:00Z", same},
		{"just after the clocks change", "2030-03-10 03:00:00", "2030-03-10T07:00:00Z", same},
		{"in a layout", "Mon Jul  1 00:00:00 2030", "2030-07-01T04:00:00Z", same},
		{"a name that the zone uses", "Mon, 01 Jul 2030 00:00:00 EDT", "2030-07-01T04:00:00Z", same},
		{"an offset goes before the zone", "2030-01-01 00:00:00+00", "2030-01-01 00:00:00", differs},
	})
	checkUnreadable(t, rule, []unreadable{
		{"skipped", "2030-03-10 02:30:00", "skip"},
		{"shown twice", "2030-11-03 01:30:00", "twice"},
		{"shown twice, in a layout", "Sun Nov  3 01:30:00 2030", "twice"},
		{"another zone's name", "Mon, 01 Jul 2030 00:00:00 PDT", "name of the zone"},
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

func ExampleTimestamp_layouts() {
	rule := normalize.Timestamp{Layouts: time.DateOnly, Zone: time.UTC}
	fmt.Println(rule.Satisfied("2099-01-01", "2099-01-01 00:00:00+00"))
	fmt.Println(rule.Satisfied("2099-01-01", "2099-01-01 00:00:00+01"))
	// Output:
	// true
	// false
}
