package normalize

import "github.com/tfsettle/tfsettle/normalize/internal/decimal"

// Number compares decimal numbers by their exact value, at any precision:
// "2.4E+7" is "24000000", and "+07.50" is "7.5". It reads no other base, no
// separators and no infinity.
type Number struct{}

// Satisfied implements [Rule].
func (r Number) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent is the same as Satisfied.
func (r Number) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns a JSON number, with an exponent only if it is very large or small.
func (Number) Canonical(s string) (string, error) {
	if isPadded(s) {
		return "", errPadded
	}
	return decimal.Canonical(s)
}
