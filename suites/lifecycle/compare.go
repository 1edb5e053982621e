package lifecycle

import "slices"

// verdict says how a configuration compares with what the service holds. Of the parts of
// a value the greatest counts.
type verdict int

const (
	same      verdict = iota // the plan must not act
	unsure                   // it may
	different                // it must
)

func differsIf(condition bool) verdict {
	if condition {
		return different
	}
	return same
}

// question is what a comparison is for.
type question int

const (
	needsChange      question = iota
	wasApplied                // has an apply given the service what was asked for?
	wasKept                   // has it left an ignored value alone?
	certainlyDiffers          // for RequiresReplaceIfKnownChange
	stockDiffers              // for RequiresReplace and ForceNew
)

// ignored stands in a configuration for a value under ignore_changes.
type ignored struct{ held value }

// evenIfIgnored returns what a plan takes for the configured value v.
func evenIfIgnored(v value) value {
	if kept, ok := v.(ignored); ok {
		return kept.held
	}
	return rebuild(v, evenIfIgnored)
}

// comparison compares a configuration with what the service holds.
type comparison struct {
	memory
	way      Way
	question question
	// warnedOfDoubt is set for a plan that says that a failed update may have left other values.
	warnedOfDoubt bool
	// outerTypeChanges is set inside an object whose "type" changes. A new element there has no past to tell that.
	outerTypeChanges bool
}

func (c comparison) asking(q question) comparison { c.question = q; return c }

func (c comparison) forReplacement() bool {
	return c.question == certainlyDiffers || c.question == stockDiffers
}

// forgetsDoubt reports whether something has failed, with no server to note what it may have changed.
func (c comparison) forgetsDoubt() bool { return c.inDoubt && !c.way.server }

func (c comparison) objects(parent *attribute, want, held object) verdict {
	v := same
	for _, a := range parent.children {
		v = max(v, c.attribute(a, want, held))
	}
	return v
}

// attribute compares a's value in two objects.
func (c comparison) attribute(a *attribute, wantIn, heldIn object) verdict {
	v := c.asDeclared(a, wantIn, heldIn)
	switch {
	case c.warnedOfDoubt && (a.is(unreadTraits...) || a.is(managedKeys, atLeast, reset, answeredIn)):
		return min(v, unsure)
	case c.inDoubt && c.question != wasApplied && a.is(serviceAdds) && slices.ContainsFunc(asList(heldIn[a.name]), a.isImplied):
		return min(v, unsure) // The failed update may have removed the user's element, and the service added its own.
	case c.lookUpFailed && a.looksUp(resetToKnown) && wantIn[a.name] == nil && c.question != needsChange:
		return min(v, unsure) // The default is not known.
	case c.lookUpFailed && a.looksUp(resetToKnown) && wantIn[a.name] == nil:
		return unsure
	case c.lookUpFailed && a.is(lookedUp) && c.question == needsChange:
		return max(v, unsure)
	case c.question == stockDiffers && c.way.plain() && showsItsSpelling(a):
		return max(v, unsure)
	}
	return v
}

// showsItsSpelling reports whether, with no server, a stock RequiresReplace may see a difference
// that means nothing. Only UseStateIfSatisfied on the same attribute comes before it.
func showsItsSpelling(a *attribute) bool {
	comesFirst := a.is(caseRule, rounded) && !a.inside(replace)
	return (a.is(spellingTraits...) || a.masked()) && !comesFirst
}

func (c comparison) asDeclared(a *attribute, wantIn, heldIn object) verdict {
	want, held := wantIn[a.name], heldIn[a.name]
	if kept, ok := want.(ignored); ok {
		return c.ignored(a, kept, heldIn)
	}
	switch {
	case a.is(mergeDefaults) && c.question == wasApplied:
		return differsIf(format(held) != format(withDefaultTags(heldIn[tagsName])))
	case a.is(computed):
		return same
	case hangsOnUnknown(a, wantIn):
		final := c.asDeclared(a, asObject(resolved(wantIn)), heldIn)
		if c.question == certainlyDiffers {
			return min(final, unsure)
		}
		return unsure
	case a.shared() && isZero(want) && isZero(held) && !a.is(block) && (want != nil || held != nil):
		return unsure // The elements of others hide whether it was null or empty.
	case !a.nested():
		return c.leaf(a, wantIn, heldIn)
	case want == nil && a.is(optionalComputed):
		return min(differsIf(len(a.elements(held)) > 0), unsure)
	case a.is(absentIs) && a.meaning(wantIn) == "null" && a.meaning(heldIn) == "null":
		return c.spellingOfAbsent(len(a.elements(want)) > 0, len(a.elements(held)) > 0)
	case a.is(absentIs) && a.meaning(heldIn) == "null" && c.imported && c.forReplacement() && setsNoneOf(a.children[0], a.elements(want)):
		return unsure // It may be under ignore_changes, and state has no block.
	case a.is(absentIs):
		return max(c.elements(a, a.spelledOut(want), a.spelledOut(held)), c.spellingOfAbsent(len(a.elements(want)) > 0, len(a.elements(held)) > 0))
	case !a.is(block) && (want == nil) != (held == nil):
		return different
	}
	return c.elements(a, want, held)
}

func setsNoneOf(member *attribute, blocks []element) bool {
	return len(blocks) == 1 && blocks[0].object[member.name] == nil
}

// hangsOnUnknown reports whether no part of a can be judged until an unknown is known.
func hangsOnUnknown(a *attribute, in object) bool {
	pairsByContent := !a.nested() || a.is(set) || a.keyed() || a.shared()
	return isUnknown(in[a.name]) || pairsByContent && hasUnknown(in[a.name]) ||
		a.is(ruleBy, countsOnlyWhile, filledWhileSet) && isUnknown(in[a.conditionName()]) ||
		a.hasRival() && isUnknown(in[a.twin().name]) ||
		a.is(unlessElsewhere) && isUnknown(in[elsewhereName])
}

func (c comparison) ignored(a *attribute, kept ignored, heldIn object) verdict {
	switch {
	case a.is(countsOnlyWhile) && kept.held == nil && c.question == wasApplied:
		return unsure // State may have a value that the service had dropped.
	case c.question == wasApplied:
		return c.asking(wasKept).attribute(a, object{a.name: kept.held, a.conditionName(): heldIn[a.conditionName()]}, heldIn)
	case c.question == needsChange && a.contains(writeOnly):
		return unsure // The plan sees null for the secret, which may cost one update.
	}
	return same
}

func (c comparison) elements(a *attribute, want, held value) verdict {
	wanted, holding := a.elements(want), a.elements(held)
	if len(wanted) != len(holding) {
		return different
	}
	if a.is(set) && !a.keyed() {
		return c.bestPairing(a, wanted, holding)
	}
	v := same
	for i, e := range wanted {
		partner := a.partner(e, held)
		if partner == nil {
			return different
		}
		if v = max(v, c.objects(a, e.object, partner)); a.is(list) && a.keyed() && len(wanted) > 1 {
			v = max(v, c.order(a, a.keyOf(e.object) != a.keyOf(holding[i].object)))
		}
	}
	return v
}

// order judges the place of an element in a keyed list, which means nothing to the service.
func (c comparison) order(a *attribute, moved bool) verdict {
	switch {
	case !moved && !c.blind, c.question == stockDiffers && !c.way.sdk:
		return same
	case c.question == certainlyDiffers && a.is(replaceIfKnown) && !c.blind:
		return different
	}
	return unsure
}

func (c comparison) bestPairing(a *attribute, wanted, holding []element) verdict {
	if len(wanted) == 0 {
		return same
	}
	best := different
	for i, partner := range holding {
		if v := c.objects(a, wanted[0].object, partner.object); v < best {
			best = min(best, max(v, c.bestPairing(a, wanted[1:], without(holding, i))))
		}
	}
	return best
}

func without[E any](all []E, i int) []E { return slices.Delete(slices.Clone(all), i, i+1) }
