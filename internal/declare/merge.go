package declare

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Merge ties a map such as tags_all to the resource's own tags and the provider's default tags.
type Merge struct {
	// Own and All are each other's siblings. Defaults is in the provider's configuration.
	Own, All, Defaults shape.Path
}

// MergeDefaults plans a computed map as the provider's defaults with the sibling own laid over them.
func MergeDefaults(own, defaults shape.Path) Declaration {
	return Declaration{
		Name: "MergeDefaults", Description: fmt.Sprintf("The value is the provider's %s together with %s.", defaults, own), structural: true,
		bind: func(sc *Schema, n *shape.Node, b *Behavior) error {
			if !n.Computed || !n.Type.Is(tftypes.Map{}) || n.Nested {
				return errors.New("the attribute must be a Computed map")
			}
			if err := sc.readsFrom(n, &own, n.Type); err != nil {
				return err
			}
			if found, ok := shape.Lookup(tfvalue.Null(sc.ProviderType), defaults.Steps); !ok || !found.Type().Equal(n.Type) {
				return fmt.Errorf("the provider's configuration has no %s at %q", n.Type, defaults)
			}
			sibling, _ := n.Resolve(own)
			if sibling.Parent != n.Parent {
				return fmt.Errorf("%s must be in the same object", sibling)
			}
			b.Merge = &Merge{Own: own, All: shape.ParseSibling(n.Name), Defaults: defaults}
			sc.edit(sibling).MergedInto = b.Merge
			return nil
		},
	}
}
