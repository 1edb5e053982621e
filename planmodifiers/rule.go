package planmodifiers

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/normalize"
)

// UseStateIfSatisfied keeps the prior value of an attribute of a plain type where it
// satisfies the configuration under rule. The other modifiers then compare the attribute
// by rule too. Read should store what [normalize.Reconcile] returns, and the resource
// needs [Settle] if it has computed attributes.
//
// A string rule fits a string, and each element of a list, set or map of strings. A
// []string rule fits a list or set of strings. A map rule fits a map of strings, and a
// list or set of objects with two strings, one of them named "value".
func UseStateIfSatisfied[T string | []string | map[string]string](rule normalize.Rule[T]) Modifier {
	return modifier{useStateIfSatisfied{semantic.Of(rule)}}
}

type useStateIfSatisfied struct{ rule semantic.Rule }

func (useStateIfSatisfied) name() string { return "UseStateIfSatisfied" }

func (useStateIfSatisfied) description() string {
	return "Another spelling of the same value is not a change."
}

func (m useStateIfSatisfied) bind(_ context.Context, n *node) error { return n.setRule(m.rule) }

func (useStateIfSatisfied) modify(_ *planner, s *site, value tftypes.Value) tftypes.Value {
	if s.keepsState() {
		return s.prior
	}
	return value
}

// Option is an option of [Settle] and [ToSend].
type Option struct {
	at   target
	rule semantic.Rule
}

// WithRule compares the attributes at an expression by rule, as [UseStateIfSatisfied]
// would. It is for a rule that the schema cannot hold, such as one that needs the
// caller's account. The expression may name any element, but not a particular one.
func WithRule[T string | []string | map[string]string](at path.Expression, rule normalize.Rule[T]) Option {
	return Option{newTarget(at), semantic.Of(rule)}
}

func (o Option) bind(schema *node) error {
	if slices.ContainsFunc(o.at.steps, namesOneElement) {
		return fmt.Errorf("the path %q names one element, and a rule applies to all", o.at)
	}
	n, err := schema.resolve(o.at)
	if err != nil {
		return err
	}
	if err := n.setRule(o.rule); err != nil {
		return fmt.Errorf("%s: %w", n, err)
	}
	if n.replacesBeforeSettle() {
		return fmt.Errorf("%s: RequiresReplaceIfKnownChange runs before Settle has the rule, and here it would replace the resource "+
			"needlessly. Give the rule in the schema, as a type or with UseStateIfSatisfied", n)
	}
	return nil
}

// replacesBeforeSettle reports whether a replacement mark made without n's rule may outlast
// Settle. Terraform drops a mark only if all that it is on is kept, as a satisfied string is.
func (n *node) replacesBeforeSettle() bool {
	replaces := func(n *node) bool {
		_, ok := modifierOf[replaceIfKnownChange](n)
		return ok
	}
	return n.inside(replaces) || replaces(n) && (!n.typ.Is(tftypes.String) || n.rule.Masks() || n.pairedByIdentity())
}

func namesOneElement(step path.ExpressionStep) bool {
	switch step.(type) {
	case path.ExpressionStepElementKeyIntExact, path.ExpressionStepElementKeyStringExact, path.ExpressionStepElementKeyValueExact:
		return true
	}
	return false
}

// setRule gives rule to n, or else to its elements.
func (n *node) setRule(rule semantic.Rule) error {
	switch {
	case rule.Reads(n.typ):
		n.rule = rule
		return nil
	case n.element != nil && !n.nested && n.rule == nil:
		return n.element.setRule(rule)
	}
	return errors.New("the rule does not compare values of this attribute's type")
}
