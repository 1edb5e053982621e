package document

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

const (
	fewMembers = 12 // up to this many are sorted by insertion
	keyLevels  = 4  // how deep a sort key reaches; without a bound, nested sets would be quadratic
)

// Sorted returns a copy of items in the order of compare, which takes indexes. Equals keep their order.
func (a *Arena) Sorted(items []Node, compare func(i, j int32) int) []Node {
	a.order = slices.Grow(a.order[:0], len(items))[:len(items)]
	for i := range a.order {
		a.order[i] = int32(i)
	}
	slices.SortFunc(a.order, func(i, j int32) int { return cmp.Or(compare(i, j), int(i-j)) })
	return a.arranged(items, a.order)
}

// arranged moves each node once, since an index is cheaper to sort.
func (a *Arena) arranged(items []Node, order []int32) []Node {
	sorted := a.nodes(len(items))
	for to, from := range order {
		sorted[to] = items[from]
	}
	return sorted
}

// Members returns a copy of items sorted by name, and a member that repeats an
// earlier one's name, if there is one. Such members keep their order.
func (a *Arena) Members(items []Node) (sorted []Node, repeated *Node) {
	if len(items) > fewMembers {
		sorted = a.Sorted(items, func(i, j int32) int { return strings.Compare(items[i].Name, items[j].Name) })
	} else {
		// Most objects are small, and a call for each comparison would cost more than the comparison.
		var order [fewMembers]int32
		for i := range items {
			at := i
			for ; at > 0 && precedes(items[i].Name, items[order[at-1]].Name); at-- {
				order[at] = order[at-1]
			}
			order[at] = int32(i)
		}
		sorted = a.arranged(items, order[:len(items)])
	}
	for i := 1; i < len(sorted); i++ {
		if sorted[i].Name == sorted[i-1].Name {
			return sorted, &sorted[i]
		}
	}
	return sorted, nil
}

func precedes(s, t string) bool {
	if s != "" && t != "" && s[0] != t[0] {
		return s[0] < t[0]
	}
	return s < t
}

// Unorder makes the array n a set, in which repeats still count.
func (a *Arena) Unorder(n *Node) {
	n.Kind = Set
	items := n.Items
	switch {
	case len(items) < 2:
	case slices.ContainsFunc(items, func(item Node) bool { return len(item.Items) > 0 }):
		// Containers often start alike. Their texts in a row compare much faster than their trees.
		keys, ends := a.scratch[:0], append(a.keyEnds[:0], 0)
		for i := range items {
			keys = appendTexts(keys, &items[i], keyLevels)
			ends = append(ends, len(keys))
		}
		a.scratch, a.keyEnds = keys, ends
		n.Items = a.Sorted(items, func(i, j int32) int {
			if order := bytes.Compare(keys[ends[i]:ends[i+1]], keys[ends[j]:ends[j+1]]); order != 0 {
				return order
			}
			return Compare(&items[i], &items[j], nil)
		})
	default:
		n.Items = a.Sorted(items, func(i, j int32) int { return Compare(&items[i], &items[j], nil) })
	}
}

func appendTexts(key []byte, n *Node, levels int) []byte {
	if len(n.Items) == 0 {
		return append(append(key, n.Text...), 0)
	}
	for i := 0; i < len(n.Items) && levels > 0; i++ {
		key = appendTexts(key, &n.Items[i], levels-1)
	}
	return key
}
