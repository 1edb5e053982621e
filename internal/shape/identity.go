package shape

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// ByElement returns a node that compares the list or set n element by element. That is n, unless
// it has a rule for its whole value. It is nil if that rule has no such form.
func (n *Node) ByElement() *Node {
	if n.Rule == nil {
		return n
	}
	if rule := n.Rule.Unordered(); rule != nil {
		if set := NewNode(tftypes.Set{ElementType: n.Element.Type}); set.SetRule(rule) == nil {
			return set
		}
	}
	return nil
}

// OrderCounts reports whether n is a list whose elements mean something else in another order.
func (n *Node) OrderCounts() bool { return !n.IsSet() && !n.IsKeyed() && n.Rule == nil }

// Identity returns the nodes that tell an element of n from the others: those of its key, or the element's own.
func (n *Node) Identity() (parts []*Node) {
	if !n.IsKeyed() {
		return []*Node{n.Element}
	}
	for _, name := range n.Key {
		parts = append(parts, n.Element.Fields[name])
	}
	return parts
}

// IsIdentified reports whether what tells element from the others of n is known.
func (n *Node) IsIdentified(element tftypes.Value) bool {
	if !n.IsKeyed() {
		return element.IsFullyKnown()
	}
	return !slices.ContainsFunc(n.Identity(), func(part *Node) bool { return !part.In(element, part.Name).IsFullyKnown() })
}

// IsSameElement reports whether the two sides of the item s are one element, perhaps edited. A
// guess is not enough: it must have the key of Want, or without a key all that Want sets.
func (s *Site) IsSameElement() bool {
	switch {
	case s.Bond != Guessed:
		return s.Bond != Unpaired
	case s.Up.IsKeyed():
		return !slices.ContainsFunc(s.Up.Key, func(name string) bool {
			key := s.Field(name)
			return key.Open || !key.IsFullyKnown() || !key.Holds(Consistent)
		})
	}
	return s.Fields != nil && !slices.ContainsFunc(s.Parts(), (*Site).Contradicts)
}

// Contradicts reports whether Have differs from Want in something that Want sets. The rest may have a default.
func (s *Site) Contradicts() bool {
	switch {
	case s.IsAbsent(s.Want) || s.Computed && tfvalue.NullOrEmpty(s.Want) || s.Holds(Consistent):
		return false
	case s.IsWhole() || !s.Want.IsKnown() || s.Have.IsNull() || len(s.Removed()) > 0:
		return true
	}
	return slices.ContainsFunc(s.Parts(), (*Site).Contradicts)
}
