package normalize

import "reflect"

// CanonicalFunc makes a rule from a function that returns a value's canonical
// form. The function must be idempotent, and its errors must not hold the value.
// A nil function compares exactly.
type CanonicalFunc func(s string) (string, error)

// Satisfied reports whether the values are identical or have one canonical form.
func (f CanonicalFunc) Satisfied(want, have string) bool { return sameParsed(f.Canonical, want, have) }

// Consistent is the same as Satisfied.
func (f CanonicalFunc) Consistent(want, have string) bool { return f.Satisfied(want, have) }

// Canonical calls f.
func (f CanonicalFunc) Canonical(s string) (string, error) {
	if f == nil {
		return s, nil
	}
	return f(s)
}

// SatisfiedFunc makes a rule from a function that reports whether have is
// certainly what want asks for. Use it where there is no canonical form. The
// function is not called for identical values.
type SatisfiedFunc[T any] func(want, have T) bool

// Satisfied reports whether the values are identical or f accepts them.
func (f SatisfiedFunc[T]) Satisfied(want, have T) bool {
	return reflect.DeepEqual(want, have) || f != nil && f(want, have)
}

// Consistent is the same as Satisfied.
func (f SatisfiedFunc[T]) Consistent(want, have T) bool { return f.Satisfied(want, have) }

// ConsistentFunc makes a rule from a function that reports whether the service may
// answer have after being sent want. Use it where the service hides or rewrites
// the value: a read keeps the value last applied, and every edit shows in the plan.
//
// Do not accept elements that others add to a list, since the next update would erase them.
// That is what planmodifiers.ManagedElementsOnly is for.
type ConsistentFunc[T any] func(want, have T) bool

// Satisfied reports whether the values are identical.
func (ConsistentFunc[T]) Satisfied(want, have T) bool { return reflect.DeepEqual(want, have) }

// Consistent reports whether the values are identical or f accepts them.
func (f ConsistentFunc[T]) Consistent(want, have T) bool {
	return SatisfiedFunc[T](f).Satisfied(want, have)
}

// sameParsed reports whether the texts are identical or parse to one value.
func sameParsed[V comparable](parse func(string) (V, error), want, have string) bool {
	return related(parse, func(wanted, held V) bool { return wanted == held }, want, have)
}

// related reports whether the texts are identical or parse to values that relation accepts.
func related[V any](parse func(string) (V, error), relation func(wanted, held V) bool, want, have string) bool {
	if want == have {
		return true
	}
	wanted, err := parse(want)
	if err != nil {
		return false
	}
	held, err := parse(have)
	return err == nil && relation(wanted, held)
}

// printed is Canonical for a rule whose parser refuses surrounding space.
func printed[V interface{ String() string }](parse func(string) (V, error), s string) (string, error) {
	value, err := parse(s)
	switch {
	case err == nil:
		return value.String(), nil
	case isPadded(s):
		return "", errPadded
	}
	return "", err
}
