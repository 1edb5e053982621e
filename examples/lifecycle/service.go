package lifecycle

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

var errTimedOut = errors.New("the service timed out")

// keep, in a request, asks the service to leave a secret as it is.
type keep struct{}

// defaultTags is what the provider is configured with.
var defaultTags = object{"x": "common", "team": "core"}

// service holds one resource. A request is a whole resource, with an unknown wherever the
// service is to choose.
type service struct {
	root     *attribute
	held     object // as it was sent, or nil
	serial   int
	failure  Feature // what happens to an update: failBefore, failAfter or nothing
	requests []object
}

func (s *service) create(request object) { s.held = nil; s.accept(request) }

func (s *service) update(request object) error {
	if s.failure != failBefore {
		s.accept(request)
	}
	if s.failure != "" {
		return errTimedOut
	}
	return nil
}

func (s *service) delete() { s.held = nil }

func (s *service) accept(request object) {
	s.requests = append(s.requests, request)
	s.held = s.store(s.root, request, s.held)
}

// store returns what the service holds for one object, which was old.
func (s *service) store(parent *attribute, request, old object) object {
	return parent.mapChildren(func(a *attribute) value {
		sent := request[a.name]
		switch {
		case a.is(derivedTraits...):
			return derive(asText(request[keyName]))
		case a.dormant(request), a.is(filledWhileSet) && sent == filled:
			return nil
		case a.is(everyUpdate), isUnknown(sent):
			return s.choose(a)
		case a.nested():
			return a.mapElements(sent, func(e element) object { return s.store(a, e.object, a.partner(e, old[a.name])) })
		case a.is(writeOnly) && sent == leftOver:
			if secret := asText(old[a.name]); secret != "" {
				return strings.TrimSuffix(secret, leftOver) + leftOver
			}
			return nil
		case a.is(rounded):
			return mapTexts(sent, func(n string) string { return inSinglePrecision(n, 32) })
		case a.is(managedKeys) && sent != nil:
			entries := maps.Clone(asObject(sent))
			delete(entries, serviceKey)
			return entries
		}
		return withKept(sent, old[a.name])
	})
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

// What the service adds to an answer.
const (
	serviceKey = "stamped"
	filled     = "filled"
)

// answer returns what a client reads.
func (s *service) answer() object { return answerObject(s.root, s.held) }

func answerObject(parent *attribute, held object) object {
	return parent.mapChildren(func(a *attribute) value {
		v := held[a.name]
		switch {
		case a.is(writeOnly, ignoreAnswer, onlyAtCreation), a.isLikeAbsent(v):
			return nil
		case a.is(absentIs, absentIsZero) && (v == nil || a.is(block) && len(asList(v)) == 0):
			return a.likeAbsent()
		case a.is(filledWhileSet) && v == nil && held[typeName] != nil:
			return filled
		case a.is(managedKeys):
			entries := object{serviceKey: "yes"}
			maps.Copy(entries, asObject(v))
			return entries
		case a.masked():
			return mapTexts(v, func(string) string { return mask })
		case a.is(rounded):
			return mapTexts(v, func(n string) string { return inSinglePrecision(n, 64) })
		case a.ignoresCase(held):
			v = mapTexts(v, strings.ToUpper)
		case a.nested():
			v = a.mapElements(v, func(e element) object { return answerObject(a, e.object) })
		}
		if a.ignoresCase(held) || a.keyed() || a.is(set) {
			slices.Reverse(asList(v))
		}
		return v
	})
}

// inSinglePrecision rounds n to 32 bits, and writes it with the digits that a float of size bits needs.
func inSinglePrecision(n string, size int) string {
	parsed, _ := strconv.ParseFloat(n, 32) // Stories hold only valid numbers.
	return strconv.FormatFloat(parsed, 'f', -1, size)
}

// drift changes one value that a read can see, as someone outside Terraform would, and returns its attribute.
func (s *service) drift(target int) *attribute {
	s.held = asObject(deepCopy(s.held))
	visible := slices.DeleteFunc(s.root.slots(s.held), func(at slot) bool {
		hidden := at.masked() || at.is(writeOnly, ignoreAnswer, onlyAtCreation)
		return hidden || at.nested() || at.is(computed, number, filledWhileSet) || !free(at.attribute) || isZero(at.get())
	})
	if len(visible) == 0 {
		return nil
	}
	s.serial++
	at := visible[target%len(visible)]
	at.set(mapTexts(at.get(), func(old string) string { return fmt.Sprint(old, "-drift", s.serial) }))
	return at.attribute
}
