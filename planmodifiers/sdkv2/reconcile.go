package sdkv2

import (
	"fmt"
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
)

// Reconcile is for Read, after d.Set has stored the service's answer for a top-level key.
// It puts the value last applied back if the answer is consistent with it. Where one
// element has drifted, the others keep their values, as in [normalize.Reconcile]. A rule
// for strings also fits a map, and then works key by key.
func Reconcile[T Content](d ResourceData, key string, rule normalize.Rule[T]) error {
	if name, _, isNested := strings.Cut(key, "."); isNested {
		return fmt.Errorf("%q is nested, and the SDK can set only the whole of %q: "+
			"call normalize.Reconcile on the value before d.Set, in place of sdkv2.Reconcile", key, name)
	}
	_, applied := d.GetChange(key) // which does not see d.Set
	answer := d.Get(key)
	if byKey, isForStrings := rule.(normalize.Rule[string]); isForStrings {
		if have, isMap := mapOf(answer); isMap {
			want, _ := mapOf(applied)
			return d.Set(key, asPlain(normalize.ReconcileMap(byKey, want, have), applied, answer))
		}
	}
	if !hasShape[T](answer) {
		return fmt.Errorf("the resource has no attribute %q that a rule for %T fits", key, *new(T))
	}
	want, isWanted := contentOf[T](applied)
	have, isHeld := contentOf[T](answer)
	switch {
	case !isWanted || !isHeld || applied == "": // "" is all that an import has
		return nil
	case rule.Consistent(want, have):
		return d.Set(key, applied)
	}
	return d.Set(key, asPlain(normalize.Reconcile(rule, want, have), applied, answer))
}

// ResourceData is what [Reconcile] needs of the SDK's *schema.ResourceData.
type ResourceData interface {
	Get(key string) any
	GetChange(key string) (any, any)
	Set(key string, value any) error
}

// hasShape reports whether plain may be a T, whatever its elements are: an answer that a
// rule cannot read must show as a diff and never fail the refresh.
func hasShape[T Content](plain any) bool {
	var content T
	_, wantsText := any(content).(string)
	_, isText := textOf(plain)
	return plain != nil && wantsText == isText
}
