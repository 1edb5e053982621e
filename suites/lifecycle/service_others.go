package lifecycle

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// theirPrefix starts each key that others put into a map.
const theirPrefix = "their-"

// theirs is where a held object has what others did to a: their keys of a map, their elements, or the number
// to which they raised a minimum. Under a's own name it has the user's part.
func (a *attribute) theirs() string { return a.name + "+others" }

// othersAct raises each minimum. In each shared map it changes one key of others, revokes one and adds one.
// In each shared list or set it replaces an element of others, and removes the contested one or, if mayContest, adds it.
func (s *service) othersAct(mayContest bool) {
	const rise = 10 // so that a configuration sometimes names the raised number
	s.held = asObject(deepCopy(s.held))
	s.serial++
	for _, at := range s.root.slots(s.held) {
		switch {
		case at.is(atLeast) && at.get() != nil:
			at.in[at.theirs()] = strconv.Itoa(at.actual(at.in) + rise)
		case at.is(managedKeys):
			entry := fmt.Sprint("v", s.serial)
			if at.is(sensitive) {
				entry = secretPrefix + entry
			}
			at.in[at.theirs()] = object{theirPrefix + "revision": entry, fmt.Sprint(theirPrefix, s.serial): entry}
		case at.is(managedElements):
			s.changeElements(at, mayContest)
		}
	}
	s.held = s.root.withOuterTypes(s.held)
}

func (s *service) changeElements(at slot, mayContest bool) {
	theirs, rival := slices.Clone(asList(at.in[at.theirs()])), s.element(at.attribute, contested, at.in)
	theirs = slices.DeleteFunc(theirs, func(member value) bool {
		return member != nil && (strings.Contains(at.identity(member), theirPrefix) || at.identity(member) == at.identity(rival))
	})
	if mayContest && !at.has(at.whole(at.in), rival) {
		theirs = slices.Insert(theirs, len(theirs)/2, rival)
	}
	at.in[at.theirs()] = slices.Insert(theirs, 0, s.element(at.attribute, fmt.Sprint(theirPrefix, s.serial), at.in))
}

// actual returns the number that the service has for the minimum a, in the held object in.
func (a *attribute) actual(in object) int {
	return max(asNumber(in[a.name]), asNumber(in[a.theirs()]))
}

// splitByOwner returns the user's entries of a shared map, and those of others.
func splitByOwner(sent value) (own, theirs object) {
	own, theirs = maps.Clone(asObject(sent)), object{}
	for key, entry := range own {
		if strings.HasPrefix(key, theirPrefix) {
			theirs[key] = entry
			delete(own, key)
		}
	}
	delete(own, serviceKey)
	return own, theirs
}

// drift changes one value that a read can see, as someone outside Terraform would, and returns its attribute.
func (s *service) drift(target int) *attribute {
	s.held = asObject(deepCopy(s.held))
	visible := slices.DeleteFunc(s.root.slots(s.held), func(at slot) bool {
		hidden := at.is(writeOnly) || at.is(unreadTraits...)
		return hidden || at.nested() && !at.is(managedElements) || at.is(computed, number, filledWhileSet) || !free(at.attribute) || isZero(at.get())
	})
	if len(visible) == 0 {
		return nil
	}
	s.serial++
	at := visible[target%len(visible)]
	if at.is(managedElements) { // An edited element would be someone else's, so they remove one.
		at.set(asList(at.get())[1:])
	} else {
		at.set(mapTexts(at.get(), func(old string) string { return fmt.Sprint(old, "-drift", s.serial) }))
	}
	return at.attribute
}
