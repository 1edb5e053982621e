package plan

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// condition is the sibling that makes an attribute count, and the values for which it does.
type condition struct {
	sibling shape.Path
	// values is empty if any will do that is not false, 0 or empty.
	values []string
}

// CountsOnlyWhile makes an attribute count only while its sibling has one of values.
func CountsOnlyWhile(sibling shape.Path, values []string) Declaration {
	while := &condition{sibling, values}
	idle := &Declaration{bind: func(_ *Schema, _ *shape.Node, b *behavior) error {
		b.idle = true
		return nil
	}}
	d := chosenBy("CountsOnlyWhile", fmt.Sprintf("The value counts only for some values of %s.", sibling), &sibling,
		func(_ context.Context, scope *Scope) (*Declaration, error) {
			n, meant := scope.meant(sibling)
			// An unset sibling may have a default that we cannot see, and state shows it.
			if while.isMet(n, meant) || meant.IsNull() && while.isMet(n, scope.held(sibling)) {
				return nil, nil
			}
			return idle, nil
		})
	return d.also(func(_ *shape.Node, b *behavior) error {
		b.countsWhile = while
		return nil
	})
}

// isMet judges a value of the sibling n. It errs towards yes, which hides nothing.
func (c *condition) isMet(n *shape.Node, value tftypes.Value) bool {
	text, _ := semantic.Text(value)
	return !value.IsKnown() || len(c.values) == 0 && !tfvalue.IsZero(value) || slices.ContainsFunc(c.values, func(listed string) bool {
		return strings.EqualFold(text, listed) || isSpelling(n, value, listed, semantic.Rule.Consistent)
	})
}

// countsIn reports whether the attribute n counts in object, which holds it.
func (c *Call) countsIn(n *shape.Node, object tftypes.Value) bool {
	while := c.of(n).countsWhile
	if while == nil {
		return true
	}
	sibling, _ := n.Resolve(while.sibling) // It was resolved when it was declared.
	value, _ := shape.Lookup(object, while.sibling.Steps[1:])
	return while.isMet(sibling, c.spelledOut(sibling, c.of(sibling), value))
}

// RuleBy compares an attribute by the rule for its sibling's value.
func RuleBy(sibling shape.Path, rules map[string]semantic.Rule) Declaration {
	keys := slices.Sorted(maps.Keys(rules))
	d := chosenBy("RuleBy", fmt.Sprintf("How the value is compared depends on %s.", sibling), &sibling,
		func(_ context.Context, scope *Scope) (*Declaration, error) {
			n, meant := scope.meant(sibling)
			text, _ := semantic.Text(meant)
			for i := 0; rules[text] == nil && i < len(keys); i++ {
				if isSpelling(n, meant, keys[i], semantic.Rule.Satisfied) {
					text = keys[i]
				}
			}
			// While the sibling changes, the value changes its meaning, and must be sent as written.
			if rule := rules[text]; rule != nil && (scope.judge.pass != planning || !scope.changes(sibling)) {
				return new(Rule(rule)), nil
			}
			return nil, nil
		})
	return d.also(func(n *shape.Node, _ *behavior) error {
		for _, rule := range rules {
			if err := n.Copy().SetRule(rule); err != nil {
				return err
			}
		}
		return nil
	})
}

// also returns d with one more step in its binding.
func (d Declaration) also(step func(*shape.Node, *behavior) error) Declaration {
	bind := d.bind
	d.bind = func(sc *Schema, n *shape.Node, b *behavior) error { return errors.Join(bind(sc, n, b), step(n, b)) }
	return d
}

// isSpelling reports whether the rule of n takes value for text, or text for value.
func isSpelling(n *shape.Node, value tftypes.Value, text string, holds func(semantic.Rule, tftypes.Value, tftypes.Value) bool) bool {
	if n.Rule == nil || !tftypes.String.Is(n.Type) || !tfvalue.Present(value) {
		return false
	}
	listed := tftypes.NewValue(tftypes.String, text)
	return holds(n.Rule, value, listed) || holds(n.Rule, listed, value)
}

// meant returns the node of a sibling, and the value that the service takes it to have. That
// is the default if the sibling is absent, or is being reset.
func (sc *Scope) meant(sibling shape.Path) (*shape.Node, tftypes.Value) {
	s, value := sc.site.Find(sibling), sc.Current(sibling)
	b := sc.judge.behavior(s)
	if sc.judge.pass == planning && s.Open {
		if reset, due, _ := sc.judge.resetValue(s, b, wantOrHave); due {
			value = sc.note(reset)
		}
	}
	if sc.judge.pass == answering && b.ignoreAnswer && sc.judge.Records.Origin != records.Importing {
		value = s.Want
	}
	return s.Node, sc.judge.spelledOut(s.Node, b, value)
}

// changes reports whether a plan gives the sibling another meaning than state has.
func (sc *Scope) changes(sibling shape.Path) bool {
	n, meant := sc.meant(sibling)
	held := sc.judge.spelledOut(n, sc.judge.behavior(sc.site.Find(sibling)), sc.held(sibling))
	return !shape.Comparison{}.Root(n, meant, meant, held).Holds(shape.Satisfied)
}
