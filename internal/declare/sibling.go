package declare

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Condition is the sibling that makes an attribute count, and the values for which it does.
type Condition struct {
	Sibling shape.Path
	// values is empty if any will do that is not false, 0 or empty.
	values []string
	// unless: the attribute counts for every value but those.
	unless bool
}

// IsMet judges a value of the sibling n. It errs towards yes, which hides nothing.
func (c *Condition) IsMet(n *shape.Node, value tftypes.Value) bool {
	if !value.IsKnown() {
		return true
	}
	if len(c.values) == 0 {
		return tfvalue.IsZero(value) == c.unless
	}
	isListed := semantic.Rule.Consistent
	if c.unless {
		isListed = semantic.Rule.Satisfied
	}
	text, _ := semantic.Text(value)
	return c.unless != slices.ContainsFunc(c.values, func(listed string) bool {
		return strings.EqualFold(text, listed) || isSpelling(n, value, listed, isListed)
	})
}

// CountsOnlyWhile makes an attribute count only while its sibling has one of values.
func CountsOnlyWhile(sibling shape.Path, values []string) Declaration {
	return counts("CountsOnlyWhile", &Condition{Sibling: sibling, values: values})
}

// CountsUnless makes an attribute count except while its sibling has one of values.
func CountsUnless(sibling shape.Path, values []string) Declaration {
	return counts("CountsUnless", &Condition{Sibling: sibling, values: values, unless: true})
}

func counts(name string, while *Condition) Declaration {
	sibling := while.Sibling
	idle := &Declaration{bind: func(_ *Schema, _ *shape.Node, b *Behavior) error {
		b.Idle = true
		return nil
	}}
	d := chosenBy(name, fmt.Sprintf("The value counts only for some values of %s.", sibling), &sibling,
		func(_ context.Context, scope Scope) (*Declaration, error) {
			n, meant := scope.Meant(sibling)
			// An unset sibling may have a default in the service, and state shows it.
			if while.IsMet(n, meant) || meant.IsNull() && while.IsMet(n, scope.Held(sibling)) {
				return nil, nil
			}
			return idle, nil
		})
	return d.also(func(_ *shape.Node, b *Behavior) error {
		b.CountsWhile, b.MayChooseMore = while, true
		return nil
	})
}

// FilledWhileSet says that the service fills an absent attribute while its sibling is set.
func FilledWhileSet(sibling shape.Path) Declaration {
	return onStored("FilledWhileSet", fmt.Sprintf("The service sets the value while %s is set.", sibling), func(n *shape.Node, b *Behavior) error {
		b.FilledBy, n.Loose = &sibling, true
		_, err := resolveSibling(n, sibling)
		return err
	})
}

// RuleBy compares an attribute by the rule for its sibling's value.
func RuleBy(sibling shape.Path, rules map[string]semantic.Rule) Declaration {
	keys := slices.Sorted(maps.Keys(rules))
	d := chosenBy("RuleBy", fmt.Sprintf("How the value is compared depends on %s.", sibling), &sibling,
		func(_ context.Context, scope Scope) (*Declaration, error) {
			n, meant := scope.Meant(sibling)
			text, _ := semantic.Text(meant)
			for i := 0; rules[text] == nil && i < len(keys); i++ {
				if isSpelling(n, meant, keys[i], semantic.Rule.Satisfied) {
					text = keys[i]
				}
			}
			// While the sibling changes, the value changes its meaning, and must be sent as written.
			if rule := rules[text]; rule != nil && !scope.Changes(sibling) {
				chosen := Rule(rule)
				return &chosen, nil
			}
			return nil, nil
		})
	return d.also(func(n *shape.Node, _ *Behavior) error {
		for _, rule := range rules {
			if err := n.Copy().SetRule(rule); err != nil {
				return err
			}
		}
		return nil
	})
}

// isSpelling reports whether the rule of n takes value for text, or text for value.
func isSpelling(n *shape.Node, value tftypes.Value, text string, holds func(semantic.Rule, tftypes.Value, tftypes.Value) bool) bool {
	if n.Rule == nil || !tftypes.String.Is(n.Type) || !tfvalue.Present(value) {
		return false
	}
	listed := tftypes.NewValue(tftypes.String, text)
	return holds(n.Rule, value, listed) || holds(n.Rule, listed, value)
}
