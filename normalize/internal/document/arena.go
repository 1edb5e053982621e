package document

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// Arena holds the memory of the trees of one comparison, and is reused by the next.
type Arena struct {
	blocks  [][]Node        // finished nodes
	used    int             // how many blocks have been started
	free    []Node          // the rest of the last of them
	open    []Node          // items of the containers being read
	text    strings.Builder // strings that are not part of the input
	scratch []byte
	order   []int32
	keyEnds []int
	input   bytes.Buffer
	decoder jsontext.Decoder
}

const blockSize = 500 // nodes, which stay under the 32 KiB of a small allocation

var arenas = sync.Pool{New: func() any { return new(Arena) }}

func acquire() *Arena { return arenas.Get().(*Arena) }

func (a *Arena) release() {
	a.used, a.free, a.open = 0, nil, a.open[:0]
	a.text.Reset()
	arenas.Put(a)
}

// nodes returns room for n nodes, which the caller must overwrite.
func (a *Arena) nodes(n int) []Node {
	if n > len(a.free) {
		if a.used == len(a.blocks) {
			a.blocks = append(a.blocks, nil)
		}
		if n > len(a.blocks[a.used]) {
			a.blocks[a.used] = make([]Node, max(n, blockSize))
		}
		a.free = a.blocks[a.used]
		a.used++
	}
	nodes := a.free[:n:n]
	a.free = a.free[n:]
	return nodes
}

// List returns a copy of items.
func (a *Arena) List(items ...Node) []Node {
	list := a.nodes(len(items))
	copy(list, items)
	return list
}

// Edit returns s as edit changes it in place.
func (a *Arena) Edit(s string, edit func(b []byte)) string {
	a.scratch = append(a.scratch[:0], s...)
	edit(a.scratch)
	if string(a.scratch) == s {
		return s
	}
	return a.keep(a.scratch)
}

// keep returns b as a string, without an allocation of its own.
func (a *Arena) keep(b []byte) string {
	if len(b) > a.text.Cap()-a.text.Len() {
		size := max(len(b), 2*a.text.Cap(), 128)
		a.text.Reset()
		a.text.Grow(size)
	}
	start := a.text.Len()
	a.text.Write(b)
	return a.text.String()[start:]
}

// push adds an item to the container being read. It doubles the stack, where
// append would copy a long one five times over.
func (a *Arena) push(item Node) {
	if len(a.open) == cap(a.open) {
		a.open = slices.Grow(a.open, max(len(a.open), 32))
	}
	a.open = append(a.open, item)
}

// pop removes the items pushed since the stack was start long. They are valid until the next push.
func (a *Arena) pop(start int) []Node {
	items := a.open[start:]
	a.open = a.open[:start]
	return items
}
