package planmodifiers

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// CollectionModifier is a plan modifier for lists and sets.
type CollectionModifier interface {
	planmodifier.List
	planmodifier.Set
}

// UseStateByKey goes on a nested list or set. It makes the named Computed attributes follow
// their element by its key attribute, through insertion, removal and reordering. They
// stay unknown in a new element, and in one whose key is unknown, unset or repeated.
// Keys compare by their rule.
//
// The other modifiers of this package, and [Settle], then pair the elements by that key
// too. For the same pairing in Read, see [normalize.ReconcileByKey].
func UseStateByKey(key string, attributes ...string) CollectionModifier {
	return modifier{useStateByKey{key, attributes}}
}

type useStateByKey struct {
	key        string
	attributes []string
}

func (useStateByKey) name() string { return "UseStateByKey" }

func (m useStateByKey) description() string {
	return fmt.Sprintf("An element keeps its %s while its %s stays the same.", strings.Join(m.attributes, ", "), m.key)
}

func (m useStateByKey) bind(_ context.Context, n *node) error {
	if !n.nested || n.element == nil {
		return errors.New("it must be on a nested list or set")
	}
	if n.keyName != "" && n.keyName != m.key {
		return fmt.Errorf("the elements already have the key %q", n.keyName)
	}
	if key := n.element.fields[m.key]; key == nil || key.writeOnly || key.computed && !key.optional {
		return fmt.Errorf("the key %q must be an attribute of the elements that is configured and stored", m.key)
	}
	for _, name := range m.attributes {
		attribute := n.element.fields[name]
		if attribute == nil || !attribute.computed {
			return fmt.Errorf("%q is not a Computed attribute of the elements", name)
		}
		attribute.followsKey = true
	}
	n.keyName = m.key
	return nil
}

func (useStateByKey) modify(p *planner, s *site, value tftypes.Value) tftypes.Value {
	if !tfvalue.Present(s.desired) {
		return value
	}
	return tfvalue.MapElements(value, func(i int, element tftypes.Value) tftypes.Value {
		item := s.itemFor(i, element)
		return tfvalue.MapFields(element, func(name string, value tftypes.Value) tftypes.Value {
			field := item.field(name)
			if value.IsKnown() || !field.keptByKey() {
				return value
			}
			// The stock RequiresReplace compares with the element at the same index, and
			// would take a move for a change. There the value is left for Settle to plan.
			if p.frameworkPlan == nil && p.foreignWouldReplace(field, field.prior, field.in(item.at(s.prior, i), name)) {
				return value
			}
			return field.prior
		})
	})
}

func (s *site) keptByKey() bool { return s.followsKey && s.up.byKey && s.unconfigured() }
