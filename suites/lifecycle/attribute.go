package lifecycle

import (
	"iter"
	"slices"
	"strings"
)

// Names that traits refer to.
const (
	idName        = "id"
	keyName       = "name"
	typeName      = "type"
	secretName    = "secret"
	tokenName     = "token"
	tagsName      = "tags"
	elsewhereName = "elsewhere"
	standardName  = "standard"
	twinName      = "twin"
	outerTypeName = "../" + typeName
)

// attribute is an attribute or a block. The root of a schema is an object with no name.
type attribute struct {
	name       string
	kind, mode Feature
	traits     []Feature // modifiers run in this order
	parent     *attribute
	children   []*attribute
}

func newRoot() *attribute { return &attribute{kind: single, mode: required} }

func (a *attribute) add(name string, kind, mode Feature, traits ...Feature) *attribute {
	child := &attribute{name: name, kind: kind, mode: mode, traits: traits, parent: a}
	a.children = append(a.children, child)
	return child
}

func (a *attribute) remove() {
	a.parent.children = slices.DeleteFunc(a.parent.children, func(child *attribute) bool { return child == a })
}

func (a *attribute) clone() *attribute {
	copied := *a
	copied.traits, copied.children = slices.Clone(a.traits), slices.Clone(a.children)
	for i, child := range copied.children {
		copied.children[i] = child.clone()
		copied.children[i].parent = &copied
	}
	return &copied
}

// is reports whether one of features is a's kind, its mode or one of its traits. A nil a is nothing.
func (a *attribute) is(features ...Feature) bool {
	return a != nil && slices.ContainsFunc(features, func(f Feature) bool {
		return f == a.kind || f == a.mode || slices.Contains(a.traits, f)
	})
}

// contains reports whether a, or an attribute below it, is one of features.
func (a *attribute) contains(features ...Feature) bool {
	return a.is(features...) || a.above(features...)
}

// above reports whether an attribute below a is one of features.
func (a *attribute) above(features ...Feature) bool {
	return slices.ContainsFunc(a.children, func(child *attribute) bool { return child.contains(features...) })
}

// inside reports whether an ancestor of a is one of features.
func (a *attribute) inside(features ...Feature) bool {
	return a.parent != nil && (a.parent.is(features...) || a.parent.inside(features...))
}

// within reports whether a is other, or is below it.
func (a *attribute) within(other *attribute) bool {
	return a == other || a != nil && a.parent.within(other)
}

func (a *attribute) nested() bool   { return slices.Contains(nestedKinds, a.kind) }
func (a *attribute) keyed() bool    { return a.is(keyTraits...) }
func (a *attribute) masked() bool   { return a.is(maskTraits...) }
func (a *attribute) topLevel() bool { return a.parent != nil && a.parent.parent == nil }

// guessesElements reports whether a has elements that only their content tells apart.
func (a *attribute) guessesElements() bool { return a.is(list, set) && !a.keyed() && !a.is(atMostOne) }

// exact reports whether it is certain which prior value belongs to a, in every element around it.
func (a *attribute) exact() bool {
	return a.parent == nil || !a.parent.guessesElements() && a.parent.exact()
}

func (a *attribute) root() *attribute {
	if a.parent == nil {
		return a
	}
	return a.parent.root()
}

func (a *attribute) child(name string) *attribute {
	if i := slices.IndexFunc(a.children, func(child *attribute) bool { return child.name == name }); i >= 0 {
		return a.children[i]
	}
	return nil
}

func (a *attribute) sibling(name string) *attribute { return a.parent.child(name) }

// all yields a and everything below it.
func (a *attribute) all() iter.Seq[*attribute] {
	return func(yield func(*attribute) bool) { a.walk(yield) }
}

func (a *attribute) walk(yield func(*attribute) bool) bool {
	return yield(a) && !slices.ContainsFunc(a.children, func(child *attribute) bool { return !child.walk(yield) })
}

// keyOf returns what the service knows one of a's elements by.
func (a *attribute) keyOf(element object) string {
	key := asText(element[keyName])
	if a.child(keyName).is(caseTraits...) {
		key = strings.ToLower(key)
	}
	if a.is(byTwoKeys) {
		key += "/" + asText(element[typeName])
	}
	return key
}

// partner returns the element of others that is the same element as e, or nil.
func (a *attribute) partner(e element, others value) object {
	byName := a.keyed() || a.kind == set && !a.is(atMostOne)
	var found []object
	for _, other := range a.elements(others) {
		if byName && a.keyOf(other.object) == a.keyOf(e.object) || !byName && other.at == e.at {
			found = append(found, other.object)
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}
