package document

import (
	"cmp"
	"slices"
	"strings"
)

// Sorted returns a copy of items in the order of compare, in which equals keep their order.
func (a *Arena) Sorted(items []Node, compare func(x, y *Node) int) []Node {
	// Indexes are cheaper to move than nodes.
	order := a.order[:0]
	for i := range items {
		order = append(order, int32(i))
	}
	a.order = order
	slices.SortFunc(order, func(i, j int32) int {
		if c := compare(&items[i], &items[j]); c != 0 {
			return c
		}
		return cmp.Compare(i, j)
	})
	sorted := a.Nodes(len(items))
	for to, from := range order {
		sorted[to] = items[from]
	}
	return sorted
}

// Members returns a copy of items sorted by name, and a member that repeats an
// earlier one's name, if there is one.
func (a *Arena) Members(items []Node) (sorted []Node, repeated *Node) {
	sorted = a.Sorted(items, func(x, y *Node) int { return strings.Compare(x.Name, y.Name) })
	for i := 1; i < len(sorted); i++ {
		if sorted[i].Name == sorted[i-1].Name {
			return sorted, &sorted[i]
		}
	}
	return sorted, nil
}

// Unorder makes the array n a set, in which repeats still count.
func (a *Arena) Unorder(n *Node) {
	n.Kind = Set
	if len(n.Items) > 1 {
		n.Items = a.Sorted(n.Items, func(x, y *Node) int { return Compare(x, y, nil) })
	}
}
