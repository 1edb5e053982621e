package document

import (
	"encoding/binary"
	"math/bits"
)

// hashLevels is how deep a hash reaches. Without a bound, nested sets would be quadratic.
const hashLevels = 5

// Hash is a quick hash for sorting and pairing. Nothing is ever equal by its hash alone,
// and a collision costs one comparison. Unlike hash/maphash it has no seed, so that
// a canonical form is the same in every process.
type Hash uint64

// Mix returns the hash of h followed by word.
func (h Hash) Mix(word uint64) Hash {
	high, low := bits.Mul64(uint64(h)^word^0x243F6A8885A308D3, 0x9E3779B97F4A7C15)
	return Hash(high ^ low)
}

// Text returns the hash of h followed by s.
func (h Hash) Text(s string) Hash {
	b := asBytes(s)
	if len(b) < 8 {
		word := uint64(len(b))
		for _, c := range b {
			word = word<<8 | uint64(c)
		}
		return h.Mix(word)
	}
	last := binary.LittleEndian.Uint64(b[len(b)-8:]) + uint64(len(b))
	for ; len(b) > 8; b = b[8:] {
		h = h.Mix(binary.LittleEndian.Uint64(b))
	}
	return h.Mix(last)
}

// hashItems hashes the texts in a container. Elements of a set mostly have the same names.
func hashItems(n *Node, levels int) (h Hash) {
	items := n.Items()
	for i := range items {
		if item := &items[i]; !item.IsContainer() {
			h = h.Mix(uint64(Hash(0).Text(item.Text())))
		} else if levels > 1 {
			h = h.Mix(uint64(hashItems(item, levels-1)))
		}
	}
	return h
}
