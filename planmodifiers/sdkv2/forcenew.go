package sdkv2

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
)

// ForceNewIfKnownChange replaces the resource only when the value at key certainly
// differs, whatever its unknown parts become. Call it in CustomizeDiff, after any
// [ResetOnRemoval] of the same key, and take ForceNew out of the key's schema.
//
// None of these replaces: a change that a DiffSuppressFunc hides, null against a zero
// value, and a mask of asterisks in state, as after an import. Nor does a partly
// unknown collection whose schema has a DiffSuppressFunc, StateFunc or Set function,
// since the SDK does not ask those until the whole is known; see [WithRule].
//
// If an unknown value then turns out different, Terraform stops the apply before it
// touches the resource, and the next plan shows the replacement. SDKv2 cannot warn of
// that in the plan. So do not use it where an unknown nearly always means a new value,
// as for the ID of something that is itself being replaced.
func ForceNewIfKnownChange[D resourceDiff[V], V rawValue[V, Y], Y rawType[Y]](d D, key string, options ...ForceNewOption) error {
	root, hasRaw := changeOf(resource[V](d))
	c, err := change{}, error(nil)
	if hasRaw {
		if c, err = root.at(key); err != nil {
			return fmt.Errorf("ForceNewIfKnownChange: %w", err)
		}
	}
	if d.Id() == "" {
		return nil
	}
	// Unlike HasChange, the changed keys leave out what a suppressor hides.
	name, _, _ := strings.Cut(key, ".")
	changed := d.GetChangedKeysPrefix(name)
	isSetByProvider := len(changed) == 0 && slices.Contains(d.UpdatedKeys(), name) &&
		(!hasRaw || valueOf(d.GetRawConfig()).member(name).isEmpty())
	if isSetByProvider || !hasRaw && len(d.GetChangedKeysPrefix(key)) > 0 {
		if d.NewValueKnown(key) && d.HasChange(key) {
			return d.ForceNew(key)
		}
		return nil
	}
	if !hasRaw || len(changed) == 0 {
		return nil
	}

	r := replacement{d: d, changed: changed, touched: withParents(changed), strings: normalize.Masked{}}
	for _, option := range options {
		option(&r)
	}
	if r.mayHold != nil && r.mayHold(c) {
		return nil
	}
	if parent, ok := root.descend(key, isPrimitiveCollection); ok && parent.key != key {
		// The SDK replaces for all of a map's or a list's elements, or for none.
		if !r.elementDiffers(parent, c) {
			return nil
		}
		return r.force(parent.key)
	}
	return r.force(r.firstDifference(c)...)
}

// ForceNewOption is an option of [ForceNewIfKnownChange].
type ForceNewOption func(*replacement)

// WithRule names the key's rule: state that is consistent with the configuration then
// never replaces. Give it for a mask other than asterisks, and to have a partly unknown
// collection of suppressed strings judged while planning.
func WithRule[T Content](rule normalize.Rule[T]) ForceNewOption {
	return func(r *replacement) {
		if rule, ok := rule.(normalize.Rule[string]); ok {
			r.strings, r.hasStringRule = rule, true
			return
		}
		r.mayHold = func(c change) bool { return !c.planned.isWhollyKnown() || holds(rule.Consistent, c) }
	}
}

// replacement looks for a certain difference among the keys in the SDK's diff.
type replacement struct {
	d interface {
		HasChange(key string) bool
		ForceNew(key string) error
	}
	changed       []string
	touched       map[string]bool // the changed keys and all that they are in
	strings       normalize.Rule[string]
	hasStringRule bool
	mayHold       func(change) bool // of a rule for the whole collection
}

func withParents(keys []string) map[string]bool {
	all := make(map[string]bool, len(keys))
	for _, key := range keys {
		for ; key != "" && !all[key]; key = parentOf(key) {
			all[key] = true
		}
	}
	return all
}

func parentOf(key string) string { return key[:max(strings.LastIndexByte(key, '.'), 0)] }

func isPrimitiveCollection(c change) bool {
	return c.planned.kind == mapKind || c.planned.kind == listKind && c.planned.absent().kind.isPrimitive()
}

// force skips a key in which the SDK sees no change, since ForceNew fails on it.
func (r *replacement) force(keys ...string) error {
	for _, key := range keys {
		if err := r.d.ForceNew(key); err != nil && r.d.HasChange(key) {
			return err
		}
	}
	return nil
}

// firstDifference returns the keys to force, or none. ForceNew on blocks covers only
// their number, so a difference inside them must be forced where it is.
func (r *replacement) firstDifference(c change) []string {
	if !r.touched[c.key] || c.planned.unknown {
		return nil
	}
	differs := false
	switch {
	case c.planned.kind.isPrimitive():
		differs = r.d.HasChange(c.key) && (c.planned.null || c.prior.null || !r.strings.Consistent(c.planned.text, c.prior.text))
	case c.planned.kind == objectKind:
		return r.firstAmong(c, slices.Sorted(maps.Keys(c.planned.members())))
	case c.planned.kind == setKind:
		if r.setDiffers(c) {
			return append(r.changedInSet(c.key), c.key)
		}
	case isPrimitiveCollection(c):
		differs = r.collectionDiffers(c)
	case r.touched[c.key+".#"] && c.planned.size() != c.prior.size():
		differs = true
	default:
		return r.firstAmong(c, steps(c))
	}
	if differs {
		return []string{c.key}
	}
	return nil
}

func (r *replacement) firstAmong(c change, steps []string) []string {
	for _, step := range steps {
		if keys := r.firstDifference(c.child(step)); keys != nil {
			return keys
		}
	}
	return nil
}

// steps returns the keys or indexes of a map or a list, on either side.
func steps(c change) []string {
	all := slices.Collect(maps.Keys(c.planned.members()))
	for key := range c.prior.members() {
		if c.planned.members()[key] == nil {
			all = append(all, key)
		}
	}
	for i := range max(len(c.planned.elements()), len(c.prior.elements())) {
		all = append(all, strconv.Itoa(i))
	}
	return all
}

// canJudge reports whether a partly unknown collection can be compared here. The SDK's
// diff says only that it is unknown, and not what a suppressor would hide.
func (r *replacement) canJudge(c change) bool {
	return r.hasStringRule || !mayHideChanges(r.d, c.key)
}

func (r *replacement) collectionDiffers(c change) bool {
	if !c.planned.isWhollyKnown() {
		return r.canJudge(c) && !(comparison{r.strings}).mayEqual(c.planned, c.prior)
	}
	return slices.ContainsFunc(steps(c), func(step string) bool {
		element := c.child(step)
		return r.touched[element.key] && !(comparison{r.strings}).mayEqualElement(element.planned, element.prior)
	})
}

func (r *replacement) elementDiffers(collection, element change) bool {
	isCandidate := r.touched[element.key]
	if !collection.planned.isWhollyKnown() {
		isCandidate = r.canJudge(collection)
	}
	return isCandidate && !(comparison{r.strings}).mayEqualElement(element.planned, element.prior)
}

func (r *replacement) setDiffers(c change) bool {
	mayEqual := func(rule normalize.Rule[string]) bool { return comparison{rule}.mayEqual(c.planned, c.prior) }
	if !c.planned.isWhollyKnown() {
		return r.canJudge(c) && !mayEqual(r.strings)
	}
	// The SDK's hashes differ. That settles it, unless the rule is what explains them.
	return !mayEqual(r.strings) || mayEqual(normalize.Exact{})
}

// changedInSet returns a changed attribute of one of the set's blocks, if it has blocks,
// and the map or list that it may be in.
func (r *replacement) changedInSet(set string) []string {
	for _, key := range r.changed {
		if strings.HasPrefix(parentOf(key), set+".") && r.d.HasChange(key) {
			return []string{key, parentOf(key)}
		}
	}
	return nil
}
