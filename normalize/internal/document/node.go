// Package document is the one tree behind the document rules. JSON, YAML and
// XML are read into it with their members sorted and their escapes resolved.
// A rule then folds what else is meaningless to its service, and two
// documents are equal when one walk finds their trees equal.
package document

import (
	"cmp"
	"slices"
	"strings"
)

// Kind says what a Node holds.
type Kind uint8

// The kinds that hold a text.
const (
	String    Kind = iota
	Verbatim       // a whole text, in which every character counts
	Literal        // written without quotes: null, a Boolean, a number or XML markup
	Attribute      // the value of an XML attribute
	blank          // white space in XML, until dropLayout has removed it or made it a String
)

// The kinds that hold items. From Stream on, the items' names count.
const (
	Array   Kind = blank + 1 + iota // in a meaningful order
	Set                             // an array's items, in the order that Unorder gives them
	Stream                          // YAML documents, or the top-level parts of an XML document
	Object                          // in the order of compareNames
	Tagged                          // one item, whose name is its YAML tag
	Element                         // XML attributes, and then content; the node's name is the element's
)

// IsContainer reports whether n holds items.
func (n *Node) IsContainer() bool { return n.Kind() >= Array }

// IsList reports whether n is an Array or a Set.
func (n *Node) IsList() bool { return n.Kind() == Array || n.Kind() == Set }

// IsEmpty reports whether n is a container of that kind with no items.
func (n *Node) IsEmpty(kind Kind) bool { return n.Kind() == kind && len(n.Items()) == 0 }

// Is reports whether n is a scalar of that kind and text.
func (n *Node) Is(kind Kind, text string) bool { return n.Kind() == kind && n.Text() == text }

// IsNull reports whether n is the literal null.
func (n *Node) IsNull() bool { return n.Is(Literal, "null") }

// Member returns an object's member of that name, or nil.
func (n *Node) Member(name string) *Node {
	if n == nil || n.Kind() != Object {
		return nil
	}
	members := n.Items()
	if len(members) > fewItems {
		first, _ := slices.BinarySearchFunc(members, name, func(member Node, name string) int { return compareNames(member.Name(), name) })
		members = members[first:min(first+1, len(members))]
	}
	for i := range members {
		if members[i].Name() == name {
			return &members[i]
		}
	}
	return nil
}

// Key returns the name of a member as it is written, also where YAML does not read it as a string.
func (n *Node) Key() string { return strings.TrimPrefix(n.Name(), otherKey) }

// HasKey reports whether an object has a member with that Key, in quotes or not.
func (n *Node) HasKey(key string) bool { return n.Member(key) != nil || n.Member(otherKey+key) != nil }

// Keep removes the items for which keep, which may change them, returns false.
func (n *Node) Keep(keep func(item *Node) bool) {
	items, kept := n.Items(), 0
	for i := range items {
		if !keep(&items[i]) {
			continue
		}
		if kept != i {
			items[kept] = items[i]
		}
		kept++
	}
	if kept != len(items) {
		n.Set(Container(n.Kind(), items[:kept]))
	}
}

// Spelling returns the one spelling of a literal's value.
type Spelling func(literal string) string

// Respell rewrites every literal in the tree, and reports whether any has changed.
func (n *Node) Respell(spell Spelling) (changed bool) {
	if n.Kind() == Literal {
		written := n.Text()
		n.Set(Scalar(Literal, spell(written)))
		return n.Text() != written
	}
	items := n.Items()
	for i := range items {
		changed = items[i].Kind() != String && items[i].Respell(spell) || changed
	}
	return changed
}

// Equal reports whether two trees hold the same value.
func Equal(a, b *Node) bool {
	return sameShape(a, b) && a.Text() == b.Text() && equalItems(a, b)
}

func equalItems(a, b *Node) bool {
	left, right, namesCount := a.Items(), b.Items(), a.Kind() >= Stream
	for i := range left {
		x, y := &left[i], &right[i]
		switch {
		case !sameShape(x, y), namesCount && x.Name() != y.Name():
			return false
		case x.IsContainer():
			if !equalItems(x, y) {
				return false
			}
		case x.Text() != y.Text():
			return false
		}
	}
	return true
}

// compare orders trees. It reads no more than the smaller one, so sorting arrays
// nested in one another is not quadratic.
func compare(a, b *Node) int {
	if a.Kind() != b.Kind() {
		return cmp.Compare(a.Kind(), b.Kind())
	}
	if !a.IsContainer() {
		return strings.Compare(a.Text(), b.Text())
	}
	left, right := a.Items(), b.Items()
	for i := range min(len(left), len(right)) {
		x, y := &left[i], &right[i]
		if a.Kind() >= Stream && x.Name() != y.Name() {
			return strings.Compare(x.Name(), y.Name())
		}
		if order := compare(x, y); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(left), len(right))
}
