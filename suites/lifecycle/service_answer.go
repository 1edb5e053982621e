package lifecycle

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// What the service adds to an answer.
const (
	serviceKey = "stamped"
	filled     = "filled"
	madeUp     = "made-up"
)

// answer returns what a client reads.
func (s *service) answer() object { return answerObject(s.root, s.held) }

func answerObject(parent *attribute, held object) object {
	return parent.mapChildren(func(a *attribute) value {
		v := a.whole(held)
		switch {
		case a.is(writeOnly, ignoreAnswer, onlyAtCreation, answeredIn), a.isLikeAbsent(v):
			return nil
		case a.is(isTwin) && a.twin().ignoresCase(held):
			return mapTexts(a.twin().setting(held), strings.ToUpper)
		case a.is(isTwin):
			return a.twin().setting(held)
		case a.is(absentIs) && a.above(ignoreAnswer) && len(asList(v)) == 0:
			return a.madeUpDefault()
		case a.is(absentIs, absentIsZero) && (v == nil || a.is(block) && len(asList(v)) == 0):
			return a.likeAbsent()
		case a.is(filledWhileSet) && v == nil && held[a.conditionName()] != nil:
			return filled
		case a.is(managedKeys):
			entries := object{serviceKey: "yes"}
			maps.Copy(entries, asObject(v))
			maps.Copy(entries, asObject(held[a.theirs()]))
			return entries
		case a.is(atLeast) && v != nil:
			return strconv.Itoa(a.actual(held))
		case a.is(reference):
			return mapTexts(v, dereference)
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

// madeUpDefault returns the default blocks of a, with what the service fills in.
func (a *attribute) madeUpDefault() value {
	return []value{object{a.children[0].name: usual, a.children[1].name: madeUp}}
}

func isReference(v value) bool { return strings.HasPrefix(asText(v), referencePrefix) }

func dereference(s string) string { return strings.Replace(s, referencePrefix, foundPrefix, 1) }

// inSinglePrecision rounds n to 32 bits, and writes it with the digits that a float of size bits needs.
func inSinglePrecision(n string, size int) string {
	parsed, _ := strconv.ParseFloat(n, 32) // Stories hold only valid numbers.
	return strconv.FormatFloat(parsed, 'f', -1, size)
}
