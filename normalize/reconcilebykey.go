package normalize

import (
	"cmp"
	"slices"
)

// ReconcileByKey returns what Read should store for a list or set of objects: the
// service's elements, in the order of the prior ones and with new ones last. Elements
// are the same if the service's key satisfies the prior key under keyRule.
//
// For each element that has one prior element, and shares it with no other, the result
// holds keep(prior, remote). There keep restores what the service hides or respells,
// usually with [Reconcile]. A new element, or one whose key is repeated, is left as the
// service gave it, so it never gets another element's secret.
//
// If prior is empty and the service answers nil, the result is empty, so that a configured
// [] does not become null.
func ReconcileByKey[E any](keyRule Rule[string], prior, remote []E, key func(E) string, keep func(prior, remote E) E) []E {
	if len(remote) == 0 && len(prior) == 0 && prior != nil {
		return prior
	}
	byHash := make(map[string][]int, len(prior))
	for i, element := range prior {
		hash := Hash(keyRule, key(element))
		byHash[hash] = append(byHash[hash], i)
	}

	type placed struct {
		element E
		slot    int // an index in prior, or len(prior) for a new element
		fits    int
	}
	elements := make([]placed, len(remote))
	claims, taken := make([]int, len(prior)), make([]bool, len(prior))
	for j, element := range remote {
		held, p := key(element), placed{element: element, slot: len(prior)}
		for _, i := range byHash[Hash(keyRule, held)] {
			if !keyRule.Satisfied(key(prior[i]), held) {
				continue
			}
			claims[i]++
			p.fits++
			if p.slot == len(prior) && !taken[i] {
				p.slot, taken[i] = i, true
			}
		}
		elements[j] = p
	}
	slices.SortStableFunc(elements, func(a, b placed) int { return cmp.Compare(a.slot, b.slot) })

	reconciled := slices.Clone(remote)
	for j, p := range elements {
		if p.fits == 1 && p.slot < len(prior) && claims[p.slot] == 1 {
			p.element = keep(prior[p.slot], p.element)
		}
		reconciled[j] = p.element
	}
	return reconciled
}
