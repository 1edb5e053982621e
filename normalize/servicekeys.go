package normalize

import (
	"maps"
	"slices"
	"strings"
)

// ServiceKeys is for a map, such as tags, to which the service adds keys of its own.
// An answer with such keys is consistent, so a read keeps them out of state. One that
// is in state counts like any other key, because the user may have set it and now
// removed it. Store [ServiceKeys.Reconcile] in Read, so that none gets there through
// an import or through drift in another key.
//
// The zero value takes the keys that start with "aws:" for the service's.
type ServiceKeys struct {
	// Keys are the names of the keys that the service adds.
	Keys []string
	// Prefixes are what the other keys that it adds start with.
	Prefixes []string
	// Reserved says that the service refuses these keys from users. They are then
	// ignored in state too, and Read needs no call to Reconcile.
	Reserved bool
}

// Satisfied implements [Rule].
func (r ServiceKeys) Satisfied(want, have map[string]string) bool {
	return maps.Equal(want, have) || r.Reserved && r.Consistent(want, have)
}

// Consistent implements [Rule].
func (r ServiceKeys) Consistent(want, have map[string]string) bool {
	answered := 0
	for key, held := range have {
		wanted, isWanted := want[key]
		switch {
		case isWanted && wanted == held:
			answered++
		case isWanted || !r.owns(key):
			return false
		}
	}
	return answered == len(want)
}

// Reconcile returns what Read should store: have without the service's keys, except
// those that want, the map last applied, also has.
func (r ServiceKeys) Reconcile(want, have map[string]string) map[string]string {
	if r.Consistent(want, have) {
		return want
	}
	reconciled := maps.Clone(have)
	for key := range r.Added(want, have) {
		delete(reconciled, key)
	}
	return reconciled
}

// Explain implements [Explainer].
func (r ServiceKeys) Explain(want, have map[string]string) string {
	if r.Reserved {
		have = r.Reconcile(want, have)
	}
	return explainEntries(Exact{}, want, have)
}

// Added returns the entries that the service added to want, the map last applied. If
// an update replaces the whole map, send them too, or it erases them.
func (r ServiceKeys) Added(want, have map[string]string) map[string]string {
	added := map[string]string{}
	for key, value := range have {
		if _, isWanted := want[key]; !isWanted && r.owns(key) {
			added[key] = value
		}
	}
	return added
}

func (r ServiceKeys) owns(key string) bool {
	if len(r.Keys) == 0 && len(r.Prefixes) == 0 {
		return strings.HasPrefix(key, "aws:")
	}
	return slices.Contains(r.Keys, key) ||
		slices.ContainsFunc(r.Prefixes, func(prefix string) bool { return prefix != "" && strings.HasPrefix(key, prefix) })
}
