package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// State keeps a minimum as it was applied, and a record what the service has raised it to. An
// update of something else must send that, or it would lower the value with no plan to show it.

// raisedIn returns the minimums of state for which answered has more.
func (a *answer) raisedIn(state, answered tftypes.Value) records.Raised {
	raised := records.Raised{}
	var find func(*shape.Site) tftypes.Value
	find = func(s *shape.Site) tftypes.Value {
		if s.Rule == nil {
			return s.MapDeclared(find)
		}
		if isRaised(s) {
			raised.Set(s, a.recordable(s, s.Have))
		}
		return s.Have
	}
	find(a.lay(answering, state, state, answered))
	return raised
}

func isRaised(s *shape.Site) bool {
	return s.Rule.IsMinimum() && !tfvalue.Equal(s.Written, s.Have) && s.Rule.Consistent(s.Written, s.Have)
}

// raise puts the raised values into what the provider is given, on both sides.
func (a *Apply) raise() {
	// An element is unchanged even if its computed values are unknown.
	root := a.layMoved(withoutUnknowns(a.Root, a.planned), a.prior)
	a.Sent = a.withRaised(root, a.Sent, func(s *shape.Site, i int) *shape.Site {
		if items := s.Items(); i < len(items) {
			return items[i]
		}
		return nil
	})
	a.ShownPrior = a.withRaised(root, a.ShownPrior, func(s *shape.Site, i int) *shape.Site {
		if i < len(tfvalue.Elements(s.Have)) {
			return s.ItemOfHave(i)
		}
		return nil
	})
}

// withRaised raises value, which stands for one side of s. itemAt finds the site of an element of that side.
func (a *Apply) withRaised(s *shape.Site, value tftypes.Value, itemAt func(*shape.Site, int) *shape.Site) tftypes.Value {
	switch {
	case s == nil || !s.Declared || s.Open || !tfvalue.Present(s.Have):
		return value
	case s.Rule != nil:
		return a.raisedAt(s, value)
	}
	value = tfvalue.MapFields(value, func(name string, field tftypes.Value) tftypes.Value {
		return a.withRaised(s.Field(name), field, itemAt)
	})
	return tfvalue.MapElements(value, func(i int, element tftypes.Value) tftypes.Value { return a.withRaised(itemAt(s, i), element, itemAt) })
}

func (a *Apply) raisedAt(s *shape.Site, value tftypes.Value) tftypes.Value {
	raised, found := a.toSendBack.Raised.Of(s)
	if !found || !s.Rule.IsMinimum() {
		return value
	}
	var unclear *shape.Site // What another element was raised to is not this one's.
	for at := s; at != nil; at = at.Up {
		if at.Bond == shape.Unpaired || at.Bond == shape.Guessed && !at.Up.HoldsOne {
			unclear = at
		}
	}
	switch {
	case unclear != nil && mayPassForUnchanged(s, unclear):
		a.refuse(s, "The update would lower a value", "has been raised by the service, in an element that this update edits or exchanges for another. "+
			"If it is the same element, configure the value that the service has. If it is another, remove the old one in an apply of its own.")
	case unclear == nil && tfvalue.Equal(s.Want, s.Have):
		return raised
	}
	return value
}

// mayPassForUnchanged reports whether an edited or new element of the list that item is in has the
// prior value of s. A plan shows such an element of a set or a keyed list as new, with all its values.
func mayPassForUnchanged(s, item *shape.Site) bool {
	isPrior := func(value tftypes.Value) bool { return tfvalue.Equal(value, s.Have) }
	return !item.Up.PairsByIdentity() && slices.ContainsFunc(item.Up.Items(), func(other *shape.Site) bool {
		return other.Bond >= shape.Guessed && slices.ContainsFunc(valuesOf(s.Original, item.Original, other.Want), isPrior)
	})
}
