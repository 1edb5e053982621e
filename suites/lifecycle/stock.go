package lifecycle

import (
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

var stockTraits = []Feature{
	useState, useNonNullState, replace, ownDefault, fromPlan, fromConfig, digestKnown, digestUnknown, everyUpdate, sensitive, atMostOne,
}

// withoutLibrary returns the story with nothing of ours in it, over a service that answers what it is sent.
func (s Story) withoutLibrary() Story {
	s = s.clone()
	s.Way = s.Way.bare()
	for i, step := range s.steps {
		if step.action == apply {
			s.steps[i].config = oneSpelling(s.root, step.config)
		}
	}
	for _, a := range slices.Collect(s.root.all()) {
		// A derived value would be unknown in each update, and so show a change that the framework has lost.
		if a.is(writeOnly) && a.name == secretName || a.is(mergeDefaults) || a.is(unlessChanged) && !s.Way.sdk {
			s.drop(a)
		}
		a.traits = slices.DeleteFunc(a.traits, func(trait Feature) bool { return !slices.Contains(stockTraits, trait) })
	}
	return s
}

// hasBreach reports whether the story has the same fault in the same step. Without the library
// an earlier step may go otherwise, so it also tries starting from each later apply.
func (s Story) hasBreach(breach *Breach, engine runner.Engine) bool {
	steps := s.steps[:breach.Step]
	s.sought = breach.Fault
	for first, step := range steps {
		if s.steps = slices.Clone(steps[first:]); step.action != apply {
			continue
		}
		if first > 0 { // It stands in for the steps before it, which have left a resource.
			s.steps[0].options = slices.DeleteFunc(slices.Clone(step.options), func(option Feature) bool { return option == failCreate })
		}
		if found := play(s, engine, nil).Breach; found != nil && found.Fault.like(breach.Fault) && found.Step == len(s.steps) {
			return true
		}
	}
	return false
}

func oneSpelling(parent *attribute, in object) object {
	return parent.mapChildren(func(a *attribute) value {
		return throughUnknown(in[a.name], func(v value) value {
			switch {
			case a.nested():
				return a.mapElements(v, func(e element) object { return oneSpelling(a, e.object) })
			case a.ignoresCase(in):
				v = mapTexts(v, strings.ToLower)
				slices.SortFunc(asList(v), func(x, y value) int { return strings.Compare(asText(resolved(x)), asText(resolved(y))) })
			}
			return v
		})
	})
}

// throughUnknown changes v or, if that is unknown, what it turns out to be.
func throughUnknown(v value, change func(value) value) value {
	if u, ok := v.(unknown); ok {
		return unknown{change(u.later)}
	}
	return change(v)
}

// drop takes an attribute out of the schema and out of every step.
func (s Story) drop(dropped *attribute) {
	dropped.remove()
	var prune func(parent *attribute, in object) object
	prune = func(parent *attribute, in object) object {
		return parent.mapChildren(func(a *attribute) value {
			if !a.nested() {
				return in[a.name]
			}
			return throughUnknown(in[a.name], func(v value) value {
				return a.mapElements(v, func(e element) object { return prune(a, e.object) })
			})
		})
	}
	for i := range s.steps {
		step := &s.steps[i]
		step.config = prune(s.root, step.config)
		step.marked = slices.DeleteFunc(step.marked, func(name string) bool { return step.config[name] == nil })
		step.ignored = slices.DeleteFunc(step.ignored, func(path string) bool {
			_, exists := s.root.slotAt(step.config, path)
			return !exists
		})
	}
}
