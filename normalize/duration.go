package normalize

import (
	"errors"
	"regexp"
	"strings"
	"time"
)

// Duration compares durations in Go's notation, such as "90m" and "1h30m0s", as
// [time.ParseDuration] reads them. One that is longer than about 292 years, or has a
// fraction that would be cut off at nanoseconds, is unreadable.
type Duration struct{}

// Satisfied implements [Rule].
func (Duration) Satisfied(want, have string) bool { return sameParsed(parseDuration, want, have) }

// Consistent implements [Rule].
func (r Duration) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the duration as [time.Duration.String] writes it.
func (Duration) Canonical(s string) (string, error) { return printed(parseDuration, s) }

// tooFine matches a fraction with more places than its unit has powers of ten in nanoseconds.
var tooFine = regexp.MustCompile(`\.(\d*[1-9]0*n|\d{3,}[1-9]0*[uµμ]|\d{6,}[1-9]0*ms|\d{9,}[1-9])`)

func parseDuration(s string) (time.Duration, error) {
	duration, err := time.ParseDuration(s)
	if err != nil { // time's own error quotes the value
		return 0, errors.New("a duration must be at most about 292 years, in numbers that each have a unit in lower case: ns, us, ms, s, m or h")
	}
	if point := strings.IndexByte(s, '.'); point >= 0 && tooFine.MatchString(s[point:]) {
		return 0, errors.New("the duration is finer than the limit: a nanosecond, or nine decimal places")
	}
	return duration, nil
}
