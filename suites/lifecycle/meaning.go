package lifecycle

import (
	"slices"
	"strings"
)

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

// spelledOut returns the blocks v, or the default if there are none.
func (a *attribute) spelledOut(v value) value {
	if len(a.elements(v)) == 0 {
		return a.likeAbsent()
	}
	return v
}

// ignoresCase reports whether the service takes any case for a, in the object in.
func (a *attribute) ignoresCase(in object) bool {
	return a.is(caseTraits...) || a.is(ruleBy) && in[typeName] == switchedOn
}

// meaning returns a text that is equal for values of a, in the object in, that mean the same to the service.
func (a *attribute) meaning(in object) string {
	v := a.setting(in)
	if v == nil {
		v = a.whenAbsent()
	}
	if v == nil || a.is(computed) || a.is(block) && len(a.elements(v)) == 0 || a.isLikeAbsent(v) || a.dormant(in) {
		return "null"
	}
	if (a.is(managedKeys) || a.shared()) && isZero(v) { // The service or others add to either.
		return "null"
	}
	if a.nested() {
		v = a.mapElements(v, func(e element) object { return a.meanings(e.object) })
	} else {
		v = a.inOneSpelling(v, in)
	}
	if members, ok := v.([]value); ok && (a.is(set, textSet) || a.keyed() || a.ignoresCase(in)) {
		v = slices.SortedFunc(slices.Values(members), func(x, y value) int { return strings.Compare(format(x), format(y)) })
	}
	return format(v)
}

// inOneSpelling respells each string of v, a value of the leaf a in the object in.
func (a *attribute) inOneSpelling(v value, in object) value {
	switch {
	case a.ignoresCase(in):
		return mapTexts(v, strings.ToLower)
	case a.is(reference):
		return mapTexts(v, dereference)
	case a.is(rounded):
		return mapTexts(v, func(n string) string { return inSinglePrecision(n, 32) })
	}
	return v
}

func (a *attribute) meanings(in object) object {
	return a.mapChildren(func(child *attribute) value { return child.meaning(in) })
}

func (a *attribute) isLikeAbsent(v value) bool {
	return a.is(absentIs, absentIsZero) && format(v) == format(a.likeAbsent())
}

// dormant reports whether the service disregards a in the object in.
func (a *attribute) dormant(in object) bool {
	if a.is(unlessOff) {
		return in[a.conditionName()] == switchedOff
	}
	return a.is(countsOnlyWhile) && in[a.conditionName()] != switchedOn
}
