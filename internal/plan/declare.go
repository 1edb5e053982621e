package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Declaration is a rule or a modifier, as the engine takes it. Package planmodifiers says
// what each means to a provider's author.
type Declaration struct {
	Name, Description string

	// structural: it concerns other attributes too, so a [Chooser] cannot return it.
	structural bool
	// bind checks the declaration against its place in the schema, and notes it in b.
	bind func(sc *Schema, n *shape.Node, b *behavior) error
}

const ruleName = "UseStateIfSatisfied"

func isRule(d Declaration) bool { return d.Name == ruleName }

// Rule compares an attribute by rule.
func Rule(rule semantic.Rule) Declaration {
	return Declaration{
		Name: ruleName, Description: "Another spelling of the same value is not a change.",
		bind: func(_ *Schema, n *shape.Node, _ *behavior) error { return n.SetRule(rule) },
	}
}

// TypeRule is [Rule] for one that comes with the attribute's type.
func TypeRule(typ string, rule semantic.Rule) Declaration {
	return Declaration{Name: typ, bind: Rule(rule).bind}
}

// Key pairs the elements of a list or set by key, and makes attributes follow their element.
func Key(key, attributes []string) Declaration {
	key, attributes = slices.Clone(key), slices.Clone(attributes)
	return Declaration{
		Name: "UseStateByKey", structural: true,
		Description: fmt.Sprintf("An element is known by its %s, wherever it moves.", strings.Join(key, " and ")),
		bind: func(sc *Schema, n *shape.Node, _ *behavior) error {
			switch {
			case !n.IsSequence() || !n.Nested:
				return errors.New("it must be on a nested list or set")
			case len(key) == 0:
				return errors.New("it names no key")
			case n.IsKeyed() && !slices.Equal(n.Key, key):
				return fmt.Errorf("the elements already have the key %q", strings.Join(n.Key, ", "))
			}
			for _, name := range key {
				if part := n.Element.Fields[name]; part == nil || part.WriteOnly || part.Computed && !part.Optional {
					return fmt.Errorf("the key %q must be an attribute of the elements that is configured and stored", name)
				}
			}
			for _, name := range attributes {
				attribute := n.Element.Fields[name]
				if attribute == nil || !attribute.Computed {
					return fmt.Errorf("%q is not a Computed attribute of the elements. For a key of several attributes, use UseStateByKeys", name)
				}
				sc.edit(attribute).followsKey = true
			}
			if n.Key = key; sc.SDK {
				declareThroughout(n)
			}
			return nil
		},
	}
}

// onStored is a declaration about a value that state holds.
func onStored(name, description string, set func(n *shape.Node, b *behavior) error) Declaration {
	return Declaration{Name: name, Description: description, bind: func(_ *Schema, n *shape.Node, b *behavior) error {
		if n.WriteOnly {
			return shape.ErrWriteOnly
		}
		return set(n, b)
	}}
}

// UnknownDoesNotReplace takes away a replacement that the provider asks for because of an unknown.
func UnknownDoesNotReplace() Declaration {
	return onStored("UnknownDoesNotReplace", "A value that is not known yet does not replace the resource.",
		func(_ *shape.Node, b *behavior) error {
			b.unknownDoesNotReplace = true
			return nil
		})
}

// ShowSuppressedChange plans a change that the provider's own suppressor hides.
func ShowSuppressedChange() Declaration {
	return onStored("ShowSuppressedChange", "Every change of the value is planned.", func(_ *shape.Node, b *behavior) error {
		b.showSuppressed = true
		return nil
	})
}

// IgnoreAnswer makes a read keep the value last applied.
func IgnoreAnswer() Declaration {
	return onStored("IgnoreAnswer", "A change made outside Terraform is not detected.", func(n *shape.Node, b *behavior) error {
		ignoreAnswerAt(n, b)
		return nil
	})
}

func ignoreAnswerAt(n *shape.Node, b *behavior) {
	if b.ignoreAnswer, n.Loose = true, true; n == n.Original {
		declareThroughout(n) // A failed update leaves its doubt in the parts.
	}
}

// OnlyAtCreation is [IgnoreAnswer] for an argument that an import cannot recover.
func OnlyAtCreation() Declaration {
	return onStored("OnlyAtCreation", "The value counts only when the resource is created.", func(n *shape.Node, b *behavior) error {
		ignoreAnswerAt(n, b)
		b.onlyAtCreation = true
		return nil
	})
}

// ManagedKeysOnly makes a read keep only the keys of a map that were applied.
func ManagedKeysOnly() Declaration {
	return onStored("ManagedKeysOnly", "Keys that are not configured are left alone.", func(n *shape.Node, b *behavior) error {
		if !n.Type.Is(tftypes.Map{}) {
			return errors.New("the attribute must be a map")
		}
		b.managedKeys, n.Loose = true, true
		return nil
	})
}

// UpdateHandlesMasks lets a mask reach the provider's Update.
func UpdateHandlesMasks() Declaration {
	return Declaration{
		Name: "UpdateHandlesMasks", Description: "A secret that state does not know is left as it is.",
		bind: func(_ *Schema, _ *shape.Node, b *behavior) error {
			b.handlesMasks = true
			return nil
		},
	}
}

// FilledWhileSet says that the service fills an absent attribute while its sibling is set.
func FilledWhileSet(sibling shape.Path) Declaration {
	return onStored("FilledWhileSet", fmt.Sprintf("The service sets the value while %s is set.", sibling),
		func(n *shape.Node, b *behavior) error {
			b.filledBy, n.Loose = &sibling, true
			return expectSibling(n, sibling)
		})
}
