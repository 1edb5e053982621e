package settleserver

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// outline is all that we read of a schema, in either protocol, as data that can go to another process.
// There is one for each node of the tree, but it is far cheaper to make.
type outline struct {
	Name  string `json:"n,omitzero"`
	Kind  kind   `json:"k,omitzero"`
	Flags flags  `json:"f,omitzero"`
	// Parts holds the attributes of an object, the members of a tuple, or the one element of a collection.
	Parts []outline `json:"p,omitzero"`
}

type kind uint8

const (
	stringKind kind = iota
	numberKind
	boolKind
	dynamicKind
	listKind
	setKind
	mapKind
	tupleKind
	objectKind
)

// flags are the fields of [shape.Node] that the protocol tells.
type flags uint8

const (
	isNested flags = 1 << iota
	isBlock
	holdsOne
	isOptional
	isComputed
	isSensitive
	isWriteOnly
)

func (f flags) when(holds bool) flags {
	if holds {
		return f
	}
	return 0
}

var primitives = []tftypes.Type{stringKind: tftypes.String, numberKind: tftypes.Number, boolKind: tftypes.Bool, dynamicKind: tftypes.DynamicPseudoType}

func outlineOfType(typ tftypes.Type) outline {
	switch typ := typ.(type) {
	case tftypes.List:
		return outline{Kind: listKind, Parts: []outline{outlineOfType(typ.ElementType)}}
	case tftypes.Set:
		return outline{Kind: setKind, Parts: []outline{outlineOfType(typ.ElementType)}}
	case tftypes.Map:
		return outline{Kind: mapKind, Parts: []outline{outlineOfType(typ.ElementType)}}
	case tftypes.Tuple:
		tuple := outline{Kind: tupleKind}
		for _, member := range typ.ElementTypes {
			tuple.Parts = append(tuple.Parts, outlineOfType(member))
		}
		return tuple
	case tftypes.Object:
		object := outline{Kind: objectKind}
		for _, name := range slices.Sorted(maps.Keys(typ.AttributeTypes)) {
			object.Parts = append(object.Parts, outlineOfType(typ.AttributeTypes[name]).named(name, 0))
		}
		return object
	case nil: // A nested attribute has no type of its own.
		return outline{Kind: dynamicKind}
	}
	return outline{Kind: kind(slices.IndexFunc(primitives, typ.Equal))}
}

func (o outline) named(name string, more flags) outline {
	o.Name, o.Flags = name, o.Flags|more
	return o
}

// nestingKind reads the nesting mode of a block or of a nested attribute, in either protocol.
func nestingKind(mode fmt.Stringer) kind {
	switch mode.String() {
	case "LIST":
		return listKind
	case "SET":
		return setKind
	case "MAP":
		return mapKind
	}
	return objectKind
}

// nested returns a block or a nested attribute: one object of attributes, or a collection of them.
func nested(k kind, attributes []outline) outline {
	if k != objectKind {
		attributes = []outline{nested(objectKind, attributes)}
	}
	return outline{Kind: k, Flags: isNested, Parts: attributes}
}

func (o outline) valueType() tftypes.Type {
	switch o.Kind {
	case listKind:
		return tftypes.List{ElementType: o.Parts[0].valueType()}
	case setKind:
		return tftypes.Set{ElementType: o.Parts[0].valueType()}
	case mapKind:
		return tftypes.Map{ElementType: o.Parts[0].valueType()}
	case tupleKind:
		members := make([]tftypes.Type, len(o.Parts))
		for i, part := range o.Parts {
			members[i] = part.valueType()
		}
		return tftypes.Tuple{ElementTypes: members}
	case objectKind:
		attributes := make(map[string]tftypes.Type, len(o.Parts))
		for _, part := range o.Parts {
			attributes[part.Name] = part.valueType()
		}
		return tftypes.Object{AttributeTypes: attributes}
	}
	return primitives[o.Kind]
}

// tree returns a new tree each time, since declaring writes to it.
func (o outline) tree() *shape.Node {
	root := shape.NewNode(o.valueType())
	o.describe(root)
	return root
}

func (o outline) describe(n *shape.Node) {
	has := func(flag flags) bool { return o.Flags&flag != 0 }
	n.Block, n.HoldsOne = has(isBlock), has(holdsOne)
	n.Optional, n.Computed, n.Sensitive, n.WriteOnly = has(isOptional), has(isComputed), has(isSensitive), has(isWriteOnly)
	if n.Nested = has(isNested); n.Nested {
		for _, part := range o.Parts {
			part.describe(n.Member(part.Name))
		}
	}
}

// has reports whether steps lead to a part of o, as they would in its tree.
func (o outline) has(steps []shape.Step) bool {
	if len(steps) == 0 {
		return true
	}
	isCollection := o.Kind == listKind || o.Kind == setKind || o.Kind == mapKind
	return slices.ContainsFunc(o.Parts, func(part outline) bool {
		isAttribute := steps[0].Kind == shape.ToAttribute && o.Kind == objectKind && steps[0].Name == part.Name
		isElement := steps[0].Kind == shape.ToAnyElement && isCollection
		return (isAttribute || isElement) && part.has(steps[1:])
	})
}
