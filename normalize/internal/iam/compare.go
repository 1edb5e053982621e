package iam

import "github.com/tfsettle/tfsettle/normalize/internal/document"

// folders compares two policies. AWS mostly keeps the order of statements and respells a few
// of their elements, so what is written alike on both sides is folded only as a last resort.
type folders struct{ want, have folder }

func (f *folders) equal(want, have *document.Node) bool {
	if p, q := f.want.rootPartition, f.have.rootPartition; p != q && p != "" && q != "" {
		return false
	}
	if itemsMatch(want, have, f.equalInOrder) {
		return true
	}
	f.want.policy(want)
	f.have.policy(have)
	return document.Equal(want, have)
}

// equalInOrder reports whether an element of a policy is written alike, or is a list of statements
// that each equal the one at the same index.
func (f *folders) equalInOrder(want, have *document.Node) bool {
	if want.Name() != "Statement" {
		return document.Equal(want, have)
	}
	if !f.want.makeList(want, isObject) || !f.have.makeList(have, isObject) {
		return false
	}
	return itemsMatch(want, have, func(want, have *document.Node) bool {
		if itemsMatch(want, have, f.equalElement) {
			return true
		}
		// Folding drops an element that says nothing, such as an empty Sid.
		want.Keep(f.want.element)
		have.Keep(f.have.element)
		return document.Equal(want, have)
	})
}

// equalElement takes elements that are written alike to fold alike. That fails only where the
// policies have two versions, or just one mixes partitions, and then some other element differs.
func (f *folders) equalElement(want, have *document.Node) bool {
	if document.Equal(want, have) {
		return true
	}
	f.want.element(want)
	f.have.element(have)
	return document.Equal(want, have)
}

// itemsMatch reports whether two containers have items of the same names, and each pair matches.
func itemsMatch(want, have *document.Node, match func(want, have *document.Node) bool) bool {
	wanted, held := want.Items(), have.Items()
	if len(wanted) != len(held) {
		return false
	}
	for i := range wanted {
		if wanted[i].Name() != held[i].Name() || !match(&wanted[i], &held[i]) {
			return false
		}
	}
	return true
}
