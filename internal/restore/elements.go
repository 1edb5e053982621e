package restore

import (
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// restoreShared returns what state stores of a list or set to which others add. It records their
// elements, so that a plan which takes one over knows that the service has it.
func (r *restorer) restoreShared(s *shape.Site) tftypes.Value {
	applied := s.Want
	switch isLeftToService := !s.Written.IsKnown(); {
	case isLeftToService && r.GivesUpWhenLeftOut(s):
		applied = tfvalue.New(s.Type, []tftypes.Value{})
	case isLeftToService:
		applied = tfvalue.New(s.Type, tfvalue.Elements(r.priorAt(s)))
	}
	value, unclaimed := r.Split(s.With(applied, s.Have))
	if s.Written.IsKnown() {
		value = r.restoreAndNote(s.With(s.Want, value))
	}
	switch {
	case len(unclaimed) == 0:
	case r.RemembersUnclaimed(s):
		theirs := s.With(s.Absent(), tfvalue.New(s.Type, unclaimed))
		theirs.Written, theirs.Open = theirs.Want, false
		apart := *r // What the service answers in their elements says nothing about the user's.
		apart.next, apart.isOfOthers = records.New(), true
		apart.next.Losses = r.next.Losses
		records.Elements(r.next.Answers).Add(s, withGaps(s, unclaimed, tfvalue.Elements(theirs.MapDeclared(apart.restore))))
		records.Elements(r.next.Answers).AddAll(records.Elements(apart.next.Answers))
		r.lostComputed = apart.lostComputed
	default:
		r.next.Answers.AddUnlike(s, value)
	}
	return value
}

// lacksWhatServiceAdds reports whether the answer of an apply cannot show the service's own elements, and a
// plan without a refresh might replace the resource for one that the user takes over.
func lacksWhatServiceAdds(c *pair.Call) (lacks bool) {
	if c.AnswersSetsAsPlanned && c.MayShare && c.MayReplace(c.Root) {
		c.Root.Walk(func(n *shape.Node) { lacks = lacks || len(c.Of(n).ServiceAdds) > 0 && (n.IsSet() || n.InsideSet()) })
	}
	return lacks
}

// withGaps returns restored, the unclaimed elements of the answer at s as a record keeps them. Where
// the order counts, a null stands for each of the user's elements that comes before one.
func withGaps(s *shape.Site, unclaimed, restored []tftypes.Value) (recorded []tftypes.Value) {
	if !s.OrderCounts() {
		return restored
	}
	answered := tfvalue.Elements(s.Have)
	for i, element := range unclaimed {
		for !tfvalue.Equal(answered[len(recorded)], element) {
			recorded = append(recorded, tfvalue.Null(s.Element.Type))
		}
		recorded = append(recorded, restored[i])
	}
	return recorded
}

// mayBeShared also counts a list or set whose look-up has failed, since nothing says that it is not.
func (d doubter) mayBeShared(s *shape.Site) bool {
	b := d.Behavior(s)
	return b.IsShared() || b.Unresolved != nil && s.IsSequence() && s.ByElement() != nil
}

// noteNewElements records the elements that the update was adding. A read would take them for others'.
func (d doubter) noteNewElements(s *shape.Site) {
	if d.RemembersUnclaimed(s) {
		records.Elements(d.next.Tried).Add(s, d.newElements(s))
	}
}

func (d doubter) newElements(s *shape.Site) []tftypes.Value {
	added := d.Without(s, d.Without(s, tfvalue.Elements(s.Want), tfvalue.Elements(s.Have)), tfvalue.Elements(s.Twin(d.held()).Have))
	if b := d.Behavior(s); b.WithOthers || b.Unresolved != nil {
		return added
	}
	return slices.DeleteFunc(added, func(element tftypes.Value) bool { return !d.IsAddedByService(s, element) })
}

// withWhatArrived returns state with the new elements that no record can hold, and that a read finds in the
// service. In state they are the user's, so a rollback removes them.
func (d doubter) withWhatArrived(state tftypes.Value, read func(state tftypes.Value) tftypes.Value) tftypes.Value {
	if !d.MayShare {
		return state
	}
	answer := sync.OnceValue(func() *shape.Site { return d.Lay(pair.Answering, state, state, read(state)) })
	var claim func(*shape.Site) tftypes.Value
	claim = func(s *shape.Site) tftypes.Value {
		value := s.Have
		if s.Nested {
			value = s.MapDeclared(claim)
		}
		if !d.mayBeShared(s) || s.Open || d.RemembersUnclaimed(s) {
			return value
		}
		added := d.newElements(s)
		if len(added) == 0 {
			return value
		}
		arrived := d.Among(s, tfvalue.Elements(s.TwinOfHave(answer()).Have), added)
		if len(arrived) < len(added) { // The rest may yet arrive.
			d.warnOfNoRecord(s)
		}
		if len(arrived) == 0 {
			return value
		}
		return tfvalue.New(s.Type, slices.Concat(tfvalue.Elements(value), arrived))
	}
	return claim(d.CompareKnown(d.Planned, state))
}
