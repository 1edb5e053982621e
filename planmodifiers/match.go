package planmodifiers

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// question says what matches asks. The zero value asks whether have certainly is
// what the configuration want asks for.
type question struct {
	// possibly asks instead whether it may be: an unknown may become anything, and
	// a rule need only find the values Consistent.
	possibly bool
	// planned: want is from a plan, so a computed null is a null and not "anything".
	planned     bool
	nullIsEmpty bool
}

var satisfied = question{}

// matches is the one comparison behind every modifier.
func (n *node) matches(q question, want, have tftypes.Value) bool {
	switch {
	case n.writeOnly, want.IsNull() && n.decidedByProvider() && !q.planned:
		return true
	case !want.IsKnown():
		return q.possibly
	case q.nullIsEmpty && tfvalue.NullOrEmpty(want) && tfvalue.NullOrEmpty(have):
		return true
	case want.IsNull():
		return have.IsNull()
	case n.rule != nil:
		return n.matchesByRule(q, want, have)
	case !tfvalue.Present(have) || !tfvalue.SameKind(want, have):
		return false
	}
	switch want.Type().(type) {
	case tftypes.Object, tftypes.Map:
		wanted, held := tfvalue.Fields(want), tfvalue.Fields(have)
		for name, field := range wanted {
			if other, ok := held[name]; !ok || !n.member(name).matches(q, field, other) {
				return false
			}
		}
		return len(wanted) == len(held)
	case tftypes.List, tftypes.Tuple:
		return slices.EqualFunc(tfvalue.Elements(want), tfvalue.Elements(have), func(want, have tftypes.Value) bool {
			return n.elements().matches(q, want, have)
		})
	case tftypes.Set:
		return n.elements().matchesAsSet(q, tfvalue.Elements(want), tfvalue.Elements(have))
	}
	return tfvalue.Equal(want, have)
}

func (n *node) matchesByRule(q question, want, have tftypes.Value) bool {
	switch {
	case !q.possibly:
		return tfvalue.Equal(want, have) || n.rule.Satisfied(want, have)
	case have.IsNull():
		// A secret that the service omits is null after an import.
		return n.rule.Masks() && n.rule.Consistent(want, tftypes.NewValue(tftypes.String, ""))
	}
	if want.IsFullyKnown() {
		return tfvalue.Equal(want, have) || n.rule.Consistent(want, have)
	}
	element := node{typ: tftypes.String, rule: n.rule.Unordered(), hasRule: true}
	if element.rule == nil {
		return true // Any other rule may fold lengths and keys, so nothing is certain.
	}
	wants, haves := tfvalue.Elements(want), tfvalue.Elements(have)
	return (n.isSet() || len(wants) == len(haves)) && element.matchesAsSet(q, wants, haves)
}

// matchesAsSet is called on the node of the elements.
func (n *node) matchesAsSet(q question, wants, haves []tftypes.Value) bool {
	if len(wants) < len(haves) || len(wants) > len(haves) && !q.possibly {
		return false
	}
	pairs := n.pair(q, wants, haves)
	if slices.Contains(pairs.wantOf, unpaired) {
		return false
	}
	for i, want := range wants {
		// Once known, an element may turn out to repeat another, and vanish.
		coalesces := func(have tftypes.Value) bool { return n.matches(q, want, have) }
		if pairs.haveOf[i] == unpaired && (want.IsFullyKnown() || !slices.ContainsFunc(haves, coalesces)) {
			return false
		}
	}
	return true
}
