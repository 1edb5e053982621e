package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// State keeps a minimum that the service has raised. Only a plan that shows a lowering may lower it.

func isMinimum(n *shape.Node) bool { return n.Rule != nil && n.Rule.IsMinimum() }

// isRaised reports whether the answer at s is above the minimum that state keeps.
func isRaised(s *shape.Site) bool {
	return isMinimum(s.Node) && s.Rule.Consistent(s.Written, s.Have) && !s.Rule.Satisfied(s.Written, s.Have) && !s.HoldsMask(s.Have, anyMask)
}

// raisedTo returns what the service has raised Have to, or null.
func (a *Apply) raisedTo(s *shape.Site) tftypes.Value {
	if data, found := a.toSendBack.Raised.Of(s); found && isMinimum(s.Node) && !s.Open {
		return records.Decode(s.Node, data)
	}
	return tfvalue.Null(s.Type)
}

// raisedAt returns what the provider is given at s in place of value.
func (a *Apply) raisedAt(s *shape.Site, value tftypes.Value) tftypes.Value {
	raised := a.raisedTo(s)
	if raised.IsNull() {
		return value
	}
	var unclear *shape.Site // What another element was raised to is not this one's.
	for at := s; at != nil; at = at.Up {
		if at.Bond == shape.Unpaired || at.Bond == shape.Guessed && !at.Up.HoldsOne {
			unclear = at
		}
	}
	switch {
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

// mayHaveRaised reports whether the failed update may itself have raised the minimum at s.
func (a *Apply) mayHaveRaised(s *shape.Site) bool {
	return isMinimum(s.Node) && tfvalue.Present(s.Have) && tfvalue.Present(s.Want) && !a.hidesALowering(s, s.Want, a.raisedTo(s))
}

// withoutDoubtedMinimums returns state with null for each minimum that a failed update may have
// raised. A read then stores the answer, and does not take it for the service's own rise.
func (c *Call) withoutDoubtedMinimums(state tftypes.Value) tftypes.Value {
	if len(c.Records.Unsure) == 0 {
		return state
	}
	return c.mapStandIns(c.lay(comparing, state, state, state), func(s *shape.Site, _ records.Attempt) tftypes.Value {
		if isMinimum(s.Node) && !c.ignoresAnswer(s) {
			return tfvalue.Null(s.Type)
		}
		return s.Have
	})
}
