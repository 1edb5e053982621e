package normalize

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// ISO8601Duration compares durations such as "P1DT2H" by exact value. A year is 12
// months, a week 7 days and an hour 60 minutes. A month is no number of days, and a
// day is not 24 hours, since clocks change.
type ISO8601Duration struct {
	// FixedDays makes a day equal 24 hours, for services that hold an elapsed time.
	FixedDays bool
}

// Satisfied implements [Rule].
func (r ISO8601Duration) Satisfied(want, have string) bool { return sameParsed(r.parse, want, have) }

// Consistent implements [Rule].
func (r ISO8601Duration) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the duration in months, days and seconds, such as "P0M1DT7200S".
func (r ISO8601Duration) Canonical(s string) (string, error) { return printed(r.parse, s) }

const billion = 1_000_000_000

// period counts in billionths of its three units, which do not convert into each other.
type period struct {
	negative              bool
	months, days, seconds uint64
}

func (p period) String() string {
	decimal := func(n uint64) string {
		return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%d.%09d", n/billion, n%billion), "0"), ".")
	}
	text := "P" + decimal(p.months) + "M" + decimal(p.days) + "DT" + decimal(p.seconds) + "S"
	if p.negative {
		return "-" + text
	}
	return text
}

var errNotPeriod = errors.New("a duration must have the form PnYnMnWnDTnHnMnS, in upper case, with at least one part and the parts in that order")

func (r ISO8601Duration) parse(s string) (period, error) {
	var p period
	s, negative := cutSign(strings.ReplaceAll(s, ",", "."))
	s, hasP := strings.CutPrefix(s, "P")
	date, clock, hasT := strings.Cut(s, "T")
	if !hasP || s == "" || hasT && clock == "" {
		return p, errNotPeriod
	}
	parts := [...]struct {
		text       *string
		designator byte
		total      *uint64
		unit       uint64
	}{
		{&date, 'Y', &p.months, 12}, {&date, 'M', &p.months, 1}, {&date, 'W', &p.days, 7}, {&date, 'D', &p.days, 1},
		{&clock, 'H', &p.seconds, 3600}, {&clock, 'M', &p.seconds, 60}, {&clock, 'S', &p.seconds, 1},
	}
	for _, part := range parts {
		text, unit := *part.text, part.unit*billion
		whole, point := leadingInteger(text, 0)
		fraction, end := leadingFraction(text, point)
		if point == 0 && fraction == "" || end == len(text) || text[end] != part.designator {
			continue
		}
		extra, exact := fractionOf(unit, fraction)
		total, fits := addUnits(*part.total+extra, whole, unit)
		switch {
		case !exact:
			return period{}, errDurationTooFine
		case !fits:
			return period{}, errDurationTooLong
		}
		*part.total, *part.text = total, text[end+1:]
	}
	if date != "" || clock != "" {
		return period{}, errNotPeriod
	}
	if r.FixedDays {
		const secondsPerDay, day = 86400, 86400 * billion
		seconds := p.seconds + p.days%billion*secondsPerDay
		p.days, p.seconds = (p.days/billion+seconds/day)*billion, seconds%day
		if p.days > math.MaxInt64 {
			return period{}, errDurationTooLong
		}
	}
	p.negative = negative && p != period{}
	return p, nil
}
