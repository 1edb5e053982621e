// Package semantic applies a normalize rule to Terraform values. It is how the types and
// the modifiers hand their rule to the engine.
package semantic

import (
	"errors"
	"reflect"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/normalize"
)

// Placeholder is what state holds for a secret that is in doubt. It is a mask under every
// rule that has masks.
const Placeholder = "****"

// Data is what a rule can compare.
type Data interface {
	string | []string | map[string]string
}

// Rule is a [normalize.Rule] over Terraform values. A value that [Decode] rejects matches nothing.
type Rule interface {
	normalize.Rule[tftypes.Value]
	normalize.Validator[tftypes.Value]
	// Reconcile returns what a read should store. want is null if nothing was applied.
	Reconcile(want, have tftypes.Value) tftypes.Value
	// Explain says why have does not satisfy want. For a sensitive value it names no position.
	Explain(want, have tftypes.Value, sensitive bool) string
	// Hash returns text that is the same for any two values of which one satisfies the other.
	Hash(value tftypes.Value) string
	// Lossless reports whether values that satisfy each other have one canonical form, so
	// that either can stand for the other. A name says less than its ARN, and cannot.
	Lossless() bool
	// IsMinimum is [normalize.IsMinimum].
	IsMinimum() bool
	// IsCanonical reports whether value is a string that is its own canonical form.
	IsCanonical(value tftypes.Value) bool
	// Unordered returns the rule for the elements if all that the rule does is pair them
	// in any order, and otherwise nil.
	Unordered() Rule
	// For returns the rule as it applies to values of typ, or nil if it does not.
	For(typ tftypes.Type) Rule
	// Masks reports whether the rule accepts answers that hide the value.
	Masks() bool
	// IsMask reports whether a string, or one element of a collection, is a mask.
	IsMask(text string) bool
}

// Type is an attribute type that has a rule for its whole value.
type Type interface {
	SemanticRule() Rule
}

// Ruled makes a type that embeds it a [Type] with the rule R. It stands in this package so that
// its method stays out of that type's documentation.
type Ruled[T Data, R normalize.Rule[T]] struct{}

// SemanticRule implements [Type].
func (Ruled[T, R]) SemanticRule() Rule {
	var rule R
	return Of[T](rule)
}

// RuledAs is [Ruled] with the rule of the type S.
type RuledAs[S Type] struct{}

// SemanticRule implements [Type].
func (RuledAs[S]) SemanticRule() Rule {
	var other S
	return other.SemanticRule()
}

// Of adapts rule.
func Of[T Data](rule normalize.Rule[T]) Rule { return adapter[T]{rule: rule} }

// Level returns one text for all spellings of a minimum: a word as it is, and a number's canonical form.
func Level(value tftypes.Value) string { return Of[string](normalize.Number{}).Hash(value) }

type adapter[T Data] struct {
	rule normalize.Rule[T]
	// asJSON: the values are dynamic, and a string rule sees them as JSON text.
	asJSON bool
	// lossless is nil until [adapter.For]. It is asked for each value, and costs a call of the rule.
	lossless func() bool
}

func (a adapter[T]) For(typ tftypes.Type) Rule {
	_, forStrings := a.rule.(normalize.Rule[string])
	if a.asJSON = forStrings && tftypes.DynamicPseudoType.Is(typ); a.asJSON || decodable[T](typ) {
		a.lossless = sync.OnceValue(adapter[T]{rule: a.rule}.Lossless)
		return a
	}
	return nil
}

func (a adapter[T]) decode(value tftypes.Value) (data T, err error) {
	if a.asJSON && !value.IsNull() {
		text, err := tfvalue.ToJSON(value)
		if err != nil {
			return data, err
		}
		value = tftypes.NewValue(tftypes.String, string(text))
	}
	return Decode[T](value)
}

func (a adapter[T]) decodeBoth(want, have tftypes.Value) (wanted, held T, ok bool) {
	wanted, err := a.decode(want)
	if err == nil {
		held, err = a.decode(have)
	}
	return wanted, held, err == nil
}

func (a adapter[T]) Satisfied(want, have tftypes.Value) bool {
	wanted, held, ok := a.decodeBoth(want, have)
	return ok && a.rule.Satisfied(wanted, held)
}

func (a adapter[T]) Consistent(want, have tftypes.Value) bool {
	wanted, held, ok := a.decodeBoth(want, have)
	return ok && a.rule.Consistent(wanted, held)
}

func (a adapter[T]) Reconcile(want, have tftypes.Value) tftypes.Value {
	wanted, wantErr := a.decode(want)
	held, err := a.decode(have)
	if err != nil || wantErr != nil && (!want.IsNull() || tfvalue.NullOrEmpty(have)) {
		return have
	}
	kept := normalize.Reconcile(a.rule, wanted, held)
	var value tftypes.Value
	switch text, _ := any(kept).(string); {
	case reflect.DeepEqual(kept, held):
		return have
	case reflect.DeepEqual(kept, wanted):
		return want
	case a.asJSON:
		value, err = tfvalue.FromJSON(tftypes.DynamicPseudoType, []byte(text))
	default:
		value, err = encode(have.Type(), kept)
	}
	if err != nil {
		return have
	}
	return value
}

func (a adapter[T]) Explain(want, have tftypes.Value, sensitive bool) string {
	switch wanted, held, ok := a.decodeBoth(want, have); {
	case !ok:
		return "a value is or holds a null, an unknown or a repeated name"
	case sensitive:
		return normalize.ExplainWithoutPosition(a.rule, wanted, held)
	default:
		return normalize.Explain(a.rule, wanted, held)
	}
}

// Validate accepts a value with unknown parts: Terraform validates again once they are known.
func (a adapter[T]) Validate(value tftypes.Value) error {
	if value.IsNull() || !value.IsFullyKnown() {
		return nil
	}
	data, err := a.decode(value)
	if err != nil {
		return err
	}
	return normalize.Validate(a.rule, data)
}

func (a adapter[T]) Hash(value tftypes.Value) string {
	rule, ok := a.rule.(normalize.Rule[string])
	text, present := Text(value)
	if !ok || !present || a.asJSON {
		return ""
	}
	return normalize.Hash(rule, text)
}

func (a adapter[T]) canonical(text string) (string, error) {
	if rule, ok := a.rule.(normalize.Canonicalizer); ok {
		return rule.Canonical(text)
	}
	return "", normalize.ErrNoCanonicalForm
}

func (a adapter[T]) Lossless() bool {
	if a.lossless != nil {
		return a.lossless()
	}
	if element := a.Unordered(); element != nil {
		return element.Lossless()
	}
	_, err := a.canonical("")
	return !errors.Is(err, normalize.ErrNoCanonicalForm)
}

func (a adapter[T]) IsMinimum() bool { return normalize.IsMinimum(a.rule) }

func (a adapter[T]) IsCanonical(value tftypes.Value) bool {
	text, present := tfvalue.Text(value)
	form, err := a.canonical(text)
	return present && err == nil && form == text
}

func (a adapter[T]) Unordered() Rule {
	if rule, ok := normalize.ElementRuleOf(a.rule); ok {
		return Of(rule)
	}
	return nil
}

func (a adapter[T]) Masks() bool { return normalize.Masks(a.rule) }

func (a adapter[T]) IsMask(text string) bool {
	return normalize.IsMask(a.rule, text) || text == Placeholder && a.Masks()
}
