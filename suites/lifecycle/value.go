package lifecycle

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// value is nil, a string, a []value, an object or an unknown. A number or a Boolean is held as its text.
type value = any

// object is an object or a map. What it lacks is null.
type object = map[string]value

// unknown is not known in a plan. In a configuration, it turns out to be later.
type unknown struct{ later value }

// Texts with a meaning. A configuration never holds the first four.
const (
	mask            = "****"
	preset          = "preset"  // what the service chooses for an Optional and Computed attribute
	leftOver        = " (left)" // ends a write-only secret that the last update did not mention
	neverSet        = "1234"    // what a failed create leaves where no read can see
	fallback        = "fallback"
	usual           = "usual"
	switchedOn      = "on"
	switchedOff     = "off"
	secretPrefix    = "secret-"
	referencePrefix = "ref-"
	foundPrefix     = "found-"
)

func asText(v value) string   { s, _ := v.(string); return s }
func asList(v value) []value  { l, _ := v.([]value); return l }
func asObject(v value) object { o, _ := v.(object); return o }
func isUnknown(v value) bool  { _, ok := v.(unknown); return ok }

// asNumber returns a whole number, or 0.
func asNumber(v value) int { n, _ := strconv.Atoi(asText(v)); return n }

func sortedKeys(o object) []string { return slices.Sorted(maps.Keys(o)) }

// rebuild returns a copy of the list or object v with each member changed. Any other v is returned as it is.
func rebuild(v value, change func(value) value) value {
	switch v := v.(type) {
	case []value:
		changed := make([]value, len(v))
		for i, member := range v {
			changed[i] = change(member)
		}
		return changed
	case object:
		changed := make(object, len(v))
		for key, member := range v {
			changed[key] = change(member)
		}
		return changed
	}
	return v
}

// mapTexts returns a copy of v with each string changed.
func mapTexts(v value, change func(string) string) value {
	switch v := v.(type) {
	case string:
		return change(v)
	case unknown:
		return unknown{mapTexts(v.later, change)}
	}
	return rebuild(v, func(member value) value { return mapTexts(member, change) })
}

func deepCopy(v value) value { return mapTexts(v, strings.Clone) }

// resolved returns a copy of v as it is during the apply.
func resolved(v value) value {
	if u, ok := v.(unknown); ok {
		return resolved(u.later)
	}
	return rebuild(v, resolved)
}

// anyPart reports whether v or anything in it passes test.
func anyPart(v value, test func(value) bool) bool {
	if test(v) {
		return true
	}
	for _, member := range asObject(v) {
		if anyPart(member, test) {
			return true
		}
	}
	return slices.ContainsFunc(asList(v), func(member value) bool { return anyPart(member, test) })
}

func hasUnknown(v value) bool { return anyPart(v, isUnknown) }

// element is one object of a nested attribute, at an index or a key.
type element struct {
	at     string
	object object
}

// elements returns the known objects in v, a value of the nested attribute a.
func (a *attribute) elements(v value) []element {
	var found []element
	if o := asObject(v); o != nil && a.kind == single {
		return []element{{"", o}}
	}
	for _, key := range sortedKeys(asObject(v)) {
		found = append(found, element{key, asObject(asObject(v)[key])})
	}
	for i, member := range asList(v) {
		found = append(found, element{strconv.Itoa(i), asObject(member)})
	}
	return found
}

// mapElements returns a value shaped like v, with each object changed. A null or unknown v is returned as it is.
func (a *attribute) mapElements(v value, change func(element) object) value {
	if v == nil || isUnknown(v) {
		return v
	}
	sequence, entries := []value{}, object{}
	for _, e := range a.elements(v) {
		changed := change(e)
		sequence, entries[e.at] = append(sequence, changed), changed
	}
	switch a.kind {
	case single:
		return entries[""]
	case objectMap:
		return entries
	}
	return sequence
}

// mapChildren returns an object with a value for each of a's children.
func (a *attribute) mapChildren(of func(child *attribute) value) object {
	o := make(object, len(a.children))
	for _, child := range a.children {
		if v := of(child); v != nil {
			o[child.name] = v
		}
	}
	return o
}

// texts returns every known string in v.
func texts(v value) []string {
	var all []string
	anyPart(v, func(part value) bool {
		if s, ok := part.(string); ok {
			all = append(all, s)
		}
		return false
	})
	return all
}
