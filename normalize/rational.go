package normalize

import (
	"errors"
	"math/big"
	"strconv"
)

// maxDigits, with the range of a float64, keeps arithmetic on a number quick.
const maxDigits = 1000

var errNumberRange = errors.New("the number is over the limit: 1000 digits, and a size from about 1e-323 to 1e308")

// parseRational reads what [Number] reads, for arithmetic without rounding.
func parseRational(s string) (*big.Rat, error) {
	s, err := Number{}.Canonical(s)
	if err != nil {
		return nil, err
	}
	if _, fits := nearestFloat(s, 64); !fits || len(s) > maxDigits {
		return nil, errNumberRange
	}
	number, _ := new(big.Rat).SetString(s)
	return number, nil
}

// nearestFloat reports whether a number's canonical text is neither too large nor too
// small for a float of that many bits.
func nearestFloat(canonical string, bits int) (nearest float64, fits bool) {
	nearest, err := strconv.ParseFloat(canonical, bits)
	return nearest, err == nil && (nearest != 0 || canonical == "0")
}

// multiplesAround returns the multiples of step next to x. Both are x if it is one.
func multiplesAround(x, step *big.Rat) (below, above *big.Rat) {
	steps := new(big.Rat).Quo(x, step)
	if steps.IsInt() {
		return x, x
	}
	below = new(big.Rat).SetInt(new(big.Int).Div(steps.Num(), steps.Denom())) // Div rounds down
	below.Mul(below, step)
	return below, new(big.Rat).Add(below, step)
}
