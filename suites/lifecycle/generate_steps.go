package lifecycle

import (
	"slices"
	"strings"
)

// attempts is how often the generator draws again when what it drew is not allowed.
const attempts = 10

var mapKeys = []string{"x", "y", "z"}

// steps adds the steps, and reports whether it found a configuration to start from.
func (g *generator) steps() bool {
	root := g.story.root
	current, ok := g.draw(func() object { return g.object(root) })
	if !ok || len(root.children) < 2 || g.story.check() != nil {
		return false
	}
	if g.wants(failCreate, 8) {
		g.apply(current, failCreate)
	} else {
		g.apply(current)
	}
	for range 2 + g.IntN(3) {
		if g.wants(importing, 14) {
			g.story.steps = append(g.story.steps, step{action: importing})
		}
		if g.wants(drift, 12) {
			g.story.steps = append(g.story.steps, step{action: drift, target: g.IntN(100)})
		}
		if root.contains(othersTraits...) && g.wants(othersAct, 40) {
			g.story.steps = append(g.story.steps, step{action: othersAct})
		}
		next, ok := g.draw(func() object { return g.edited(current) })
		if !ok {
			next = current
		}
		if failure := pick(g, failBefore, failAfter, failAfter, failCreate); g.wants(failure, 18) {
			g.apply(next, failure)
			next = pick(g, current, current, next) // a rollback, or a second try
		}
		g.apply(next)
		current = next
	}
	if g.wants(marking, 15) { // A change of sensitivity alone, which an edit seldom leaves.
		g.story.steps = append(g.story.steps, g.marked(step{action: apply, config: asObject(deepCopy(current))}))
	}
	return true
}

func (g *generator) draw(config func() object) (object, bool) {
	for range attempts {
		if drawn := config(); g.isQuick(drawn) && g.story.allows(step{config: drawn}) {
			return drawn, true
		}
	}
	return nil, false
}

// isQuick keeps out the few large configurations that would take most of a search's time:
// the framework is slow on nested sets, and a digest is slow by design.
func (g *generator) isQuick(config object) bool {
	const budget, perSecret = 45, 12
	cost := 0
	for _, s := range g.story.root.slots(config) {
		if cost++; s.name == secretName {
			cost += perSecret
		}
		for a := s.parent; a != nil; a = a.parent {
			if a.is(set) && a.inside(set) {
				cost++
			}
		}
	}
	return cost <= budget
}

func (g *generator) apply(config object, options ...Feature) {
	s := step{action: apply, config: asObject(deepCopy(config)), options: options}
	if slots := g.story.root.slots(s.config); g.wants(unknownValues, 20) {
		for range 1 + g.IntN(2) {
			g.makeUnknown(pick(g, slots...))
		}
	}
	for _, at := range g.story.root.slots(s.config) {
		if at.is(unknownReplaces) && g.wants(unknownValues, 15) {
			g.makeUnknown(at)
		}
	}
	if g.wants(noRefresh, 8) {
		s.options = append(s.options, noRefresh)
	}
	if g.story.root.contains(othersTraits...) && g.wants(othersAct, 30) {
		s.options = append(s.options, othersAct)
	}
	if failure := pick(g, lookUpFails, lookUpFailsLate); g.story.root.contains(lookedUp) && g.wants(failure, 20) {
		s.options = append(s.options, failure)
	}
	if g.wants(marking, 15) {
		s = g.marked(s)
	}
	if path := pick(g, g.story.root.slots(s.config)...).path; g.wants(ignoreChanges, 16) && path != "" {
		if s.ignored = []string{path}; !g.story.allows(s) {
			s.ignored = nil
		}
	}
	g.story.steps = append(g.story.steps, s)
}

// marked returns s with an attribute from a sensitive variable, if the one drawn may be.
func (g *generator) marked(s step) step {
	if s.marked = []string{pick(g, g.story.root.children...).name}; !g.story.allows(s) {
		s.marked = nil
	}
	return s
}

func (g *generator) makeUnknown(s slot) {
	v := s.get()
	members, entries := asList(v), asObject(v)
	switch inPart := !s.nested() && g.chance(60); {
	case v == nil || hasUnknown(v):
	case inPart && len(members) > 0:
		i := g.IntN(len(members))
		members[i] = unknown{members[i]}
	case inPart && len(entries) > 0:
		key := pick(g, sortedKeys(entries)...)
		entries[key] = unknown{entries[key]}
	default:
		s.set(unknown{v})
	}
}

func (g *generator) object(a *attribute) object {
	drawn := a.mapChildren(func(child *attribute) value {
		if child.is(computed) || !child.mandatory() && g.chance(25) {
			return nil
		}
		return g.value(child)
	})
	if twin := a.child(twinName); twin != nil && drawn[twinName] != nil {
		delete(drawn, pick(g, twin, twin.twin()).name)
	}
	return drawn
}

func (g *generator) value(a *attribute) value {
	if a.is(absentIs, absentIsZero) && g.chance(30) {
		return a.likeAbsent()
	}
	size := pick(g, 0, 1, 1, 1, 2, 2, 2, 2, 3)
	if a.nested() && !a.topLevel() {
		size = min(size, 2)
	}
	if a.is(atMostOne) {
		size = min(size, 1)
	}
	switch a.kind {
	case text, number, boolean, single:
		return g.member(a)
	case textMap, objectMap:
		entries := object{}
		for range size {
			entries[pick(g, mapKeys...)] = g.member(a)
		}
		return entries
	case dynamic:
		return pick[value](g, g.member(a), []value{g.member(a)})
	}
	members := []value{}
	for range size {
		members = append(members, g.member(a))
	}
	return members
}

// member returns one string or object of a. The choice is small, so that values often meet again.
func (g *generator) member(a *attribute) value {
	switch {
	case a.shared() && g.chance(30):
		return g.unclaimed(a)
	case a.nested():
		return g.object(a)
	case a.is(boolean):
		return "true"
	case a.is(atLeast):
		return pick(g, "10", "20", "30")
	case a.is(reference):
		return pick(g, referencePrefix, foundPrefix) + pick(g, "aa", "bb")
	case a.is(number):
		return pick(g, "0.1", "0.7", "3")
	case a.name == typeName:
		return pick(g, switchedOn, switchedOn, switchedOff)
	case a.is(defaulted, ownDefault) && g.chance(15):
		return fallback
	}
	word := a.word(pick(g, "aa", "bb", "cc", contested))
	// Where case matters, this is the near miss of a respelling.
	if g.chance(15) {
		return strings.ToUpper(word)
	}
	return word
}

// unclaimed returns an element that the service may have already, as it has it or otherwise.
func (g *generator) unclaimed(a *attribute) value {
	name := contested
	if a.is(serviceAdds) && (!a.is(managedElements) || g.chance(50)) {
		name = implied
	}
	if !a.nested() || g.chance(60) {
		return a.named(name)
	}
	drawn := g.object(a)
	drawn[keyName] = name
	return drawn
}

// edited returns a copy of config with a few edits and respellings, or none.
func (g *generator) edited(config object) object {
	config = asObject(deepCopy(config))
	for range pick(g, 0, 1, 1, 1, 1, 2, 2, 3) {
		if s := pick(g, g.story.root.slots(config)...); !s.is(computed) {
			s.set(g.edit(s.attribute, s.get()))
		}
	}
	for _, s := range g.story.root.slots(config) {
		if s.is(isTwin) && s.is(optional) && g.chance(25) {
			own, moved := slot{attribute: s.twin(), in: s.in}, s.get()
			s.set(own.get())
			own.set(moved)
		}
	}
	if g.chance(35) {
		for _, s := range g.story.root.slots(config) {
			if s.ignoresCase(s.in) && g.chance(60) {
				s.set(g.respelled(s.get()))
			}
			if s.is(reference) && g.chance(60) {
				s.set(mapTexts(s.get(), dereference))
			}
		}
	}
	return config
}

func (g *generator) edit(a *attribute, v value) value {
	members := asList(v)
	switch {
	case v != nil && g.chance(25):
		return nil
	case len(members) == 0 || a.is(dynamic) || g.chance(15):
		return g.value(a)
	case g.chance(35):
		slices.Reverse(members)
		return members
	case len(members) < 3 && !a.is(atMostOne) && g.chance(55):
		return slices.Insert(members, g.IntN(len(members)+1), g.member(a))
	}
	i := g.IntN(len(members))
	return slices.Delete(members, i, i+1)
}

func (g *generator) respelled(v value) value {
	v = mapTexts(v, pick(g, strings.ToUpper, strings.ToLower, func(s string) string { return strings.ToUpper(s[:1]) + s[1:] }))
	if g.chance(50) {
		slices.Reverse(asList(v))
	}
	return v
}
