package sdkv2

import "strconv"

type kind uint8

const (
	stringKind kind = iota
	boolKind
	numberKind
	objectKind
	mapKind
	listKind
	setKind
)

func (k kind) isPrimitive() bool { return k <= numberKind }
func (k kind) isSequence() bool  { return k >= listKind }

// value is a cty.Value without the type parameters. It opens each collection at most
// once, because cty copies and sorts one every time. It is not safe for concurrent use.
type value struct {
	kind          kind
	null, unknown bool
	text          string // of a known primitive
	contents             // of the other kinds
}

type contents interface {
	// member returns an object's attribute or a map's element, which is null if the
	// map lacks it. It returns nil for an attribute that the type lacks.
	member(name string) *value
	// members returns those of an object or a map.
	members() map[string]*value
	// elements returns those of a list or a set.
	elements() []*value
	// size counts the parts without opening them.
	size() int
	// absent stands for an element that the collection lacks.
	absent() *value
}

// isEmpty reports whether v is null or a zero value, which the SDK takes for the same.
func (v *value) isEmpty() bool {
	switch {
	case v.unknown || v.null:
		return v.null
	case v.kind == boolKind:
		return v.text == "false"
	case v.kind == numberKind:
		return v.text == "0"
	case v.kind == stringKind:
		return v.text == ""
	}
	return v.size() == 0
}

// holdsBlocks reports whether v is a list or a set of objects.
func (v *value) holdsBlocks() bool { return v.kind.isSequence() && v.absent().kind == objectKind }

func (v *value) isWhollyKnown() bool {
	if v.unknown || v.kind.isPrimitive() {
		return !v.unknown
	}
	for _, member := range v.members() {
		if !member.isWhollyKnown() {
			return false
		}
	}
	for _, element := range v.elements() {
		if !element.isWhollyKnown() {
			return false
		}
	}
	return true
}

// child returns what one step of a key names, or nil if the type has no such part.
// The elements of a set are named by hashes that only the SDK knows, so all look absent.
func (v *value) child(step string) *value {
	if v.kind.isPrimitive() {
		return nil
	}
	if !v.kind.isSequence() {
		return v.member(step)
	}
	if v.kind == setKind {
		return v.absent()
	}
	index, err := strconv.Atoi(step)
	switch {
	case err != nil || index < 0:
		return nil
	case index >= len(v.elements()):
		return v.absent()
	}
	return v.elements()[index]
}
