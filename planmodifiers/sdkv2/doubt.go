package sdkv2

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
)

// What state holds in place of a secret that the service may or may not have taken.
const (
	doubtfulText   = "****"
	doubtfulNumber = -1
)

// doubter works out what to store after a failed update, from what d.GetChange returns.
type doubter struct {
	secretKeys []string
	doubts     bool // a secret was to change
	errs       []error
}

// place is where a doubter is.
type place struct {
	change
	config   *value
	schema   blockSchema // of the blocks here
	isSecret bool
}

// attribute takes at with the config and the schema of the block around it.
func (w *doubter) attribute(at place, name string, prior, planned any) any {
	at.config = at.config.member(name)
	// No plan would correct a mask in an attribute that is left to the provider.
	if at.config.null && at.schema.has(name, "Computed") {
		return prior
	}
	versioned, isVersion := strings.CutSuffix(name, "_version")
	at.isSecret = at.isSecret || at.schema.has(name, "Sensitive") || isVersion && at.schema.has(versioned, "WriteOnly")
	at.schema = at.schema.blocksOf(name)
	return w.value(at, prior, planned)
}

func (w *doubter) value(at place, prior, planned any) any {
	at.isSecret = at.isSecret || slices.Contains(w.secretKeys, at.key)
	switch kind := at.planned.kind; {
	case kind == setKind:
		w.set(at)
		return prior
	case reflect.DeepEqual(prior, planned):
		return prior
	case kind == listKind:
		return w.list(at, prior, planned)
	case !kind.isPrimitive():
		return w.members(at, prior, planned)
	case !at.isSecret || kind == boolKind: // a Boolean has no third value
		return prior
	}
	w.doubts = true
	if at.planned.kind == numberKind {
		return doubtfulNumber
	}
	return doubtfulText
}

// list keeps the prior length, unless an added element holds a secret.
func (w *doubter) list(at place, prior, planned any) any {
	before, _ := prior.([]any)
	after, _ := planned.([]any)
	stored := make([]any, max(len(before), len(after)))
	length := len(before)
	for i := range stored {
		old, current, inner := elementAt(before, i), elementAt(after, i), at
		inner.change, inner.config = at.child(strconv.Itoa(i)), at.config.child(strconv.Itoa(i))
		if stored[i] = w.value(inner, old, current); i >= len(before) && stored[i] != nil {
			length = i + 1
		}
	}
	if length == 0 {
		return prior
	}
	return stored[:length]
}

func elementAt(list []any, i int) any {
	if i < len(list) {
		return list[i]
	}
	return nil
}

// members returns nil for a new block or map that holds no secret.
func (w *doubter) members(at place, prior, planned any) any {
	before, _ := prior.(map[string]any)
	after, _ := planned.(map[string]any)
	stored := map[string]any{}
	maps.Copy(stored, before)
	maps.Copy(stored, after)
	for name := range stored {
		inner := at
		if inner.change = at.child(name); at.planned.kind == objectKind {
			stored[name] = w.attribute(inner, name, before[name], after[name])
		} else {
			stored[name] = w.value(inner, before[name], after[name])
		}
	}
	maps.DeleteFunc(stored, func(_ string, member any) bool { return member == nil })
	if len(stored) == 0 {
		return prior
	}
	return stored
}

func (w *doubter) set(at place) {
	exact := comparison{rule: normalize.Exact{}, blocks: at.schema}
	if (at.isSecret || at.schema.holdsSensitive()) && !exact.mayEqual(at.planned, at.prior) {
		w.errs = append(w.errs, fmt.Errorf("state now has the new %q, which the service may not have: "+
			"SDKv2 cannot keep a set out of state, so change the secrets in it once more", at.key))
	}
}
