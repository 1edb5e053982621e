package normalize

import (
	"math/big"
	"strconv"
)

// Rounding is the direction in which a service rounds.
type Rounding int

// The directions for [Rounded].
const (
	// RoundEitherWay is for a direction that is not known. Either answer is then accepted on read.
	RoundEitherWay Rounding = iota
	// RoundUp goes to the next greater multiple.
	RoundUp
	// RoundDown goes to the next smaller multiple.
	RoundDown
	// RoundNearest goes to the nearer multiple. Halfway between two it is RoundEitherWay.
	RoundNearest
	// RoundAwayFromZero is RoundUp, except that a negative number goes down.
	RoundAwayFromZero
	// RoundTowardZero is RoundDown, except that a negative number goes up, as when digits are cut off.
	RoundTowardZero
)

// Rounded is for a decimal number that the service rounds to a multiple of Step. Under
// Rounded{Step: 64, Direction: RoundUp}, "100" is satisfied by "128".
//
// Only a multiple stands for another number, so an edit from "100" to "101" shows. Zero
// stands for none: to a service it often means "off", so "0.01" answered as "0" shows too.
type Rounded struct {
	// Step is what the answers are multiples of, such as 0.01 or 64. Unless it is above
	// zero, nothing is rounded.
	Step float64
	// Direction is the way that the service rounds.
	Direction Rounding
}

// Satisfied reports whether have is want, or what the service certainly rounds it to.
func (r Rounded) Satisfied(want, have string) bool {
	return related(parseRational, func(wanted, held *big.Rat) bool {
		low, high := r.answers(wanted)
		return wanted.Cmp(held) == 0 || standsFor(held, low) && standsFor(held, high)
	}, want, have)
}

// Consistent reports whether have is want, or what the service may round it to.
func (r Rounded) Consistent(want, have string) bool {
	return related(parseRational, func(wanted, held *big.Rat) bool {
		low, high := r.answers(wanted)
		return wanted.Cmp(held) == 0 || standsFor(held, low) || standsFor(held, high)
	}, want, have)
}

// Validate implements [Validator].
func (Rounded) Validate(s string) error {
	_, err := parseRational(s)
	return err
}

func (r Rounded) hash(s string) string {
	number, err := parseRational(s)
	if err != nil {
		return s
	}
	low, _ := r.answers(number)
	return low.String()
}

func standsFor(held, answer *big.Rat) bool { return held.Sign() != 0 && held.Cmp(answer) == 0 }

// answers returns the two numbers that the service may answer for x. They are one if it is certain.
func (r Rounded) answers(x *big.Rat) (low, high *big.Rat) {
	// Through its text, a Step of 0.1 is one tenth and not the float next to that.
	step, err := parseRational(strconv.FormatFloat(r.Step, 'g', -1, 64))
	if err != nil || step.Sign() <= 0 {
		return x, x
	}
	low, high = multiplesAround(x, step)
	switch r.Direction.lean(x, low, high) {
	case +1:
		return high, high
	case -1:
		return low, low
	}
	return low, high
}

// lean returns +1 if x goes to high, -1 if it goes to low, and 0 if it may go to either.
func (d Rounding) lean(x, low, high *big.Rat) int {
	switch d {
	case RoundUp:
		return +1
	case RoundDown:
		return -1
	case RoundNearest:
		return new(big.Rat).Sub(x, low).Cmp(new(big.Rat).Sub(high, x))
	case RoundAwayFromZero:
		return x.Sign()
	case RoundTowardZero:
		return -x.Sign()
	default:
		return 0
	}
}
