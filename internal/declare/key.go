package declare

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Key pairs the elements of a list or set by key, and makes attributes follow their element.
func Key(key, attributes []string) Declaration {
	key, attributes = slices.Clone(key), slices.Clone(attributes)
	return Declaration{
		Name: "UseStateByKey", structural: true,
		Description: fmt.Sprintf("An element is known by its %s, wherever it moves.", strings.Join(key, " and ")),
		bind: func(sc *Schema, n *shape.Node, _ *Behavior) error {
			if err := checkKey(n, key); err != nil {
				return err
			}
			for _, name := range attributes {
				attribute := n.Element.Fields[name]
				if attribute == nil || !attribute.Computed {
					return fmt.Errorf("%q is not a Computed attribute of the elements. For a key of several attributes, use UseStateByKeys", name)
				}
				sc.edit(attribute).FollowsKey = true
			}
			if n.Key = key; sc.KeepsComputed { // Every computed value then follows its element.
				declareThroughout(n)
			}
			return nil
		},
	}
}

func checkKey(n *shape.Node, key []string) error {
	switch {
	case !n.IsSequence() || !n.Nested:
		return errors.New("it must be on a nested list or set")
	case len(key) == 0:
		return errors.New("it names no key")
	case n.IsKeyed() && !slices.Equal(n.Key, key):
		return fmt.Errorf("the elements already have the key %q", strings.Join(n.Key, ", "))
	}
	for _, name := range key {
		if part := n.Element.Fields[name]; part == nil || part.WriteOnly || part.IsReadOnly() {
			return fmt.Errorf("the key %q must be an attribute of the elements that is configured and stored", name)
		}
	}
	return nil
}
