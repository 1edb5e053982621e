package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// takeAll lays our decisions over the provider's plan of the whole resource, and learns from it.
func (p *planner) takeAll(answer *Answer) {
	takesOver := !tfvalue.Shared(p.root.Have, p.request.Prior) // State gains elements that the service has already.
	p.answer, p.keptVolatile, p.restated, p.storesOnly, p.followers, p.kept = answer, false, takesOver, false, nil, nil
	p.planned = p.take(p.root, answer.Planned, p.request.Prior)
	p.learnTriggers()
	// The apply hears of it through private state, and cannot fill in an unknown without the provider.
	mustSend := len(p.resent) > 0 || takesOver && p.TakesOverASecret(p.root)
	if mayStoreOnly := p.restated && p.KeepsRecords && !mustSend; mayStoreOnly && p.planned.IsFullyKnown() {
		p.ignoringSpelling = true
		p.storesOnly = tfvalue.Equal(p.take(p.root, answer.Planned, p.root.Have), p.root.Have)
		p.ignoringSpelling = false
	}
}

// take returns the plan of s. theirs is what the provider planned there. inPlace is the prior
// value at the same path, which in a list is the only one that Terraform lets a plan keep.
func (p *planner) take(s *shape.Site, theirs, inPlace tftypes.Value) tftypes.Value {
	d := p.decide(s)
	planned := p.carryOut(d, s, theirs, inPlace)
	if d.action != force && !s.Open {
		planned = p.withResend(s, p.showIfSuppressed(s, planned))
	}
	if isOfInterest := s.Declared || s.Up == nil || p.notes[s] != nil; isOfInterest && !p.ignoringSpelling {
		p.noteTaken(d, s, theirs, planned)
	}
	return planned
}

func (p *planner) carryOut(d decision, s *shape.Site, theirs, inPlace tftypes.Value) tftypes.Value {
	if p.mustStayUnknown(s, theirs) || d.action != force && p.awaitsChoice(s) {
		return tfvalue.Unknown(s.Type)
	}
	switch d.action {
	case force:
		// A provider fills in the computed parts of a block, and that must stay.
		if s.Nested && d.value.IsKnown() && !tfvalue.Equal(theirs, s.Have) {
			return theirs
		}
		return d.value
	case spare:
		return p.takeSpared(s, d.value)
	case hold, open:
		return p.takeOpen(s, theirs, d.action == hold)
	case omit:
		return s.Want
	}
	switch {
	case s.WriteOnly:
	case s.Block && s.IsAbsent(s.Want) && p.isInheritedByNewElement(s):
		return s.Want
	case p.isJudgedWhole(s):
		return p.takeWhole(s, theirs, inPlace, d.action == settle)
	case tfvalue.Present(s.Want) && (s.Declared || p.SeesModifiers):
		return p.takeParts(s, theirs, inPlace)
	}
	return theirs
}

func (p *planner) noteTaken(d decision, s *shape.Site, theirs, planned tftypes.Value) {
	b, note := p.Behavior(s), p.note(s)
	wasByOthers := note.byOthers
	note.taken, note.theirs, note.planned = true, theirs, planned
	note.forced = d.action == force && !tfvalue.Equal(planned, s.Have)
	note.byOthers = d.action != force && d.action != settle && isByOthers(s, planned)
	if b.IsSource && s.Open && note.byOthers && !wasByOthers { // The default of a reset is known only now.
		p.learned = true
	}
	if note.byOthers && s.Open && s.InsideSet() {
		p.learnEditInSet(s)
	}
	if s.Open && b.Triggers != nil && !s.Up.Have.IsNull() {
		p.followers = append(p.followers, s)
	}
}

func isByOthers(s *shape.Site, planned tftypes.Value) bool {
	isPlannedByParts := s.Nested && !s.Open
	if isPlannedByParts || s.WriteOnly || planned.IsNull() || !planned.IsFullyKnown() {
		return false
	}
	return !tfvalue.Equal(planned, s.WantOrHave())
}

// mustStayUnknown reports whether SDKv2 has planned the prior value for an unknown, as it does for a Computed
// one that is empty, where that matters: Terraform would drop the replacement, or we have emptied the value.
func (p *planner) mustStayUnknown(s *shape.Site, theirs tftypes.Value) bool {
	b := p.Behavior(s)
	return (b.UnknownReplaces || b.IsShared()) && p.Forgiven && !s.IsFullyKnown() && tfvalue.Equal(theirs, s.Have)
}

// awaitsChoice reports whether s must be unknown, since the plan during the apply may choose another modifier for it.
func (p *planner) awaitsChoice(s *shape.Site) bool {
	b := p.Behavior(s)
	if !b.Provisional || p.isCreating() || !p.mayPlanUnknown(s) {
		return false
	}
	if s.Open { // Only a reset moves such a value, and an unknown would replace whatever refers to it.
		return b.Reset != nil || p.BehaviorBefore(s).Reset != nil
	}
	// A value that may not count, or that a read could not judge, is planned as configured in both plans.
	mayGetARule := b.CountsWhile == nil || len(b.Choosers) > 1
	return mayGetARule && !tfvalue.Equal(s.Want, s.Have) && !p.IsUnjudged(s)
}

// mayPlanUnknown reports whether Terraform takes an unknown at s, whatever the configuration
// has. It cannot pair the elements of a set with their configuration, so it does not check them.
func (p *planner) mayPlanUnknown(s *shape.Site) bool {
	return !s.Block && (s.Open || p.Forgiven || s.InsideSet())
}

func (p *planner) takeOpen(s *shape.Site, theirs tftypes.Value, isHeld bool) tftypes.Value {
	switch {
	case s.Up.Open: // The object as a whole was kept.
	case p.mayBeANeighbours(s, theirs):
		return tfvalue.Unknown(s.Type)
	case isHeld && !theirs.IsKnown() && p.holdWasNotShown(s), p.isSatisfiedPlan(s, theirs):
		theirs = s.Have
	}
	if !s.Have.IsNull() && tfvalue.Equal(theirs, s.Have) && p.wasProposedAsNull(s) {
		p.learn(&p.note(s).quiet) // A modifier that we cannot see has kept it, after the framework took it for a change.
	}
	if isVolatile := !s.Up.Open && !s.Others.CopiesState && !isHeld && !s.InsideSet(); isVolatile && tfvalue.Equal(theirs, s.Have) {
		p.keptVolatile = true
	}
	if s.Nested && s.Declared && tfvalue.Present(s.Have) {
		return p.takeParts(s, theirs, s.Have)
	}
	return theirs
}

// wasProposedAsNull reports whether the framework was shown no value at the open site s, as Terraform would have it.
func (p *planner) wasProposedAsNull(s *shape.Site) bool {
	if p.KeepsComputed || s.Up.Open {
		return false
	}
	return p.isLeftOutAfterUse(s) || s.Within(func(s *shape.Site) bool { return p.notes[s] != nil && p.notes[s].unrecognised })
}

// holdWasNotShown reports whether an unknown from the provider at the held site s may be one
// that it gives to everything computed.
func (p *planner) holdWasNotShown(s *shape.Site) bool {
	if p.KeepsComputed { // SDKv2 makes a null unknown in every plan.
		return s.MayMove() || s.Have.IsNull() && p.Behavior(s).Triggers != nil
	}
	return s.Have.IsNull() || mayAwaitNull(s)
}

// mayBeANeighbours reports whether theirs may be copied from a prior element that is not this
// one's, or from the null of one that does not exist. No apply could honour that.
func (p *planner) mayBeANeighbours(s *shape.Site, theirs tftypes.Value) bool {
	b := p.Behavior(s)
	switch {
	case p.isCreating():
		return false
	case p.isInheritedByNewElement(s), s.Within(p.mayBeTakenOver), isUnstable(s) && (theirs.IsNull() || tfvalue.Equal(theirs, s.Have)):
		return true
	case b.FollowsKey && s.Up.Bond != shape.ByKey:
		// Without a usable key an element keeps its ID only while nothing moves.
		return s.Up.Bond == shape.Unpaired || !p.KeepsComputed && !s.Up.Up.Holds(shape.Satisfied)
	case !theirs.IsNull() || !s.Up.Have.IsNull():
		return false
	case p.SeesModifiers:
		return onlyCopiesState(s)
	}
	return !p.KeepsComputed && (s.MayMove() || b.Reset != nil || b.Triggers != nil || b.IsShared() || b.ManagedKeys)
}

// isInheritedByNewElement reports whether whatever SDKv2 plans for the unset s comes from the element
// that stood at its index. That one had another key.
func (p *planner) isInheritedByNewElement(s *shape.Site) bool {
	return p.KeepsComputed && !p.isCreating() && s.Within(func(s *shape.Site) bool { return s.Bond == shape.Unpaired && s.Up.IsKeyed() && !s.Up.IsSet() })
}

// isSatisfiedPlan reports whether the provider planned, for an unset attribute, another
// spelling of the prior value: a default of "Basic" where the service says "basic".
func (p *planner) isSatisfiedPlan(s *shape.Site, theirs tftypes.Value) bool {
	differs := tfvalue.Present(theirs) && tfvalue.Present(s.Have) && !tfvalue.Equal(theirs, s.Have)
	if !s.HasRule || !s.IsWhole() || !differs || !s.Satisfies(theirs, s.Have) {
		return false
	}
	p.learn(&p.note(s).quiet) // The provider saw a change, and may have acted on it.
	return true
}

// takeParts takes each member or element of theirs that can be told to be a part of s.
func (p *planner) takeParts(s *shape.Site, theirs, inPlace tftypes.Value) tftypes.Value {
	if !s.IsSequence() {
		return tfvalue.MapFields(theirs, func(name string, field tftypes.Value) tftypes.Value {
			part := s.Field(name)
			return p.take(part, field, part.In(inPlace, name))
		})
	}
	elements, order := tfvalue.Elements(theirs), p.locate(s, theirs)
	if len(order) == 0 {
		return theirs
	}
	planned := slices.Clone(elements)
	for i, item := range order {
		switch {
		case item == nil:
		case !s.IsSet():
			planned[item.Index] = p.take(item, elements[i], item.At(inPlace, item.Index))
		case item.Bond >= shape.Guessed:
			planned[i] = p.take(item, elements[i], tfvalue.Null(item.Type))
		default:
			planned[i] = p.take(item, elements[i], item.Have)
		}
	}
	if s.IsSet() && !s.Open && !s.Holds(shape.Satisfied) && tfvalue.Repeats(planned) {
		return s.AsNew(s.Want) // The framework would refuse the set, and print the element.
	}
	return tfvalue.WithElements(theirs, planned)
}

// locate returns, for each element that the provider planned, the item that it was planned
// for. It returns none for a list whose length has changed.
func (p *planner) locate(s *shape.Site, theirs tftypes.Value) []*shape.Site {
	order, shown := s.Items(), View{Config: s.Want, Proposed: s.Have}
	if note := p.notes[s]; note != nil && note.sequence != nil && !s.Open {
		order, shown = note.sequence.order, note.sequence.View
	}
	elements := tfvalue.Elements(theirs)
	switch isAsLong := len(elements) == len(order); {
	case !s.IsSet() && !isAsLong:
		return nil
	case !s.IsSet(), isAsLong && slices.EqualFunc(elements, tfvalue.Elements(shown.Proposed), tfvalue.Equal):
		return order
	}
	located := make([]*shape.Site, len(elements))
	comparison := shape.Comparison{PairBy: shape.Consistent, NullIsZero: p.ZeroIsNull}
	for i, pair := range comparison.Root(s.Node, shown.Config, shown.Config, theirs).Items() {
		if pair.HaveIndex != shape.None {
			located[pair.HaveIndex] = order[i]
		}
	}
	if len(order) == 1 && len(located) == 1 { // Whatever a modifier has done to the only element, it is that one.
		return order
	}
	return located
}
