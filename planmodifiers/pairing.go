package planmodifiers

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

const unpaired = -1

// pairing is a one-to-one matching of wanted elements to held ones, by index.
type pairing struct{ haveOf, wantOf []int }

func newPairing(wants, haves int) pairing {
	return pairing{slices.Repeat([]int{unpaired}, wants), slices.Repeat([]int{unpaired}, haves)}
}

func (p pairing) join(want, have int) { p.haveOf[want], p.wantOf[have] = have, want }

// assign finds want a partner, if need be by moving another want to one that also fits it.
func (p pairing) assign(want int, candidates func(want int) []int, fits func(want, have int) bool, tried map[int]bool) bool {
	options := candidates(want)
	for _, have := range options {
		if p.wantOf[have] == unpaired && fits(want, have) {
			p.join(want, have)
			return true
		}
	}
	for _, have := range options {
		if p.wantOf[have] == unpaired || tried[have] || !fits(want, have) {
			continue
		}
		tried[have] = true
		if p.assign(p.wantOf[have], candidates, fits, tried) {
			p.join(want, have)
			return true
		}
	}
	return false
}

// pair matches as many elements as it can. It is called on the node of the elements.
func (n *node) pair(q question, wants, haves []tftypes.Value) pairing {
	pairs := newPairing(len(wants), len(haves))
	n.extend(pairs, q, wants, haves, everyWant)
	return pairs
}

func everyWant(int) bool { return true }

// extend pairs the wants that are eligible, and leaves earlier pairs alone. It looks where
// looking is cheap first: among identical spellings, then among equal meanings.
func (n *node) extend(pairs pairing, q question, wants, haves []tftypes.Value, eligibleWant func(int) bool) {
	earlier := slices.Clone(pairs.wantOf)
	fits := func(want, have int) bool { return earlier[have] == unpaired && n.matches(q, wants[want], haves[have]) }
	tried := map[int]bool{}
	round := func(eligible func(int) bool, candidates func(want int) []int) {
		for want := range wants {
			if pairs.haveOf[want] != unpaired || !eligibleWant(want) || !eligible(want) {
				continue
			}
			clear(tried)
			pairs.assign(want, candidates, fits, tried)
		}
	}
	// Known elements go first, since only the others can coalesce.
	known := func(want int) bool { return !q.possibly || wants[want].IsFullyKnown() }
	round(known, n.candidates(literally, wants, haves))
	if n.hasRule {
		round(known, n.candidates(byMeaning, wants, haves))
	}
	if q.possibly || q.nullIsEmpty {
		all := make([]int, len(haves))
		for have := range all {
			all[have] = have
		}
		everything := func(int) []int { return all }
		if n.hasRule || q.nullIsEmpty {
			round(known, everything)
		}
		round(func(want int) bool { return !known(want) }, everything)
	}
}

// candidates returns a look-up of the haves with a want's signature.
func (n *node) candidates(how spelling, wants, haves []tftypes.Value) func(want int) []int {
	indexes := map[string]map[string][]int{}
	return func(want int) []int {
		set := n.configuredComputed(wants[want])
		index, ok := indexes[set]
		if !ok {
			index = make(map[string][]int, len(haves))
			for i, have := range haves {
				signature := n.signatureWith(set, how, have)
				index[signature] = append(index[signature], i)
			}
			indexes[set] = index
		}
		return index[n.signatureWith(set, how, wants[want])]
	}
}

// pairByKey pairs the elements of the keyed collection n whose key is on each side
// once. It also reports the wants that may have a partner but cannot tell which.
func (n *node) pairByKey(wants, haves []tftypes.Value) (pairs pairing, ambiguous []bool) {
	key := n.element.fields[n.keyName]
	keysOf := func(elements []tftypes.Value) []tftypes.Value {
		keys := make([]tftypes.Value, len(elements))
		for i, element := range elements {
			keys[i] = key.in(element, n.keyName)
		}
		return keys
	}
	wantKeys, haveKeys := keysOf(wants), keysOf(haves)
	candidates := key.candidates(byMeaning, wantKeys, haveKeys)

	fitting, claims := make([][]int, len(wants)), make([]int, len(haves))
	for want, wantKey := range wantKeys {
		for _, have := range candidates(want) {
			if !wantKey.IsNull() && key.matches(satisfied, wantKey, haveKeys[have]) {
				fitting[want] = append(fitting[want], have)
				claims[have]++
			}
		}
	}
	pairs, ambiguous = newPairing(len(wants), len(haves)), make([]bool, len(wants))
	for want, fits := range fitting {
		usable := tfvalue.Present(wantKeys[want]) && wantKeys[want].IsFullyKnown()
		if usable && len(fits) == 1 && claims[fits[0]] == 1 {
			pairs.join(want, fits[0])
		} else {
			ambiguous[want] = !usable || len(fits) > 0
		}
	}
	return pairs, ambiguous
}
