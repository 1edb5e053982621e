package shape

import (
	"cmp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Items returns a site for each element of Want, in its order. Those of an Open site are Have's.
//
// A list, and a set that holds one block at most, is paired by position. A set or a keyed list is paired in three rounds:
//
//  1. By key, where the key is known and on each side once.
//  2. By content, as many elements as can be.
//  3. By a guess: an element that is still alone takes the most alike of those left over.
//
// An element whose key is on one side only takes no part in the last two.
func (s *Site) Items() []*Site {
	known := s.parts()
	if known.items != nil {
		return known.items
	}
	wants, haves := len(tfvalue.Elements(s.Want)), len(tfvalue.Elements(s.Have))
	if s.Open {
		wants = haves
	}
	p := pairing{Site: s, Matching: NewMatching(wants, haves), bonds: make([]Bond, wants), eligible: slices.Repeat([]bool{true}, wants)}
	byIdentity := s.PairsByIdentity() && !s.Open
	isSingleBlock := s.HoldsOne && !s.IsKeyed() && max(wants, haves) == 1
	switch {
	case s.Open || isSingleBlock || !byIdentity && !s.Comparison.ListsMove || s.Comparison.InPlace && (s.IsSet() || !s.IsKeyed()):
		for i := range min(wants, haves) {
			p.join(i, i, ByPosition)
		}
	default:
		if s.IsKeyed() {
			p.pairByKey()
		}
		p.pairByContent()
		p.guess()
	}
	known.matching, known.items = p.Matching, make([]*Site, wants)
	rivals := p.specificityOfUnknowns()
	for want, have := range p.HaveOf {
		item := s.Pair(want, have)
		if item.Bond = p.bonds[want]; have == None {
			item.Bond = Unpaired
		}
		mayLosePartner := rivals > 0 && item.Bond == ByContent && item.specificity(item.Want) < rivals
		item.Uncertain = byIdentity && p.eligible[want] && (item.Bond >= Guessed || mayLosePartner)
		known.items[want] = item
	}
	return known.items
}

// ItemOfHave returns the site of the element at an index in Have.
func (s *Site) ItemOfHave(have int) *Site {
	items := s.Items()
	if want := s.collection.matching.WantOf[have]; want != None {
		return items[want]
	}
	removed := s.Pair(None, have)
	removed.Bond = Unpaired
	return removed
}

// Rematch pairs the elements under another test than the comparison's own. It starts from
// the items that pass, and tries every partner for the rest. It gives up, with complete
// false, at the first element that finds none and that mayStayAlone does not excuse.
func (s *Site) Rematch(fits func(pair *Site) bool, mayStayAlone func(want int) bool) (m Matching, complete bool) {
	items := s.Items()
	m = NewMatching(len(items), len(tfvalue.Elements(s.Have)))
	all := unpaired(m.WantOf)
	// Known elements go first, since only the others can vanish.
	for _, known := range []bool{true, false} {
		var alone []int
		for want, item := range items {
			switch {
			case item.Want.IsFullyKnown() != known:
			case item.Bond != Unpaired && m.WantOf[item.HaveIndex] == None && fits(item):
				m.Join(want, item.HaveIndex)
			default:
				alone = append(alone, want)
			}
		}
		for _, want := range alone {
			found := m.Assign(want, func(int) []int { return all }, func(want, have int) bool { return fits(s.newPair(want, have)) })
			if !found && !mayStayAlone(want) {
				return m, false
			}
		}
	}
	return m, true
}

// pairing is the work of [Site.Items].
type pairing struct {
	*Site
	Matching
	bonds []Bond
	// eligible is false for a want whose key settles the matter, with a partner or without.
	eligible []bool
}

func (p *pairing) join(want, have int, bond Bond) {
	p.Join(want, have)
	p.bonds[want] = bond
}

// specificityOfUnknowns returns the most computed attributes that an element with unknowns sets. Once
// it is known, it chooses its partner before those that set fewer.
func (p *pairing) specificityOfUnknowns() (most int) {
	if !p.PairsByIdentity() || p.IsFullyKnown() || p.Comparison.PairBy != Satisfied {
		return 0
	}
	for _, want := range tfvalue.Elements(p.Want) {
		if !want.IsFullyKnown() {
			most = max(most, p.Elements().specificity(want))
		}
	}
	return most
}

// alone returns the wants that may still get a partner.
func (p *pairing) alone() []int {
	return slices.DeleteFunc(unpaired(p.HaveOf), func(want int) bool { return !p.eligible[want] })
}

// fits keeps a pair that passes, so that its verdicts need not be worked out again.
func (p *pairing) fits(want, have int) bool {
	if owner := p.WantOf[have]; owner != None && !p.eligible[owner] {
		return false
	}
	pair := p.parts().pairs[[2]int{want, have}]
	if pair == nil {
		pair = p.newPair(want, have)
	}
	if !pair.Holds(p.Comparison.PairBy) {
		return false
	}
	p.keep(pair)
	return true
}

func (p *pairing) pairByKey() {
	n, q := p.Element, p.Comparison.PairBy
	lookUp := func(how detail, q Question) func(want int) []int {
		signature := func(element tftypes.Value) string {
			return string(p.Comparison.appendAttributes(nil, n, p.Key, how, element))
		}
		var index signatureIndex
		return func(want int) (same []int) {
			if index == nil {
				index = newSignatureIndex(tfvalue.Elements(p.Have), signature)
			}
			for _, have := range index[signature(n.At(p.Want, want))] {
				if p.WantOf[have] != None {
					continue
				}
				pair := p.newPair(want, have)
				if !slices.ContainsFunc(p.Key, func(name string) bool { return !pair.Field(name).Holds(q) }) {
					p.keep(pair)
					same = append(same, have)
				}
			}
			return same
		}
	}
	round := func(sameKey func(want int) []int, wants []int) (notFound []int) {
		fitting, claims := make([][]int, len(p.HaveOf)), make([]int, len(p.WantOf))
		for _, want := range wants {
			fitting[want] = sameKey(want)
			for _, have := range fitting[want] {
				claims[have]++
			}
		}
		for _, want := range wants {
			fits := fitting[want]
			unique := len(fits) == 1 && claims[fits[0]] == 1
			p.eligible[want] = len(fits) > 0 && !unique
			if unique {
				p.join(want, fits[0], ByKey)
			} else if len(fits) == 0 {
				notFound = append(notFound, want)
			}
		}
		return notFound
	}
	notFound := slices.DeleteFunc(p.alone(), func(want int) bool { return !p.hasKey(n.At(p.Want, want)) })
	if slices.ContainsFunc(p.Key, func(name string) bool { return n.Fields[name].hasLoose }) { // Only its text can be hashed.
		notFound = round(lookUp(literally, q), notFound)
	}
	notFound = round(lookUp(byMeaning, q), notFound)
	mayBeShortened := func(name string) bool { return n.Fields[name].Rule != nil && !n.Fields[name].Rule.Lossless() }
	if q == Consistent { // A hash does not find a spelling that is only Consistent.
		round(lookUp(withoutRules, q), notFound)
	} else if slices.ContainsFunc(p.Key, mayBeShortened) { // A key that may be the service's word for an old one settles nothing.
		mayBeSameKey := lookUp(withoutRules, Possible)
		for _, want := range notFound {
			p.eligible[want] = len(mayBeSameKey(want)) > 0
		}
	}
}

// hasKey reports whether the key of element is known, and set at least in part.
func (p *pairing) hasKey(element tftypes.Value) (isSet bool) {
	for _, name := range p.Key {
		n := p.Element.Fields[name]
		part := n.In(element, name)
		if !part.IsFullyKnown() || part.IsNull() && n.Computed {
			return false
		}
		isSet = isSet || !part.IsNull()
	}
	return isSet
}

func (p *pairing) pairByContent() {
	alone := p.alone()
	if len(alone) == 0 || !slices.Contains(p.WantOf, None) {
		return
	}
	// Where nothing has moved, no signature is needed.
	if len(p.HaveOf) == len(p.WantOf) {
		stays := func(i int) bool { return p.WantOf[i] == None && p.fits(i, i) }
		if !p.IsSet() || !slices.ContainsFunc(alone, func(i int) bool { return !stays(i) }) {
			for _, i := range alone {
				if stays(i) {
					p.join(i, i, ByContent)
				}
			}
		}
	}
	// {port = 80} fits whatever {port = 80, protocol = "udp"} does, so it must choose later.
	n, rank := p.Elements(), map[int]int{}
	alone = p.alone()
	for _, want := range alone {
		rank[want] = n.specificity(n.At(p.Want, want))
	}
	slices.SortStableFunc(alone, func(a, b int) int { return cmp.Compare(rank[b], rank[a]) })
	rounds := []func(int) []int{p.candidates(literally)}
	if n.HasRule || n.hasLoose {
		rounds = append(rounds, p.candidates(byMeaning))
	}
	for rest := alone; len(rest) > 0; {
		end := 1
		for end < len(rest) && rank[rest[end]] == rank[rest[0]] {
			end++
		}
		for _, candidates := range rounds {
			p.assignEach(rest[:end], candidates)
		}
		rest = rest[end:]
	}
	if n.HasRule && p.Comparison.PairBy == Consistent {
		p.pairConsistent()
	}
}

func (p *pairing) assignEach(wants []int, candidates func(int) []int) {
	for _, want := range wants {
		if p.HaveOf[want] == None && p.Assign(want, candidates, p.fits) {
			p.bonds[want] = ByContent
		}
	}
}

// pairConsistent pairs what no hash finds, such as a secret with its mask. Where a mask
// could hide either of two secrets, the pair is only a guess.
func (p *pairing) pairConsistent() {
	alone, wasFree := p.alone(), slices.Clone(p.WantOf)
	alike := p.candidates(withoutRules)
	candidates := func(want int) []int {
		return slices.DeleteFunc(slices.Clone(alike(want)), func(have int) bool { return wasFree[have] != None })
	}
	ambiguous := map[int]bool{}
	if p.HasMask {
		claimant := map[int]int{}
		for _, want := range alone {
			fitting := slices.DeleteFunc(candidates(want), func(have int) bool { return !p.fits(want, have) })
			ambiguous[want] = len(fitting) > 1
			for _, have := range fitting {
				if other, claimed := claimant[have]; claimed {
					ambiguous[want], ambiguous[other] = true, true
				}
				claimant[have] = want
			}
		}
	}
	p.assignEach(alone, candidates)
	for want := range ambiguous {
		if ambiguous[want] {
			p.bonds[want] = Guessed
		}
	}
}
