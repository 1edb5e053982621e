package declare

import (
	"reflect"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Disagree reports whether two schemas of one resource each say something about the attribute at
// path, or about its elements, that would overwrite what the other says. A rule and IgnoreAnswer
// add up, and so do two lists of triggers. Two rules do not, nor two defaults.
func Disagree(a, b *Schema, path shape.Path) bool {
	inA, _ := a.Root.Resolve(path)
	inB, _ := b.Root.Resolve(path)
	for ; inA != nil; inA, inB = inA.Element, inB.Element {
		hasTwoRules := inA.Rule != nil && inB.Rule != nil && !semantic.Same(inA.Rule, inB.Rule)
		if hasTwoRules || a.Of(inA).contradicts(b.Of(inB)) {
			return true
		}
	}
	return false
}

// contradicts goes by the kinds of Behavior's fields, so that it holds for a new modifier too: a
// flag or a slice adds up, and a pointer has room for one value.
func (b *Behavior) contradicts(other *Behavior) bool {
	if b.choosesFreely() && other.choosesFreely() {
		return true
	}
	for i := range reflect.TypeFor[Behavior]().NumField() {
		ours, theirs := reflect.ValueOf(*b).Field(i), reflect.ValueOf(*other).Field(i)
		areBothSet := ours.Kind() == reflect.Pointer && !ours.IsNil() && !theirs.IsNil()
		if areBothSet && !reflect.DeepEqual(ours.Interface(), theirs.Interface()) {
			return true
		}
	}
	return false
}

// choosesFreely reports whether b has From or RuleBy. What those will choose cannot be compared.
func (b *Behavior) choosesFreely() bool {
	if b.CountsWhile != nil { // One chooser is the condition's.
		return len(b.Choosers) > 1
	}
	return len(b.Choosers) > 0
}
