package plan

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// The service may hold more than state: a minimum that it has raised, or the keys that others
// have added to a map. An update must send those back, or it would undo them with no plan to show it.

// sendBack puts them into what the provider is given, on both sides.
func (a *Apply) sendBack() {
	// An element is unchanged even if its computed values are unknown.
	root := a.layMoved(withoutUnknowns(a.Root, a.planned), a.prior)
	a.Sent = a.withHeld(root, a.Sent, func(s *shape.Site, i int) *shape.Site {
		if items := s.Items(); i < len(items) {
			return items[i]
		}
		return nil
	})
	a.ShownPrior = a.withHeld(root, a.ShownPrior, func(s *shape.Site, i int) *shape.Site {
		if i < len(tfvalue.Elements(s.Have)) {
			return s.ItemOfHave(i)
		}
		return nil
	})
}

// withHeld adds to value, which stands for one side of s. itemAt finds the site of an element of that side.
func (a *Apply) withHeld(s *shape.Site, value tftypes.Value, itemAt func(*shape.Site, int) *shape.Site) tftypes.Value {
	switch {
	case s == nil || !s.Declared || s.Up != nil && s.Up.Have.IsNull():
		return value
	case s.Rule != nil:
		return a.withOthersKeys(s, a.raisedAt(s, value))
	}
	value = tfvalue.MapFields(value, func(name string, field tftypes.Value) tftypes.Value { return a.withHeld(s.Field(name), field, itemAt) })
	held := tfvalue.MapElements(value, func(i int, element tftypes.Value) tftypes.Value { return a.withHeld(itemAt(s, i), element, itemAt) })
	if s.IsSet() && !tfvalue.Shared(held, value) {
		held = withoutNewTwins(held, value)
	}
	return a.withOthersKeys(s, held)
}

// withoutNewTwins returns the set held, with an element as planned where another already has
// what it was raised to. The service then loses neither.
func withoutNewTwins(held, planned tftypes.Value) tftypes.Value {
	counts := map[string]int{}
	for _, element := range tfvalue.Elements(held) {
		counts[tfvalue.Key(element)]++
	}
	next := tfvalue.MapElements(held, func(i int, element tftypes.Value) tftypes.Value {
		if counts[tfvalue.Key(element)] > 1 && element.IsFullyKnown() {
			return tfvalue.Elements(planned)[i]
		}
		return element
	})
	if tfvalue.Shared(next, held) {
		return held
	}
	return withoutNewTwins(next, planned)
}

// othersKeys returns the entries that the last read left out of the map that Have holds at s.
func (a *Apply) othersKeys(s *shape.Site) map[string]tftypes.Value {
	if !a.behavior(s).managedKeys {
		return nil
	}
	data, found := a.toSendBack.Unmanaged.Of(s)
	if !found {
		return nil
	}
	return tfvalue.Fields(records.Decode(s.Node, data))
}

func (a *Apply) withOthersKeys(s *shape.Site, value tftypes.Value) tftypes.Value {
	entries := a.othersKeys(s)
	if len(entries) == 0 || !value.IsKnown() && a.behavior(s).reset != nil { // That unknown asks for the default.
		return value
	}
	if !value.IsKnown() { // The map is left out, and stays as it is.
		value = withoutStandInParts(s.Node, s.Have)
	}
	maps.Copy(entries, tfvalue.Fields(value))
	return tftypes.NewValue(s.Type, entries)
}
