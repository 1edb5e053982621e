package normalize

// Reconcile returns what Read should store: want, the value last applied, if the
// service's answer have is consistent with it, and otherwise have.
func Reconcile[T any](rule Rule[T], want, have T) T {
	if rule.Consistent(want, have) {
		return want
	}
	return have
}

// ReconcileMap is [Reconcile] for each key of have, so that one key can drift
// while another keeps its value. It changes neither map. A key that have lacks is
// left out.
func ReconcileMap(rule Rule[string], want, have map[string]string) map[string]string {
	if have == nil {
		return nil
	}
	reconciled := make(map[string]string, len(have))
	for key, answer := range have {
		if prior, ok := want[key]; ok {
			answer = Reconcile(rule, prior, answer)
		}
		reconciled[key] = answer
	}
	return reconciled
}
