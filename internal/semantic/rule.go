// Package semantic applies a normalize rule to Terraform values. It is how the types
// hand their rule to the plan modifiers.
package semantic

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/normalize"
)

// Data is what a rule can compare.
type Data interface {
	string | []string | map[string]string
}

// Rule is a [normalize.Rule] over Terraform values. A value that [Decode] rejects matches nothing.
type Rule interface {
	normalize.Rule[tftypes.Value]
	normalize.Validator[tftypes.Value]
	// Hash returns text that is the same for any two values of which one satisfies the other.
	Hash(value tftypes.Value) string
	// Interchangeable reports whether a and b have one canonical form, so that no
	// comparison can ever tell them apart.
	Interchangeable(a, b tftypes.Value) bool
	// Unordered returns the rule for the elements if all that the rule does is pair them
	// in any order, and otherwise nil.
	Unordered() Rule
	// Reads reports whether values of typ are what the rule compares.
	Reads(typ tftypes.Type) bool
	// Masks reports whether the rule accepts answers that hide the value.
	Masks() bool
}

// Type is an attribute type that has a rule for its whole value.
type Type interface {
	SemanticRule() Rule
}

// Of adapts rule.
func Of[T Data](rule normalize.Rule[T]) Rule { return adapter[T]{rule} }

type adapter[T Data] struct{ rule normalize.Rule[T] }

func (a adapter[T]) Satisfied(want, have tftypes.Value) bool {
	return compare(a.rule.Satisfied, want, have)
}

func (a adapter[T]) Consistent(want, have tftypes.Value) bool {
	return compare(a.rule.Consistent, want, have)
}

func compare[T Data](question func(want, have T) bool, want, have tftypes.Value) bool {
	wanted, err := Decode[T](want)
	if err != nil {
		return false
	}
	held, err := Decode[T](have)
	return err == nil && question(wanted, held)
}

// Validate accepts a value with unknown parts: Terraform validates again once they are known.
func (a adapter[T]) Validate(value tftypes.Value) error {
	if value.IsNull() || !value.IsFullyKnown() {
		return nil
	}
	data, err := Decode[T](value)
	if err != nil {
		return err
	}
	return normalize.Validate(a.rule, data)
}

func (a adapter[T]) Hash(value tftypes.Value) string {
	rule, ok := a.rule.(normalize.Rule[string])
	text, present := tfvalue.Text(value)
	if !ok || !present {
		return ""
	}
	return normalize.Hash(rule, text)
}

func (a adapter[T]) Interchangeable(left, right tftypes.Value) bool {
	rule, ok := a.rule.(normalize.Canonicalizer)
	return ok && compare(normalize.CanonicalFunc(rule.Canonical).Satisfied, left, right)
}

func (a adapter[T]) Unordered() Rule {
	if rule, ok := normalize.ElementRuleOf(a.rule); ok {
		return Of(rule)
	}
	return nil
}

func (adapter[T]) Reads(typ tftypes.Type) bool { return decodable[T](typ) }

func (a adapter[T]) Masks() bool { return normalize.Masks(a.rule) }
