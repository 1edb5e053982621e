package document

import "unsafe"

// Node is a value in a document: a name, a kind, and either a text or items.
//
// Two strings and a slice would take 64 bytes. Packed, they take 24, which keeps the
// 16 million values of two documents at the size limit under 400 MB. This file alone
// knows the packing, and alone uses unsafe.
type Node struct {
	name     *byte
	content  unsafe.Pointer // to the first byte of the text, or to the first item
	nameSize uint32
	shape    uint32 // the number of bytes or items, above kindBits bits of Kind
}

const kindBits = 4 // which leaves 256 Mi for a size, well past the limits

// Scalar returns a node of a kind that holds a text.
func Scalar(kind Kind, text string) Node {
	return Node{content: unsafe.Pointer(unsafe.StringData(text)), shape: uint32(len(text))<<kindBits | uint32(kind)}
}

// Container returns a node of a kind that holds items. It does not copy them.
func Container(kind Kind, items []Node) Node {
	return Node{content: unsafe.Pointer(unsafe.SliceData(items)), shape: uint32(len(items))<<kindBits | uint32(kind)}
}

// Named returns n under another name.
func Named(name string, n Node) Node {
	n.name, n.nameSize = unsafe.StringData(name), uint32(len(name))
	return n
}

// Name returns the name that n has in its parent.
func (n *Node) Name() string { return unsafe.String(n.name, n.nameSize) }

// Kind returns the kind of n.
func (n *Node) Kind() Kind { return Kind(n.shape & (1<<kindBits - 1)) }

// Text returns a scalar's text, and "" for a container.
func (n *Node) Text() string {
	if n.IsContainer() {
		return ""
	}
	return unsafe.String((*byte)(n.content), n.shape>>kindBits)
}

// Items returns a container's items, which may be changed in place, and nil for a scalar.
func (n *Node) Items() []Node {
	if !n.IsContainer() {
		return nil
	}
	return unsafe.Slice((*Node)(n.content), n.shape>>kindBits)
}

// Set gives n the kind and content of value. It keeps its name.
func (n *Node) Set(value Node) { n.content, n.shape = value.content, value.shape }

// sameShape reports whether a and b have one kind and size.
func sameShape(a, b *Node) bool { return a.shape == b.shape }

// asString returns b, which must not change while the result is in use, without copying it.
func asString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// asBytes returns s, for reading only, without copying it.
func asBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
