package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// replacement judges whether a configuration must, may or must not replace the resource.
type replacement struct {
	comparison
	changes   bool // the plan may change something, and so make computed values unknown
	mispaired bool // stock modifiers here get the past of whichever element had their index
	wasOn     bool // the condition of onlyIfOn
	takesOver bool // the plan knows some element only from a record, which has no secret
	oursOnly  bool // as if there were no stock modifiers
}

func (r replacement) objects(parent *attribute, want, held object) verdict {
	v := same
	for _, a := range parent.children {
		v = max(v, r.attribute(a, want, held))
	}
	return v
}

func (r replacement) attribute(a *attribute, wantIn, heldIn object) verdict {
	if _, ok := wantIn[a.name].(ignored); ok || !a.contains(replacingTraits...) {
		return same
	}
	if a.nested() {
		r.outerTypeChanges = evenIfIgnored(wantIn[typeName]) != heldIn[typeName]
	}
	v := max(r.own(a, wantIn, heldIn), r.below(a, wantIn, heldIn))
	if r.unrecorded && slices.ContainsFunc(slices.Collect(a.all()), (*attribute).hasNoRecord) {
		return min(v, unsure) // An import does not tell which elements the service has.
	}
	if r.takesOver && (a.inside(managedElements, serviceAdds) || a.contains(managedElements, serviceAdds)) && a.contains(sensitive, maskType, maskRule) {
		return min(v, unsure)
	}
	return v
}

// own judges the modifiers on a itself.
func (r replacement) own(a *attribute, wantIn, heldIn object) verdict {
	switch {
	case a.is(onlyIfOn) && !r.wasOn, a.is(replace) && r.oursOnly:
		return same
	case a.is(nullIsEmpty) && isZero(resolved(wantIn[a.name])) && isZero(heldIn[a.name]):
		return same
	case a.is(notFromNull) && heldIn[a.name] == nil:
		return same
	case heldIn == nil && (a.whenAbsent() != nil || a.is(required) && a.is(absentIs) && a.is(replace)):
		return unsure // A new element gains the default, which the user did not ask for.
	case a.is(notFromNull) && (a.is(absentIs, absentIsZero, countsOnlyWhile, ignoreAnswer) || a.shared() && (r.takesOver || isZero(heldIn[a.name]))):
		return min(r.asking(certainlyDiffers).attribute(a, wantIn, heldIn), unsure)
	case a.is(secretReplaces) && heldIn[a.name] == nil, a.is(secretReplaces) && wantIn[a.name] == nil:
		return min(r.asking(certainlyDiffers).attribute(a, wantIn, heldIn), unsure)
	case a.is(replaceIfKnown, secretReplaces):
		return r.asking(certainlyDiffers).attribute(a, wantIn, heldIn)
	case !a.is(replace):
		return same
	}
	v := r.asking(stockDiffers).attribute(a, wantIn, heldIn)
	if a.is(unknownPasses) {
		v = min(v, r.asking(stockDiffers).attribute(a, asObject(resolved(wantIn)), heldIn))
	}
	if r.mispaired || heldIn == nil {
		v = min(v, unsure)
	}
	// The stock modifier also replaces for "known after apply", and for no blocks against null.
	leftToProvider := a.above(computed, optionalComputed) || a.is(optionalComputed) && wantIn[a.name] == nil
	if r.changes && leftToProvider || heldIn == nil && a.is(block) {
		v = max(v, unsure)
	}
	return v
}

// below judges the modifiers inside a's elements.
func (r replacement) below(a *attribute, wantIn, heldIn object) verdict {
	if !a.above(replacingTraits...) {
		return same
	}
	want, held := wantIn[a.name], heldIn[a.name]
	v := same
	if hasStock := a.above(replace) && !r.oursOnly; hasStock && (a.is(set) || a.keyed() && r.way.sdk) {
		r.mispaired = true
		mayShift := r.changes && (!r.way.server || a.above(computed, optionalComputed, defaulted))
		v = min(differsIf(mayShift || r.asking(stockDiffers).attribute(a, wantIn, heldIn) != same), unsure)
	} else if hasStock && hangsOnUnknown(a, wantIn) {
		v = unsure
	}
	switch {
	case hangsOnUnknown(a, wantIn):
		return max(v, min(r.below(a, asObject(resolved(wantIn)), heldIn), unsure))
	case want == nil && a.is(optionalComputed, single), a.is(absentIs):
		return max(v, min(differsIf(len(a.elements(held)) > 0), unsure))
	case a.is(set) && !a.keyed():
		return max(v, r.inSet(a, a.elements(want), a.elements(held)))
	}
	for _, e := range a.elements(want) {
		v = max(v, r.objects(a, e.object, a.partner(e, held)))
	}
	removed := slices.ContainsFunc(a.elements(held), func(e element) bool { return a.partner(e, want) == nil })
	if removed && (a.above(secretReplaces) || a.above(replace) && !r.oursOnly) {
		v = max(v, unsure)
	}
	return v
}

// inSet judges a set without a key. The unchanged elements do not count. Where it is not
// clear which those are, and the readings disagree, the verdict is unsure.
func (r replacement) inSet(a *attribute, wanted, holding []element) verdict {
	type reading struct {
		edited  int
		guesses int // values that the service chose, in elements taken to be gone
		verdict verdict
	}
	var readings []reading
	anyUnsure := false
	var pair func(rest, edited, gone []element, unsureEdits int)
	pair = func(rest, edited, gone []element, unsureEdits int) {
		if len(rest) == 0 {
			readings = append(readings, reading{len(edited) - unsureEdits, strings.Count(fmt.Sprint(gone), preset), r.edited(a, edited, gone)})
			return
		}
		mayBeEdited := 0
		for i, partner := range gone {
			v := r.asking(needsChange).objects(a, rest[0].object, partner.object)
			if v != different {
				pair(rest[1:], edited, without(gone, i), unsureEdits)
			}
			if v == unsure {
				mayBeEdited, anyUnsure = 1, true
			}
		}
		pair(rest[1:], append(slices.Clone(edited), rest[0]), gone, unsureEdits+mayBeEdited)
	}
	pair(wanted, nil, holding, 0)
	likelier := func(x, y reading) int {
		if anyUnsure {
			return x.edited - y.edited
		}
		return cmp.Or(x.edited-y.edited, x.guesses-y.guesses)
	}
	best := slices.MinFunc(readings, likelier)
	if slices.ContainsFunc(readings, func(other reading) bool { return likelier(other, best) == 0 && other.verdict != best.verdict }) {
		return unsure
	}
	return best.verdict
}

// edited replaces when an edited or new element has a value that no edited or removed one had.
func (r replacement) edited(a *attribute, edited, gone []element) verdict {
	v := same
	if len(gone) > 0 && !r.eachHasAPast(a, edited, gone) { // One of them is new, or changes a value.
		v = unsure
	}
	if len(gone) == 0 {
		gone = []element{{}}
	}
	for _, e := range edited {
		for _, child := range a.children {
			best := different
			for _, partner := range gone {
				best = min(best, r.attribute(child, e.object, partner.object))
			}
			if child.above(replacingTraits...) && len(gone) > 1 {
				best = unsure // Each value deeper down may have come from another element.
			}
			v = max(v, best)
		}
		if !slices.ContainsFunc(gone, func(partner element) bool { return r.objects(a, e.object, partner.object) == same }) {
			v = max(v, unsure) // Each value was there, but in no one element.
		}
	}
	if len(edited) > len(gone) && r.eachHasAPast(a, edited, gone) {
		return min(v, unsure) // Nothing tells which of the elements is the new one.
	}
	return v
}

// eachHasAPast reports whether each edited element can be given a gone one of its own, from which it would not replace.
func (r replacement) eachHasAPast(a *attribute, edited, gone []element) bool {
	if len(edited) == 0 {
		return true
	}
	for i, partner := range gone {
		if r.objects(a, edited[0].object, partner.object) == same && r.eachHasAPast(a, edited[1:], without(gone, i)) {
			return true
		}
	}
	return len(edited) > len(gone) && r.objects(a, edited[0].object, nil) == same && r.eachHasAPast(a, edited[1:], gone)
}

// replacesWhileUnknown reports whether want, an object of parent, has an unknown in or around an attribute with unknownReplaces.
func replacesWhileUnknown(parent *attribute, want object) bool {
	return slices.ContainsFunc(parent.slots(want), func(s slot) bool {
		// A single block cannot be unknown itself, but only what is set in it.
		if s.is(single) && s.is(block) && !anyPart(resolved(s.get()), func(v value) bool { return asText(v) != "" }) {
			return false
		}
		return s.is(unknownReplaces) && hasUnknown(s.get()) || s.above(unknownReplaces) && isUnknown(s.get())
	})
}
