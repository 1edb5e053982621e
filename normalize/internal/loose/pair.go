package loose

import (
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

const (
	none = -1
	// visibleLevels is how deep elements are read to pair them. Without a bound, nested lists would be quadratic.
	visibleLevels = 5
)

// pair returns, for each element of held, the index of the element of wanted that it is the answer
// for, or none. Elements are paired by what the service shows of them, so that a secret stays with
// its element when the service moves, adds or removes another. Those that are left have drifted,
// and are paired in order if each side has as many.
func (r *restorer) pair(wanted, held []document.Node) (partners []int32) {
	partners = make([]int32, len(held))
	isTaken := make([]bool, len(wanted))
	paired := 0
	for i := range held {
		partners[i] = none
		if i < len(wanted) && r.visible(&wanted[i], visibleLevels) == r.visible(&held[i], visibleLevels) {
			partners[i], isTaken[i] = int32(i), true
			paired++
		}
	}
	if paired == len(held) {
		return partners
	}

	sent := r.byVisible(wanted, len(wanted)-paired, func(i int) bool { return !isTaken[i] })
	for _, answer := range r.byVisible(held, len(held)-paired, func(i int) bool { return partners[i] == none }) {
		for len(sent) > 0 && sent[0]>>indexBits < answer>>indexBits {
			sent = sent[1:]
		}
		if len(sent) > 0 && sent[0]>>indexBits == answer>>indexBits {
			partners[answer&indexMask], isTaken[sent[0]&indexMask] = int32(sent[0]&indexMask), true
			sent = sent[1:]
		}
	}

	for i, next := 0, 0; i < len(held) && len(wanted) == len(held); i++ {
		if partners[i] == none {
			next += slices.Index(isTaken[next:], false)
			partners[i], isTaken[next] = int32(next), true
		}
	}
	return partners
}

// A list has fewer elements than its document may have bytes.
const (
	indexBits = 24
	indexMask = 1<<indexBits - 1
)

// byVisible returns the indexes of the free elements, each below its visible hash, sorted.
func (r *restorer) byVisible(elements []document.Node, free int, isFree func(i int) bool) []uint64 {
	keys := make([]uint64, 0, free)
	for i := range elements {
		if isFree(i) {
			keys = append(keys, uint64(r.visible(&elements[i], visibleLevels))<<indexBits|uint64(i))
		}
	}
	slices.Sort(keys)
	return keys
}

// visible hashes what the service returns of n as it was sent. Order does not count, and a
// part with nothing visible adds 0, as an absent one does.
func (r *restorer) visible(n *document.Node, levels int) (sum document.Hash) {
	switch {
	case n.IsNull(), levels == 0, n.Kind() == document.Object && r.path.in(r.ManagedKeysOnly):
		return 0
	case n.Kind() == document.Literal:
		return sum.Text(r.Spell(n.Text()))
	case !n.IsContainer():
		return sum.Text(n.Text())
	case n.Kind() == document.Tagged: // no step in a path
		return r.visible(&n.Items()[0], levels)
	}
	items := n.Items()
	for i := range items {
		item := &items[i]
		r.path.enter(n, item)
		step := r.path[len(r.path)-1]
		isMasked := item.Kind() == document.String && r.maskedNames()[item.Name()]
		if !isMasked && !r.path.in(r.IgnoredKeys) && !r.path.in(r.OmittedKeys) {
			if part := r.visible(item, levels-1); part != 0 {
				sum += part.Text(step)
			}
		}
		r.path.leave()
	}
	return sum
}

// maskedNames returns the names of the members that the answer masks somewhere.
func (r *restorer) maskedNames() map[string]bool {
	if r.masked != nil || r.Masks == nil {
		return r.masked
	}
	r.masked = map[string]bool{}
	isMask := r.maskTest()
	eachString(r.have, func(n *document.Node) {
		if !r.masked[n.Name()] && isMask(n) {
			r.masked[n.Name()] = true
		}
	})
	return r.masked
}

// maskTest asks the rule which strings are masks. If it cannot say, any string that was not sent may be one.
func (r *restorer) maskTest() func(n *document.Node) bool {
	if rule, ok := r.Masks.(interface{ IsMask(s string) bool }); ok {
		return func(n *document.Node) bool { return rule.IsMask(strings.Clone(n.Text())) }
	}
	var sent []document.Hash
	hash := func(n *document.Node) document.Hash { return document.Hash(0).Text(n.Name()).Text(n.Text()) }
	eachString(r.want, func(n *document.Node) { sent = append(sent, hash(n)) })
	slices.Sort(sent)
	return func(n *document.Node) bool {
		_, wasSent := slices.BinarySearch(sent, hash(n))
		return !wasSent
	}
}

func eachString(n *document.Node, visit func(*document.Node)) {
	if n.Kind() == document.String {
		visit(n)
	}
	items := n.Items()
	for i := range items {
		eachString(&items[i], visit)
	}
}
