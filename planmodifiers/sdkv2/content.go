package sdkv2

import (
	"fmt"
	"strconv"
)

// Content is what a rule compares: a string; a list or a set of strings; or a map of
// strings, which may also be written as blocks with a "value" and one other attribute,
// such as "name".
type Content interface {
	string | []string | map[string]string
}

const pairValue = "value"

// contentOf converts what d.Get returns. It fails on another shape, on a null element
// and on a repeated name.
func contentOf[T Content](plain any) (content T, ok bool) {
	if set, isSet := plain.(sdkSet); isSet {
		plain = set.List()
	}
	switch target := any(&content).(type) {
	case *string:
		*target, ok = textOf(plain)
	case *[]string:
		*target, ok = listOf(plain)
	case *map[string]string:
		if blocks, isList := plain.([]any); isList {
			*target, ok = pairsOf(blocks)
		} else {
			*target, ok = mapOf(plain)
		}
	}
	return content, ok
}

func textOf(plain any) (string, bool) {
	switch plain := plain.(type) {
	case string:
		return plain, true
	case bool, int:
		return fmt.Sprint(plain), true
	case float64:
		return strconv.FormatFloat(plain, 'f', -1, 64), true
	}
	return "", false
}

func listOf(plain any) ([]string, bool) {
	elements, ok := plain.([]any)
	list := make([]string, len(elements))
	for i, element := range elements {
		if list[i], ok = textOf(element); !ok {
			return nil, false
		}
	}
	return list, ok
}

func mapOf(plain any) (map[string]string, bool) {
	members, ok := plain.(map[string]any)
	texts := make(map[string]string, len(members))
	for key, member := range members {
		if texts[key], ok = textOf(member); !ok {
			return nil, false
		}
	}
	return texts, ok
}

func pairsOf(blocks []any) (map[string]string, bool) {
	pairs := make(map[string]string, len(blocks))
	for _, block := range blocks {
		fields, _ := mapOf(block)
		value, hasValue := fields[pairValue]
		if !hasValue || len(fields) != 2 {
			return nil, false
		}
		delete(fields, pairValue)
		for _, name := range fields {
			pairs[name] = value
		}
	}
	return pairs, len(pairs) == len(blocks)
}

// holdsPairs reports whether v is a list or a set of the blocks that make a map.
func (v *value) holdsPairs() bool {
	if !v.holdsBlocks() {
		return false
	}
	fields := v.absent().members()
	return len(fields) == 2 && fields[pairValue] != nil && fields[pairValue].kind.isPrimitive()
}

// plain returns v in the shape that d.Get has for it, with nil for an unknown and for a
// null, except that a block's null attribute is "", which is what the SDK sends for it.
func (v *value) plain() any {
	switch {
	case v.null || v.unknown:
		return nil
	case v.kind.isPrimitive():
		return v.text
	case v.kind.isSequence():
		elements := make([]any, len(v.elements()))
		for i, element := range v.elements() {
			elements[i] = element.plain()
		}
		return elements
	}
	members := make(map[string]any, len(v.members()))
	for name, member := range v.members() {
		if member.null && v.kind == objectKind {
			members[name] = ""
		} else {
			members[name] = member.plain()
		}
	}
	return members
}

// holds asks one of a rule's questions. The answer is no unless both sides can be read as a T.
func holds[T Content](question func(want, have T) bool, wanted, held any) bool {
	want, isWanted := contentOf[T](wanted)
	have, isHeld := contentOf[T](held)
	return isWanted && isHeld && question(want, have)
}
