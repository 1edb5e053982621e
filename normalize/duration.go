package normalize

import (
	"errors"
	"time"
)

// Duration compares durations in Go's notation, such as "90m" and "1h30m0s", by
// exact value. One that is finer than a nanosecond or longer than about 292 years is
// unreadable, and is never rounded.
type Duration struct{}

// Satisfied implements [Rule].
func (Duration) Satisfied(want, have string) bool {
	if want == have {
		return true
	}
	// Parsing is so quick here that the indirect calls of sameParsed would show.
	wanted, wantErr := parseDuration(want)
	held, haveErr := parseDuration(have)
	return wantErr == nil && haveErr == nil && wanted == held
}

// Consistent implements [Rule].
func (r Duration) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the duration as [time.Duration.String] writes it.
func (Duration) Canonical(s string) (string, error) { return printed(parseDuration, s) }

var errNotDuration = errors.New("a duration must be numbers that each have a unit, in lower case: ns, us, ms, s, m or h")

func parseDuration(s string) (time.Duration, error) {
	s, negative := cutSign(s)
	if s == "0" {
		return 0, nil
	}
	var total uint64
	for start := 0; start == 0 || start < len(s); {
		whole, point := leadingInteger(s, start)
		fraction, end := leadingFraction(s, point)
		if point == start && fraction == "" || end == len(s) {
			return 0, errNotDuration
		}
		var unit time.Duration
		start = end + 1
		switch letter := s[end]; {
		case letter == 's':
			unit = time.Second
		case letter == 'h':
			unit = time.Hour
		case letter == 'm' && (start == len(s) || s[start] != 's'):
			unit = time.Minute
		default:
			if unit, start = subsecondUnit(s, end); unit == 0 {
				return 0, errNotDuration
			}
		}
		part, exact := fractionOf(uint64(unit), fraction)
		if !exact {
			return 0, errDurationTooFine
		}
		var fits bool
		if total, fits = addUnits(total+part, whole, uint64(unit)); !fits {
			return 0, errDurationTooLong
		}
	}
	if negative {
		return -time.Duration(total), nil
	}
	return time.Duration(total), nil
}

func subsecondUnit(s string, i int) (unit time.Duration, end int) {
	switch s[i:min(i+2, len(s))] {
	case "ms":
		return time.Millisecond, i + 2
	case "us":
		return time.Microsecond, i + 2
	case "ns":
		return time.Nanosecond, i + 2
	}
	if name := s[i:min(i+3, len(s))]; name == "\u00b5s" || name == "\u03bcs" { // the micro sign and the Greek mu
		return time.Microsecond, i + 3
	}
	return 0, i
}
