package normalize

import (
	"errors"
	"math"
	"math/bits"
)

var (
	errDurationTooLong = errors.New("the duration is over the limit: about 292 years of hours, minutes and seconds, or 9 billion days or months")
	errDurationTooFine = errors.New("the duration is finer than the limit: a nanosecond, or a billionth of a day or month")
)

// leadingInteger reads the digits of s from i on, and returns the index after them. A
// number too large for any duration reads as math.MaxUint64.
func leadingInteger(s string, i int) (n uint64, end int) {
	for ; i < len(s) && s[i]-'0' <= 9; i++ {
		if n > math.MaxInt64/10 {
			n = math.MaxUint64
		} else {
			n = n*10 + uint64(s[i]-'0')
		}
	}
	return n, i
}

// leadingFraction reads a point and its digits, if s has them at i, and returns the index after them.
func leadingFraction(s string, i int) (digits string, end int) {
	if i == len(s) || s[i] != '.' {
		return "", i
	}
	for end = i + 1; end < len(s) && s[end]-'0' <= 9; end++ {
	}
	return s[i+1 : end], end
}

// fractionOf returns 0.digits times unit. It is not exact where time.ParseDuration would round.
func fractionOf(unit uint64, digits string) (part uint64, exact bool) {
	// From the last digit to the first, each step divides by ten. A remainder never cancels later.
	for i := len(digits) - 1; i >= 0; i-- {
		part += uint64(digits[i]-'0') * unit
		if part%10 != 0 {
			return 0, false
		}
		part /= 10
	}
	return part, true
}

// addUnits returns total + count*unit, and whether that fits an int64.
func addUnits(total, count, unit uint64) (sum uint64, fits bool) {
	overflow, product := bits.Mul64(count, unit)
	sum = total + product
	return sum, overflow == 0 && total|product|sum <= math.MaxInt64
}

func cutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:], s[0] == '-'
	}
	return s, false
}
