package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Terraform plans again during the apply, and stops if a known value comes out differently.
// The second plan is told nothing of the first. So where a plan chooses between the prior
// spelling and the configured one, it must choose as it would once the unknowns are known.

// mayKeep reports whether the plan keeps inPlace for the configured value at s.
func (p *planner) mayKeep(s *shape.Site, inPlace tftypes.Value) bool {
	if s.Want.IsNull() || !tfvalue.Present(inPlace) || tfvalue.Equal(s.Want, inPlace) || !p.satisfiesInPlace(s, inPlace) {
		return false
	}
	if s.Block && !s.IsSet() && (s.Rule == nil || len(tfvalue.Elements(s.Want)) != len(tfvalue.Elements(inPlace))) {
		return false // Terraform holds a list of blocks to the configured count, and checks each.
	}
	// With ["A", unknown] configured and ["a", "b"] in state, the first plan must say "A". If
	// the unknown turns out to be "b", the second must not go back to "a". It cannot tell
	// that there was an unknown, so no plan that is applied may keep such a collection.
	hasParts := len(tfvalue.Elements(s.Want))+len(tfvalue.Fields(s.Want)) > 1 || s.Nested || tftypes.DynamicPseudoType.Is(s.Type)
	if !hasParts && p.behavior(s).choosers == nil || p.mayPlanUnknown(s) {
		return true
	}
	p.keptCollection = true
	return !p.asConfigured
}

// satisfiesInPlace judges inPlace, which in a keyed list may be another element's value.
func (p *planner) satisfiesInPlace(s *shape.Site, inPlace tftypes.Value) bool {
	if tfvalue.Equal(inPlace, s.Have) {
		return p.isSettled(s)
	}
	// An element whose key is unknown may turn out to be the one that was in its place, or
	// not. Both plans keep the spelling there, unless it says more than the configured one.
	return isLossless(s.Node) && (shape.Comparison{}).Root(s.Node, s.Want, s.Want, inPlace).Holds(shape.Satisfied)
}

func isLossless(n *shape.Node) bool {
	lossless := n.HasRule
	n.Walk(func(n *shape.Node) { lossless = lossless && (n.Rule == nil || n.Rule.Lossless()) })
	return lossless
}

// spellingMayChange reports whether the second plan may keep a spelling at s that this one
// cannot. Where Terraform allows, s is then planned as unknown.
func (p *planner) spellingMayChange(s *shape.Site) bool {
	switch {
	case p.isCreating():
		return false
	case !s.IsFullyKnown():
		return !s.Have.IsNull() && s.Holds(shape.Possible) || isUnstable(s)
	case !isUnstable(s):
		return false
	case p.SDK && s.Want.IsNull(): // It plans null or empty, as the partner has it.
		return true
	}
	return slices.ContainsFunc(p.storedLike(s), func(stored tftypes.Value) bool {
		if tfvalue.Equal(s.Want, stored) {
			return false
		}
		return s.Loose || (shape.Comparison{}).Root(s.Node, s.Want, s.Want, stored).Holds(shape.Possible)
	})
}

// spellingIndex holds the distinct values that one collection has in state, by node and hash.
type spellingIndex map[*shape.Node]map[string][]tftypes.Value

// storedLike returns the values of s's attribute, in any element in state, that may satisfy it.
func (p *planner) storedLike(s *shape.Site) []tftypes.Value {
	collection := s.Outermost((*shape.Node).PairsByIdentity)
	hash := func(value tftypes.Value) string {
		if s.Rule == nil || s.Loose {
			return ""
		}
		return s.Rule.Hash(value)
	}
	if p.spellings == nil {
		p.spellings = map[*shape.Site]spellingIndex{}
	}
	if p.spellings[collection] == nil {
		p.spellings[collection] = spellingIndex{}
	}
	index := p.spellings[collection]
	if index[s.Original] == nil {
		byHash, seen := map[string][]tftypes.Value{}, map[string]bool{}
		for _, value := range valuesOf(s.Original, collection.Original, collection.Have) {
			if key := tfvalue.Key(value); !seen[key] {
				seen[key], byHash[hash(value)] = true, append(byHash[hash(value)], value)
			}
		}
		index[s.Original] = byHash
	}
	return index[s.Original][hash(s.Want)]
}

// valuesOf returns every value of n in container, which is a value of its ancestor. An
// unknown on the way counts as one.
func valuesOf(n, ancestor *shape.Node, container tftypes.Value) (values []tftypes.Value) {
	if n == ancestor {
		return []tftypes.Value{container}
	}
	for _, parent := range valuesOf(n.Parent, ancestor, container) {
		switch {
		case !parent.IsKnown():
			values = append(values, tfvalue.Unknown(n.Type))
		case n.Name != "" && !parent.IsNull():
			values = append(values, n.In(parent, n.Name))
		case n.Name == "":
			values = append(values, tfvalue.Elements(parent)...)
			for _, element := range tfvalue.Sorted(parent) {
				values = append(values, element)
			}
		}
	}
	return values
}
