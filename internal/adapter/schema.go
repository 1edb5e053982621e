package adapter

import (
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Declarer is one of our plan modifiers.
type Declarer interface {
	Declaration() plan.Declaration
}

// Schema is a framework schema, as the engine takes it.
type Schema struct {
	*plan.Schema
	// source carries the framework's own schema, whose type cannot be named.
	source tfsdk.Config
	places map[*shape.Node]*place
	// declare holds the declarations, which must wait until every node knows what it is.
	declare []func()
}

// place is what the framework's schema says about one node.
type place struct {
	// attrType is costly for a nested node, so it is made when it is needed.
	attrType func() attr.Type
	others   []otherModifier
}

// Reading says how to read a schema.
type Reading struct {
	Way plan.Way
	// ProviderType is the type of the provider's configuration, around the server.
	ProviderType tftypes.Type
	Late         []plan.LateRule
}

// Read reads the schema of config, whose value must have the schema's type.
func (r Reading) Read(config tfsdk.Config) *Schema {
	root := shape.NewNode(config.Raw.Type()).Nest()
	sc := &Schema{Schema: plan.NewSchema(root, r.Way), source: tfsdk.Config{Schema: config.Schema}, places: map[*shape.Node]*place{}}
	sc.ProviderType = r.ProviderType
	readAttributes(sc, root, config.Schema.GetAttributes())
	readBlocks(sc, root, config.Schema.GetBlocks())
	for _, declare := range sc.declare {
		declare()
	}
	for _, late := range r.Late {
		sc.DeclareLate(late)
	}
	sc.Finish()
	return sc
}

func readAttributes[M ~map[string]A, A schema.Attribute](sc *Schema, object *shape.Node, attributes M) {
	for name, attribute := range attributes {
		n := object.Fields[name]
		n.Optional, n.Computed = attribute.IsOptional(), attribute.IsComputed()
		n.WriteOnly, n.Sensitive = attribute.IsWriteOnly(), attribute.IsSensitive()
		n.Default = sc.defaultOf(attribute)
		if nested, ok := schema.Attribute(attribute).(schema.NestedAttribute); ok {
			definition := nested.GetNestedObject()
			readAttributes(sc, sc.nest(n, attribute, attribute.GetType, definition), definition.GetAttributes())
		} else {
			sc.readType(n, attribute.GetType())
			sc.readModifiers(n, attribute, attribute.GetType)
		}
	}
}

func readBlocks[M ~map[string]B, B schema.Block](sc *Schema, object *shape.Node, blocks M) {
	for name, block := range blocks {
		n, definition := object.Fields[name], block.GetNestedObject()
		n.Block = true
		inner := sc.nest(n, block, block.Type, definition)
		readAttributes(sc, inner, definition.GetAttributes())
		readBlocks(sc, inner, definition.GetBlocks())
	}
}

// nest reads a nested attribute or a block, and returns the node of its objects.
func (sc *Schema) nest(n *shape.Node, definition tftypes.AttributePathStepper, attrType func() attr.Type, object tftypes.AttributePathStepper) *shape.Node {
	inner := n.Nest()
	switch definition := definition.(type) {
	case schema.SetNestedAttribute:
		sc.readRule(n, definition.CustomType)
	case schema.SetNestedBlock:
		sc.readRule(n, definition.CustomType)
	}
	attrType = sync.OnceValue(attrType)
	sc.readModifiers(n, definition, attrType)
	if inner != n {
		sc.readModifiers(inner, object, sync.OnceValue(func() attr.Type { return attrType().(attr.TypeWithElementType).ElementType() }))
	}
	return inner
}

func (sc *Schema) readType(n *shape.Node, typ attr.Type) {
	if sc.readRule(n, typ) {
		return
	}
	switch typ := typ.(type) {
	case attr.TypeWithElementType:
		sc.readType(n.Element, typ.ElementType())
	case attr.TypeWithAttributeTypes:
		for name, field := range typ.AttributeTypes() {
			sc.readType(n.Fields[name], field)
		}
	}
}

func (sc *Schema) readRule(n *shape.Node, typ attr.Type) bool {
	ruled, ok := typ.(semantic.Type)
	if ok {
		sc.declare = append(sc.declare, func() { sc.Declare(n, plan.TypeRule(typ.String(), ruled.SemanticRule())) })
	}
	return ok
}

// readModifiers sorts the modifiers of an attribute, a block or a nested object into ours and others'.
func (sc *Schema) readModifiers(n *shape.Node, definition tftypes.AttributePathStepper, attrType func() attr.Type) {
	var summary plan.Others
	var others []otherModifier
	var declarations []plan.Declaration
	for _, modifier := range modifiersOf(definition) {
		if ours, ok := modifier.Describer.(Declarer); ok {
			declarations = append(declarations, ours.Declaration())
			continue
		}
		others = append(others, modifier)
		classify(modifier.Describer, &summary)
	}
	if len(declarations) > 0 {
		sc.declare = append(sc.declare, func() { sc.Declare(n, declarations...) })
	}
	if sc.SetOthers(n, summary); len(others) > 0 {
		sc.places[n] = &place{attrType, others}
	}
}

// otherModifier is a plan modifier with the name of its kind of value, such as "String".
type otherModifier struct {
	planmodifier.Describer
	kind string
}

func modifiersOf(definition tftypes.AttributePathStepper) []otherModifier {
	switch d := definition.(type) {
	case interface{ StringPlanModifiers() []planmodifier.String }:
		return ofKind("String", d.StringPlanModifiers())
	case interface{ BoolPlanModifiers() []planmodifier.Bool }:
		return ofKind("Bool", d.BoolPlanModifiers())
	case interface{ Int32PlanModifiers() []planmodifier.Int32 }:
		return ofKind("Int32", d.Int32PlanModifiers())
	case interface{ Int64PlanModifiers() []planmodifier.Int64 }:
		return ofKind("Int64", d.Int64PlanModifiers())
	case interface{ Float32PlanModifiers() []planmodifier.Float32 }:
		return ofKind("Float32", d.Float32PlanModifiers())
	case interface{ Float64PlanModifiers() []planmodifier.Float64 }:
		return ofKind("Float64", d.Float64PlanModifiers())
	case interface{ NumberPlanModifiers() []planmodifier.Number }:
		return ofKind("Number", d.NumberPlanModifiers())
	case interface{ ListPlanModifiers() []planmodifier.List }:
		return ofKind("List", d.ListPlanModifiers())
	case interface{ SetPlanModifiers() []planmodifier.Set }:
		return ofKind("Set", d.SetPlanModifiers())
	case interface{ MapPlanModifiers() []planmodifier.Map }:
		return ofKind("Map", d.MapPlanModifiers())
	case interface{ ObjectPlanModifiers() []planmodifier.Object }:
		return ofKind("Object", d.ObjectPlanModifiers())
	case interface{ DynamicPlanModifiers() []planmodifier.Dynamic }:
		return ofKind("Dynamic", d.DynamicPlanModifiers())
	}
	return nil
}

func ofKind[M planmodifier.Describer](kind string, modifiers []M) (all []otherModifier) {
	for _, modifier := range modifiers {
		all = append(all, otherModifier{modifier, kind})
	}
	return all
}
