package lifecycle

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

var (
	errTimedOut = errors.New("the service timed out")
	errLookUp   = errors.New("the look-up failed")
)

// keep, in a request, asks the service to leave a secret as it is.
type keep struct{}

// defaultTags is what the provider is configured with.
var defaultTags = object{"x": "common", "team": "core"}

// service holds one resource. A request is a whole resource, with an unknown wherever the
// service is to choose.
type service struct {
	root   *attribute
	held   object // as it was sent, or nil
	serial int
	visit
}

// visit is what goes wrong in one apply, and what the provider asked for in it.
type visit struct {
	failure     Feature // failBefore, failAfter, failCreate or nothing
	lookUpsFail bool

	updates       int // also those that failed
	failedLookUps int
	requests      []object // those that were accepted
}

func (s *service) create(request object) error {
	s.held = nil
	if s.accept(request); s.failure != failCreate {
		return nil
	}
	s.held = asObject(deepCopy(s.held))
	for _, at := range s.root.slots(s.held) {
		if at.masked() || at.is(ignoreAnswer) || at.name == secretName {
			at.set(mapTexts(at.get(), func(string) string { return neverSet }))
		}
	}
	return errTimedOut
}

func (s *service) update(request object) error {
	if s.updates++; s.failure != failBefore {
		s.accept(request)
	}
	if s.failure == failBefore || s.failure == failAfter {
		return errTimedOut
	}
	return nil
}

func (s *service) lookUp() error {
	if !s.lookUpsFail {
		return nil
	}
	s.failedLookUps++
	return errLookUp
}

func (s *service) delete() { s.held = nil }

func (s *service) accept(request object) {
	s.requests = append(s.requests, request)
	s.held = s.root.withOuterTypes(s.store(s.root, s.root.withOuterTypes(request), s.held))
}

// store returns what the service holds for one object, which was old.
func (s *service) store(parent *attribute, request, old object) object {
	held := parent.mapChildren(func(a *attribute) value {
		sent := request[a.name]
		switch {
		case sent == (keep{}):
			return old[a.name]
		case a.is(staysNull):
			return nil
		case a.is(holdsDefault):
			return preset
		case a.is(derivedTraits...):
			return derive(asText(request[keyName]))
		case a.dormant(request), a.is(filledWhileSet) && sent == filled, a.is(isTwin) && a.is(computed):
			return nil
		case a.is(everyUpdate), isUnknown(sent):
			return s.choose(a)
		case a.is(absentIs) && a.above(ignoreAnswer) && format(sent) == format(a.madeUpDefault()):
			return nil
		case a.nested():
			return a.mapElements(sent, func(e element) object { return s.store(a, e.object, a.partner(e, a.whole(old))) })
		case a.is(writeOnly) && sent == leftOver:
			if secret := asText(old[a.name]); secret != "" {
				return strings.TrimSuffix(secret, leftOver) + leftOver
			}
			return nil
		case a.is(rounded):
			return mapTexts(sent, func(n string) string { return inSinglePrecision(n, 32) })
		case a.is(managedKeys) && sent != nil:
			own, _ := splitByOwner(sent)
			return own
		}
		return withKept(sent, old[a.name])
	})
	for _, a := range parent.children {
		switch sent := request[a.name]; {
		case sent == (keep{}) && old[a.theirs()] != nil:
			held[a.theirs()] = old[a.theirs()]
		case a.is(managedKeys):
			_, held[a.theirs()] = splitByOwner(sent)
		case a.is(serviceAdds) && !slices.ContainsFunc(asList(held[a.name]), a.isImplied):
			held[a.name] = append([]value{s.element(a, implied, held)}, asList(held[a.name])...)
		}
	}
	return held
}

// element returns what the service holds for an element that it, or others, add to a in the object in.
func (s *service) element(a *attribute, name string, in object) value {
	if !a.nested() {
		return a.named(name)
	}
	request := asObject(a.named(name))
	for _, at := range a.slots(request) {
		if at.is(computed) {
			at.set(unknown{})
		}
	}
	return s.store(a, asObject(a.inType(request, in[typeName])), nil)
}

func derive(name string) string { return "from-" + strings.ToLower(name) }

func (s *service) choose(a *attribute) value {
	switch {
	case a.is(computed):
		s.serial++
		return a.shaped(fmt.Sprint("n", s.serial))
	case a.is(single):
		return nil
	case a.is(objectMap):
		return object{}
	case a.nested():
		return []value{}
	case a.is(ownDefault, defaulted):
		return fallback
	}
	return a.shaped(preset)
}

func withKept(sent, old value) value {
	if sent == (keep{}) {
		return old
	}
	entries, ok := deepCopy(sent).(object)
	if !ok {
		return sent
	}
	for key, entry := range entries {
		entries[key] = withKept(entry, asObject(old)[key])
	}
	return entries
}
