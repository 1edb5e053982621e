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
func (Duration) Satisfied(want, have string) bool { return sameParsed(parseDuration, want, have) }

// Consistent implements [Rule].
func (r Duration) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the duration as [time.Duration.String] writes it.
func (Duration) Canonical(s string) (string, error) { return printed(parseDuration(s)) }

func parseDuration(s string) (time.Duration, error) {
	s, negative := cutSign(s)
	if s == "0" {
		return 0, nil
	}
	var total uint64
	for more := true; more; more = s != "" {
		number, rest, found := cutQuantity(s)
		name, rest := span(rest, func(c byte) bool { return !isDigit(c) && c != '.' })
		unit := durationUnit(name)
		if !found || unit == 0 {
			return 0, errors.New("a duration must be numbers that each have a unit: ns, us, ms, s, m or h")
		}
		var err error
		if total, err = number.addTo(total, uint64(unit)); err != nil {
			return 0, err
		}
		s = rest
	}
	if negative {
		return -time.Duration(total), nil
	}
	return time.Duration(total), nil
}

func durationUnit(name string) time.Duration {
	switch name {
	case "ns":
		return time.Nanosecond
	case "us", "\u00b5s", "\u03bcs": // the micro sign and the Greek mu
		return time.Microsecond
	case "ms":
		return time.Millisecond
	case "s":
		return time.Second
	case "m":
		return time.Minute
	case "h":
		return time.Hour
	}
	return 0
}
