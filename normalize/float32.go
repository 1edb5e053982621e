package normalize

import (
	"errors"
	"strconv"
)

// Float32 compares decimal numbers as a service does that holds them in 32 bits: "0.1"
// equals "0.10000000149", and differs from "0.1000001". A number that is too large or too
// small for 32 bits is unreadable, so none but zero equals zero.
type Float32 struct{}

// Satisfied implements [Rule].
func (r Float32) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r Float32) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the shortest number that gives the same 32 bits.
func (Float32) Canonical(s string) (string, error) {
	s, err := Number{}.Canonical(s)
	if err != nil {
		return "", err
	}
	nearest, fits := nearestFloat(s, 32)
	if !fits {
		return "", errors.New("the number does not fit 32 bits: its size must be from about 1e-45 to 3e38")
	}
	return strconv.FormatFloat(nearest, 'g', -1, 32), nil
}
