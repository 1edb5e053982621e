package normalize

import (
	"fmt"
	"maps"
	"slices"
)

// MapOf compares maps with the rule K for the keys and V for the values, as in
// MapOf[CaseInsensitive, Masked]. Identical keys always pair up. Others do so only if
// each has exactly one candidate.
type MapOf[K, V Rule[string]] struct {
	// Key is the rule for the keys. Set it if that rule has options.
	Key K
	// Value is the rule for the values. Set it if that rule has options.
	Value V
}

// Satisfied implements [Rule].
func (m MapOf[K, V]) Satisfied(want, have map[string]string) bool {
	return len(want) == len(have) && maps.EqualFunc(want, m.respelled(want, have), partRule(m.Value).Satisfied)
}

// Consistent implements [Rule].
func (m MapOf[K, V]) Consistent(want, have map[string]string) bool {
	return len(want) == len(have) && maps.EqualFunc(want, m.respelled(want, have), partRule(m.Value).Consistent)
}

// Reconcile returns what Read should store: have, with the keys and the consistent
// values of want, the map last applied. Drift in one key then shows alone.
func (m MapOf[K, V]) Reconcile(want, have map[string]string) map[string]string {
	if m.Consistent(want, have) {
		return want
	}
	return ReconcileMap(partRule(m.Value), want, m.respelled(want, have))
}

// Validate implements [Validator]. It counts entries in the order of their keys.
func (m MapOf[K, V]) Validate(entries map[string]string) error {
	for i, key := range slices.Sorted(maps.Keys(entries)) {
		if err := Validate[string](m.Key, key); err != nil {
			return fmt.Errorf("the key of entry %d: %w", i+1, err)
		}
		if err := Validate[string](m.Value, entries[key]); err != nil {
			return fmt.Errorf("the value of entry %d: %w", i+1, err)
		}
	}
	return nil
}

// Explain implements [Explainer].
func (m MapOf[K, V]) Explain(want, have map[string]string) string {
	return explainEntries(partRule(m.Value), want, m.respelled(want, have))
}

// explainEntries names the first key, in sorted order, at which the maps differ.
func explainEntries(rule Rule[string], want, have map[string]string) string {
	for _, key := range slices.Sorted(maps.Keys(want)) {
		held, isHeld := have[key]
		if !isHeld {
			return fmt.Sprintf("key %q is wanted and not held", key)
		}
		if reason := Explain(rule, want[key], held); reason != "" {
			return fmt.Sprintf("key %q: %s", key, reason)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(have)) {
		if _, isWanted := want[key]; !isWanted {
			return fmt.Sprintf("key %q is held and not wanted", key)
		}
	}
	return ""
}

// IsMask implements [Masker].
func (m MapOf[K, V]) IsMask(value string) bool { return IsMask[string](m.Value, value) }

func (m MapOf[K, V]) masks() bool { return Masks[string](m.Value) }

// respelled returns have with each key spelled as its partner in want.
func (m MapOf[K, V]) respelled(want, have map[string]string) map[string]string {
	rule := partRule(m.Key)
	type candidate struct {
		key, claimant string
		claims        int
	}
	free := map[string][]candidate{}
	for key := range have {
		if _, paired := want[key]; !paired {
			hash := Hash(rule, key)
			free[hash] = append(free[hash], candidate{key: key})
		}
	}
	if len(free) == 0 {
		return have
	}
	choices := make(map[string]int, len(free))
	for wanted := range want {
		if _, paired := have[wanted]; paired {
			continue
		}
		candidates := free[Hash(rule, wanted)]
		for i, c := range candidates {
			if rule.Satisfied(wanted, c.key) {
				candidates[i] = candidate{c.key, wanted, c.claims + 1}
				choices[wanted]++
			}
		}
	}
	respelled := maps.Clone(have)
	for _, candidates := range free {
		for _, c := range candidates {
			if c.claims == 1 && choices[c.claimant] == 1 {
				delete(respelled, c.key)
				respelled[c.claimant] = have[c.key]
			}
		}
	}
	return respelled
}
