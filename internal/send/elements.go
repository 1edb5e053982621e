package send

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// In this file Want is the plan, and Have what was last applied.

// addElements is [others.add] for the elements that others have added to a list or set.
func (o others) addElements(s *shape.Site, value tftypes.Value) tftypes.Value {
	if !staysInPlace(s) {
		return value
	}
	if s.Nested {
		value = o.addToParts(s, value, o.addElements)
	}
	if !o.Behavior(s).WithOthers {
		return value
	}
	own := value
	if !value.IsKnown() {
		own = o.leftOut(s)
	}
	all := o.weave(s, tfvalue.Elements(own))
	if len(all) == len(tfvalue.Elements(own)) {
		return value
	}
	o.refuseIfAmbiguous(s)
	return tfvalue.New(s.Type, all)
}

// leftOut returns the user's elements of a Computed list or set that the configuration leaves out.
func (o others) leftOut(s *shape.Site) tftypes.Value {
	switch {
	case !s.Nested:
		return s.Have
	case o.GivesUpWhenLeftOut(s):
		return s.Absent()
	}
	asItIs := s.With(s.Have, s.Have)
	return o.addToParts(asItIs, o.addToParts(asItIs, s.Have, o.add), o.addElements)
}

// weave returns own with the elements of others among them, each where the service has it.
//
//	the service  applied  own   the result
//	x a y b      a b      a b   x a y b
//	x a y b      a b      b     x y b
//	x a y b      a b      c b   x c y b
//	x a y b      a b      a y   x a y
func (o others) weave(s *shape.Site, own []tftypes.Value) (all []tftypes.Value) {
	held, applied, known := tfvalue.Elements(o.heldBeyondDefault(s)), tfvalue.Elements(s.Have), make([]tftypes.Value, len(own))
	for i := range own {
		known[i] = s.Element.WithoutUnknowns(own[i])
	}
	isNew := make([]bool, len(own))
	for _, i := range o.Lacking(s, known, applied) {
		isNew[i] = true
	}
	inApplied, inOwn, next := o.Partners(s, applied, held), o.Partners(s, known, held), 0
	for i, element := range tfvalue.Elements(o.AsToSend(s.With(s.Absent(), o.heldBeyondDefault(s)))) {
		end := max(next, inOwn[i]+1)
		isTakenOver := inOwn[i] != shape.None && isNew[inOwn[i]]
		switch {
		case inApplied[i] == shape.None && !isTakenOver:
			if !o.IsAddedByService(s, element) {
				o.refuseUntold(s, s.Element, element)
				all = append(all, element)
			}
			continue
		case inApplied[i] == shape.None && o.RemembersUnclaimed(s) && o.hasSharedPart(s):
			o.Refuse(s, "An element has appeared since the plan", "is to get an element that someone else has just added, and the update "+
				"would erase what they have put into it. Nothing was changed. Plan again.")
		case inOwn[i] == shape.None && next < len(own) && isNew[next]: // A new element takes the place of one that goes.
			end = next + 1
		}
		all, next = append(all, own[next:end]...), end
	}
	return append(all, own[next:]...)
}

// refuseUntold stops an update that would send theirs, a value of n at or in s, without a value that no read gives.
func (o others) refuseUntold(s *shape.Site, n *shape.Node, theirs tftypes.Value) {
	var lacksAValue func(*shape.Node, tftypes.Value) bool
	lacksAValue = func(n *shape.Node, value tftypes.Value) bool {
		b := o.Of(n)
		switch isOmitted := tfvalue.NullOrEmpty(value) || o.MayBeUnset(n, value); {
		case !n.Declared || n.IsReadOnly() || b.HandlesMasks || b.OnlyAtCreation:
			return false
		case n.IsWhole() && n.HoldsMask(value, shape.AnyMask), isOmitted && (b.IgnoreAnswer || n.Rule != nil && n.Rule.IsMask("")):
			return true
		}
		return n.AnyPart(value, lacksAValue)
	}
	if !o.isPrior && !o.HandlesMasks(s) && lacksAValue(n, theirs) {
		o.Refuse(s, "The update would send a mask", "has an element of someone else's with a value that the service masks, or never returns. "+
			"The update would erase that, or store the mask in its place. Configure that element too. "+handlesMasksAdvice)
	}
}
