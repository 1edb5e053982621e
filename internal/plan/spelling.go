package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/promise"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Where state satisfies the configuration, a plan has three spellings to choose from: the prior
// one, the configured one, and in some places an unknown. Two things limit the choice.
//
//   - Other resources read the planned value, also when the plan is empty.
//   - Terraform plans again during the apply, and stops if a known value comes out differently.
//     Nothing tells the two plans apart, so the choice must not depend on what was unknown.

// takeWhole returns the plan of a configured value that is compared as a whole.
func (p *planner) takeWhole(s *shape.Site, theirs, inPlace tftypes.Value, isSettled bool) tftypes.Value {
	// SDKv2 plans "" for the null that we stored, but only while something else changes.
	isNullAsZero := p.ZeroIsNull && (s.Have.IsNull() && tfvalue.IsZero(theirs) || isSettled && differsOnlyInNulls(s, theirs))
	// It plans null or zero for what is left out of a set's element, depending on what else in the set changes.
	isStillUnset := p.ZeroIsNull && s.Want.IsNull() && tfvalue.IsZero(theirs) && !p.isCreating()
	switch {
	case p.isHiddenByModifier(s, theirs):
		p.learn(&p.note(s).quiet) // The framework took the edit for a change before the modifier hid it.
		if s.Want.IsNull() || s.InsideSet() || tfvalue.Equal(inPlace, s.Have) {
			return theirs
		}
	case isStillUnset && p.mayPlanUnknown(s) && p.zeroMayChange(s, theirs):
		return tfvalue.Unknown(s.Type)
	case isStillUnset && s.InsideSet() && s.Existed() && tfvalue.IsZero(s.Have) && !isUnstable(s):
		return s.Have
	case !s.HasRule && !s.Loose:
		return theirs
	case p.mayPlanUnknown(s) && p.spellingMayChange(s):
		return tfvalue.Unknown(s.Type)
	case s.Want.IsNull() && (isNullAsZero || p.isSatisfiedPlan(s, theirs)):
		return s.Have
	}
	switch {
	case isSettled && (isNullAsZero || tfvalue.Equal(theirs, s.Have)):
		return p.spell(s, inPlace)
	case !isSettled && p.keepsNeighboursSpelling(s, inPlace):
		return inPlace
	case isSettled && p.RewritesConfig && mayBeAHash(s, theirs):
		p.learn(&p.note(s).rewritten)
	}
	return theirs
}

// differsOnlyInNulls reports whether theirs is the prior blocks at s, but for zeros in place of nulls.
func differsOnlyInNulls(s *shape.Site, theirs tftypes.Value) bool {
	return s.Nested && theirs.IsFullyKnown() && shape.Comparison{NullIsZero: true}.Root(s.Node, s.Have, s.Have, theirs).Holds(shape.Satisfied)
}

// mayBeAHash reports whether the provider, shown state as the configuration, has planned some other value.
func mayBeAHash(s *shape.Site, theirs tftypes.Value) bool {
	comparison := shape.Comparison{NullIsZero: true}
	return tfvalue.Present(s.Want) && tfvalue.Present(s.Have) && !comparison.Root(s.Node, s.Have, s.Have, s.WithoutUnknowns(theirs)).Holds(shape.Satisfied)
}

// isHiddenByModifier reports whether a hand-written modifier has planned the prior value for an edit.
func (p *planner) isHiddenByModifier(s *shape.Site, theirs tftypes.Value) bool {
	if !s.Others.HandWritten || p.Behavior(s).ShowSuppressed || !tfvalue.Equal(theirs, s.Have) || tfvalue.Equal(s.Want, s.Have) {
		return false
	}
	// Where state satisfies the configuration, it was we who showed the provider no change.
	return !s.Holds(shape.Satisfied)
}

// spell returns the plan of the settled site s.
func (p *planner) spell(s *shape.Site, inPlace tftypes.Value) tftypes.Value {
	planned := s.AsNew(s.Want)
	switch {
	case p.ignoringSpelling:
		return s.Have
	case p.mayKeepPrior(s, inPlace):
		planned = s.Have
	case p.keepsNeighboursSpelling(s, inPlace):
		planned = inPlace
	}
	if !p.notes[s].isQuiet() {
		p.kept = append(p.kept, promise.Kept{Site: s, Planned: planned})
	}
	p.restated = p.restated || !tfvalue.Equal(planned, s.Have)
	return planned
}

func (p *planner) mayKeepPrior(s *shape.Site, inPlace tftypes.Value) bool {
	switch {
	case !p.readsAsConfigured(s):
		return false
	case p.Forgiven:
		return true
	}
	return tfvalue.Equal(inPlace, s.Have) && p.everyPlanMayKeep(s, inPlace)
}

// readsAsConfigured reports whether another resource may be given Have for the settled site s.
func (p *planner) readsAsConfigured(s *shape.Site) bool {
	switch {
	case s.IsAbsent(s.Want) || p.notes[s].isQuiet():
		return true
	case s.IsAbsent(s.Have) || p.IsUnjudged(s):
		return false
	case !promise.IsInPlace(s.Node, s.Want, s.Have):
		return false
	case !p.IsExcused(s):
		return true
	case s.Nested && !p.Behavior(s).Idle: // Both are the default block, and the service has filled in its own.
		return true
	}
	return s.Satisfies(s.Want, s.Have)
}

// everyPlanMayKeep reports whether a plan that Terraform checks may have inPlace for the configured
// value, whatever else was unknown in the plan before it.
func (p *planner) everyPlanMayKeep(s *shape.Site, inPlace tftypes.Value) bool {
	switch {
	case s.Want.IsNull() || !tfvalue.Present(inPlace):
		return false
	case p.Behavior(s).Choosers != nil: // One of the two plans has no rule if what picks it is unknown, or its look-up fails.
		return false
	case p.mayPlanUnknown(s): // A first plan that cannot tell says so.
		return true
	}
	// With ["A", unknown] configured and ["a", "b"] in state, the first plan must say "A". If the
	// unknown turns out to be "b", the second must not go back to "a".
	hasParts := s.Element != nil || s.Fields != nil || tftypes.DynamicPseudoType.Is(s.Type)
	return !hasParts
}

// keepsNeighboursSpelling reports whether s, in a keyed list, keeps the spelling of the prior
// element at its index. While its key is unknown it may turn out to be that element, or not. So
// both plans keep the spelling there, unless it says more than the configured one.
func (p *planner) keepsNeighboursSpelling(s *shape.Site, inPlace tftypes.Value) bool {
	if p.Forgiven || tfvalue.Equal(inPlace, s.Have) || tfvalue.Equal(inPlace, s.Want) || !p.everyPlanMayKeep(s, inPlace) {
		return false
	}
	isLossless := s.HasRule
	s.Node.Walk(func(n *shape.Node) { isLossless = isLossless && (n.Rule == nil || n.Rule.Lossless()) })
	return isLossless && s.Satisfies(s.Want, inPlace)
}
