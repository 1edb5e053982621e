package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Chooser picks the declaration of one site when it is needed. nil leaves the site alone.
type Chooser func(context.Context, *Scope) (*Declaration, error)

// From declares whatever choose returns.
func From(choose Chooser) Declaration {
	return chosenBy("From", "How the value is compared depends on other values.", nil, choose)
}

// chosenBy checks at once that sibling, if it is not nil, exists.
func chosenBy(name, description string, sibling *shape.Path, choose Chooser) Declaration {
	return onStored(name, description, func(n *shape.Node, b *behavior) (err error) {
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
			if err := d.bind(j.Schema, n, &b); err != nil {
				j.Mistake(fmt.Errorf("%s, from a function on %s: %w", d.Name, s, err))
				return s.Node
			}
		}
	}
	// State cannot follow what the service does not tell, so there an edit must show even now.
	if b.idle && (b.ignoreAnswer || n.HasMask && (!n.Nested || n.Rule != nil)) {
		b.idle, b.ignoreAnswer = false, true
	}
	b.provisional = scope.sawUnknown
	if j.chosen == nil {
		j.chosen = map[*shape.Node]*behavior{}
	}
	j.chosen[n] = &b
	return n
}

// someLookUpFailed reports whether a chooser has given no answer in this call.
func (c *Call) someLookUpFailed() bool {
	for _, b := range c.chosen {
		if b.failure != nil {
			return true
		}
	}
	return false
}
