package declare

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Sharing says who else adds elements to a list or set. Their elements stay out of state.
type Sharing struct {
	// WithOthers: anyone may add any element, and an update sends it back.
	WithOthers bool
	// ServiceAdds matches the elements that the service adds by itself, and adds again after an update.
	ServiceAdds []Pattern
}

// Pattern matches elements: by the named members of Value if they are objects, and otherwise by all of it.
type Pattern struct {
	Value   tftypes.Value
	Members []string
}

// IsShared reports whether the service may hold elements that state does not.
func (s Sharing) IsShared() bool { return s.WithOthers || len(s.ServiceAdds) > 0 }

// ManagedElementsOnly makes a read keep only the elements that were applied.
func ManagedElementsOnly() Declaration {
	return onSequence("ManagedElementsOnly", "Elements that are not configured are left alone.", func(_ *shape.Node, b *Behavior) error {
		b.WithOthers = true
		return nil
	})
}

// ServiceAdds makes a read leave out the elements that match one of plain, which are Go values, unless they were applied.
func ServiceAdds(plain []any) Declaration {
	return onSequence("ServiceAdds", "Elements that the service adds by itself are not a change.", func(n *shape.Node, b *Behavior) error {
		if len(plain) == 0 {
			return errors.New("it names no element")
		}
		for i := range plain {
			pattern, err := patternOf(n.Element, plain[i])
			if err != nil {
				return fmt.Errorf("argument %d does not fit an element: %w", i+1, err)
			}
			b.ServiceAdds = append(slices.Clip(b.ServiceAdds), pattern)
		}
		return nil
	})
}

func patternOf(element *shape.Node, plain any) (Pattern, error) {
	value, err := element.FromGo(plain)
	if err != nil || element.Fields == nil {
		return Pattern{Value: element.InNFC(value)}, err
	}
	asWritten, _ := tfvalue.FromGo(tftypes.DynamicPseudoType, plain) // It has just been converted to a stricter type.
	members := slices.Sorted(maps.Keys(tfvalue.Fields(asWritten)))
	if len(members) == 0 {
		return Pattern{}, errors.New("it names no member, so every element would match. For that, use ManagedElementsOnly")
	}
	return Pattern{element.InNFC(value), members}, nil
}

func onSequence(name, description string, set func(*shape.Node, *Behavior) error) Declaration {
	return onStored(name, description, func(n *shape.Node, b *Behavior) error {
		if !n.IsSequence() || n.IsReadOnly() {
			return errors.New("the attribute must be a list or a set that can be configured")
		}
		if n.Loose, n.Shared = true, true; n == n.Original {
			declareThroughout(n) // After an import, a secret in an element may be in doubt.
		}
		return set(n, b)
	})
}

// checkSharing refuses a collection in which we could not tell whose an element is.
func checkSharing(n *shape.Node, b *Behavior) error {
	isThis := func(other *shape.Node) bool { return other == n.Original }
	holdsWriteOnly, computesSecret := false, false
	n.Element.Walk(func(part *shape.Node) {
		isComputed := part.Computed || part.Inside(func(up *shape.Node) bool { return up.Computed && up.Inside(isThis) })
		holdsWriteOnly = holdsWriteOnly || part.WriteOnly
		computesSecret = computesSecret || isComputed && (part.Sensitive || part.HasMask)
	})
	byElement := n.ByElement()
	switch {
	case b.IgnoreAnswer:
		return errors.New("IgnoreAnswer hides every element, so leave it out beside ManagedElementsOnly or ServiceAdds")
	case byElement == nil:
		return errors.New("ManagedElementsOnly and ServiceAdds compare element by element, and this rule compares the whole. Use a rule for the elements, or Unordered")
	case computesSecret:
		return errors.New("ManagedElementsOnly and ServiceAdds remember the elements that state lacks, and no record may hold the secret that is Computed in these")
	case !b.WithOthers:
		return nil
	case b.Reset != nil:
		return errors.New("ResetOnRemoval would reset the elements of others too, so leave it out beside ManagedElementsOnly")
	case !n.IsExact():
		return needsKey("ManagedElementsOnly")
	case n.Element.Fields != nil && !n.IsKeyed():
		return errors.New("ManagedElementsOnly must tell an edited element from someone else's, so objects need a key. Add one with UseStateByKey")
	case holdsWriteOnly:
		return errors.New("ManagedElementsOnly gives Update more elements than the configuration has, so Update could not find a write-only value by its index")
	case slices.ContainsFunc(byElement.Identity(), func(part *shape.Node) bool { return part.HasMask }):
		return errors.New("ManagedElementsOnly cannot tell whose an element is while the service masks it, or its key")
	}
	return nil
}
