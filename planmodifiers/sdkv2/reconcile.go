package sdkv2

import (
	"fmt"

	"github.com/tfsettle/tfsettle/normalize"
)

// Reconcile is for Read, after d.Set has stored the service's answer for a top-level key.
// It puts the value last applied back if the answer is consistent with it. A rule for
// strings also fits a map, and then works key by key.
func Reconcile[T Content](d settable, key string, rule normalize.Rule[T]) error {
	_, applied := d.GetChange(key) // which does not see d.Set
	answer := d.Get(key)
	if have, isMap := mapOf(answer); isMap {
		want, _ := mapOf(applied)
		switch rule := rule.(type) {
		case normalize.Rule[string]:
			return d.Set(key, normalize.ReconcileMap(rule, want, have))
		case keyByKey:
			return d.Set(key, rule.Reconcile(want, have))
		}
	}
	switch {
	case !hasShape[T](answer):
		return fmt.Errorf("the resource has no attribute %q that a rule for %T fits", key, *new(T))
	case applied != "" && holds(rule.Consistent, applied, answer): // "" is all that an import has
		return d.Set(key, applied)
	}
	return nil
}

type settable interface {
	changeReader
	Set(key string, value any) error
}

// keyByKey is a rule that reconciles a map itself, as [normalize.MaskedMap] does.
type keyByKey interface {
	Reconcile(want, have map[string]string) map[string]string
}

// hasShape reports whether plain may be a T, whatever its elements are: an answer that a
// rule cannot read must show as a diff and never fail the refresh.
func hasShape[T Content](plain any) bool {
	var content T
	_, wantsText := any(content).(string)
	_, isText := textOf(plain)
	return plain != nil && wantsText == isText
}
