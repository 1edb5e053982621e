package plan

import (
	"slices"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Hidden returns the path and the reason of each difference from state that we kept from the provider, sorted.
func (r *Result) Hidden() (lines []string) {
	p := r.planner
	p.walkIf(!p.isCreating(), func(s *shape.Site) {
		switch note := p.notes[s]; {
		case p.isKeptFromProvider(s):
			lines = append(lines, describe(s)+": "+note.decision.reason)
		case s.Open && s.HasRule && note.isQuiet():
			lines = append(lines, describe(s)+": state satisfies the provider's default")
		}
	})
	slices.Sort(lines)
	return slices.Compact(lines)
}

func (p *planner) isKeptFromProvider(s *shape.Site) bool {
	note := p.notes[s]
	return note != nil && slices.Contains([]action{settle, spare, omit}, note.decision.action)
}

// Overruled returns the path of each attribute that differs from state by its rule, and for which
// the provider has planned no change all the same, sorted.
func (r *Result) Overruled() (paths []string) {
	p := r.planner
	isUnchanged := func(s *shape.Site) bool {
		note := p.notes[s]
		return note != nil && note.taken && tfvalue.Equal(note.planned, s.Have)
	}
	isOurDoing := func(s *shape.Site) bool { return p.isKeptFromProvider(s) || p.Behavior(s).ShowSuppressed }
	p.walkIf(!p.isCreating() && p.Root.HasRule, func(s *shape.Site) {
		isCompared := s.HasRule && s.IsWhole() && !s.Open && !s.IsAbsent(s.Want)
		if isCompared && !tfvalue.Equal(s.Want, s.Have) && isKnownMisfit(s) && s.Within(isUnchanged) && !s.Within(isOurDoing) {
			paths = append(paths, describe(s))
		}
	})
	slices.Sort(paths)
	return slices.Compact(paths)
}
