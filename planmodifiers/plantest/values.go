package plantest

import (
	"maps"

	"github.com/tfsettle/tfsettle/internal/step"
	"github.com/tfsettle/tfsettle/internal/tfschema"
)

// Values is a configuration or a state, by attribute or block name.
//
// A configuration holds strings, booleans, numbers, slices, maps with string keys,
// pointers to those, and [Unknown]. What is nil or left out is not configured. A list
// or set of blocks is a slice of Values.
//
// In a result, lists and sets are []any, maps and objects are Values, and a number is
// the first of int, float64 and *big.Float that holds all its digits.
type Values = map[string]any

// KnownAfterApply stands for an unknown value in [Result.Planned].
const KnownAfterApply = "(known after apply)"

// Unknown returns a configured value that is unknown in the plan and turns out to be
// atApply, as another resource's output would. It may stand at any depth, and for a
// whole list or set of blocks.
func Unknown(atApply any) any { return step.Later{Value: atApply} }

// With returns a copy of base in which edits replace whole attributes. A nil removes one.
func With(base, edits Values) Values {
	edited := make(Values, len(base)+len(edits))
	maps.Copy(edited, base)
	maps.Copy(edited, edits)
	return edited
}

// At returns the part of value that steps lead to, or nil if there is none. A step is
// a name, a key or an int index.
func At(value any, steps ...any) any {
	for _, step := range steps {
		parent := tfschema.Simplify(value)
		value = nil
		switch parent := parent.(type) {
		case Values:
			if name, ok := step.(string); ok {
				value = parent[name]
			}
		case []any:
			if index, ok := step.(int); ok && index >= 0 && index < len(parent) {
				value = parent[index]
			}
		}
	}
	return value
}
