package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// isUnstable reports whether s may get another partner in the apply's second plan, because
// the collection that holds it has unknowns. The two plans must not contradict each other.
func isUnstable(s *shape.Site) bool {
	return s.Within(func(s *shape.Site) bool { return s.Uncertain && !s.Up.IsFullyKnown() })
}

// mayBeTakenOver reports whether item may get an element of the service's as its past, once it is known.
func (p *planner) mayBeTakenOver(item *shape.Site) bool {
	return item.IsItem() && item.Up.Shared && !item.Up.IsIdentified(item.Want) && p.MayTakeOver(item.Up)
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
	case p.ZeroIsNull && s.Want.IsNull(): // SDKv2 plans null or empty, as the partner has it.
		return true
	}
	return slices.ContainsFunc(p.storedLike(s), func(stored tftypes.Value) bool {
		if tfvalue.Equal(s.Want, stored) {
			return false
		}
		return s.Loose || (shape.Comparison{}).Root(s.Node, s.Want, s.Want, stored).Holds(shape.Possible)
	})
}

// zeroMayChange reports whether the second plan may give the unset s another partner, and SDKv2 so plan null for zero, or the reverse.
func (p *planner) zeroMayChange(s *shape.Site, theirs tftypes.Value) bool {
	isZero := func(value tftypes.Value) bool { return !value.IsNull() && tfvalue.IsZero(value) }
	switch {
	case s.Within(p.mayBeTakenOver):
		return true
	case !isUnstable(s):
		return false
	}
	return isZero(theirs) || s.InsideSet() && s.Rule == nil && slices.ContainsFunc(p.storedLike(s), isZero)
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
		for _, value := range s.Original.ValuesIn(collection.Original, collection.Have) {
			if key := tfvalue.Key(value); !seen[key] {
				seen[key], byHash[hash(value)] = true, append(byHash[hash(value)], value)
			}
		}
		index[s.Original] = byHash
	}
	return index[s.Original][hash(s.Want)]
}
