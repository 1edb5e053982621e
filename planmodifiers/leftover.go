package planmodifiers

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// leftoverValues is what one attribute holds in all the prior elements of a collection
// that have no partner.
type leftoverValues struct {
	all       []tftypes.Value
	byMeaning map[string][]tftypes.Value
}

// matchesAPrior compares want with the prior value of s. In an element that cannot be
// told from an edit of any leftover one, a match with any of them will do.
func (s *site) matchesAPrior(q question, want tftypes.Value) bool {
	matches := func(prior tftypes.Value) bool { return s.matches(q, want, prior) }
	var element *site
	for at := s; at != nil; at = at.up {
		if at.uncertain {
			element = at
		}
	}
	if element == nil {
		return matches(s.prior)
	}
	leftovers := element.up.leftoversAt(s.node)
	switch {
	case len(leftovers.all) == 0:
		return matches(s.prior)
	case slices.ContainsFunc(leftovers.byMeaning[s.signature(byMeaning, want)], matches):
		return true
	}
	looksUpAll := !q.nullIsEmpty && !want.IsNull() && (!q.possibly || !s.hasRule && want.IsFullyKnown())
	return !looksUpAll && slices.ContainsFunc(leftovers.all, matches)
}

func (s *site) leftoversAt(n *node) *leftoverValues {
	if values, ok := s.leftoverValues[n]; ok {
		return values
	}
	values := &leftoverValues{all: n.valuesIn(s.element, s.leftover), byMeaning: map[string][]tftypes.Value{}}
	for _, value := range values.all {
		signature := n.signature(byMeaning, value)
		values.byMeaning[signature] = append(values.byMeaning[signature], value)
	}
	if s.leftoverValues == nil {
		s.leftoverValues = map[*node]*leftoverValues{}
	}
	s.leftoverValues[n] = values
	return values
}

// valuesIn returns every value of n in containers, which are values of its ancestor.
func (n *node) valuesIn(ancestor *node, containers []tftypes.Value) []tftypes.Value {
	if n == ancestor {
		return containers
	}
	var values []tftypes.Value
	for _, container := range n.parent.valuesIn(ancestor, containers) {
		if n.name != "" {
			values = append(values, n.in(container, n.name))
			continue
		}
		values = append(values, tfvalue.Elements(container)...)
		for _, element := range tfvalue.Fields(container) {
			values = append(values, element)
		}
	}
	return values
}
