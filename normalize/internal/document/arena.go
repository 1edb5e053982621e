package document

import (
	"strconv"
	"sync"
)

// Arena holds the memory of the trees of one comparison, and is reused by the next.
// So a text from a tree must be cloned before it is returned, or given to a caller's code.
type Arena struct {
	blocks, longLists shelf  // finished nodes
	free              []Node // the rest of the last block
	open              []Node // items of the containers being read
	text              []byte // strings that are not part of the input
	scratch           []byte
	order             []uint64
	// numbered makes the readers name each element after its index, which then
	// survives sorting. Only explanations pay for that.
	numbered bool
	// hasUnescaped is set once a string of JSON has had an escape.
	hasUnescaped bool
}

const (
	blockSize = 4096          // nodes
	longList  = blockSize / 8 // a longer one gets its own memory, so a block wastes little at its end
)

var arenas = sync.Pool{New: func() any { return new(Arena) }}

func acquire() *Arena { return arenas.Get().(*Arena) }

func (a *Arena) release() {
	a.blocks.used, a.longLists.used = 0, 0
	a.free, a.open, a.text = nil, a.open[:0], a.text[:0]
	a.numbered, a.hasUnescaped = false, false
	arenas.Put(a)
}

// nodes returns room for n nodes, which the caller must overwrite.
func (a *Arena) nodes(n int) []Node {
	if n > len(a.free) {
		if n > longList {
			return a.longLists.take(n)
		}
		a.free = a.blocks.take(blockSize)
	}
	nodes := a.free[:n:n]
	a.free = a.free[n:]
	return nodes
}

// shelf hands out lists in the order in which it did last time, which is right if the same documents are compared again.
type shelf struct {
	lists [][]Node
	used  int
}

func (s *shelf) take(n int) []Node {
	if s.used == len(s.lists) {
		s.lists = append(s.lists, nil)
	}
	if n > len(s.lists[s.used]) {
		s.lists[s.used] = make([]Node, n)
	}
	s.used++
	return s.lists[s.used-1][:n:n]
}

// List returns a copy of items.
func (a *Arena) List(items ...Node) []Node {
	list := a.nodes(len(items))
	copy(list, items)
	return list
}

// Wrap returns a container whose only item is item.
func (a *Arena) Wrap(kind Kind, item Node) Node {
	only := a.nodes(1)
	only[0] = item
	return Container(kind, only)
}

// array returns an Array of items, which it does not copy.
func (a *Arena) array(items []Node) Node {
	for i := 0; a.numbered && i < len(items); i++ {
		if items[i].IsContainer() {
			a.scratch = strconv.AppendInt(a.scratch[:0], int64(i), 10)
			items[i] = Named(a.keep(a.scratch), items[i])
		}
	}
	return Container(Array, items)
}

// unshare gives every container under n its own items.
func (a *Arena) unshare(n *Node) {
	if n.IsContainer() {
		items := a.List(n.Items()...)
		for i := range items {
			a.unshare(&items[i])
		}
		n.Set(Container(n.Kind(), items))
	}
}

// Edit returns a copy of s that edit has changed in place.
func (a *Arena) Edit(s string, edit func(b []byte)) string {
	b := a.bytes(len(s))
	copy(b, s)
	edit(b)
	return asString(b)
}

// keep returns b as a string, without an allocation of its own.
func (a *Arena) keep(b []byte) string {
	kept := a.bytes(len(b))
	copy(kept, b)
	return asString(kept)
}

// bytes returns room for n bytes.
func (a *Arena) bytes(n int) []byte {
	a.reserve(n)
	start := len(a.text)
	a.text = a.text[:start+n]
	return a.text[start:]
}

// reserve makes room for n more bytes of text. The strings made so far keep the old buffer.
func (a *Arena) reserve(n int) {
	if n > cap(a.text)-len(a.text) {
		a.text = make([]byte, 0, max(n, 2*cap(a.text), 1024))
	}
}

// push adds an item to the container being read.
func (a *Arena) push(item Node) {
	if len(a.open) == cap(a.open) {
		a.grow()
	}
	a.open = append(a.open, item)
}

// grow quadruples the stack, where append would copy a long one five times over.
func (a *Arena) grow() { a.open = append(make([]Node, 0, max(4*len(a.open), 32)), a.open...) }

// pop removes the items pushed since the stack was start long. They are valid until the next push.
func (a *Arena) pop(start int) []Node {
	items := a.open[start:]
	a.open = a.open[:start]
	return items
}
