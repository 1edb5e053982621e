package normalize

import (
	"errors"
	"math"
	"math/big"
	"strings"
)

// KubernetesQuantity compares quantities of Kubernetes by exact value: "0.5" equals
// "500m", and "1Gi" equals "1024Mi" but not "1G". Kubernetes rounds a finer quantity away from
// zero, to a thousandth or a billionth, depending on the field. That answer is accepted on read.
//
// As in Kubernetes, a quantity with a binary suffix is capped at 2^63-1, so "8Ei" is that number.
type KubernetesQuantity struct{}

var quantityUnits = map[string]*big.Rat{
	"n": big.NewRat(1, 1e9), "u": big.NewRat(1, 1e6), "m": big.NewRat(1, 1e3), "": big.NewRat(1, 1),
	"k": big.NewRat(1e3, 1), "M": big.NewRat(1e6, 1), "G": big.NewRat(1e9, 1),
	"T": big.NewRat(1e12, 1), "P": big.NewRat(1e15, 1), "E": big.NewRat(1e18, 1),
	"Ki": big.NewRat(1<<10, 1), "Mi": big.NewRat(1<<20, 1), "Gi": big.NewRat(1<<30, 1),
	"Ti": big.NewRat(1<<40, 1), "Pi": big.NewRat(1<<50, 1), "Ei": big.NewRat(1<<60, 1),
}

var maxBinaryQuantity = big.NewRat(math.MaxInt64, 1)

// Satisfied implements [Rule].
func (r KubernetesQuantity) Satisfied(want, have string) bool {
	return sameParsed(r.Canonical, want, have)
}

// Consistent implements [Rule].
func (r KubernetesQuantity) Consistent(want, have string) bool {
	return related(r.Canonical, func(wanted, held string) bool {
		return Rounded{Step: 1e-3, Direction: RoundAwayFromZero}.Satisfied(wanted, held) ||
			Rounded{Step: 1e-9, Direction: RoundAwayFromZero}.Satisfied(wanted, held)
	}, want, have)
}

// Canonical returns the quantity as a number without a suffix.
func (KubernetesQuantity) Canonical(s string) (string, error) {
	if isPadded(s) {
		return "", errPadded
	}
	digits := strings.TrimRight(s, "numkKMGTPEi")
	unit, isUnit := quantityUnits[s[len(digits):]]
	number, err := parseRational(digits)
	hasExponentAndSuffix := digits != s && strings.ContainsAny(digits, "eE")
	switch {
	case errors.Is(err, errNumberRange):
		return "", err
	case err != nil || !isUnit || hasExponentAndSuffix:
		return "", errors.New("a quantity must be a number, with an exponent or one of the suffixes n, u, m, k, M, G, T, P, E, Ki, Mi, Gi, Ti, Pi and Ei")
	}
	number.Mul(number, unit)
	isBinary, mayBeOverCap := strings.HasSuffix(s, "i"), number.Num().BitLen() > 63
	if isBinary && mayBeOverCap && new(big.Rat).Abs(number).Cmp(maxBinaryQuantity) > 0 {
		number.SetInt64(int64(number.Sign()) * math.MaxInt64)
	}
	places, _ := number.FloatPrec()
	form := number.FloatString(places)
	if _, err := parseRational(form); err != nil { // the suffix took it over the limit
		return "", err
	}
	return form, nil
}
