package normalize

import "errors"

// Masks reports whether rule accepts answers that hide the value. That is so for a
// rule with a method IsMask(string) bool, such as [Masked], and for any rule of
// this package that wraps one. Such a rule cannot tell the elements of a set apart.
func Masks[T any](rule Rule[T]) bool {
	if wrapper, ok := rule.(interface{ masks() bool }); ok {
		return wrapper.masks()
	}
	_, ok := rule.(interface{ IsMask(string) bool })
	return ok
}

// Hash returns text that is the same for any two values of which one satisfies the
// other, so that many values can be matched without trying every pair. Values with
// one hash may still differ. A rule with nothing to offer hashes all to "".
func Hash(rule Rule[string], s string) string {
	if hasher, ok := rule.(interface{ hash(string) string }); ok {
		return hasher.hash(s)
	}
	switch form, err := canonicalOf(rule, s); {
	case err == nil:
		return form
	case errors.Is(err, ErrNoCanonicalForm):
		return ""
	}
	return s
}

func (c Configured[T, S]) masks() bool { return Masks(c.configured()) }

func (c Configured[T, S]) hash(s string) string {
	if rule, ok := c.configured().(Rule[string]); ok {
		return Hash(rule, s)
	}
	return ""
}
