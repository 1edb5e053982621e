package normalize

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// parseLayouts reads s by each of the layouts that fits it. notRFC3339 says why it is needed.
func (r Timestamp) parseLayouts(s string, notRFC3339 error) (instant, error) {
	var readings []time.Time
	for layout := range strings.SplitSeq(r.Layouts, "|") {
		// time.Parse would look up the name of a zone in that of the machine.
		parsed, err := time.ParseInLocation(layout, s, time.UTC)
		if err != nil || layout == "" {
			continue
		}
		if parsed, err = r.placed(parsed, layout, s); err != nil {
			return instant{}, err
		}
		readings = append(readings, parsed)
	}
	switch readings = slices.CompactFunc(readings, time.Time.Equal); {
	case len(readings) == 0:
		return instant{}, fmt.Errorf("%w, or have the layout %q", notRFC3339, r.Layouts)
	case len(readings) > 1:
		return instant{}, errors.New("two layouts read the timestamp as different instants")
	case finerThanNanoseconds.MatchString(s):
		return instant{}, errors.New("outside RFC 3339 a fraction may have at most nine digits")
	}
	return instantOf(readings[0].UTC())
}

var finerThanNanoseconds = regexp.MustCompile(`[.,]\d{9}0*[1-9]`)

// placed returns the instant of s, which layout has read as parsed. Where s has no offset,
// package time takes it to be in UTC, even after the name of another zone.
func (r Timestamp) placed(parsed time.Time, layout, s string) (time.Time, error) {
	hasOffset := strings.Contains(layout, "-07") || strings.Contains(layout, "Z07")
	hasZoneName := strings.Contains(layout, "MST")
	switch name, _ := parsed.Zone(); {
	case hasOffset, hasZoneName && (name == "UTC" || name == "GMT"):
		return parsed, nil
	case hasZoneName:
		if r.Zone != nil {
			if local, err := time.ParseInLocation(layout, s, r.Zone); err == nil && local.Location() == r.Zone {
				return local, nil
			}
		}
		return time.Time{}, errors.New("the name of the zone does not tell its offset")
	case r.Zone == nil:
		return time.Time{}, errors.New("a timestamp must have an offset, since the rule has no zone")
	}
	offset, err := offsetIn(r.Zone, parsed.Unix())
	return parsed.Add(-time.Duration(offset) * time.Second), err
}

// offsetIn returns zone's offset in seconds when its clocks show wall, which is given as the
// Unix time at which those of UTC show the same. time.Date would guess where there are two, or none.
func offsetIn(zone *time.Location, wall int64) (int, error) {
	offsetAt := func(unix int64) int {
		_, offset := time.Unix(unix, 0).In(zone).Zone()
		return offset
	}
	const day = minutesPerDay * 60
	nearby := slices.Compact([]int{offsetAt(wall - day), offsetAt(wall + day)})
	fitting := slices.DeleteFunc(nearby, func(offset int) bool { return offsetAt(wall-int64(offset)) != offset })
	if len(fitting) != 1 {
		return 0, errors.New("the zone's clocks skip this time or show it twice, so it needs an offset")
	}
	return fitting[0], nil
}

func instantOf(utc time.Time) (instant, error) {
	t := instant{
		minute:   utc.Truncate(time.Minute).Unix() / 60,
		second:   utc.Second(),
		fraction: strings.TrimRight(fmt.Sprintf("%09d", utc.Nanosecond()), "0"),
	}
	if !t.isInRange() {
		return instant{}, errYearOutOfRange
	}
	return t, nil
}
