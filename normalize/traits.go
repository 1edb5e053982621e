package normalize

import (
	"errors"
	"slices"
)

// ability returns rule, or the rule that it stands for, as an A. Every optional method is
// looked up here, so that a rule behind [Configured] loses none.
func ability[A, T any](rule Rule[T]) (A, bool) {
	for {
		able, ok := any(rule).(A)
		name, isName := rule.(named[T])
		if ok || !isName {
			return able, ok
		}
		rule = name.configured()
	}
}

// named is a type that embeds [Configured].
type named[T any] interface{ configured() Rule[T] }

// composite is what a rule that is built from others must pass on. List a new ability
// here, and each of them fails to compile until it has it.
type composite[T any] interface {
	Rule[T]
	Validator[T]
	Reconciler[T]
	Explainer[T]
	Masker
	masks() bool
}

var (
	_ composite[string]            = AnyOf[string]{}
	_ composite[string]            = DelimitedList{}
	_ composite[[]string]          = ListOf[Exact]{}
	_ composite[[]string]          = Unordered[Exact]{}
	_ composite[map[string]string] = MapOf[Exact, Exact]{}
)

// partRule returns the rule for the parts of a list or a map, where rule may be nil. A minimum
// accepts no rise there: an update of one part would send the others, and lower them unseen.
func partRule(rule Rule[string]) Rule[string] {
	if rule == nil {
		return Exact{}
	}
	if !IsMinimum(rule) {
		return rule
	}
	if rules, isSeveral := ability[AnyOf[string]](rule); isSeveral {
		rules = slices.Clone(rules)
		for i := range rules {
			rules[i] = partRule(rules[i])
		}
		return rules
	}
	return SatisfiedFunc[string](rule.Satisfied)
}

// Masker is a rule for a secret that the service hides.
type Masker interface {
	// IsMask reports whether s hides all or part of a value. For a rule of a list or a
	// map, s is one element.
	IsMask(s string) bool
}

// IsMask reports whether s hides all or part of a value under rule. For a rule of a list
// or a map, s is one element. Never send a mask: services store it in place of the secret.
func IsMask[T any](rule Rule[T], s string) bool {
	masker, ok := ability[Masker](rule)
	return ok && masker.IsMask(s)
}

// Masks reports whether rule accepts answers that hide the value. That is so for a
// [Masker], such as [Masked], and for any rule of this package that wraps one. Such a
// rule cannot tell the elements of a set apart.
func Masks[T any](rule Rule[T]) bool {
	switch rule := rule.(type) {
	case interface{ masks() bool }:
		return rule.masks()
	case Masker:
		return true
	case named[T]:
		return Masks(rule.configured())
	}
	return false
}

// ElementRuleOf returns the rule for the elements if all that rule does is pair them in
// any order, as [Unordered] does. By it a plan can judge a collection of which only some
// elements are known.
func ElementRuleOf[T any](rule Rule[T]) (Rule[string], bool) {
	unordered, ok := ability[interface{ ElementRule() Rule[string] }](rule)
	if !ok {
		return nil, false
	}
	element := unordered.ElementRule()
	return element, element != nil
}

// Hash returns text that is the same for any two values of which one satisfies the
// other, so that many values can be matched without trying every pair. Values with
// one hash may still differ. A rule with nothing to offer hashes all to "".
func Hash(rule Rule[string], s string) string {
	if hasher, ok := ability[interface{ hash(string) string }](rule); ok {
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
