package declare

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Chooser picks the declaration of one site when it is needed. nil leaves the site alone.
type Chooser func(context.Context, Scope) (*Declaration, error)

// Scope is what a [Chooser] can read.
type Scope interface {
	// Current returns the value at path: as the provider will plan it in a plan, as planned in an
	// apply, and as answered in a read. A Computed attribute that is not known has its value from state.
	Current(path shape.Path) tftypes.Value
	// Meant returns the node of a sibling, and the value that the service takes it to have. That
	// is the default if the sibling is absent, or is being reset.
	Meant(sibling shape.Path) (*shape.Node, tftypes.Value)
	// Held returns the value at path on the side that is compared with: in a plan, state.
	Held(path shape.Path) tftypes.Value
	// Changes reports whether this is a plan that gives the sibling another meaning than state has.
	Changes(sibling shape.Path) bool
	// IsLeftOut reports whether this is a plan whose configuration does not set the attribute.
	IsLeftOut() bool
	// Prior returns the value at path in the state from before the call.
	Prior(path shape.Path) tftypes.Value
	// Provider returns the value at path in the provider's configuration.
	Provider(path shape.Path) tftypes.Value
	// DataSource reads one of the provider's data sources. config holds plain Go values.
	DataSource(ctx context.Context, typeName string, config map[string]any) (tftypes.Value, error)
	// Within returns what value holds at path.
	Within(value tftypes.Value, path shape.Path) tftypes.Value
}

var (
	// ErrBadLookup marks a look-up that can never work, unlike one that the service has refused.
	ErrBadLookup = errors.New("it cannot be read")
	// ErrProviderUnknown marks a look-up that must wait for the apply.
	ErrProviderUnknown = errors.New("the provider's configuration is not known yet")
)

// From declares whatever choose returns.
func From(choose Chooser) Declaration {
	return chosenBy("From", "How the value is compared depends on other values.", nil, choose).also(func(_ *shape.Node, b *Behavior) error {
		b.MayChooseMore = true
		return nil
	})
}

// chosenBy checks at once that sibling, if it is not nil, exists.
func chosenBy(name, description string, sibling *shape.Path, choose Chooser) Declaration {
	return onStored(name, description, func(n *shape.Node, b *Behavior) (err error) {
		if n.Name == "" {
			return errors.New("it must be on an attribute or a block, and not on their elements")
		}
		b.Choosers, n.Loose = append(slices.Clip(b.Choosers), choose), true
		if n == n.Original {
			declareThroughout(n) // What is chosen may concern each part, and cannot change the schema by then.
		}
		if sibling != nil {
			_, err = resolveSibling(n, *sibling)
		}
		return err
	})
}

func resolveSibling(n *shape.Node, path shape.Path) (*shape.Node, error) {
	sibling, err := n.ResolveOne(path)
	if err == nil && (sibling == n.Original || n.Inside(func(up *shape.Node) bool { return up == sibling })) {
		return nil, fmt.Errorf("%s must name another attribute", sibling)
	}
	return sibling, err
}

// BindChosen puts what a chooser has returned on n and b, which are one site's own copies.
func (sc *Schema) BindChosen(d Declaration, n *shape.Node, b *Behavior) error {
	if d.structural {
		return fmt.Errorf("From on %s: %s must be declared outright, and cannot come from a function", n, d.Name)
	}
	err := d.bind(sc, n, b)
	if err == nil {
		err = sc.check(n, b)
	}
	for element := n.Element; err == nil && element != nil && !n.Nested; element = element.Element { // A rule may have gone there.
		err = sc.check(element, Undeclared)
	}
	if err != nil {
		return fmt.Errorf("%s, from a function on %s: %w", d.Name, n, err)
	}
	return nil
}
