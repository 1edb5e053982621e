package advice

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/maphash"
	"iter"
	"maps"
	"math/big"
	"slices"
	"strconv"
)

type kind uint8

const (
	nullKind kind = iota
	unknownKind
	stringKind
	numberKind
	boolKind
	listKind   // a list, a set or a tuple
	objectKind // an object or a map
)

// Value is a value as a JSON plan shows it.
type Value struct {
	kind     kind
	text     string
	elements []*Value
	fields   map[string]*Value
	// encoded is a list or object as JSON, once it has been asked for.
	encoded string
	// hash stands for the content, so that no comparison has to descend.
	hash uint64
	// sensitive and hasUnknown are set if they hold for the value or for a part of it.
	sensitive, hasUnknown bool
	// isMarked: the value is sensitive as a whole, with its keys.
	isMarked bool
}

var (
	seed = maphash.MakeSeed()
	null = NewValue(nil, nil, nil)
)

// NewValue takes a value as encoding/json decodes it. unknown and sensitive have the value's
// shape, as in a JSON plan, with true at each part that is so.
func NewValue(plain, unknown, sensitive any) *Value {
	v := &Value{sensitive: sensitive == true, isMarked: sensitive == true}
	switch plain := plain.(type) {
	case nil:
	case string:
		v.kind, v.text = stringKind, plain
	case bool:
		v.kind, v.text = boolKind, strconv.FormatBool(plain)
	case float64:
		v.kind, v.text = numberKind, strconv.FormatFloat(plain, 'f', -1, 64)
	case *big.Float:
		v.kind, v.text = numberKind, plain.Text('f', -1)
	case []any:
		v.kind, v.elements = listKind, make([]*Value, len(plain))
		for i, element := range plain {
			v.elements[i] = NewValue(element, markAt(unknown, i), markAt(sensitive, i))
		}
	case map[string]any:
		v.kind, v.fields = objectKind, make(map[string]*Value, len(plain))
		for name, field := range plain {
			v.fields[name] = NewValue(field, markOf(unknown, name), markOf(sensitive, name))
		}
		marks, _ := unknown.(map[string]any)
		for name, mark := range marks { // A plan leaves an unknown member out of its object.
			if mark == true && v.fields[name] == nil {
				v.fields[name] = NewValue(nil, true, markOf(sensitive, name))
			}
		}
	default:
		v.kind, v.text = numberKind, fmt.Sprint(plain)
	}
	if unknown == true {
		v = &Value{kind: unknownKind, hasUnknown: true, sensitive: v.sensitive}
	}
	v.summarize()
	return v
}

func markAt(marks any, i int) any {
	if elements, _ := marks.([]any); i < len(elements) {
		return elements[i]
	}
	return marks == true
}

func markOf(marks any, name string) any {
	if fields, ok := marks.(map[string]any); ok {
		return fields[name]
	}
	return marks == true
}

func (v *Value) summarize() {
	var hash maphash.Hash
	hash.SetSeed(seed)
	write := func(n uint64) { _, _ = hash.Write(binary.LittleEndian.AppendUint64(make([]byte, 0, 8), n)) }
	var members uint64
	for name, field := range v.fields {
		members += maphash.Comparable(seed, [2]uint64{maphash.String(seed, name), field.hash})
	}
	write(members + uint64(v.kind))
	for _, element := range v.elements {
		write(element.hash)
	}
	_, _ = hash.WriteString(v.text)
	v.hash = hash.Sum64()
	for part := range v.parts() {
		v.sensitive, v.hasUnknown = v.sensitive || part.sensitive, v.hasUnknown || part.hasUnknown
	}
}

func (v *Value) equals(other *Value) bool { return v.hash == other.hash }

func (v *Value) isScalar() bool {
	return v.kind == stringKind || v.kind == numberKind || v.kind == boolKind
}

func (v *Value) field(name string) *Value {
	if field, ok := v.fields[name]; ok {
		return field
	}
	return null
}

func (v *Value) names() []string { return slices.Sorted(maps.Keys(v.fields)) }

// parts yields the elements or the members, the latter in no order.
func (v *Value) parts() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, element := range v.elements {
			if !yield(element) {
				return
			}
		}
		for _, field := range v.fields {
			if !yield(field) {
				return
			}
		}
	}
}

func (v *Value) all(test func(*Value) bool) bool {
	for part := range v.parts() {
		if !test(part) {
			return false
		}
	}
	return true
}

// isEmpty reports whether v is null, "", 0, false or has no parts.
func (v *Value) isEmpty() bool {
	switch v.kind {
	case unknownKind:
		return false
	case numberKind:
		return v.text == "0"
	case boolKind:
		return v.text == "false"
	}
	return v.text == "" && len(v.elements) == 0 && len(v.fields) == 0
}

// texts returns each scalar and each member's name in v.
func (v *Value) texts() (texts []string) {
	var collect func(v *Value)
	collect = func(v *Value) {
		if v.isScalar() {
			texts = append(texts, v.text)
		}
		texts = slices.AppendSeq(texts, maps.Keys(v.fields))
		for part := range v.parts() {
			collect(part)
		}
	}
	collect(v)
	return texts
}

// stringMap returns a map of strings, and false for any other value.
func (v *Value) stringMap() (map[string]string, bool) {
	texts := make(map[string]string, len(v.fields))
	for key, field := range v.fields {
		if field.kind != stringKind {
			return nil, false
		}
		texts[key] = field.text
	}
	return texts, v.kind == objectKind
}

// plain is the reverse of [NewValue].
func (v *Value) plain() any {
	switch v.kind {
	case stringKind:
		return v.text
	case numberKind:
		return json.Number(v.text)
	case boolKind:
		return v.text == "true"
	case listKind:
		elements := make([]any, len(v.elements))
		for i, element := range v.elements {
			elements[i] = element.plain()
		}
		return elements
	case objectKind:
		fields := make(map[string]any, len(v.fields))
		for name, field := range v.fields {
			fields[name] = field.plain()
		}
		return fields
	}
	return nil
}

// asText returns v as a rule for strings sees it: a scalar's text, and anything else as JSON.
func (v *Value) asText() string {
	if v.kind != listKind && v.kind != objectKind {
		return v.text
	}
	if v.encoded == "" { // Many rules ask for it.
		text, _ := json.Marshal(v.plain())
		v.encoded = string(text)
	}
	return v.encoded
}
