package normalize

// Reconciler is a rule that can keep part of a value while another part drifts.
type Reconciler[T any] interface {
	// Reconcile returns want if have is consistent with it. Otherwise it returns have, with
	// each part that is consistent spelled as in want. It changes neither value.
	Reconcile(want, have T) T
}

// Reconcile returns what Read should store: want, the value last applied, if the
// service's answer have is consistent with it, and otherwise have. Under a [Reconciler],
// as the rules for lists and maps are, the parts that did not drift stay as in want.
//
// An empty want is what Read has after an import. A mask is then stored as it is, since
// "" would claim that the service holds no secret.
func Reconcile[T any](rule Rule[T], want, have T) T {
	if answer, isText := any(have).(string); isText && any(want) == "" && IsMask(rule, answer) {
		return have
	}
	return reconcileApplied(rule, want, have)
}

// reconcileApplied is [Reconcile] for a want that was certainly applied, as an element was.
func reconcileApplied[T any](rule Rule[T], want, have T) T {
	if rule.Consistent(want, have) {
		return want
	}
	if reconciler, ok := ability[Reconciler[T]](rule); ok {
		return reconciler.Reconcile(want, have)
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
			answer = reconcileApplied(rule, prior, answer)
		}
		reconciled[key] = answer
	}
	return reconciled
}
