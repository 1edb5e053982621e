package normalize

import (
	"errors"
	"math"
	"math/bits"
	"strings"
)

var (
	errDurationTooLong = errors.New("the duration is over the limit: about 292 years of hours, minutes and seconds, or 9 billion days or months")
	errDurationTooFine = errors.New("the duration is finer than the limit: a nanosecond, or a billionth of a day or month")
)

// quantity is the digits of the unsigned decimal number before a duration's unit.
type quantity struct{ whole, fraction string }

// cutQuantity splits s after the number that it starts with.
func cutQuantity(s string) (q quantity, rest string, found bool) {
	q.whole, rest = span(s, isDigit)
	if rest != "" && rest[0] == '.' {
		q.fraction, rest = span(rest[1:], isDigit)
	}
	return q, rest, q.whole != "" || q.fraction != ""
}

// addTo returns total + q*unit. It fails where time.ParseDuration would round.
func (q quantity) addTo(total, unit uint64) (uint64, error) {
	var whole uint64
	for _, digit := range []byte(q.whole) {
		if whole > math.MaxInt64/10 {
			return 0, errDurationTooLong
		}
		whole = whole*10 + uint64(digit-'0')
	}
	// From the last digit to the first, each step divides by ten. A remainder never cancels later.
	var part uint64
	for i := len(q.fraction) - 1; i >= 0; i-- {
		part += uint64(q.fraction[i]-'0') * unit
		if part%10 != 0 {
			return 0, errDurationTooFine
		}
		part /= 10
	}
	overflow, product := bits.Mul64(whole, unit)
	sum, carry := bits.Add64(product, total+part, 0)
	if overflow != 0 || carry != 0 || sum > math.MaxInt64 {
		return 0, errDurationTooLong
	}
	return sum, nil
}

func cutSign(s string) (rest string, negative bool) {
	if rest, negative = strings.CutPrefix(s, "-"); negative {
		return rest, true
	}
	return strings.TrimPrefix(s, "+"), false
}
