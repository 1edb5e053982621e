package wire

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// kind says how a value is decoded and encoded.
type kind uint8

const (
	byTFTypes kind = iota
	text
	boolean
	sequence
	mapping
	object
)

// Layout is a type, with all that a [Codec] would otherwise look up for each value. It is
// safe for concurrent use.
type Layout struct {
	typ  tftypes.Type
	kind kind
	null tftypes.Value
	// isStatic: typ is the type of all its values.
	isStatic bool
	element  *Layout
	// attributes are sorted by name, as Terraform and both SDKs write them. An object that a
	// provider only hands back then has the bytes that we sent.
	attributes []*Layout
	// name and ordinal are the place of an attribute in its object.
	name    string
	ordinal int
}

// NewLayout returns the Layout of typ.
func NewLayout(typ tftypes.Type) *Layout {
	l := &Layout{typ: typ, null: tfvalue.Null(typ), isStatic: true}
	switch objectType, isObject := typ.(tftypes.Object); {
	case isObject:
		l.kind = object
		for i, name := range slices.Sorted(maps.Keys(objectType.AttributeTypes)) {
			attribute := NewLayout(objectType.AttributeTypes[name])
			attribute.name, attribute.ordinal = name, i
			l.attributes, l.isStatic = append(l.attributes, attribute), l.isStatic && attribute.isStatic
		}
	case tfvalue.ElementType(typ) != nil:
		l.element = NewLayout(tfvalue.ElementType(typ))
		if l.isStatic = l.element.isStatic; l.isStatic && typ.Is(tftypes.Map{}) {
			l.kind = mapping
		} else if l.isStatic {
			l.kind = sequence
		}
	case typ.Is(tftypes.String):
		l.kind = text
	case typ.Is(tftypes.Bool):
		l.kind = boolean
	default:
		l.isStatic = typ.Is(tftypes.Number)
	}
	return l
}

// member returns the layout of a key or an attribute, or nil if an object has no such
// attribute. It looks first at position.
func (l *Layout) member(name string, position int) *Layout {
	if l.kind == mapping {
		return l.element
	}
	if position < len(l.attributes) && l.attributes[position].name == name {
		return l.attributes[position]
	}
	byName := func(attribute *Layout, name string) int { return strings.Compare(attribute.name, name) }
	if position, found := slices.BinarySearchFunc(l.attributes, name, byName); found {
		return l.attributes[position]
	}
	return nil
}
