package declare

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// AnsweredIn says that the service reports an attribute's value in another one, its twin.
func AnsweredIn(path shape.Path) Declaration {
	return Declaration{
		Name: "AnsweredIn", Description: fmt.Sprintf("The service reports the value in %s.", path), structural: true,
		bind: func(sc *Schema, n *shape.Node, b *Behavior) error {
			twin, err := resolveSibling(n, path)
			if err == nil {
				err = checkTwin(n, twin)
			}
			if err != nil {
				return err
			}
			if b.AnsweredIn, n.Loose, n.HasTwin = &path, true, true; twin.Parent == n.Parent {
				sc.edit(twin).AnswersFor, twin.Loose = append(sc.Of(twin).AnswersFor, shape.ParseSibling(n.Name)), true
			}
			return nil
		},
	}
}

func checkTwin(n, twin *shape.Node) error {
	isComputed := twin.Computed || twin.Inside(func(up *shape.Node) bool { return up.Computed })
	switch {
	case n.WriteOnly || twin.WriteOnly:
		return shape.ErrWriteOnly
	case n.Name == "" || n.IsReadOnly():
		return errors.New("it must be on an attribute or a block that can be configured")
	case !typeOfOne(n).Equal(typeOfOne(twin)):
		return fmt.Errorf("%s must have the same type, or one of the two must be a list or set of the other", twin)
	case twin.Parent != n.Parent && !isComputed:
		return fmt.Errorf("%s must be in the same object, or be Computed", twin)
	case twin.HoldsSecret() && !n.IsSecret():
		return fmt.Errorf("%s is Sensitive, so this attribute must be too", twin)
	}
	return nil
}

// typeOfOne returns the type of the elements of a list or set, and otherwise that of n.
func typeOfOne(n *shape.Node) tftypes.Type {
	if n.IsSequence() {
		return n.Element.Type
	}
	return n.Type
}
