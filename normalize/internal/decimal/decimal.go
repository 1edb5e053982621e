// Package decimal gives each decimal number one spelling. It works on the
// digits, so nothing is rounded and no exponent is ever expanded.
package decimal

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// MaxExponent is the largest power of ten, positive or negative, in a number.
const MaxExponent = 100_000_000

// Numbers with an exponent in this range are written without one, as in ECMAScript.
const minPlainExponent, maxPlainExponent = -6, 20

// The reasons why a number cannot be read.
var (
	ErrSyntax   = errors.New("not a decimal number: expected digits with an optional sign, point and exponent")
	ErrExponent = fmt.Errorf("a number's exponent is beyond the limit of %d", MaxExponent)
)

// Canonical returns the one spelling of s, which is a valid JSON number. It
// also reads a leading "+", leading zeros and a point with digits on one side.
func Canonical(s string) (string, error) {
	negative, rest := cutSign(s)
	whole, rest := cutDigits(rest)
	var fraction string
	if rest != "" && rest[0] == '.' {
		fraction, rest = cutDigits(rest[1:])
	}
	if whole == "" && fraction == "" {
		return "", ErrSyntax
	}
	if significant := strings.TrimRight(fraction, "0"); rest == "" && s[0] != '+' && isPlain(whole, significant) {
		return strings.TrimSuffix(s[:len(s)-len(fraction)+len(significant)], "."), nil
	}
	exponent, err := parseExponent(rest)
	if err != nil {
		return "", err
	}
	digits := strings.TrimLeft(whole+fraction, "0")
	if digits == "" {
		return "0", nil
	}
	exponent += len(digits) - len(fraction) - 1
	if exponent < -MaxExponent || exponent > MaxExponent {
		return "", ErrExponent
	}
	return format(negative, strings.TrimRight(digits, "0"), exponent), nil
}

// Spell is Canonical for a literal in a document. What it cannot read stays as it is written.
func Spell(s string) string {
	if len(s) == 1 || s > ":" { // one digit, or a word
		return s
	}
	if spelling, err := Canonical(s); err == nil {
		return spelling
	}
	return s
}

// isPlain reports whether format would write these digits as they are.
func isPlain(whole, fraction string) bool {
	switch whole {
	case "":
		return false
	case "0":
		return fraction != "" && len(fraction)-len(strings.TrimLeft(fraction, "0")) < -minPlainExponent
	default:
		return whole[0] != '0' && len(whole) <= maxPlainExponent+1
	}
}

func cutSign(s string) (negative bool, rest string) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[0] == '-', s[1:]
	}
	return false, s
}

func cutDigits(s string) (digits, rest string) {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return s[:n], s[n:]
}

func parseExponent(s string) (int, error) {
	if s == "" {
		return 0, nil
	}
	_, unsigned := cutSign(s[1:])
	if digits, rest := cutDigits(unsigned); s[0] != 'e' && s[0] != 'E' || digits == "" || rest != "" {
		return 0, ErrSyntax
	}
	exponent, err := strconv.Atoi(s[1:])
	if err != nil || exponent < -MaxExponent || exponent > MaxExponent {
		return 0, ErrExponent
	}
	return exponent, nil
}

// format writes the number whose first digit counts ten to the power of exponent.
func format(negative bool, digits string, exponent int) string {
	sign := ""
	if negative {
		sign = "-"
	}
	switch {
	case exponent < minPlainExponent || exponent > maxPlainExponent:
		mantissa, mark := strings.TrimSuffix(digits[:1]+"."+digits[1:], "."), "e+"
		if exponent < 0 {
			mark = "e"
		}
		return sign + mantissa + mark + strconv.Itoa(exponent)
	case exponent < 0:
		return sign + "0." + strings.Repeat("0", -exponent-1) + digits
	case exponent+1 < len(digits):
		return sign + digits[:exponent+1] + "." + digits[exponent+1:]
	default:
		return sign + digits + strings.Repeat("0", exponent+1-len(digits))
	}
}
