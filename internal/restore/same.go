package restore

import "github.com/tfsettle/tfsettle/internal/shape"

// isSame reports whether the answer at s is surely about the thing that Want is. A guess may choose a
// spelling. A secret, or a value that the service never returns, goes only to an element for which this holds.
func (r *restorer) isSame(s *shape.Site) bool {
	return !s.Within(func(s *shape.Site) bool {
		return s.IsItem() && (s.Bond == shape.Unpaired || s.Bond == shape.Guessed && !r.isSafeGuess(s))
	})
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
