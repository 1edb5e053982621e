package normalize

import "errors"

// Rule compares a value that was asked for with one that a service holds.
//
// It answers two questions because services lose information. The mask "****"
// is consistent with any secret, so a read keeps the value last applied. It
// satisfies none, so a rotated secret always shows in the plan.
//
// Every rule obeys these laws:
//
//  1. Identical values satisfy each other, even unparsable ones.
//  2. Satisfied implies Consistent.
//  3. Doubt shows a diff: unparsable, ambiguous or over a limit means false.
//  4. A rule compares, and never rewrites what is sent.
//  5. Where a canonical form exists, Canonical returns it and is idempotent.
//  6. No panic, I/O or mutable global; safe for concurrent use; no value in an
//     error, since any value may be a secret.
//
// A rule's zero value is its safe default, and its options are struct fields.
type Rule[T any] interface {
	// Satisfied reports whether have is certainly what want asks for. It decides plans.
	Satisfied(want, have T) bool
	// Consistent reports whether the service may answer have after being sent want. It decides reads.
	Consistent(want, have T) bool
}

// Canonicalizer is a string rule with a canonical form: two readable values
// satisfy each other, both ways, exactly when their forms are equal. The form is for
// comparing and hashing. Do not send it, since services reject some of them.
type Canonicalizer interface {
	// Canonical returns the canonical form of s, or why s cannot be read.
	Canonical(s string) (string, error)
}

// Validator is a rule that can say why it cannot read a configured value. A
// [Canonicalizer] need not implement it.
type Validator[T any] interface {
	// Validate returns an error that names the cause and never the value.
	Validate(value T) error
}

// ErrNoCanonicalForm is what Canonical returns on a rule that has no canonical
// form as configured, or that wraps a rule with none.
var ErrNoCanonicalForm = errors.New("the rule has no canonical form")

// Validate returns why rule cannot read value, or nil if it can. A rule that is
// neither a [Validator] nor a [Canonicalizer] accepts everything.
func Validate[T any](rule Rule[T], value T) error {
	if validator, ok := rule.(Validator[T]); ok {
		return validator.Validate(value)
	}
	if s, ok := any(value).(string); ok {
		if _, err := canonicalOf(rule, s); !errors.Is(err, ErrNoCanonicalForm) {
			return err
		}
	}
	return nil
}

func canonicalOf[T any](rule Rule[T], s string) (string, error) {
	if canonicalizer, ok := rule.(Canonicalizer); ok {
		return canonicalizer.Canonical(s)
	}
	return "", ErrNoCanonicalForm
}
