package plantest

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// groupBy returns the indexes of a set's elements by key, so that pairing them with
// another set's does not try every pair.
func groupBy(key func(tftypes.Value) string, elements []tftypes.Value) map[string][]int {
	groups := make(map[string][]int, len(elements))
	for i, element := range elements {
		name := key(element)
		groups[name] = append(groups[name], i)
	}
	return groups
}

// fieldsKey returns a key made of an object's named fields.
func fieldsKey(names []string) func(tftypes.Value) string {
	return func(object tftypes.Value) string {
		var key []byte
		fields := tfvalue.Fields(object)
		for _, name := range names {
			key = tfvalue.AppendKey(key, fields[name])
		}
		return string(key)
	}
}
