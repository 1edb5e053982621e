package restore

import (
	"slices"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// isSame reports whether the answer at s is surely about the thing that Want is. A guess may choose a
// spelling. A secret, or a value that the service never returns, goes only to an element for which this holds.
func (r *restorer) isSame(s *shape.Site) bool {
	// Terraform hides the value of a sensitive variable by its index in the last plan. At another
	// index it would print the secret, unless the schema says Sensitive.
	mustKeepIndex := !r.isApply && s.HasMask && s.IsWhole() && !s.HoldsSecret()
	if mustKeepIndex && s.Within(r.changesIndex) {
		return false
	}
	return !s.Within(func(s *shape.Site) bool {
		return s.IsItem() && (s.Bond == shape.Unpaired || s.Bond == shape.Guessed && !r.isSafeGuess(s))
	})
}

// changesIndex reports whether s is an element of a list that a read stores at another index.
func (r *restorer) changesIndex(s *shape.Site) bool {
	switch list := s.Up; {
	case !s.IsItem() || list.IsSet():
		return false
	case !list.IsKeyed():
		return s.HaveIndex != s.Index
	default: // It gets its order back, and closes up where an element has gone.
		gap := r.firstGap(list)
		return gap != shape.None && gap < s.Index
	}
}

// firstGap returns the index of the first element of list that the answer lacks, or [shape.None].
func (r *restorer) firstGap(list *shape.Site) int {
	if r.gaps == nil {
		r.gaps = map[*shape.Site]int{}
	}
	gap, found := r.gaps[list]
	if !found {
		gap = slices.IndexFunc(list.Items(), func(item *shape.Site) bool { return item.HaveIndex == shape.None })
		r.gaps[list] = gap
	}
	return gap
}

// isSafeGuess reports whether the guessed element s is its partner, otherwise unchanged.
func (r *restorer) isSafeGuess(s *shape.Site) bool {
	if r.isApply && !s.Up.PairsByIdentity() { // Terraform compares the result with the plan index by index.
		return true
	}
	// Something visible must tell the element from its neighbours, if it has any.
	isDistinct := len(s.Up.Items()) == 1 && len(s.Up.Removed()) == 0
	for name, n := range s.Fields {
		if field := s.Field(name); !n.Computed {
			if !field.Holds(shape.Consistent) {
				return false
			}
			isDistinct = isDistinct || !n.HasMask && !n.Loose && !field.Want.IsNull()
		}
	}
	// One that fits throughout is a guess only because another fits just as well.
	return isDistinct && !s.Holds(shape.Consistent)
}
