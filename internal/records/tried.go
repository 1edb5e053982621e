package records

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Tried holds, for a place in the schema, the values that failed updates have sent there.
type Tried map[Address][]json.RawMessage

// Add records one more value for n.
func (t Tried) Add(n *shape.Node, value json.RawMessage) {
	address := PlaceOf(n)
	t[address] = insertOnce(t[address], value)
}

// Of returns the values that were sent for n.
func (t Tried) Of(n *shape.Node) (values []tftypes.Value) {
	for _, data := range t[PlaceOf(n)] {
		values = append(values, Decode(n, data))
	}
	return values
}

// insertOnce returns sorted with value in it.
func insertOnce(sorted []json.RawMessage, value json.RawMessage) []json.RawMessage {
	at, found := slices.BinarySearchFunc(sorted, value, func(a, b json.RawMessage) int { return bytes.Compare(a, b) })
	if found {
		return sorted
	}
	return slices.Insert(sorted, at, value)
}
