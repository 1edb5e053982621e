package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// State keeps a minimum that the service has raised. Only a plan that shows a lowering may lower it.

func isMinimum(n *shape.Node) bool { return n.Rule != nil && n.Rule.IsMinimum() }

// isRaised reports whether the answer at s is above the minimum that state keeps.
func isRaised(s *shape.Site) bool {
	return isMinimum(s.Node) && s.Rule.Consistent(s.Written, s.Have) && !s.Rule.Satisfied(s.Written, s.Have) && !s.HoldsMask(s.Have, anyMask)
}

// raisedAt returns what the provider is given at s in place of value.
func (a *Apply) raisedAt(s *shape.Site, value tftypes.Value) tftypes.Value {
	data, found := a.toSendBack.Raised.Of(s)
	if !found || !isMinimum(s.Node) || s.Open {
		return value
	}
	raised := records.Decode(s.Node, data)
	// What another element was raised to is not this one's.
	unclear := s.LastWithin(func(at *shape.Site) bool {
		return at.Bond == shape.Unpaired || at.Bond == shape.Guessed && !at.Up.HoldsOne
	})
	switch {
	case raised.IsNull():
	case unclear != nil && a.mayBeLoweredUnseen(s, unclear, raised):
		a.refuse(s, "The update would lower a value", "has been raised by the service, in an element that this update edits or exchanges for another. "+
			"If it is the same element, first apply only the value that the service has, without ignore_changes. "+
			"If it is another, remove the old one in an apply of its own.")
	case unclear == nil && !s.Up.Want.IsNull() && a.hidesALowering(s, s.Want, raised):
		return raised
	}
	return value
}

// hidesALowering reports whether a plan of wanted at s would not show that it is below raised.
//
//	state  the service  wanted  the plan shows
//	20     25           20      no change
//	20     25           22      a rise
func (a *Apply) hidesALowering(s *shape.Site, wanted, raised tftypes.Value) bool {
	wanted = a.spelledOut(s.Node, a.behavior(s), wanted)
	isBetween := func() bool {
		return s.Rule.Consistent(s.Have, wanted) && s.Rule.Consistent(wanted, raised) && !s.Rule.Satisfied(wanted, raised)
	}
	return tfvalue.Equal(wanted, s.Have) || tfvalue.Present(wanted) && wanted.IsFullyKnown() && isBetween()
}

// mayBeLoweredUnseen reports whether an edited or new element of the list that item is in would
// hide a lowering of s. A plan shows such an element of a set or a keyed list as new, with all its values.
func (a *Apply) mayBeLoweredUnseen(s, item *shape.Site, raised tftypes.Value) bool {
	hides := func(wanted tftypes.Value) bool { return a.hidesALowering(s, wanted, raised) }
	isEditedInPlace := item.Bond == shape.Guessed && tfvalue.Present(s.Want) && !hides(s.Want)
	return !item.Up.PairsByIdentity() && !isEditedInPlace && slices.ContainsFunc(item.Up.Items(), func(other *shape.Site) bool {
		return other.Bond >= shape.Guessed && slices.ContainsFunc(valuesOf(s.Original, item.Original, other.Want), hides)
	})
}

// noteTried records each minimum in Want that the failed update may have changed. It goes by the
// place in the schema, since the next read may pair the elements otherwise.
func (a *Apply) noteTried(s *shape.Site) {
	isChanged := func(at *shape.Site) bool { return (at == s || at.IsItem()) && !at.Holds(shape.Satisfied) }
	switch {
	case !s.Declared || s.Open:
	case s.Rule == nil:
		for _, part := range s.Parts() {
			a.noteTried(part)
		}
	case isMinimum(s.Node) && s.Within(isChanged):
		if tried := a.spelledOut(s.Node, a.behavior(s), s.Want); tfvalue.Present(tried) {
			a.Records.Tried.Add(s.Node, recordOf(s, tried))
		}
	}
}

// wasTried reports whether the answer at s may be the work of a failed update, and no rise by the service.
func (a *answer) wasTried(s *shape.Site) bool {
	if len(a.Records.Tried) == 0 {
		return false
	}
	if a.tried == nil {
		a.tried = map[*shape.Node]map[string]bool{}
	}
	if a.tried[s.Original] == nil {
		a.tried[s.Original] = map[string]bool{}
		for _, value := range a.Records.Tried.Of(s.Node) {
			a.tried[s.Original][semantic.Level(value)] = true
		}
	}
	return a.tried[s.Original][semantic.Level(s.Have)] || mayBeSecret(s) && len(a.tried[s.Original]) > 0
}
