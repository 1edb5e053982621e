package plan

import (
	"maps"
	"slices"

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
	value = tfvalue.MapElements(value, func(i int, element tftypes.Value) tftypes.Value { return a.withHeld(itemAt(s, i), element, itemAt) })
	return a.withOthersKeys(s, value)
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

func (a *Apply) raisedAt(s *shape.Site, value tftypes.Value) tftypes.Value {
	data, found := a.toSendBack.Raised.Of(s)
	if !found || !s.Rule.IsMinimum() || s.Open {
		return value
	}
	raised := records.Decode(s.Node, data)
	var unclear *shape.Site // What another element was raised to is not this one's.
	for at := s; at != nil; at = at.Up {
		if at.Bond == shape.Unpaired || at.Bond == shape.Guessed && !at.Up.HoldsOne {
			unclear = at
		}
	}
	switch {
	case raised.IsNull():
	case unclear != nil && mayBeLoweredUnseen(s, unclear, raised):
		a.refuse(s, "The update would lower a value", "has been raised by the service, in an element that this update edits or exchanges for another. "+
			"If it is the same element, configure the value that the service has, without ignore_changes. "+
			"If it is another, remove the old one in an apply of its own.")
	case unclear == nil && hidesALowering(s, s.Want, raised):
		return raised
	}
	return value
}

// hidesALowering reports whether a plan of wanted at s would not show that it is below raised.
//
//	state  the service  wanted  the plan shows
//	20     25           20      no change
//	20     25           22      a rise
func hidesALowering(s *shape.Site, wanted, raised tftypes.Value) bool {
	isBetween := func() bool {
		return s.Rule.Consistent(s.Have, wanted) && s.Rule.Consistent(wanted, raised) && !s.Rule.Satisfied(wanted, raised)
	}
	return tfvalue.Equal(wanted, s.Have) || tfvalue.Present(wanted) && wanted.IsFullyKnown() && isBetween()
}

// mayBeLoweredUnseen reports whether an edited or new element of the list that item is in would
// hide a lowering of s, and none has taken over from it. A plan shows such an element of a set or
// a keyed list as new, with all its values.
func mayBeLoweredUnseen(s, item *shape.Site, raised tftypes.Value) bool {
	someWants := func(test func(tftypes.Value) bool) bool {
		return slices.ContainsFunc(item.Up.Items(), func(other *shape.Site) bool {
			return other.Bond >= shape.Guessed && slices.ContainsFunc(valuesOf(s.Original, item.Original, other.Want), test)
		})
	}
	hides := func(wanted tftypes.Value) bool { return hidesALowering(s, wanted, raised) }
	takesOver := func(wanted tftypes.Value) bool { return tfvalue.Equal(wanted, raised) }
	isEditedInPlace := item.Bond == shape.Guessed && tfvalue.Present(s.Want) && !hides(s.Want)
	return !item.Up.PairsByIdentity() && !isEditedInPlace && someWants(hides) && !someWants(takesOver)
}
