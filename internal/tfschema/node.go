// Package tfschema converts, orders, compares and prints values under a protocol 6
// schema, as Terraform does.
package tfschema

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Node describes one value: a resource, an attribute, a block, or an element of a
// nested collection. An attribute that is not nested has neither Fields nor Element.
type Node struct {
	Type    tftypes.Type
	Fields  map[string]*Node // of an object
	Element *Node            // of a list, set or map of objects

	Required, Optional, Computed, Sensitive, WriteOnly bool

	Block              bool // written in block syntax
	MinItems, MaxItems int
}

// New returns the root of schema, which may be nil.
func New(schema *tfprotov6.Schema) *Node {
	if schema == nil {
		return block(nil)
	}
	return block(schema.Block)
}

// Nested reports whether the schema describes the parts of n's value.
func (n *Node) Nested() bool { return n.Fields != nil || n.Element != nil }

// Secret reports whether n's value must not be printed.
func (n *Node) Secret() bool { return n.Sensitive || n.WriteOnly }

// HoldsSecret reports whether n or anything inside it is [Node.Secret].
func (n *Node) HoldsSecret() bool {
	for _, field := range n.Fields {
		if field.HoldsSecret() {
			return true
		}
	}
	return n.Secret() || n.Element != nil && n.Element.HoldsSecret()
}

// Child describes the member at step. Within an attribute that is not nested, that
// is a node with no type, as secret as n.
func (n *Node) Child(step Step) *Node {
	if n.Element != nil {
		return n.Element
	}
	if name, ok := step.(tftypes.AttributeName); ok && n.Fields[string(name)] != nil {
		return n.Fields[string(name)]
	}
	return &Node{Sensitive: n.Secret()}
}

func block(schema *tfprotov6.SchemaBlock) *Node {
	if schema == nil {
		schema = &tfprotov6.SchemaBlock{}
	}
	node := object(schema.ValueType(), schema.Attributes)
	node.Block = true
	for _, nested := range schema.BlockTypes {
		child := collection(nested.ValueType(), block(nested.Block))
		child.Block, child.MinItems, child.MaxItems = true, int(nested.MinItems), int(nested.MaxItems)
		node.Fields[nested.TypeName] = child
	}
	return node
}

func object(typ tftypes.Type, attributes []*tfprotov6.SchemaAttribute) *Node {
	node := &Node{Type: typ, Fields: make(map[string]*Node, len(attributes))}
	for _, attribute := range attributes {
		child := &Node{Type: attribute.Type}
		if nested := attribute.NestedType; nested != nil {
			single := tfprotov6.SchemaObject{Attributes: nested.Attributes, Nesting: tfprotov6.SchemaObjectNestingModeSingle}
			child = collection(nested.ValueType(), object(single.ValueType(), nested.Attributes))
		}
		child.Required, child.Optional, child.Computed = attribute.Required, attribute.Optional, attribute.Computed
		child.WriteOnly = attribute.WriteOnly
		if attribute.Sensitive {
			child.hide()
		}
		node.Fields[attribute.Name] = child
	}
	return node
}

// collection returns element itself when typ holds a single object.
func collection(typ tftypes.Type, element *Node) *Node {
	if _, single := typ.(tftypes.Object); single {
		return element
	}
	return &Node{Type: typ, Element: element}
}

func (n *Node) hide() {
	n.Sensitive = true
	if n.Element != nil {
		n.Element.hide()
	}
	for _, field := range n.Fields {
		field.hide()
	}
}
