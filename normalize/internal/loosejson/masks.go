package loosejson

import "github.com/tfsettle/tfsettle/normalize/internal/document"

// Consistent reports whether two trees are equal but for strings that consistent accepts.
func Consistent(a *document.Arena, want, have *document.Node, consistent func(want, have string) bool) bool {
	m := matcher{Arena: a, want: want, have: have, consistent: consistent}
	return m.match(want, have)
}

type matcher struct {
	*document.Arena
	want, have *document.Node
	consistent func(want, have string) bool
	masked     map[string]bool // names of the members that may be masked
}

func (m *matcher) match(want, have *document.Node) bool {
	if want.Kind != have.Kind || len(want.Items) != len(have.Items) {
		return false
	}
	if want.Text != have.Text {
		return want.Kind == document.String && m.consistent(want.Text, have.Text)
	}
	wanted, held := want.Items, have.Items
	if want.Kind == document.Set && len(wanted) > 1 {
		// A mask sorts differently from its secret, so elements are paired by their other members.
		wanted, held = m.sortedUnmasked(wanted), m.sortedUnmasked(held)
	}
	for i := range wanted {
		if wanted[i].Name != held[i].Name || !m.match(&wanted[i], &held[i]) {
			return false
		}
	}
	return true
}

func (m *matcher) sortedUnmasked(items []document.Node) []document.Node {
	if m.masked == nil {
		sent := map[[2]string]bool{}
		eachString(m.want, func(n *document.Node) { sent[[2]string{n.Name, n.Text}] = true })
		m.masked = map[string]bool{}
		eachString(m.have, func(n *document.Node) {
			if n.Name != "" && !sent[[2]string{n.Name, n.Text}] {
				m.masked[n.Name] = true
			}
		})
	}
	return m.Sorted(items, func(i, j int32) int { return document.Compare(&items[i], &items[j], m.masked) })
}

func eachString(n *document.Node, visit func(*document.Node)) {
	if n.Kind == document.String {
		visit(n)
	}
	for i := range n.Items {
		eachString(&n.Items[i], visit)
	}
}
