package normalize

import (
	"maps"
	"slices"
)

// MaskedMap is [Masked] for a whole map, whose secret keys the service may mask or
// leave out. The zero value accepts asterisks for any key, and no missing key.
type MaskedMap struct {
	// Masked says what a mask looks like.
	Masked Masked
	// OmittedKeys are the keys that the service never returns.
	OmittedKeys []string
}

// Satisfied reports whether the maps are identical.
func (MaskedMap) Satisfied(want, have map[string]string) bool { return maps.Equal(want, have) }

// Consistent reports whether have is want with some values masked or omitted.
func (m MaskedMap) Consistent(want, have map[string]string) bool {
	answered := 0
	for key, wanted := range want {
		held, ok := have[key]
		switch {
		case ok && m.Masked.Consistent(wanted, held):
			answered++
		case ok || !slices.Contains(m.OmittedKeys, key):
			return false
		}
	}
	return answered == len(have)
}

// Reconcile returns what Read should store: have, with each masked or omitted value
// restored from want, the map last applied. Drift in one key then leaves the secrets in
// place and shows alone.
func (m MaskedMap) Reconcile(want, have map[string]string) map[string]string {
	if m.Consistent(want, have) {
		return want
	}
	reconciled := make(map[string]string, len(have))
	for _, key := range m.OmittedKeys {
		if secret, ok := want[key]; ok {
			reconciled[key] = secret
		}
	}
	maps.Copy(reconciled, ReconcileMap(m.Masked, want, have))
	return reconciled
}

// Explain implements [Explainer].
func (m MaskedMap) Explain(want, have map[string]string) string {
	return explainEntries(m.Masked, want, have)
}

// IsMask is [Masked.IsMask] for one value of the map.
func (m MaskedMap) IsMask(s string) bool { return m.Masked.IsMask(s) }
