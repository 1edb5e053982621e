package normalize

// Configured gives a rule with options a name, so that it can be a type argument,
// where only a zero value is available. Embed it in a type that has a Rule method:
//
//	type awxSecret struct{ normalize.Configured[string, awxSecret] }
//
//	func (awxSecret) Rule() normalize.Rule[string] { return normalize.Masked{Mask: "$encrypted$"} }
//
// The type has every ability of its rule, through this package's functions, such as
// [Reconcile] and [IsMask].
//
// Rule is called for every comparison. If the rule is costly to build, return a
// package variable.
type Configured[T any, S interface{ Rule() Rule[T] }] struct{}

func (Configured[T, S]) configured() Rule[T] {
	var source S
	return source.Rule()
}

// Satisfied implements [Rule].
func (c Configured[T, S]) Satisfied(want, have T) bool { return c.configured().Satisfied(want, have) }

// Consistent implements [Rule].
func (c Configured[T, S]) Consistent(want, have T) bool { return c.configured().Consistent(want, have) }

// Validate implements [Validator].
func (c Configured[T, S]) Validate(value T) error { return Validate(c.configured(), value) }

// Canonical implements [Canonicalizer]. It returns [ErrNoCanonicalForm] if the
// configured rule has none.
func (c Configured[T, S]) Canonical(s string) (string, error) { return canonicalOf(c.configured(), s) }
