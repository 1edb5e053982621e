package lifecycle

import (
	"errors"
	"fmt"
	"slices"
)

// check returns why the story is not one that a provider and a user could write. The
// generator and the shrinker keep only what passes it.
func (s Story) check() error {
	if !s.root.child(idName).is(useState) {
		return errors.New(`the schema needs "id string computed use-state"`)
	}
	for a := range s.root.all() {
		if a != s.root && !a.fits(s.Way) {
			return fmt.Errorf("%q cannot stand there", words(a.name, append([]Feature{a.kind, a.mode}, a.traits...)...))
		}
	}
	for _, step := range s.steps {
		if step.action == apply && !s.allows(step) {
			return fmt.Errorf("%q does not fit the schema", step)
		}
	}
	return nil
}

func (a *attribute) fits(w Way) bool {
	for _, name := range a.traits {
		if !slices.ContainsFunc(traits, func(t trait) bool { return t.name == name && t.fits(a, w) }) {
			return false
		}
	}
	return a.count(answerTraits...) <= 1 && a.kindFits(w) && a.modeFits(w)
}

func (a *attribute) kindFits(w Way) bool {
	switch {
	case a.nested():
		// SDKv2 loses track of a set's element in which nothing is set.
		return len(a.children) > 0 && (!w.sdk || a.is(block) && (a.is(list) || a.is(set) && a.child(keyName).is(required)))
	case w.sdk && a.inside(set) && (a.is(textMap) || a.is(optionalComputed) && !a.is(text)):
		return false // By itself the SDK makes up elements for these, or never stops planning.
	case a.is(dynamic):
		return !w.sdk && !a.inside(list, set, objectMap)
	}
	return a.is(leafKinds...) && len(a.children) == 0
}

func (a *attribute) modeFits(w Way) bool {
	switch a.mode {
	case block:
		return a.is(list, set, single) && (a.topLevel() || a.parent.is(block))
	case defaulted:
		// The framework mishandles a Default inside a set, and only a server that reads the schema cures that.
		return a.is(text) && (w.sdk || w.server && !w.table || !a.inside(set))
	case writeOnly:
		watched := a.name == secretName && a.hasSibling(onSecretChange) ||
			a.name == tokenName && a.hasSibling(digestTraits...)
		return watched && a.is(text) && !w.sdkCalls() && !a.inside(set, optionalComputed)
	case computed:
		return a.is(text, mergeDefaults, staysNull)
	case optionalComputed:
		return !a.is(number)
	}
	return a.is(required, optional)
}

func (a *attribute) hasSibling(features ...Feature) bool {
	return slices.ContainsFunc(a.parent.children, func(sibling *attribute) bool { return sibling.is(features...) })
}

func (s Story) allows(step step) bool {
	for _, path := range step.ignored {
		// The hand-written digest knows nothing of ignore_changes. To ignore one of two twins may set both.
		if at, ok := s.root.slotAt(step.config, path); !ok || at.is(computed) || at.name == tokenName || at.hasRival() {
			return false
		}
	}
	for _, name := range step.marked {
		if a := s.root.child(name); a == nil || a.is(block, writeOnly) || step.config[name] == nil {
			return false
		}
	}
	config := s.root.withOuterTypes(asObject(resolved(step.config)))
	return s.root.allowsObjects(config) && !slices.ContainsFunc(s.root.slots(config), func(at slot) bool { return !at.allowed(s.Way) })
}

func (s slot) allowed(w Way) bool {
	switch v := s.get(); {
	case v == nil:
		return !s.mandatory()
	case s.is(computed) || !s.hasShape(v), s.hasRival() && s.in[s.twin().name] != nil:
		return false
	case s.nested():
		// The service's choice is empty too, and would make two elements of a set one.
		likeChosen := s.is(optionalComputed) && s.inside(set) && len(s.elements(v)) == 0
		tooMany := s.is(atMostOne) && len(s.elements(v)) > 1
		// SDKv2 does not hash a computed twin, so Read would make one of two elements that differ only there.
		collapses := w.sdk && s.is(set) && s.above(answeredIn) && !distinct(s.elements(v), func(e element) string { return s.keyOf(e.object) })
		return !likeChosen && !tooMany && !collapses && s.allowsObjects(v)
	case w.sdk && isZero(v):
		return false // SDKv2 does not tell it from null.
	case s.is(textList, textSet):
		return distinct(asList(v), func(member value) string { return s.meaning(object{s.name: s.shaped(asText(member))}) })
	}
	return true
}

// mandatory reports whether a must be configured. The framework looks for what is required even in an absent single block.
func (a *attribute) mandatory() bool {
	return a.is(required) || a.is(block) && a.is(single) && slices.ContainsFunc(a.children, (*attribute).mandatory)
}

func (a *attribute) hasShape(v value) bool {
	switch v.(type) {
	case string:
		return a.is(text, number, boolean, dynamic)
	case []value:
		return a.is(textList, textSet, list, set, dynamic)
	}
	return a.is(textMap, objectMap, single)
}

// allowsObjects reports whether v's objects have only a's attributes, and the service can tell them apart.
func (a *attribute) allowsObjects(v value) bool {
	elements := a.elements(v)
	for _, e := range elements {
		if e.object == nil || slices.ContainsFunc(sortedKeys(e.object), func(name string) bool { return a.child(name) == nil && name != outerTypeName }) {
			return false
		}
	}
	if hidesValues := a.above(unreadTraits...); a.keyed() || a.shared() || a.is(set) && hidesValues {
		return distinct(elements, func(e element) string { return a.keyOf(e.object) })
	}
	return !a.is(set) || distinct(elements, func(e element) string { return format(a.meanings(e.object)) })
}

func distinct[E any](members []E, key func(E) string) bool {
	seen := map[string]bool{}
	for _, member := range members {
		seen[key(member)] = true
	}
	return len(seen) == len(members)
}

func isZero(v value) bool {
	return slices.Contains([]string{"null", `""`, "0", "false", "[]", "{}"}, format(v))
}
