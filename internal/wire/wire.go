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

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Codec is for the values of one object type. It is not safe for concurrent use.
type Codec struct {
	typ  tftypes.Type
	seen map[string][]encoding
}

// encoding is the value of one attribute, with its MessagePack.
type encoding struct {
	value tftypes.Value
	data  string
}

// New returns a Codec for the values of typ.
func New(typ tftypes.Type) *Codec { return &Codec{typ: typ} }

func (c *Codec) remember(name string, value tftypes.Value, data string) {
	if value.IsNull() { // Most are, and cost nothing.
		return
	}
	if c.seen == nil {
		c.seen = make(map[string][]encoding, len(c.typ.(tftypes.Object).AttributeTypes))
	}
	c.seen[name] = append(c.seen[name], encoding{value, data})
}

var errMisfit = errors.New("the value does not fit its type")

// isWalked reports whether we decode and encode a value of typ, or tftypes does.
func isWalked(typ tftypes.Type) bool {
	switch typ := typ.(type) {
	case tftypes.Object:
		return true
	case tftypes.List:
		return isStatic(typ.ElementType)
	case tftypes.Set:
		return isStatic(typ.ElementType)
	case tftypes.Map:
		return isStatic(typ.ElementType)
	}
	return tftypes.String.Is(typ) || tftypes.Bool.Is(typ)
}

// isStatic reports whether typ is the type of all its values.
func isStatic(typ tftypes.Type) bool {
	if object, isObject := typ.(tftypes.Object); isObject {
		for _, attribute := range object.AttributeTypes {
			if !isStatic(attribute) {
				return false
			}
		}
	}
	return isWalked(typ) || tftypes.Number.Is(typ)
}

// memberType returns nil if an object has no such attribute.
func memberType(typ tftypes.Type, name string) tftypes.Type {
	if object, isObject := typ.(tftypes.Object); isObject {
		return object.AttributeTypes[name]
	}
	return tfvalue.ElementType(typ)
}

func lacksAttributes(typ tftypes.Type, fields map[string]tftypes.Value) bool {
	object, _ := typ.(tftypes.Object)
	return len(fields) < len(object.AttributeTypes)
}
