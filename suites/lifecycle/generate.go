package lifecycle

import (
	"math/rand/v2"
	"slices"
)

const maxDepth = 3

// Generate returns the story of a seed, without the features that are off.
func Generate(way Way, seed uint64, off ...Feature) Story {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), off: off}
	for {
		g.story = Story{Way: way, root: newRoot()}
		g.schema()
		if g.steps() {
			return g.story
		}
	}
}

type generator struct {
	*rand.Rand
	off   []Feature
	story Story
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

// wants is chance, for a feature that may be off.
func (g *generator) wants(f Feature, percent int) bool {
	return g.chance(percent) && !slices.Contains(g.off, f)
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) schema() {
	root := g.story.root
	root.add(idName, text, computed, useState)
	g.fill(root, 0)
	if g.chance(50) {
		g.keepIfFit(root.add("updated", text, computed, everyUpdate))
	}
	if g.chance(6) {
		g.keepIfFit(root.add(tokenName, text, writeOnly), root.add("version", text, computed, pick(g, digestTraits...)))
	}
	if g.chance(8) {
		g.keepIfFit(root.add(tagsName, textMap, optional), root.add("tags_all", textMap, computed, mergeDefaults))
	}
	if g.chance(5) {
		g.keepIfFit(root.add(standardName, text, computed, holdsDefault), root.add("tier", text, optionalComputed, resetToKnown, defaultFrom))
	}
	if g.chance(5) {
		g.keepIfFit(root.add(elsewhereName, boolean, optional), root.add("group", text, optionalComputed, resetToKnown, unlessElsewhere))
	}
}

// keepIfFit removes all the added attributes unless each fits and is wanted.
func (g *generator) keepIfFit(added ...*attribute) bool {
	if !slices.ContainsFunc(added, func(a *attribute) bool { return a.is(g.off...) || !a.fits(g.story.Way) }) {
		return true
	}
	for _, a := range added {
		a.remove()
	}
	return false
}

// fill gives parent its children.
func (g *generator) fill(parent *attribute, depth int) {
	if parent.is(list, set) && g.chance(80) || g.chance(30) {
		g.decorate(parent.add(keyName, text, pick(g, required, required, required, optional)))
	}
	if !g.story.Way.sdkCalls() && g.chance(20) {
		g.decorate(parent.add(typeName, text, pick(g, required, optional)))
	}
	if parent.is(list, set) {
		// These come first, since what fits below depends on whether the place is exact.
		g.addTraits(parent, keyTraits...)
		g.addTraits(parent, atMostOne)
	}
	g.fillBelowNames(parent, depth)
}

// fillBelowNames gives parent the children that are no part of a key.
func (g *generator) fillBelowNames(parent *attribute, depth int) {
	for _, name := range []string{"a", "b", "c"}[:1+g.IntN(3-min(depth, 1))] {
		if depth < maxDepth && g.chance(45-10*depth) {
			g.addNested(parent, name, depth)
		} else {
			g.decorate(parent.add(name, pick(g, text, text, text, text, text, text, textList, textSet, textMap, textMap, number, pick(g, number, dynamic)),
				pick(g, required, optional, optional, optional, optionalComputed, optionalComputed, defaulted)))
		}
	}
	g.addLinked(parent)
	if depth > 0 && g.chance(35) {
		g.decorate(parent.add(idName, text, computed))
	}
	if g.chance(25) {
		g.keepIfFit(parent.add("derived", text, computed, pick(g, unlessChanged, unlessChanged, fromPlan, fromConfig)))
	}
	if g.chance(4) {
		if secret := parent.add(secretName, text, writeOnly); g.keepIfFit(secret, parent.add("rotated", text, computed, onSecretChange)) {
			g.decorate(secret)
		}
	}
}

// addLinked adds the attributes that need another beside them, or around them. All need the server.
func (g *generator) addLinked(parent *attribute) {
	if !g.story.Way.server {
		return
	}
	if g.chance(7) {
		alike := slices.Concat(pick(g, nil, []Feature{caseRule}), pick(g, nil, nil, []Feature{replace}, []Feature{replaceIfKnown}))
		own := parent.add("aliased", text, optional, append([]Feature{answeredIn}, alike...)...)
		twin := parent.add(twinName, text, computed, isTwin)
		if g.chance(60) {
			twin.mode, twin.traits = optional, append(twin.traits, alike...)
		}
		g.keepIfFit(own, twin)
	}
	if parent.parent != nil && g.chance(50) {
		g.decorate(parent.add("inner", text, optional, pick(g, countsOnlyWhile, countsOnlyWhile, filledWhileSet), outerType))
	}
	if g.chance(10) {
		g.keepIfFit(parent.add("zones", textList, computed, unlessChanged, staysNull))
	}
	if g.chance(12) {
		g.decorate(parent.add("members", pick(g, textList, textSet), pick(g, optional, optional, optionalComputed), pick(g, managedElements, managedElements, serviceAdds)))
	}
	if parent.parent == nil && g.chance(12) {
		a := parent.add("grant", pick(g, list, set), block, pick(g, managedElements, managedElements, serviceAdds))
		a.add(keyName, text, required)
		if a.is(managedElements) {
			a.traits = append(a.traits, byKey)
		}
		if g.keepIfFit(a) {
			g.decorate(a.child(keyName))
			g.fillBelowNames(a, 1)
			g.decorate(a)
		}
	}
	if g.chance(4) {
		a := parent.add("logging", list, block, absentIs)
		a.add("level", text, optional)
		if g.keepIfFit(a, a.add("sink", text, optional, ignoreAnswer)) {
			g.decorate(a)
		}
	}
}

func (g *generator) addNested(parent *attribute, name string, depth int) {
	a := parent.add(name, pick(g, list, list, set, set, set, objectMap, single), pick(g, block, block, block, optional, optional, required, optionalComputed))
	if g.story.Way.sdk {
		a.kind, a.mode = pick(g, list, set), block
	}
	g.fill(a, depth+1)
	g.decorate(a)
}

// decorate gives a its traits, or removes it if it does not fit.
func (g *generator) decorate(a *attribute) {
	if !g.keepIfFit(a) {
		return
	}
	for _, t := range traits {
		if !slices.Contains(keyTraits, t.name) && t.name != atMostOne {
			g.addTraits(a, t.name)
		}
	}
	// Our modifiers must work in any order. The stock RequiresReplace must see the final value.
	if !a.is(replace) {
		g.Shuffle(len(a.traits), func(i, j int) { a.traits[i], a.traits[j] = a.traits[j], a.traits[i] })
	}
}

func (g *generator) addTraits(a *attribute, names ...Feature) {
	for _, t := range traits {
		if !slices.Contains(names, t.name) || a.is(t.name) || !g.wants(t.name, t.percent) {
			continue
		}
		before := a.traits
		a.traits = append(slices.Clone(before), t.name)
		// Where the library cannot refuse a mask, Update must look for it.
		if unguarded := g.story.Way.plain() || g.story.Way.sdkCalls() && a.is(textMap); unguarded && slices.Contains(maskTraits, t.name) {
			a.traits = append(a.traits, handlesMasks)
		}
		if !a.fits(g.story.Way) {
			a.traits = before
		}
	}
}
