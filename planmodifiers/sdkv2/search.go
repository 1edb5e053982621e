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

// search looks for a certain difference among the keys in the SDK's diff.
type search struct {
	d             forcer
	changed       []string        // sorted
	touched       map[string]bool // the changed keys and all that they are in
	strings       comparison
	hasStringRule bool
	mayHold       func(change) bool // of a rule for the whole collection
	err           error             // a certain difference that cannot be forced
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

// keysToForce returns none unless the value at c certainly differs.
func (s *search) keysToForce(root, c change) []string {
	if s.mayHold != nil && s.mayHold(c) {
		return nil
	}
	collection, _ := root.descend(c.key, isPrimitiveCollection)
	switch {
	case collection.key == c.key:
		return s.firstDifference(c)
	case s.elementDiffers(collection, c):
		return []string{collection.key} // the SDK replaces for all elements or for none
	}
	return nil
}

// firstDifference returns the keys to force, or none. ForceNew on blocks covers only
// their number, so a difference inside them must be forced where it is.
func (s *search) firstDifference(c change) []string {
	if !s.touched[c.key] || c.planned.unknown {
		return nil
	}
	differs := false
	switch {
	case c.planned.kind.isPrimitive():
		differs = !s.strings.mayEqualText(c.planned, c.prior)
	case c.planned.kind == objectKind:
		return s.firstAmong(c, slices.Sorted(maps.Keys(c.planned.members())))
	case c.planned.kind == setKind:
		differs = s.setDiffers(c)
	case isPrimitiveCollection(c):
		differs = s.collectionDiffers(c)
	case s.isResized(c):
		differs = true
	default:
		return s.firstAmong(c, stepsOf(c))
	}
	switch {
	case !differs || !s.d.HasChange(c.key): // such as null against a zero value
		return nil
	case c.planned.holdsBlocks() && c.planned.kind == setKind:
		return s.changedInSet(c)
	}
	return []string{c.key}
}

func (s *search) isResized(c change) bool {
	return c.planned.kind == listKind && s.touched[c.key+".#"] && c.planned.size() != c.prior.size()
}

func (s *search) firstAmong(c change, steps []string) []string {
	for _, step := range steps {
		if keys := s.firstDifference(c.child(step)); keys != nil {
			return keys
		}
	}
	return nil
}

// stepsOf returns the keys or indexes of a map or a list, on either side.
func stepsOf(c change) []string {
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
func (s *search) canJudge(c change) bool {
	return s.hasStringRule || !mayHideChanges(s.d, c.key)
}

func (s *search) collectionDiffers(c change) bool {
	if !c.planned.isWhollyKnown() {
		return s.canJudge(c) && !s.strings.mayEqual(c.planned, c.prior)
	}
	// A zero value that a list gains or loses has no key of its own in the diff.
	return s.isResized(c) || slices.ContainsFunc(stepsOf(c), func(step string) bool {
		element := c.child(step)
		return s.touched[element.key] && !s.strings.mayEqualElement(element.planned, element.prior)
	})
}

func (s *search) elementDiffers(collection, element change) bool {
	isCandidate := s.touched[element.key]
	if !collection.planned.isWhollyKnown() {
		isCandidate = !collection.planned.unknown && s.canJudge(collection)
	}
	return isCandidate && !s.strings.mayEqualElement(element.planned, element.prior)
}

func (s *search) setDiffers(c change) bool {
	byRule := s.strings
	byRule.blocks = blockSchemaAt(s.d, c.key)
	if !c.planned.isWhollyKnown() {
		return s.canJudge(c) && !byRule.mayEqual(c.planned, c.prior)
	}
	// The SDK's hashes differ. That settles it, unless the rule explains them, or a null
	// against a zero value or the Default does.
	if (comparison{rule: normalize.Exact{}, blocks: byRule.blocks, nothingIsFilledIn: true}).mayEqual(c.planned, c.prior) {
		return false
	}
	return !byRule.mayEqual(c.planned, c.prior) || comparison{rule: normalize.Exact{}}.mayEqual(c.planned, c.prior)
}

// changedInSet returns what to force for a changed set of blocks: the set, a changed
// attribute of one block, and the map or list that the attribute may be in.
//
// To force, the SDK diffs the set again, and then misreads a list in an added block. So the
// attribute is one that had a value, where there is such.
func (s *search) changedInSet(set change) []string {
	var added []string
	for _, key := range s.changed {
		if !strings.HasPrefix(parentOf(key), set.key+".") || !s.d.HasChange(key) {
			continue
		}
		if prior, _ := s.d.GetChange(key); prior != nil && !reflect.ValueOf(prior).IsZero() {
			return []string{set.key, key, parentOf(key)}
		}
		added = append(added, key)
	}
	isInList := func(key string) bool {
		parent, ok := set.descend(parentOf(key), func(change) bool { return false })
		return ok && parent.planned.kind == listKind
	}
	switch {
	case len(added) == 0 || s.d.HasChange(set.key+".#"):
		return []string{set.key}
	case slices.ContainsFunc(added, isInList):
		s.err = fmt.Errorf("the change to %q needs a replacement, which SDKv2 cannot plan when an empty block gains a list: "+
			"run terraform taint on the resource, or have the provider use package settleserver", set.key)
	}
	return []string{set.key, added[0], parentOf(added[0])}
}
