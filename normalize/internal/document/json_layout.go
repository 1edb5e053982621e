package document

import (
	"math/bits"
	"strings"
)

// MatchJSON is [Match] for a read that returns a tree as [Arena.JSON] made it. If the texts differ
// only in white space and in the order of members, it mostly builds no tree of have and calls no match.
func MatchJSON(want, have string, read Reader, match func(a *Arena, want, have Node) bool) bool {
	return against(want, have, read, func(a *Arena, wanted Node) bool {
		// After an escape, a string of the tree is not the text that stands for it.
		if !a.hasUnescaped && skipSpace(have, follow(have, skipSpace(have, 0), &wanted)) == len(have) {
			return true
		}
		held, err := read(a, have)
		return err == nil && match(a, wanted, held)
	})
}

// follow returns the end of n, if that is written at an offset of source. It compares bytes
// where a reader would scan them. It may fail for an equal value, but never succeeds for another.
func follow(source string, at int, n *Node) (end int) {
	switch n.Kind() {
	case String:
		return followQuoted(source, at, n.Text())
	case Array:
		return followElements(source, at, n.Items())
	case Object:
		return followMembers(source, at, n.Items())
	}
	// If the literal goes on, as 1 does in 10, the caller finds no comma or bracket after it.
	if strings.HasPrefix(source[at:], n.Text()) {
		return at + len(n.Text())
	}
	return failed
}

func followQuoted(source string, at int, text string) (end int) {
	if end = at + 1 + len(text); byteAt(source, end) == '"' && source[at] == '"' && source[at+1:end] == text {
		return end + 1
	}
	return failed
}

func followElements(source string, at int, elements []Node) (end int) {
	before := byte('[')
	for i := range elements {
		if at = after(source, at, before); at == failed {
			return failed
		}
		at, before = follow(source, at, &elements[i]), ','
	}
	return closed(source, at, before, ']')
}

func followMembers(source string, at int, members []Node) (end int) {
	if len(members) > fewItems {
		return failed
	}
	before := byte('{')
	for unseen := uint32(1)<<len(members) - 1; unseen != 0; before = ',' {
		if at = after(source, at, before); at == failed {
			return failed
		}
		i, end := 0, failed
		for rest := unseen; rest != 0 && end == failed; rest &= rest - 1 {
			i = bits.TrailingZeros32(rest)
			end = followQuoted(source, at, members[i].Name())
		}
		if at = after(source, end, ':'); at == failed {
			return failed
		}
		at, unseen = follow(source, at, &members[i]), unseen&^(1<<i)
	}
	return closed(source, at, before, '}')
}

// closed returns the end of a container. If it is empty, before is the bracket that has yet to open it.
func closed(source string, at int, before, bracket byte) (end int) {
	if before != ',' {
		at = after(source, at, before)
	}
	if at = skipSpace(source, at); byteAt(source, at) != bracket {
		return failed
	}
	return at + 1
}

// after returns the offset of what follows a punctuation mark. If at is failed, so is the result.
func after(source string, at int, mark byte) int {
	if at = skipSpace(source, at); byteAt(source, at) != mark {
		return failed
	}
	return skipSpace(source, at+1)
}
