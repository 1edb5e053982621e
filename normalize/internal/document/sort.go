package document

import (
	"cmp"
	"slices"
	"strings"
)

const (
	fewItems = 24 // up to this many are sorted by insertion, and searched one by one
	longName = 255
)

// compareNames is the order of an object's members: by length, then by hash, then by text.
// Any fixed order serves a comparison, and this one is mostly decided by two integers.
func compareNames(s, t string) int {
	if order := cmp.Compare(nameKey(s), nameKey(t)); order != 0 {
		return order
	}
	return strings.Compare(s, t)
}

func nameKey(name string) uint32 {
	return uint32(min(len(name), longName))<<24 | uint32(Hash(0).Text(name))>>8
}

// Members returns a copy of items in the order of an object's members, and the index of an
// item that repeats an earlier one's name, or -1. Such items keep their order.
func (a *Arena) Members(items []Node) (sorted []Node, repeated int) {
	sorted, repeated = a.nodes(len(items)), -1
	if len(items) > fewItems {
		order := a.sortedIndexes(items, func(n *Node) uint32 { return nameKey(n.Name()) }, func(x, y *Node) int {
			return strings.Compare(x.Name(), y.Name())
		})
		for to, from := range order {
			sorted[to] = items[uint32(from)]
			if repeated < 0 && to > 0 && from>>32 == order[to-1]>>32 && sorted[to].Name() == sorted[to-1].Name() {
				repeated = int(uint32(from))
			}
		}
		return sorted, repeated
	}
	// Most objects are small, and the lengths of their names mostly differ.
	for i, item := range items {
		at, name := i, item.Name()
		for ; at > 0; at-- {
			before := sorted[at-1].Name()
			if len(before) == len(name) || len(name) >= longName {
				order := compareNames(before, name)
				if order == 0 {
					repeated = i
				}
				if order <= 0 {
					break
				}
			} else if len(before) < len(name) {
				break
			}
			sorted[at] = sorted[at-1]
		}
		sorted[at] = item
	}
	return sorted, repeated
}

// Sort sorts items by key, and then by tie. Equals keep their order.
func (a *Arena) Sort(items []Node, key func(*Node) uint32, tie func(x, y *Node) int) {
	if len(items) <= fewItems {
		var keys [fewItems]uint32
		for i := range items {
			keys[i] = key(&items[i])
			for at := i; at > 0 && (keys[at] < keys[at-1] || keys[at] == keys[at-1] && tie(&items[at], &items[at-1]) < 0); at-- {
				keys[at], keys[at-1], items[at], items[at-1] = keys[at-1], keys[at], items[at-1], items[at]
			}
		}
		return
	}
	order := a.sortedIndexes(items, key, tie)
	// Each cycle of the permutation is followed once, so a long list needs no copy.
	for start := range order {
		first, to := items[start], start
		for from := int(uint32(order[to])); from != start; from = int(uint32(order[to])) {
			items[to], order[to] = items[from], uint64(to)
			to = from
		}
		items[to], order[to] = first, uint64(to)
	}
}

// SortByMember sorts objects by the text of a member that they all have. Equals keep their order.
func (a *Arena) SortByMember(objects []Node, name string) {
	a.Sort(objects, func(n *Node) uint32 { return nameKey(n.Member(name).Text()) }, func(x, y *Node) int {
		return compare(x.Member(name), y.Member(name))
	})
}

// sortedIndexes returns the indexes of items in sorted order, each below its item's key.
// Plain integers sort several times faster than nodes under a function.
func (a *Arena) sortedIndexes(items []Node, key func(*Node) uint32, tie func(x, y *Node) int) []uint64 {
	order := slices.Grow(a.order[:0], len(items))[:len(items)]
	a.order = order
	for i := range items {
		order[i] = uint64(key(&items[i]))<<32 | uint64(i)
	}
	slices.Sort(order)
	for start, end := 0, 1; start < len(order); start, end = end, end+1 {
		for end < len(order) && order[end]>>32 == order[start]>>32 {
			end++
		}
		if end-start > 1 {
			slices.SortFunc(order[start:end], func(i, j uint64) int {
				return cmp.Or(tie(&items[uint32(i)], &items[uint32(j)]), cmp.Compare(i, j))
			})
		}
	}
	return order
}

// Unorder makes the list n a set, in which repeats still count.
func (a *Arena) Unorder(n *Node) {
	items := n.Items()
	n.Set(Container(Set, items))
	if len(items) > 1 {
		a.Sort(items, elementKey, compare)
	}
}

// Distinct makes the list n a set without repeats.
func (a *Arena) Distinct(n *Node) {
	a.Unorder(n)
	items, kept := n.Items(), 1
	for i := 1; i < len(items); i++ {
		if !Equal(&items[kept-1], &items[i]) {
			items[kept] = items[i]
			kept++
		}
	}
	if kept < len(items) {
		n.Set(Container(Set, items[:kept]))
	}
}

func elementKey(n *Node) uint32 {
	if n.IsContainer() {
		return uint32(hashItems(n, hashLevels))
	}
	return uint32(Hash(0).Text(n.Text()))
}

// compareElements is the order of a set.
func compareElements(x, y *Node) int {
	return cmp.Or(cmp.Compare(elementKey(x), elementKey(y)), compare(x, y))
}

// alphabetize sorts the members and the sets of a tree as a person would. The tree is then fit only for writing.
func alphabetize(n *Node) {
	items := n.Items()
	for i := range items {
		alphabetize(&items[i])
	}
	switch n.Kind() {
	case Object:
		slices.SortFunc(items, func(x, y Node) int { return strings.Compare(x.Name(), y.Name()) })
	case Set:
		slices.SortFunc(items, func(x, y Node) int { return compare(&x, &y) })
	}
}
