package normalize

// CanonicalFunc makes a rule from a function that returns a value's canonical
// form. The function must be idempotent, and its errors must not hold the value.
type CanonicalFunc func(s string) (string, error)

// Satisfied reports whether the values are identical or have one canonical form.
func (f CanonicalFunc) Satisfied(want, have string) bool {
	if want == have {
		return true
	}
	wanted, err := f(want)
	if err != nil {
		return false
	}
	held, err := f(have)
	return err == nil && wanted == held
}

// Consistent is the same as Satisfied.
func (f CanonicalFunc) Consistent(want, have string) bool { return f.Satisfied(want, have) }

// Canonical calls f.
func (f CanonicalFunc) Canonical(s string) (string, error) { return f(s) }
