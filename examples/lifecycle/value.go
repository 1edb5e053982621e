package lifecycle

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// value is nil, a string, a []value, an object or an unknown. A number is held as its text.
type value = any

// object is an object or a map. What it lacks is null.
type object = map[string]value

// unknown is not known in a plan. In a configuration, it turns out to be later.
type unknown struct{ later value }

// Texts with a meaning. A configuration never holds the first three.
const (
	mask         = "****"
	preset       = "preset"  // what the service chooses for an Optional and Computed attribute
	leftOver     = " (left)" // ends a write-only secret that the last update did not mention
	fallback     = "fallback"
	usual        = "usual"
	switchedOn   = "on"
	secretPrefix = "secret-"
)

func asText(v value) string   { s, _ := v.(string); return s }
func asList(v value) []value  { l, _ := v.([]value); return l }
func asObject(v value) object { o, _ := v.(object); return o }
func isUnknown(v value) bool  { _, ok := v.(unknown); return ok }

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

// slot is a place in an object where an attribute's value is, or could be.
type slot struct {
	*attribute
	in   object
	path string // as in ignore_changes; empty where that cannot name it by a stable place
}

func (s slot) get() value { return s.in[s.name] }

func (s slot) set(v value) {
	if s.in[s.name] = v; v == nil {
		delete(s.in, s.name)
	}
}

// slots returns every slot in whole, a value of the root a.
func (a *attribute) slots(whole object) []slot {
	var found []slot
	var visit func(a *attribute, in object, prefix string)
	visit = func(a *attribute, in object, prefix string) {
		for _, child := range a.children {
			s := slot{child, in, prefix + child.name}
			if child.inside(set, byKey, byTwoKeys) {
				s.path = ""
			}
			if found = append(found, s); !child.nested() {
				continue
			}
			for _, e := range child.elements(s.get()) {
				switch child.kind {
				case single:
					visit(child, e.object, s.path+".")
				case objectMap:
					visit(child, e.object, s.path+`["`+e.at+`"].`)
				default:
					visit(child, e.object, s.path+"["+e.at+"].")
				}
			}
		}
	}
	visit(a, whole, "")
	return found
}

// slotAt returns the slot at an ignore_changes path.
func (a *attribute) slotAt(whole object, path string) (slot, bool) {
	for _, s := range a.slots(whole) {
		if s.path == path && whole != nil {
			return s, true
		}
	}
	return slot{}, false
}

// shaped returns the value of a's kind that holds the one text s.
func (a *attribute) shaped(s string) value {
	switch a.kind {
	case textList, textSet:
		return []value{s}
	case textMap:
		return object{"x": s}
	}
	return s
}

// whenAbsent returns what the user asks for by leaving a out, if the schema says.
func (a *attribute) whenAbsent() value {
	switch {
	case a.is(defaulted, ownDefault):
		return fallback
	case a.is(resetToKnown):
		return a.shaped(preset)
	}
	return nil
}

// likeAbsent returns the value that the service does not tell from null, if there is one.
func (a *attribute) likeAbsent() value {
	switch {
	case a.is(absentIs) && a.nested():
		return []value{object{a.children[0].name: usual}}
	case a.is(absentIs):
		return a.shaped(usual)
	case !a.is(absentIsZero):
		return nil
	case a.is(number):
		return "0"
	case a.is(textMap):
		return object{}
	case a.is(textList, textSet):
		return []value{}
	}
	return ""
}

// ignoresCase reports whether the service takes any case for a, in the object in.
func (a *attribute) ignoresCase(in object) bool {
	return a.is(caseTraits...) || a.is(ruleBy) && in[typeName] == switchedOn
}

// meaning returns a text that is equal for values of a, in the object in, that mean the same to the service.
func (a *attribute) meaning(in object) string {
	v := in[a.name]
	if v == nil {
		v = a.whenAbsent()
	}
	if v == nil || a.is(computed) || a.is(block) && len(a.elements(v)) == 0 || a.isLikeAbsent(v) || a.dormant(in) {
		return "null"
	}
	if a.is(managedKeys) && isZero(v) { // The service adds its own keys to either.
		return "null"
	}
	if a.nested() {
		v = a.mapElements(v, func(e element) object { return a.meanings(e.object) })
	} else if a.ignoresCase(in) {
		v = mapTexts(v, strings.ToLower)
	}
	if members, ok := v.([]value); ok && (a.is(set, textSet) || a.keyed() || a.ignoresCase(in)) {
		v = slices.SortedFunc(slices.Values(members), func(x, y value) int { return strings.Compare(format(x), format(y)) })
	}
	return format(v)
}

func (a *attribute) meanings(in object) object {
	return a.mapChildren(func(child *attribute) value { return child.meaning(in) })
}

func (a *attribute) isLikeAbsent(v value) bool {
	return a.is(absentIs, absentIsZero) && format(v) == format(a.likeAbsent())
}

// dormant reports whether the service disregards a in the object in.
func (a *attribute) dormant(in object) bool {
	return a.is(countsOnlyWhile) && in[typeName] != switchedOn
}
