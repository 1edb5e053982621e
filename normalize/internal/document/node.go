// Package document is the one tree behind the document rules. JSON, YAML and
// XML are read into it with their members sorted and their scalars in one
// spelling. A rule then folds what else is meaningless to its service, and two
// documents are equal when one walk finds their trees equal.
package document

import (
	"cmp"
	"strings"
)

// Kind says which fields of a Node hold its value.
type Kind uint8

// The kinds of node.
const (
	String  Kind = iota // Text is the string.
	Literal             // Text is written without quotes: null, a Boolean, a number or XML markup.
	Array               // Items are in a meaningful order.
	Set                 // Items are an array's, in the order that Unorder gives them.
	Object              // Items are sorted by Name.
	Tagged              // Text is a YAML tag, and the only item is what it marks.
	Element             // Text is an XML name. Items are the attributes, which have a Name, and then the content.
	Stream              // Items are YAML documents, or the top-level parts of an XML document.
)

// Node is a value in a document.
type Node struct {
	Name  string // its name as a member of its parent
	Text  string
	Items []Node
	Kind  Kind
	at    int32 // where a member starts, for errors: an offset in JSON, an index in YAML
}

// Is reports whether n is of that kind and has that text.
func (n *Node) Is(kind Kind, text string) bool { return n.Kind == kind && n.Text == text }

// Member returns an object's member of that name, or nil.
func (n *Node) Member(name string) *Node {
	if n == nil || n.Kind != Object {
		return nil
	}
	for i := range n.Items {
		if n.Items[i].Name == name {
			return &n.Items[i]
		}
	}
	return nil
}

// Keep removes the items for which keep, which may change them, returns false.
func (n *Node) Keep(keep func(item *Node) bool) {
	kept := 0
	for i := range n.Items {
		if !keep(&n.Items[i]) {
			continue
		}
		if kept != i {
			n.Items[kept] = n.Items[i]
		}
		kept++
	}
	n.Items = n.Items[:kept]
}

// Equal reports whether two trees hold the same value.
func Equal(a, b *Node) bool { return alike(a, b) && equalItems(a.Items, b.Items) }

func alike(a, b *Node) bool {
	return a.Kind == b.Kind && len(a.Items) == len(b.Items) && a.Text == b.Text
}

func equalItems(a, b []Node) bool {
	for i := range a {
		x, y := &a[i], &b[i]
		if x.Name != y.Name || !alike(x, y) || len(x.Items) > 0 && !equalItems(x.Items, y.Items) {
			return false
		}
	}
	return true
}

// Compare orders trees, passing over the text of members with an ignored name.
// It reads no more than the smaller tree, so sorting arrays nested in one
// another is not quadratic.
func Compare(a, b *Node, ignored map[string]bool) int {
	if a.Kind != b.Kind {
		return cmp.Compare(a.Kind, b.Kind)
	}
	if order := strings.Compare(a.Text, b.Text); order != 0 && (ignored == nil || !ignored[a.Name]) {
		return order
	}
	for i := range min(len(a.Items), len(b.Items)) {
		x, y := &a.Items[i], &b.Items[i]
		if x.Name != y.Name {
			return strings.Compare(x.Name, y.Name)
		}
		if order := Compare(x, y, ignored); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(a.Items), len(b.Items))
}
