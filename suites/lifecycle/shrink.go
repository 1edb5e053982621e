package lifecycle

import (
	"iter"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

// Shrink takes a story whose outcome has a breach, and returns one with the same fault from
// which nothing more can be taken.
func Shrink(story Story, outcome Outcome) (Story, Outcome) {
	// After a cut it goes on from the same place, and only at the end starts over.
	for skip, progress := 0, false; ; {
		story.steps = story.steps[:min(max(outcome.Breach.Step, 1), len(story.steps))]
		tried, found := 0, false
		for candidate := range story.smaller() {
			if tried++; tried <= skip || len(candidate.steps) == 0 || candidate.check() != nil {
				continue
			}
			if other := Run(candidate, runner.Plantest(), nil); other.label() == outcome.label() {
				story, outcome, found = candidate, other, true
				break
			}
		}
		switch {
		case found:
			skip, progress = tried-1, true
		case progress:
			skip, progress = 0, false
		default:
			return story, outcome
		}
	}
}

// smaller yields copies of the story, each with one thing cut.
func (s Story) smaller() iter.Seq[Story] {
	return func(yield func(Story) bool) {
		for i := range s.cuts() {
			candidate := s.clone()
			candidate.cuts()[i]()
			if candidate.String() != s.String() && !yield(candidate) {
				return
			}
		}
	}
}

// cuts returns the changes that would make s smaller, the greatest first.
func (s *Story) cuts() []func() {
	var cuts []func()
	for i := range s.steps {
		cuts = append(cuts, func() { s.steps = without(s.steps, i) })
	}
	attributes := slices.Collect(s.root.all())[1:]
	for _, a := range attributes {
		cuts = append(cuts, func() { s.drop(a) })
	}
	for _, a := range attributes {
		for i := range a.traits {
			cuts = append(cuts, func() { a.traits = without(a.traits, i) })
		}
		if a.is(required, optionalComputed, defaulted) {
			cuts = append(cuts, func() { a.mode = optional })
		}
	}
	for i := range s.steps {
		step := &s.steps[i]
		cuts = append(cuts, func() { step.ignored = nil }, func() { step.marked = nil }, func() { step.target /= 2 })
		for i := range step.options {
			cuts = append(cuts, func() { step.options = without(step.options, i) })
		}
		for _, at := range s.root.slots(step.config) {
			cuts = append(cuts, at.cuts()...)
		}
	}
	return append(cuts, s.cutsInEveryStep()...)
}

func (s slot) cuts() []func() {
	v := s.get()
	if v == nil {
		return nil
	}
	cuts := []func(){func() { s.set(nil) }, func() { s.set(resolved(v)) }, func() { s.set(mapTexts(v, strings.ToLower)) }}
	for i := range asList(v) {
		cuts = append(cuts, func() { s.set(without(asList(v), i)) })
	}
	for _, key := range sortedKeys(asObject(v)) {
		cuts = append(cuts, func() { delete(asObject(v), key) })
	}
	return cuts
}

// cutsInEveryStep takes an element out of all configurations at once, so that they stay alike.
func (s *Story) cutsInEveryStep() []func() {
	var cuts []func()
	for a := range s.root.all() {
		for i := range 3 {
			if !a.is(list, set, textList, textSet, objectMap, textMap) {
				break
			}
			cuts = append(cuts, func() {
				for _, step := range s.steps {
					for _, at := range s.root.slots(step.config) {
						if members := asList(at.get()); at.attribute == a && i < len(members) {
							at.set(without(members, i))
						} else if at.attribute == a {
							delete(asObject(at.get()), mapKeys[i])
						}
					}
				}
			})
		}
	}
	return cuts
}
