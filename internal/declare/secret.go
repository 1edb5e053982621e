package declare

import (
	"errors"
	"fmt"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// UnknownOnSecretChange makes a computed attribute unknown when a write-only secret changes.
func UnknownOnSecretChange(path shape.Path) Declaration {
	return Declaration{
		Name: "UnknownOnSecretChange", Description: fmt.Sprintf("The value changes when %s does.", path), structural: true,
		bind: func(sc *Schema, n *shape.Node, b *Behavior) error {
			if !n.IsReadOnly() {
				return errors.New("the attribute must be Computed and not Optional")
			}
			secret, err := n.ResolveOne(path)
			if err != nil {
				return err
			}
			if !secret.WriteOnly {
				return fmt.Errorf("%s is not a write-only attribute", secret)
			}
			b.Secret, sc.edit(secret).Watched, sc.WatchesSecrets = &path, true, true
			return nil
		},
	}
}

// ReplaceOnSecretChange replaces the resource when a write-only secret certainly changes.
func ReplaceOnSecretChange() Declaration {
	return Declaration{
		Name: "RequiresReplaceOnSecretChange", Description: "Another secret replaces the resource.", structural: true,
		bind: func(_ *Schema, n *shape.Node, b *Behavior) error {
			if !n.WriteOnly {
				return errors.New("the attribute must be write-only")
			}
			b.ReplaceOnSecret = true
			return nil
		},
	}
}
