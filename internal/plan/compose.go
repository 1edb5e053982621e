package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// compose returns the plan of s. theirs is what the provider planned there. inPlace is the
// prior value at the same path, which in a list is the only one that Terraform lets a plan keep.
func (p *planner) compose(s *shape.Site, theirs, inPlace tftypes.Value) tftypes.Value {
	b := p.behavior(s)
	forcedValue, forced := p.forced(s)
	planned := theirs
	switch hiddenValue, isHidden := p.hidden[s]; {
	case s.WriteOnly:
	case forced:
		// A provider fills in the computed parts of a block, and that must stay.
		if !s.Nested || !forcedValue.IsKnown() || tfvalue.Equal(theirs, s.Have) {
			planned = forcedValue
		}
	case b.provisional && p.mayPlanUnknown(s) && (s.Open || !tfvalue.Equal(s.Want, s.Have)) && !p.isCreating():
		planned = tfvalue.Unknown(s.Type)
	case isHidden:
		planned = asNew(s.Node, hiddenValue)
	case s.Open:
		planned = p.composeOpen(s, theirs)
	case p.isDefaultInNewObject(s):
		planned = s.Want
	case p.isJudgedWhole(s):
		planned = p.composeWhole(s, theirs, inPlace)
	case tfvalue.Present(s.Want) && (s.Declared || p.Way != ServedTable):
		planned = p.composeParts(s, theirs, inPlace)
	}
	if !forced && !s.Open {
		planned = p.showIfSuppressed(s, planned)
	}
	if !s.Declared && s.Up != nil && p.notes[s] == nil {
		return planned
	}
	note, wasByOthers := p.note(s), p.note(s).byOthers
	note.composed, note.theirs, note.planned, note.forced = true, theirs, planned, forced && !tfvalue.Equal(planned, s.Have)
	note.byOthers = !forced && p.isByOthers(s, planned)
	// The default of a reset may have been planned just now, after the reset was.
	p.learned = p.learned || note.byOthers && s.Open && !wasByOthers && b.isSource
	if s.Open && b.triggers != nil && !s.Up.Have.IsNull() {
		p.followers = append(p.followers, s)
	}
	return planned
}

func (p *planner) isByOthers(s *shape.Site, planned tftypes.Value) bool {
	if s.Nested && !s.Open || s.WriteOnly || !planned.IsFullyKnown() || planned.IsNull() {
		return false
	}
	return !tfvalue.Equal(planned, wantOrHave(s)) && !p.isSettled(s)
}

// mayPlanUnknown reports whether Terraform takes an unknown at s, whatever the configuration
// has. It cannot pair the elements of a set with their configuration, so it does not check them.
func (p *planner) mayPlanUnknown(s *shape.Site) bool {
	return !s.Block && (s.Open || p.Forgiven || s.InsideSet())
}

func (p *planner) composeOpen(s *shape.Site, theirs tftypes.Value) tftypes.Value {
	b, unknown := p.behavior(s), tfvalue.Unknown(s.Type)
	switch {
	case s.Up.Open: // The object as a whole was kept.
	case p.mayHoldANeighboursValue(s, b, theirs):
		return unknown
	case !theirs.IsKnown() && p.isHeld(s) && p.holdWasNotShown(s, b):
		theirs = s.Have
	case p.isSatisfiedPlan(s, theirs):
		theirs = s.Have
	}
	if tfvalue.Equal(theirs, s.Have) {
		p.keptVolatile = p.keptVolatile || !s.Up.Open && !s.Others.CopiesState && !p.isHeld(s) && !s.InsideSet()
	}
	if s.Nested && s.Declared && tfvalue.Present(s.Have) {
		return p.composeParts(s, theirs, s.Have)
	}
	return theirs
}

// holdWasNotShown reports whether an unknown from the provider at the held site s may be one
// that it gives to everything computed.
func (p *planner) holdWasNotShown(s *shape.Site, b *behavior) bool {
	if p.SDK {
		return s.MayMove()
	}
	return s.Have.IsNull() || s.Optional && s.Others.HandWritten
}

// mayHoldANeighboursValue reports whether theirs may be copied from a prior element that is
// not this one's, or from the null of one that does not exist. No apply could honour that.
func (p *planner) mayHoldANeighboursValue(s *shape.Site, b *behavior, theirs tftypes.Value) bool {
	if p.isCreating() {
		return false
	}
	if isUnstable(s) && tfvalue.Equal(theirs, s.Have) {
		return true
	}
	if b.followsKey && s.Up.Bond != shape.ByKey {
		// Without a usable key an element keeps its ID only while nothing moves.
		return s.Up.Bond == shape.Unpaired || !p.SDK && !s.Up.Up.Holds(shape.Satisfied)
	}
	mayCopy := s.Others.CopiesState && !s.Others.HandWritten
	if p.Way == ServedTable { // We cannot see the modifiers.
		mayCopy = !p.SDK && (s.MayMove() || b.reset != nil || b.triggers != nil)
	}
	return mayCopy && theirs.IsNull() && s.Up.Have.IsNull()
}

// isSatisfiedPlan reports whether the provider planned, for an unset attribute, another
// spelling of the prior value: a default of "Basic" where the service says "basic".
func (p *planner) isSatisfiedPlan(s *shape.Site, theirs tftypes.Value) bool {
	if !s.HasRule || s.Nested && s.Rule == nil || !tfvalue.Present(theirs) || !tfvalue.Present(s.Have) || tfvalue.Equal(theirs, s.Have) {
		return false
	}
	if !(shape.Comparison{}).Root(s.Node, theirs, theirs, s.Have).Holds(shape.Satisfied) {
		return false
	}
	p.learn(&p.note(s).quiet) // The provider saw a change, and may have acted on it.
	return true
}

// composeWhole chooses the spelling of a configured value.
func (p *planner) composeWhole(s *shape.Site, theirs, inPlace tftypes.Value) tftypes.Value {
	switch b := p.behavior(s); {
	case p.Way == ServedSchema && s.Others.HandWritten && !b.showSuppressed && tfvalue.Equal(theirs, s.Have) && !tfvalue.Equal(s.Want, s.Have):
		p.learn(&p.note(s).quiet) // The framework took the edit for a change before the modifier hid it.
		if s.Want.IsNull() || s.InsideSet() || tfvalue.Equal(inPlace, s.Have) {
			return theirs
		}
	case !s.HasRule && !s.Loose:
		return theirs
	case p.mayPlanUnknown(s) && p.spellingMayChange(s):
		return tfvalue.Unknown(s.Type)
	case s.Want.IsNull() && p.isSatisfiedPlan(s, theirs):
		return s.Have
	case p.SDK && s.Have.IsNull() && tfvalue.IsZero(theirs) && (s.Want.IsNull() || p.isSettled(s)):
		return s.Have // SDKv2 plans "" for the null that we stored, but only while something else changes.
	case p.Forgiven:
		return theirs
	}
	settled := p.isSettled(s)
	switch {
	case settled && !tfvalue.Equal(theirs, s.Have):
		return theirs
	case p.mayKeep(s, inPlace):
		return inPlace
	case settled:
		return asNew(s.Node, s.Want)
	}
	return theirs
}

// composeParts composes each member or element of theirs that can be told to be a part of s.
func (p *planner) composeParts(s *shape.Site, theirs, inPlace tftypes.Value) tftypes.Value {
	if !s.IsSequence() {
		return tfvalue.MapFields(theirs, func(name string, field tftypes.Value) tftypes.Value {
			part := s.Field(name)
			return p.compose(part, field, part.In(inPlace, name))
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
			planned[item.Index] = p.compose(item, elements[i], item.At(inPlace, item.Index))
		case item.Bond >= shape.Guessed:
			planned[i] = p.compose(item, elements[i], tfvalue.Null(item.Type))
		default:
			planned[i] = p.compose(item, elements[i], item.Have)
		}
	}
	if s.IsSet() && !s.Open && !s.Holds(shape.Satisfied) && tfvalue.Repeats(planned) {
		return asNew(s.Node, s.Want) // The framework would refuse the set, and print the element.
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
	switch {
	case !s.IsSet() && len(elements) != len(order):
		return nil
	case !s.IsSet() || len(elements) == len(order) && slices.EqualFunc(elements, tfvalue.Elements(shown.Proposed), tfvalue.Equal):
		return order
	}
	located := make([]*shape.Site, len(elements))
	comparison := shape.Comparison{PairBy: shape.Consistent, NullIsZero: p.SDK}
	for i, pair := range comparison.Root(s.Node, shown.Config, shown.Config, theirs).Items() {
		if pair.HaveIndex != shape.None {
			located[pair.HaveIndex] = order[i]
		}
	}
	return located
}
