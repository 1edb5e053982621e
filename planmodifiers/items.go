package planmodifiers

import (
	"cmp"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// pairedItems returns a site for each desired element of a list or set.
func (s *site) pairedItems() []*site {
	if s.items != nil {
		return s.items
	}
	wants, haves := tfvalue.Elements(s.desired), tfvalue.Elements(s.prior)
	s.items = make([]*site, len(wants))
	for i := range wants {
		s.items[i] = s.position(i)
	}
	if !s.pairsByIdentity() {
		s.leftover = haves[min(len(wants), len(haves)):]
		return s.items
	}

	pairs := s.pairItems(wants, haves)
	// An element sorts elsewhere once it is known, and the second plan would guess otherwise.
	mayGuess := s.config.IsFullyKnown()
	for i, item := range s.items {
		partner := pairs.haveOf[i]
		item.prior = item.at(s.prior, partner)
		item.uncertain = item.uncertain && partner == unpaired
		switch {
		case !s.isSet():
		case mayGuess && item.uncertain && i < len(haves) && pairs.wantOf[i] == unpaired:
			item.guessed = true
		default:
			item.positional = item.prior
		}
	}
	for i, have := range haves {
		if pairs.wantOf[i] == unpaired {
			s.leftover = append(s.leftover, have)
		}
	}
	return s.items
}

// pairItems pairs by key where it can, and the rest by their whole content.
func (s *site) pairItems(wants, haves []tftypes.Value) pairing {
	if s.keyName == "" {
		for _, item := range s.items {
			item.uncertain = true
		}
		return s.elements().pair(satisfied, wants, haves)
	}
	pairs, ambiguous := s.pairByKey(wants, haves)
	for i, item := range s.items {
		item.byKey, item.uncertain = pairs.haveOf[i] != unpaired, ambiguous[i]
	}
	s.elements().extend(pairs, satisfied, wants, haves, func(want int) bool { return ambiguous[want] })
	return pairs
}

// itemFor returns the site of a planned element, which is at index if s is a list.
func (s *site) itemFor(index int, planned tftypes.Value) *site {
	items := s.pairedItems()
	if !s.isSet() {
		if index < len(items) {
			return items[index]
		}
		return s.stranger(index, s.elements().at(s.prior, index))
	}
	// Terraform orders a configured set and a planned one each in its own way.
	if s.bySignature == nil {
		s.bySignature = map[string]map[string][]*site{}
		for _, item := range items {
			set := item.configuredComputed(item.desired)
			if s.bySignature[set] == nil {
				s.bySignature[set] = map[string][]*site{}
			}
			signature := item.signatureWith(set, literally, item.desired)
			s.bySignature[set][signature] = append(s.bySignature[set][signature], item)
		}
	}
	// Of the items that it fits, the one that configures most.
	var best *site
	for set, index := range s.bySignature {
		for _, item := range index[s.elements().signatureWith(set, literally, planned)] {
			if item.matches(question{possibly: true}, item.desired, planned) && (best == nil || item.outranks(best)) {
				best = item
			}
		}
	}
	switch {
	case best != nil:
		return best
	case planned.IsFullyKnown(): // A modifier of the set put the prior elements back.
		return s.stranger(index, planned)
	}
	return s.stranger(index, tfvalue.Null(s.elements().typ))
}

func (s *site) outranks(other *site) bool {
	return cmp.Or(cmp.Compare(knownParts(s.desired), knownParts(other.desired)), cmp.Compare(other.index, s.index)) > 0
}

func knownParts(value tftypes.Value) (count int) {
	if !tfvalue.Present(value) {
		return 0
	}
	for _, field := range tfvalue.Fields(value) {
		count += knownParts(field)
	}
	for _, element := range tfvalue.Elements(value) {
		count += knownParts(element)
	}
	return count + 1
}
