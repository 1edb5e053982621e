package lifecycle

import (
	"maps"
	"slices"
	"strings"
)

// The service has one list or set, and an update replaces all of it. Whose each element is, only
// the oracle knows. In a held object, the attribute's own name has the user's elements, and
// [attribute.theirs] the whole collection with a gap for each of those.

// Elements, or names of blocks, that a configuration may hold too.
const (
	implied   = "implied" // the service adds it
	contested = "dd"      // others add and remove it
)

func (a *attribute) shared() bool { return a.is(managedElements, serviceAdds) }

// whole returns a's value in the held object in, with the elements that are not the user's.
func (a *attribute) whole(in object) value {
	if !a.shared() || in[a.theirs()] == nil {
		return in[a.name]
	}
	own, whole := asList(in[a.name]), []value{}
	for _, member := range asList(in[a.theirs()]) {
		if member != nil {
			whole = append(whole, member)
		} else if len(own) > 0 {
			whole, own = append(whole, own[0]), own[1:]
		}
	}
	return append(whole, own...)
}

// unclaimed returns the elements of a, in the held object in, that are not the user's.
func (a *attribute) unclaimed(in object) []value {
	return slices.DeleteFunc(slices.Clone(asList(in[a.theirs()])), func(member value) bool { return member == nil })
}

// identity returns what the service knows an element of the shared a by.
func (a *attribute) identity(member value) string {
	if a.nested() {
		return a.keyOf(asObject(member))
	}
	return asText(a.inOneSpelling(member, nil))
}

// has reports whether member is one of the elements in v.
func (a *attribute) has(v, member value) bool {
	return slices.ContainsFunc(asList(v), func(other value) bool { return other != nil && a.identity(other) == a.identity(member) })
}

func (a *attribute) isImplied(member value) bool {
	name, _, _ := strings.Cut(a.identity(member), "/")
	return a.is(serviceAdds) && name == a.word(implied)
}

// word returns s as a text of a.
func (a *attribute) word(s string) string {
	if a.is(writeOnly, sensitive) || a.masked() {
		return secretPrefix + s
	}
	return s
}

// named returns the element of a that others, or the service, would make under a name.
func (a *attribute) named(name string) value {
	if !a.nested() {
		return a.word(name)
	}
	return a.mapChildren(func(child *attribute) value {
		switch {
		case child.name == keyName:
			return name
		case child.name == typeName:
			return switchedOn
		case child.is(computed, writeOnly, isTwin):
			return nil
		case child.is(number):
			return "20"
		case child.is(reference):
			return foundPrefix + "aa"
		case child.is(single):
			return child.named("aa")
		case child.is(objectMap):
			return object{"x": child.named("aa")}
		case child.nested():
			return []value{child.named("aa")}
		}
		return child.shaped(child.word("aa"))
	})
}

// division says whose each element is.
type division struct {
	// failed: the update took nothing over, and gave nothing up.
	failed bool
}

// of returns held with the owner of each element settled. An element is the user's if claimed,
// the configuration, has it, or if it was the user's in old and is still there.
func (d division) of(parent *attribute, held, old, claimed object) object {
	held = maps.Clone(held)
	for _, a := range parent.children {
		if !a.contains(managedElements, serviceAdds) {
			continue
		}
		whole := a.whole(held)
		if a.nested() {
			whole = a.mapElements(whole, func(e element) object {
				if a.shared() && d.isTheirs(a, e.object, old, claimed) {
					return d.of(a, e.object, nil, nil)
				}
				return d.of(a, e.object, a.partner(e, a.whole(old)), a.partner(e, claimed[a.name]))
			})
		}
		if a.shared() {
			d.split(slot{attribute: a, in: held}, asList(whole), old, claimed)
		} else {
			slot{attribute: a, in: held}.set(whole)
		}
	}
	return held
}

func (d division) split(at slot, whole []value, old, claimed object) {
	own, theirs := []value{}, make([]value, len(whole))
	for i, member := range whole {
		if d.isTheirs(at.attribute, member, old, claimed) {
			theirs[i] = member
		} else {
			own = append(own, member)
		}
	}
	if at.in[at.theirs()] = theirs; len(own) == len(whole) {
		delete(at.in, at.theirs())
	}
	switch {
	case len(own) > 0, at.is(resetToKnown) && at.get() != nil, len(asList(claimed[at.name])) > 0 && !d.failed, !isZero(at.get()) && claimed[at.name] != nil:
		at.set(own)
	case !isZero(at.get()):
		at.set(nil)
	}
}

func (d division) isTheirs(a *attribute, member value, old, claimed object) bool {
	wasOwn := a.has(old[a.name], member)
	switch {
	case wasOwn && (d.failed || a.is(optionalComputed) && !a.is(reset, resetToKnown) && claimed[a.name] == nil):
		return false
	case d.failed && a.has(old[a.theirs()], member):
		return true
	case a.has(claimed[a.name], member):
		return false
	}
	return a.isImplied(member) || a.is(managedElements) && !wasOwn
}

// takingOver returns held with each element that config names as the user's, and the attributes that gain one.
func (a *attribute) takingOver(held, config object) (taken object, gaining []*attribute) {
	if held == nil {
		return nil, nil
	}
	taken = division{}.of(a, held, held, withOwn(a, config, held))
	before := a.places(held)
	for address, now := range a.places(taken) {
		if now.shared() && len(asList(now.get())) > len(asList(before[address].in[now.name])) {
			gaining = append(gaining, now.attribute)
		}
	}
	return taken, gaining
}

// withOwn returns config with each element that the user has in held, so that nothing is given up.
func withOwn(parent *attribute, config, held object) object {
	return parent.mapChildren(func(a *attribute) value {
		v := config[a.name]
		if a.nested() {
			v = a.mapElements(v, func(e element) object { return withOwn(a, e.object, a.partner(e, a.whole(held))) })
			if v == nil && !a.shared() {
				return held[a.name]
			}
		}
		if a.nested() && a.shared() && !a.keyed() { // Without a key, only what it sets says that an element is the service's.
			v = slices.DeleteFunc(asList(v), func(member value) bool {
				return !slices.ContainsFunc(a.unclaimed(held), func(theirs value) bool {
					return comparison{memory: memory{blind: true}, question: certainlyDiffers}.objects(a, filledFrom(a, asObject(member), asObject(theirs)), asObject(theirs)) != different
				})
			})
		}
		for _, member := range asList(held[a.name]) {
			if a.shared() && !a.has(v, member) {
				v = append(slices.Clone(asList(v)), member)
			}
		}
		return v
	})
}

// filledFrom returns config, an object of parent, with what held has wherever it sets nothing.
func filledFrom(parent *attribute, config, held object) object {
	filled := maps.Clone(config)
	for _, a := range parent.children {
		if v := config[a.name]; v == nil && !a.is(resetToKnown) || a.is(block) && len(a.elements(v)) == 0 {
			filled[a.name] = held[a.name]
		} else if a.nested() {
			filled[a.name] = a.mapElements(v, func(e element) object { return filledFrom(a, e.object, a.partner(e, held[a.name])) })
		}
	}
	return filled
}

// hasNoRecord reports whether no record may tell of the elements of others in a.
func (a *attribute) hasNoRecord() bool { return a.shared() && a.is(sensitive) }

// computesSecret reports whether the elements of a have a secret that the provider may choose.
func (a *attribute) computesSecret() bool {
	return slices.ContainsFunc(slices.Collect(a.all()), func(part *attribute) bool {
		isSecret := part.is(sensitive) || part.masked()
		for up := part; isSecret && up != a; up = up.parent {
			if up.is(computed, optionalComputed, defaulted) {
				return true
			}
		}
		return false
	})
}

// content returns a text that is equal for elements of a that mean the same, whoever owns their parts.
func (a *attribute) content(member value) string {
	if !a.nested() {
		return a.identity(member)
	}
	return format(a.meanings(undivided(a, asObject(member))))
}

// undivided returns a held object as the service has it, with what others own among the user's.
func undivided(parent *attribute, held object) object {
	whole := maps.Clone(held)
	for _, a := range parent.children {
		if whole[a.name] = a.whole(held); a.nested() {
			whole[a.name] = a.mapElements(whole[a.name], func(e element) object { return undivided(a, e.object) })
		}
	}
	return whole
}
