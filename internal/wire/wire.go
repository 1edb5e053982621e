// Package wire decodes and encodes the values of one call. They are mostly the same, so it
// works attribute by attribute: one whose bytes it has seen is not decoded again, and one whose
// value it has seen is not encoded again. Equal attributes are then [tfvalue.Shared], which
// spares the engine from comparing them.
//
// It walks strings, Booleans and what holds them. Numbers, tuples and dynamic values, which
// have rules of their own, it leaves to tftypes.
package wire

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Codec is for the values of one call. It is not safe for concurrent use.
type Codec struct {
	root *Layout
	// seen holds the values of each attribute of the resource, in the order of the layout.
	seen [][]encoding
}

// encoding is the value of one attribute, with its MessagePack.
type encoding struct {
	value tftypes.Value
	data  string
}

// NewCodec returns a Codec for the values of l, which is an object's.
func (l *Layout) NewCodec() *Codec {
	return &Codec{root: l, seen: make([][]encoding, len(l.attributes))}
}

func (c *Codec) remember(attribute *Layout, value tftypes.Value, data string) {
	if !value.IsNull() { // Most are, and cost nothing.
		c.seen[attribute.ordinal] = append(c.seen[attribute.ordinal], encoding{value, data})
	}
}

var errMisfit = errors.New("the value does not fit its type")
