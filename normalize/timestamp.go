package normalize

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// Timestamp compares timestamps as instants: the offset does not count, and every digit
// of a fraction does, also past nanoseconds.
//
// It always reads RFC 3339, also with a space in place of the "T", without seconds, and with
// an offset that lacks its colon or its minutes. That includes PostgreSQL's
// "2099-01-01 00:00:00+00". A time with no offset is unreadable unless Zone is set.
type Timestamp struct {
	// Layouts are further layouts in the notation of [time.Parse], separated by "|", such as
	// time.RFC1123Z + "|" + time.DateOnly. A value that two of them read as different instants
	// is unreadable. So is the name of a zone without an offset, unless it is UTC, GMT or one
	// that Zone uses: "CST" names three.
	Layouts string
	// Zone is where the service takes a time with no offset to be, such as [time.UTC]. A time
	// that its clocks skip or show twice is unreadable.
	Zone *time.Location
}

// Satisfied implements [Rule].
func (r Timestamp) Satisfied(want, have string) bool { return sameParsed(r.parse, want, have) }

// Consistent implements [Rule].
func (r Timestamp) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the instant in RFC 3339 and UTC, without trailing zeros in the fraction.
func (r Timestamp) Canonical(s string) (string, error) { return printed(r.parse, s) }

func (r *Timestamp) parse(s string) (instant, error) {
	t, err := parseRFC3339(s, r.Zone)
	if err != nil && r.Layouts != "" {
		return r.parseLayouts(s, err)
	}
	return t, err
}

// instant is not a time.Time, which rounds a fraction and has no leap seconds.
type instant struct {
	minute   int64 // since the Unix epoch
	second   int
	fraction string
}

const (
	minutesPerDay = 24 * 60
	firstMinute   = -719528 * minutesPerDay // of the year 0
	endMinute     = 2932897 * minutesPerDay // of the year 9999
)

func (t instant) String() string {
	text := time.Unix(t.minute*60, 0).UTC().AppendFormat(make([]byte, 0, 40), "2006-01-02T15:04")
	text = fmt.Appendf(text, ":%02d", t.second)
	if t.fraction != "" {
		text = append(append(text, '.'), t.fraction...)
	}
	return string(append(text, 'Z'))
}

var errYearOutOfRange = errors.New("in UTC the year must be from 0000 to 9999")

func (t instant) isInRange() bool { return t.minute >= firstMinute && t.minute < endMinute }

// parseRFC3339 takes a time with no offset to be in zone, unless that is nil.
func parseRFC3339(s string, zone *time.Location) (instant, error) {
	const toMinutes, dateAndTime = len("2006-01-02T15:04"), len("2006-01-02T15:04:05")
	if len(s) == toMinutes || len(s) > toMinutes && strings.IndexByte("Zz+-", s[toMinutes]) >= 0 {
		s = s[:toMinutes] + ":00" + s[toMinutes:]
	}
	if len(s) < dateAndTime || s[4] != '-' || s[7] != '-' || lowerByte(s[10]) != 't' && s[10] != ' ' || s[13] != ':' || s[16] != ':' {
		return instant{}, errors.New("a timestamp must start with a date and time in the form YYYY-MM-DDThh:mm:ss")
	}
	century, year, month, day := twoDigits(s), twoDigits(s[2:]), twoDigits(s[5:]), twoDigits(s[8:])
	hour, minute, second := twoDigits(s[11:]), twoDigits(s[14:]), twoDigits(s[17:])
	date := time.Date(century*100+year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if century > 99 || year > 99 || month < 1 || month > 12 || day < 1 || day > 31 || day > 28 && date.Day() != day {
		return instant{}, errors.New("the date does not exist")
	}
	fraction, rest := "", s[dateAndTime:]
	if len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]) {
		fraction, rest = span(rest[1:], isDigit)
	}
	offset, ok := parseOffset(rest)
	if rest == "" && zone != nil {
		seconds, err := offsetIn(zone, date.Unix()+int64(hour*3600+minute*60+second))
		if err != nil {
			return instant{}, err
		}
		// Before the zones of today, places kept local time, which is off by odd seconds.
		offset, ok = seconds/60, seconds%60 == 0
	}
	if !ok {
		return instant{}, errors.New(`a timestamp must end in "Z" or an offset such as +01:00`)
	}
	t := instant{date.Unix()/60 + int64(hour*60+minute-offset), second, strings.TrimRight(fraction, "0")}
	isLeapSecond := second == 60 && (t.minute+1)%minutesPerDay == 0
	switch {
	case hour > 23 || minute > 59 || second > 59 && !isLeapSecond:
		return instant{}, errors.New("the time of day does not exist")
	case !t.isInRange():
		return instant{}, errYearOutOfRange
	}
	return t, nil
}

func parseOffset(s string) (minutes int, ok bool) {
	if s == "Z" || s == "z" {
		return 0, true
	}
	if len(s) == len("+01") {
		s += "00"
	}
	if len(s) != len("+0100") && (len(s) != len("+01:00") || s[3] != ':') {
		return 0, false
	}
	hours, minutes := twoDigits(s[1:]), twoDigits(s[len(s)-2:])
	ok = hours <= 23 && minutes <= 59
	if s[0] == '-' {
		return -hours*60 - minutes, ok
	}
	return hours*60 + minutes, ok && s[0] == '+'
}

// twoDigits reads the first two bytes of s. If they are not digits it returns 100,
// which is out of range for every field.
func twoDigits(s string) int {
	if !isDigit(s[0]) || !isDigit(s[1]) {
		return 100
	}
	return int(s[0]-'0')*10 + int(s[1]-'0')
}
