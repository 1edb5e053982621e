package shape

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Question is what [Site.Holds] asks. Each is true wherever the one before it is.
type Question uint8

// The questions. An Open or write-only site passes all three.
const (
	// Satisfied: Have certainly is what Want asks for.
	Satisfied Question = iota
	// Consistent: the service may answer Have after being sent Want. An unknown in Want fits anything.
	Consistent
	// Possible: Have may be what Want asks for. If not, the change is certain.
	Possible
	questions
)

type verdict struct{ known, holds bool }

// Holds answers q for s. It asks the judge once, and remembers.
func (s *Site) Holds(q Question) bool {
	if !s.verdicts[q].known {
		s.verdicts[q] = verdict{true, q == Possible && s.Holds(Satisfied) || s.compare(q)}
	}
	return s.verdicts[q].holds
}

func (s *Site) compare(q Question) bool {
	if judge := s.Comparison.Judge; judge != nil && (s.Declared || s.Comparison.JudgesAll) {
		if holds, decided := judge.Verdict(s, q); decided {
			return holds
		}
	}
	return s.HoldsUnjudged(q)
}

// HoldsUnjudged is [Site.Holds] where the judge is asked only about the parts of s.
func (s *Site) HoldsUnjudged(q Question) bool {
	switch {
	case s.WriteOnly || s.Open:
		return true
	case !s.Want.IsKnown():
		return q != Satisfied
	case s.isNothing(s.Want) && s.isNothing(s.Have):
		return true
	case s.Want.IsNull():
		return false
	case s.Rule != nil:
		return s.compareByRule(q)
	case !tfvalue.Present(s.Have) || !tfvalue.SameKind(s.Want, s.Have):
		return false
	}
	switch s.Want.Type().(type) {
	case tftypes.Object, tftypes.Map:
		return s.compareFields(q)
	case tftypes.List, tftypes.Tuple, tftypes.Set:
		return s.compareElements(q)
	}
	return tfvalue.Equal(s.Want, s.Have)
}

func (s *Site) isNothing(value tftypes.Value) bool { return s.Comparison.isNothing(s.Node, value) }

// isNothing reports whether c takes value for null.
func (c *Comparison) isNothing(n *Node, value tftypes.Value) bool {
	return n.IsAbsent(value) || c.NullIsZero && tfvalue.IsZero(value) || c.NullIsEmpty && tfvalue.NullOrEmpty(value)
}

// isPlain reports whether the values at s match exactly when they are equal.
func (s *Site) isPlain() bool {
	return !s.Nested && !s.Declared && !s.Comparison.NullIsEmpty && s.Want.IsFullyKnown()
}

func (s *Site) compareFields(q Question) bool {
	if s.isPlain() {
		return tfvalue.Equal(s.Want, s.Have)
	}
	wanted, held := tfvalue.Fields(s.Want), tfvalue.Fields(s.Have)
	if len(wanted) != len(held) {
		return false
	}
	if q == Satisfied && s.Element != nil { // The plan will want to name it.
		return s.Misfit() == nil
	}
	var spare *Site
	for name := range wanted {
		if !s.fieldHolds(name, q, &spare) {
			return false
		}
	}
	return true
}

func (s *Site) fieldHolds(name string, q Question, spare **Site) bool {
	_, isHeld := tfvalue.Fields(s.Have)[name]
	return isHeld && s.fieldInPassing(name, spare).Holds(q)
}

// Misfit returns the entry of the map Want that has the lowest key and is not [Satisfied], or nil.
func (s *Site) Misfit() *Site {
	known := s.parts()
	if known.misfit == nil {
		var spare *Site
		for key := range tfvalue.Fields(s.Want) {
			if (known.misfit == nil || key < known.misfit.Member) && !s.fieldHolds(key, Satisfied, &spare) {
				known.misfit = s.Field(key)
			}
		}
	}
	return known.misfit
}

func (s *Site) compareElements(q Question) bool {
	wants, haves := len(tfvalue.Elements(s.Want)), len(tfvalue.Elements(s.Have))
	switch {
	case s.isPlain():
		return tfvalue.Equal(s.Want, s.Have)
	case s.IsSet():
		return s.compareAsSet(q)
	case wants != haves:
		return false
	case s.IsKeyed() && (q == Consistent || q == Possible && s.Comparison.OrderIsOpen):
		return s.compareAsSet(q)
	}
	for i := range wants {
		if !s.Pair(i, i).Holds(q) {
			return false
		}
	}
	return true
}

// compareAsSet asks that each element on either side has a partner of its own.
func (s *Site) compareAsSet(q Question) bool {
	wants, haves := tfvalue.Elements(s.Want), len(tfvalue.Elements(s.Have))
	if len(wants) < haves || len(wants) > haves && s.Want.IsFullyKnown() {
		return false
	}
	fits := func(pair *Site) bool { return pair.Holds(q) }
	if q == s.Comparison.PairBy && !slices.ContainsFunc(wants, isNotFullyKnown) {
		return !slices.ContainsFunc(s.Items(), func(item *Site) bool { return item.Bond == Unpaired || !fits(item) })
	}
	// Once known, an element may turn out to repeat another, and vanish.
	mayVanish := func(want int) bool {
		for have := 0; have < haves && isNotFullyKnown(wants[want]); have++ {
			if fits(s.newPair(want, have)) {
				return true
			}
		}
		return false
	}
	matching, complete := s.Rematch(fits, mayVanish)
	return complete && !slices.Contains(matching.WantOf, None)
}

func isNotFullyKnown(value tftypes.Value) bool { return !value.IsFullyKnown() }

func (s *Site) compareByRule(q Question) bool {
	want, have := s.Want, s.Have
	switch {
	case q == Satisfied:
		return want.IsFullyKnown() && (tfvalue.Equal(want, have) || s.Rule.Satisfied(want, have))
	case have.IsNull():
		return s.HasMask && s.Rule.IsMask("") // The service leaves the secret out.
	case !want.IsFullyKnown():
		return s.comparePartlyKnown(q)
	case tfvalue.Equal(want, have) || s.Rule.Consistent(want, have):
		return true
	case q == Consistent:
		return false
	}
	// State that says "5.7" does not tell whether the service runs the "5.7.44" now asked for.
	text, _ := tfvalue.Text(have)
	return s.Rule.Satisfied(have, want) || text == semantic.Placeholder && s.HasMask
}

// comparePartlyKnown judges a collection under a rule for its whole value.
func (s *Site) comparePartlyKnown(q Question) bool {
	set := s.ByElement()
	if set == nil {
		return true // Any other rule may fold lengths and keys, so nothing is certain.
	}
	if !s.IsSet() && len(tfvalue.Elements(s.Want)) != len(tfvalue.Elements(s.Have)) {
		return false
	}
	return Comparison{}.Root(set, s.Want, s.Want, s.Have).compareAsSet(q)
}

// AnyMask is a test for [Node.HoldsMask] that every mask passes.
func AnyMask(string) bool { return true }

// WrittenOut is a test for [Node.HoldsMask] that leaves out the empty mask of a secret that the service omits.
func WrittenOut(mask string) bool { return mask != "" }

// HoldsMask reports whether value, which n describes, is or holds a mask that passes test.
func (n *Node) HoldsMask(value tftypes.Value, test func(mask string) bool) bool {
	if n.Rule == nil {
		return n.HasMask && n.AnyPart(value, func(part *Node, value tftypes.Value) bool { return part.HoldsMask(value, test) })
	}
	var holds func(*Node, tftypes.Value) bool
	holds = func(part *Node, value tftypes.Value) bool {
		text, isText := tfvalue.Text(value)
		return isText && n.Rule.IsMask(text) && test(text) || part.AnyPart(value, holds)
	}
	return n.HasMask && holds(n, value)
}

// InSpellingOfWant returns Have, with the value of Want wherever a rule says that Have satisfies it.
func (s *Site) InSpellingOfWant() tftypes.Value {
	switch {
	case s.Open || !s.HasRule || !tfvalue.Present(s.Want) || !tfvalue.Present(s.Have):
		return s.Have
	case !s.IsWhole():
		return s.MapDeclared((*Site).InSpellingOfWant)
	case s.Holds(Satisfied):
		return s.Want
	}
	return s.Have
}
