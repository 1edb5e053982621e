package loose

import (
	"slices"

	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

// folder applies Defaults, UnorderedKeys and NumericKeys.
type folder struct {
	*document.Arena
	Options
	path path
}

// fold works from the leaves up, so that what it sorts or compares is already folded.
func (f *folder) fold(n, defaults *document.Node) {
	if n.Kind() == document.String && f.path.in(f.NumericKeys) {
		f.unquote(n)
	}
	if !n.IsContainer() {
		return
	}
	holdsNumbers := n.IsList() && f.path.in(f.NumericKeys)
	n.Keep(func(item *document.Node) bool {
		if holdsNumbers {
			f.unquote(item)
		}
		f.path.enter(n, item)
		byDefault, own := f.path.defaultsOf(defaults)
		f.fold(item, byDefault)
		isImplied := own && isDefault(item, byDefault) && !f.path.in(f.keptDefaults)
		f.path.leave()
		return !isImplied
	})
	if n.IsList() && f.path.in(f.UnorderedKeys) {
		f.Unorder(n)
	}
}

// unquote takes only JSON's own spellings for numbers: "007" may be a code.
func (f *folder) unquote(n *document.Node) {
	if n.Kind() == document.String && document.IsJSONNumber(n.Text()) {
		n.Set(document.Scalar(document.Literal, n.Text()))
		if f.ByValue {
			n.Respell(f.Spell)
		}
	}
}

// isDefault reports whether a folded member says no more than its absence would.
func isDefault(member, byDefault *document.Node) bool {
	if byDefault.Kind() != document.Object {
		return document.Equal(member, byDefault)
	}
	return member.IsEmpty(document.Object) && isAdded(byDefault)
}

// isAdded reports whether the service adds a default, which it cannot if that only leads to an "each".
func isAdded(byDefault *document.Node) bool {
	return byDefault.Kind() != document.Object || len(byDefault.Items()) == 0 ||
		slices.ContainsFunc(byDefault.Items(), func(member document.Node) bool { return member.Name() != each && isAdded(&member) })
}
