package planmodifiers

import (
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// node is a place in a schema: the resource, an attribute, a block, the elements of
// a collection, or a part of an attribute's type.
type node struct {
	parent   *node
	name     string // Empty for the resource and for elements.
	typ      tftypes.Type
	attrType func() attr.Type // Costly for a nested node, so made on demand.
	fields   map[string]*node
	element  *node

	// nested: the parts have a schema of their own, and Terraform judges them one by one.
	nested, block, optional, computed, writeOnly bool

	defaultValue defaulter
	modifiers    []step
	rule         semantic.Rule
	// ruleFromType: the framework applies the rule too, after a read or an apply.
	ruleFromType bool

	// Set by the behaviors as they are bound.
	keyName                     string
	followsKey, resets, watched bool

	// Whether the node or one beneath it has such a thing.
	hasRule, hasDefault, hasModifier bool
	// Whether a node beneath it has ResetOnRemoval.
	hasReset bool
}

// untyped stands for the parts of a tuple or of a dynamic value.
var untyped = &node{typ: tftypes.DynamicPseudoType}

func newSchemaNode(config tfsdk.Config) *node {
	root := &node{typ: config.Raw.Type(), nested: true}
	addAttributes(root, config.Schema.GetAttributes())
	addBlocks(root, config.Schema.GetBlocks())
	return root
}

func addAttributes[M ~map[string]A, A schema.Attribute](object *node, attributes M) {
	for name, attribute := range attributes {
		n := object.addField(name)
		n.optional, n.computed, n.writeOnly = attribute.IsOptional(), attribute.IsComputed(), attribute.IsWriteOnly()
		n.defaultValue, n.modifiers = defaultOf(attribute), modifiersOf(attribute)
		if nested, ok := schema.Attribute(attribute).(schema.NestedAttribute); ok {
			definition := nested.GetNestedObject()
			addAttributes(n.nest(attribute, attribute.GetType, definition), definition.GetAttributes())
		} else {
			n.setType(attribute.GetType())
		}
	}
}

func addBlocks[M ~map[string]B, B schema.Block](object *node, blocks M) {
	for name, block := range blocks {
		n := object.addField(name)
		n.block, n.modifiers = true, modifiersOf(block)
		definition := block.GetNestedObject()
		inner := n.nest(block, block.Type, definition)
		addAttributes(inner, definition.GetAttributes())
		addBlocks(inner, definition.GetBlocks())
	}
}

// nest makes n a nested attribute or block, and returns the node of its objects.
func (n *node) nest(definition tftypes.AttributePathStepper, attrType func() attr.Type, object tftypes.AttributePathStepper) *node {
	n.nested, n.attrType = true, sync.OnceValue(attrType)
	switch definition := definition.(type) {
	case schema.SetNestedAttribute:
		n.setRuleOf(definition.CustomType)
	case schema.SetNestedBlock:
		n.setRuleOf(definition.CustomType)
	}
	if n.typ.Is(tftypes.Object{}) {
		return n
	}
	element := n.addElement()
	element.nested, element.modifiers = true, modifiersOf(object)
	element.attrType = func() attr.Type { return n.attrType().(attr.TypeWithElementType).ElementType() }
	return element
}

func (n *node) setType(typ attr.Type) {
	n.attrType = func() attr.Type { return typ }
	n.setRuleOf(typ)
	switch typ := typ.(type) {
	case attr.TypeWithElementType:
		n.addElement().setType(typ.ElementType())
	case attr.TypeWithAttributeTypes:
		for name, field := range typ.AttributeTypes() {
			n.addField(name).setType(field)
		}
	}
}

func (n *node) setRuleOf(typ attr.Type) {
	if typ, ok := typ.(semantic.Type); ok {
		n.rule, n.ruleFromType = typ.SemanticRule(), true
	}
}

func (n *node) addField(name string) *node {
	object, _ := n.typ.(tftypes.Object)
	if n.fields == nil {
		n.fields = make(map[string]*node, len(object.AttributeTypes))
	}
	field := &node{parent: n, name: name, typ: object.AttributeTypes[name]}
	n.fields[name] = field
	return field
}

func (n *node) addElement() *node {
	n.element = &node{parent: n}
	switch typ := n.typ.(type) {
	case tftypes.List:
		n.element.typ = typ.ElementType
	case tftypes.Set:
		n.element.typ = typ.ElementType
	case tftypes.Map:
		n.element.typ = typ.ElementType
	}
	return n.element
}

// member returns the node of an object's attribute or of a map's key.
func (n *node) member(name string) *node {
	if field, ok := n.fields[name]; ok {
		return field
	}
	return n.elements()
}

func (n *node) elements() *node {
	if n.element == nil {
		return untyped
	}
	return n.element
}

// walk calls visit for every node, children first.
func (n *node) walk(visit func(*node)) {
	for _, field := range n.fields {
		field.walk(visit)
	}
	if n.element != nil {
		n.element.walk(visit)
	}
	visit(n)
}

// summarize must be called children first.
func (n *node) summarize() {
	n.hasRule = n.hasRule || n.rule != nil
	n.hasDefault = n.hasDefault || n.defaultValue != nil
	n.hasModifier = n.hasModifier || len(n.modifiers) > 0
	if up := n.parent; up != nil {
		up.hasRule = up.hasRule || n.hasRule
		up.hasDefault = up.hasDefault || n.hasDefault
		up.hasModifier = up.hasModifier || n.hasModifier
		up.hasReset = up.hasReset || n.hasReset || n.resets
	}
}

// decidedByProvider reports whether leaving n out of the configuration leaves its value open.
func (n *node) decidedByProvider() bool { return n.computed && n.defaultValue == nil }

func (n *node) isSet() bool { return tfvalue.IsSet(n.typ) }

func (n *node) isKeyed() bool { return n.keyName != "" }

func (n *node) pairsByIdentity() bool { return n.isKeyed() || n.isSet() }

// inside reports whether a node that holds n passes test.
func (n *node) inside(test func(*node) bool) bool {
	return n.parent != nil && (test(n.parent) || n.parent.inside(test))
}

func (n *node) insideSet() bool { return n.inside((*node).isSet) }

// pairedByIdentity reports whether n is in an element that the framework would pair otherwise.
func (n *node) pairedByIdentity() bool { return n.inside((*node).pairsByIdentity) }

// modifierOf returns the first of n's modifiers that is an M.
func modifierOf[M any](n *node) (found M, ok bool) {
	for _, modifier := range n.modifiers {
		if found, ok = modifier.(M); ok {
			break
		}
	}
	return found, ok
}

// String returns the node's path, such as rule[*].port.
func (n *node) String() string {
	switch {
	case n.parent == nil:
		return "the resource"
	case n.name == "":
		return n.parent.String() + "[*]"
	case n.parent.parent == nil:
		return n.name
	}
	return n.parent.String() + "." + n.name
}
