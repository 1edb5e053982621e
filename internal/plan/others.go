package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Modifiers runs the plan modifiers of one attribute that are not ours, in their order. They
// get the real configuration and state, and a copy of private state.
type Modifiers func(ModifierCall) ModifierOutcome

// ModifierCall is what the modifiers of one attribute are given.
type ModifierCall struct {
	Node *shape.Node
	Path *tftypes.AttributePath
	// Config, Prior and Planned are the attribute's values, and Plan the whole resource's.
	Config, Prior, Planned, Plan tftypes.Value
	// Forced: each modifier is given Planned, whatever the one before it returned.
	Forced bool
}

// ModifierOutcome is what they returned.
type ModifierOutcome struct {
	Planned  tftypes.Value
	Replaces bool
	Errors   []Diagnostic
}

// inside stands in for the provider inside a resource. The framework ran the other
// modifiers on a plan that was not settled, so they run again. What they and the resource
// planned the first time stands, unless it is sure to have come from the unsettled plan.
type inside struct {
	Resource
	// planned and edited lay the configuration beside the two plans in Framework.
	planned, edited *shape.Site
	// sawChange: the framework made the computed values unknown.
	sawChange bool
	// rehearsing: no modifier is run.
	rehearsing bool

	// Of the present round.
	proposed tftypes.Value
	marks    []*tftypes.AttributePath
}

func newInside(p *planner, r Resource) *inside {
	in := &inside{Resource: r}
	if f := r.Framework; f != nil && !p.isCreating() {
		lay := func(have tftypes.Value) *shape.Site {
			return shape.Comparison{PairBy: shape.Consistent}.Root(p.Root, p.root.Written, p.root.Want, have)
		}
		in.planned, in.sawChange = lay(f.Planned), frameworkSawChange(p, f.Planned)
		if !tfvalue.Equal(f.Planned, f.Edited) {
			in.edited = lay(f.Edited)
		}
	}
	return in
}

// frameworkSawChange asks a computed attribute that has no modifier, or else looks for an edit.
func frameworkSawChange(p *planner, planned tftypes.Value) bool {
	for _, s := range p.root.Parts() {
		if s.Open && !s.Nested && p.behavior(s) == &undeclared {
			return !s.In(planned, s.Member).IsKnown()
		}
	}
	return isEdited(p.root)
}

// isEdited reports whether the configuration differs from state, letter for letter.
func isEdited(s *shape.Site) bool {
	switch {
	case s.Open || s.WriteOnly:
		return false
	case !s.Nested || !tfvalue.Present(s.Want) || !tfvalue.Present(s.Have):
		return !tfvalue.Equal(s.Want, s.Have)
	}
	for _, part := range s.Parts() {
		if part.IsItem() && !s.IsSet() && part.HaveIndex != part.Index || isEdited(part) {
			return true
		}
	}
	return len(s.Removed()) > 0
}

// rehearse learns what it can without running a modifier, so that most plans take one round.
func (in *inside) rehearse(p *planner) {
	if p.handWrittenOnArgument {
		return // Such a modifier may hide an edit.
	}
	if p.hasTriggers {
		in.rehearsing = true
		in.begin(p)
		p.composeAll(in.proposed)
		in.rehearsing = false
	}
	p.changing = !p.root.Holds(shape.Satisfied) && in.edited == nil
}

func (in *inside) begin(p *planner) { in.proposed, in.marks = p.view(p.root).Proposed, nil }

// mayBePlannedByOthers reports whether the open site s must stay known although the plan is
// changing. The framework saw no change, so code that fills in unknowns before Settle, as for
// region or tags_all, found none to fill. It will not run again.
func (in *inside) mayBePlannedByOthers(p *planner, s *shape.Site) bool {
	if in.Framework == nil || in.sawChange || s.Up.Up != nil || s.Nested || p.behavior(s).others.HandWritten {
		return false
	}
	return s.Optional || in.Framework.MayBeSet(s.Member)
}

// modify returns what others plan at s. final says that nothing of ours may change it.
func (in *inside) modify(p *planner, s *shape.Site, proposed, inPlace tftypes.Value, forced bool) (planned tftypes.Value, final bool) {
	if edited, ok := in.edit(s); ok {
		return edited, true
	}
	planned = proposed
	others := p.behavior(s).others
	// The framework's own modifiers have judged a configured value already, but not a block with a reset inside.
	mayAct := others.HandWritten || s.Open || others.Replaces && s.Nested && !s.MayMove() && !s.Holds(shape.Satisfied)
	if in.rehearsing {
		return planned, false
	}
	if others.exist() && mayAct {
		outcome := in.run(p, s, ModifierCall{Planned: proposed, Plan: in.proposed, Forced: forced}, inPlace)
		if planned = outcome.Planned; outcome.Replaces && in.markCounts(s, forced) {
			in.marks = append(in.marks, s.Outermost((*shape.Node).PairsByIdentity).Path())
		}
	}
	if first, stands := in.firstPlanStands(p, s, planned, inPlace); stands && !forced {
		return first, true
	}
	return planned, false
}

// markCounts leaves out what the framework has judged, and an unknown in an element that only moved.
func (*inside) markCounts(s *shape.Site, forced bool) bool {
	if s.MayMove() {
		return forced && !s.Up.Have.IsNull()
	}
	return s.Open || s.Nested
}

func (in *inside) run(p *planner, s *shape.Site, call ModifierCall, inPlace tftypes.Value) ModifierOutcome {
	call.Node, call.Config, call.Prior = s.Node, s.Written, s.Have
	if !s.Open && !s.InsideSet() {
		call.Prior = inPlace
	}
	call.Path = s.PathThrough(func(item *shape.Site) tftypes.Value { return in.proposedItem(p, item) })
	outcome := in.Modifiers(call)
	for _, d := range outcome.Errors { // They gave their warnings when the framework ran them.
		p.report(d)
	}
	return outcome
}

// proposedItem returns an element of a set as the modifiers find it in the plan.
func (*inside) proposedItem(p *planner, item *shape.Site) tftypes.Value {
	shown := p.note(item.Up).sequence
	if item.Open || shown == nil {
		return item.Have
	}
	if shown.position == nil {
		shown.position = make([]int, len(shown.order))
		for i, other := range shown.order {
			shown.position[other.Index] = i
		}
	}
	return item.At(shown.Proposed, shown.position[item.Index])
}

// edit returns what the resource set at s before it called Settle.
func (in *inside) edit(s *shape.Site) (tftypes.Value, bool) {
	if in.edited == nil || s.Up == nil {
		return tftypes.Value{}, false
	}
	before, after := s.Twin(in.planned).Have, s.Twin(in.edited).Have
	sameParts := s.Nested && !s.Open && s.Rule == nil && tfvalue.Present(before) && tfvalue.Present(after) &&
		len(tfvalue.Elements(before)) == len(tfvalue.Elements(after))
	return after, !sameParts && !tfvalue.Equal(before, after)
}

// firstPlanStands returns what a hand-written modifier planned at s for the framework, unless
// that is sure to be no more than an effect of the unsettled plan. again is what it plans now.
func (in *inside) firstPlanStands(p *planner, s *shape.Site, again, inPlace tftypes.Value) (first tftypes.Value, stands bool) {
	if in.Framework == nil || !p.handWritten || s.WriteOnly || !s.Open && !p.isJudgedWhole(s) {
		return first, false
	}
	if !s.Within(func(s *shape.Site) bool { return p.behavior(s).others.HandWritten }) {
		return first, false
	}
	twin, others := s.Twin(in.planned), p.behavior(s).others
	first = twin.Have
	isUntouched := tfvalue.Equal(first, wantOrHave(s)) || !tfvalue.Present(twin.Up.Have)
	switch {
	case isUntouched || tfvalue.Equal(first, again):
		return first, false
	case !s.Open: // Terraform takes only the prior value in the place of a configured one.
		return first, in.Framework.SharedPrivate && !s.InsideSet() && tfvalue.Equal(first, inPlace)
	case s.MayMove() && others.CopiesState && !tfvalue.Equal(inPlace, s.Have):
		return tfvalue.Unknown(s.Type), in.Framework.SharedPrivate // It may be a neighbour's.
	case in.Framework.SharedPrivate:
		// It may have compared a digest, and then stored the new one. If it only left the
		// framework's unknown, a respelling would plan this update for ever.
		if in.sawChange && !first.IsKnown() && !others.CopiesState && p.root.Holds(shape.Satisfied) {
			p.learn(&p.asConfigured)
			if s.Within(func(s *shape.Site) bool { return p.behavior(s).others.Replaces }) {
				p.warn(s, "The resource may be replaced for a respelling", "is unknown, and that replaces the resource. "+
					"If you only changed how a value is spelled, write it as state has it, and do not apply this plan.")
			}
		}
		return first, true
	case !in.sawChange:
		return first, !s.InsideSet() || !first.IsKnown()
	case s.MayMove() || !others.HandWritten:
		return first, false
	}
	// If the framework's plan no longer leads to the same value, the modifier has used
	// something up, such as a flag in private state.
	replayed := in.run(p, s, ModifierCall{Planned: tfvalue.Unknown(s.Type), Plan: in.Framework.Planned}, inPlace)
	return first, !tfvalue.Equal(replayed.Planned, first)
}
