package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Chooser picks the declaration of one site when it is needed. nil leaves the site alone.
type Chooser func(context.Context, *Scope) (*Declaration, error)

// From declares whatever choose returns.
func From(choose Chooser) Declaration {
	return chosenBy("From", "How the value is compared depends on other values.", nil, choose)
}

// chosenBy checks at once that sibling, if it is not nil, exists.
func chosenBy(name, description string, sibling *shape.Path, choose Chooser) Declaration {
	return servedFlag(name, description, func(n *shape.Node, b *behavior) (err error) {
		if n.Name == "" {
			return errors.New("it must be on an attribute or a block, and not on their elements")
		}
		b.choosers, n.Loose = append(slices.Clip(b.choosers), choose), true
		if sibling != nil {
			err = expectSibling(n, *sibling)
		}
		return err
	})
}

func expectSibling(n *shape.Node, path shape.Path) error {
	sibling, err := n.ResolveOne(path)
	if err == nil && sibling == n.Original {
		return fmt.Errorf("%s must name another attribute", sibling)
	}
	return err
}

// CountsOnlyWhile makes an attribute count only while its sibling has one of values, or any
// value if there are none.
func CountsOnlyWhile(sibling shape.Path, values []string) Declaration {
	idle := &Declaration{bind: func(_ *Schema, _ *shape.Node, b *behavior) error {
		b.idle = true
		return nil
	}}
	counts := func(value tftypes.Value) bool {
		text, _ := semantic.Text(value)
		return !value.IsKnown() || slices.Contains(values, text) || len(values) == 0 && !tfvalue.IsZero(value)
	}
	d := chosenBy("CountsOnlyWhile", fmt.Sprintf("The value counts only for some values of %s.", sibling), &sibling,
		func(_ context.Context, scope *Scope) (*Declaration, error) {
			current := scope.Current(sibling)
			// An unset sibling may have a default that we cannot see, and state shows it.
			if counts(current) || current.IsNull() && counts(scope.held(sibling)) {
				return nil, nil
			}
			return idle, nil
		})
	return d.also(func(_ *shape.Node, b *behavior) error {
		b.countsIn = func(object tftypes.Value) bool {
			value, _ := shape.Lookup(object, sibling.Steps[1:])
			return counts(value)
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

// RuleBy compares an attribute by the rule for its sibling's value.
func RuleBy(sibling shape.Path, rules map[string]semantic.Rule) Declaration {
	d := chosenBy("RuleBy", fmt.Sprintf("How the value is compared depends on %s.", sibling), &sibling,
		func(_ context.Context, scope *Scope) (*Declaration, error) {
			text, _ := semantic.Text(scope.Current(sibling))
			// While the sibling changes, the value changes its meaning, and must be sent as written.
			if rule, ok := rules[text]; ok && (scope.judge.pass != planning || !scope.changes(sibling)) {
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

// Choose runs the choosers of s.
func (j judge) Choose(s *shape.Site) *shape.Node {
	declared := j.of(s.Node)
	if len(declared.choosers) == 0 {
		return s.Node
	}
	n, b, scope := s.Copy(), *declared, &Scope{judge: j, site: s}
	for i := 0; i < len(b.choosers) && b.failure == nil; i++ { // A chooser may return another.
		d, err := scope.ask(b.choosers[i])
		switch {
		case err != nil:
			b.failure = err
			// An error would also stop a destroy, which reads and plans first.
			j.warn(s, "Cannot look up how to compare a value", fmt.Sprintf("is compared as it is written, and a read leaves it as it was: %v.", err))
		case d == nil:
		case d.structural:
			j.Mistake(fmt.Errorf("From on %s: %s must be declared outright, and cannot come from a function", s, d.Name))
		default:
			if err := d.bindTo(j.Schema, n, &b); err != nil {
				j.Mistake(fmt.Errorf("%s, from a function on %s: %w", d.Name, s, err))
				return s.Node
			}
		}
	}
	b.provisional = scope.sawUnknown
	if j.chosen == nil {
		j.chosen = map[*shape.Node]*behavior{}
	}
	j.chosen[n] = &b
	return n
}
