package normalize

import (
	"math/big"
	"slices"
)

// AtLeast is for a minimum that the service may raise, such as a disk that grows by
// itself, or a permission that is answered with a higher one. A read keeps the minimum,
// and every edit shows, also one that lowers it. A lower answer is drift.
//
// The rule cannot tell who raised the value, so a rise made outside Terraform goes unseen.
// Inside a rule for a list or a map it accepts no rise.
type AtLeast struct {
	// Levels are the values from the lowest to the highest, such as "pull", "push" and
	// "admin". Any other value equals only itself. Without Levels, values are decimal numbers.
	Levels []string
	// UpTo, if set, is the highest value to which the service raises. A higher one is drift.
	UpTo string
}

// IsMinimum reports whether rule is [AtLeast], stands for it, or is an [AnyOf] with it. An update
// that leaves such a value alone must send what the service has, or it would lower it.
func IsMinimum[T any](rule Rule[T]) bool {
	minimum, ok := ability[interface{ isMinimum() bool }](rule)
	return ok && minimum.isMinimum()
}

func (AtLeast) isMinimum() bool { return true }

// Satisfied reports whether the values are the same level or number.
func (r AtLeast) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent reports whether have is want or higher.
func (r AtLeast) Consistent(want, have string) bool {
	return r.Satisfied(want, have) || r.inOrder(want, have) && (r.UpTo == "" || r.inOrder(have, r.UpTo))
}

// Canonical returns a level as it is, and a number as [Number] does.
func (r AtLeast) Canonical(s string) (string, error) {
	if len(r.Levels) > 0 {
		return s, nil
	}
	return Number{}.Canonical(s)
}

func (r AtLeast) inOrder(low, high string) bool {
	if len(r.Levels) > 0 {
		rank := slices.Index(r.Levels, low)
		return rank >= 0 && rank <= slices.Index(r.Levels, high)
	}
	return related(parseRational, func(a, b *big.Rat) bool { return a.Cmp(b) <= 0 }, low, high)
}
