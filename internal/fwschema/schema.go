// Package fwschema reads a schema of terraform-plugin-framework into a [shape.Node] tree, and
// converts the framework's paths. Both ways in use it. All its reflection is in reflect.go.
package fwschema

import (
	"cmp"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Ours is a plan modifier of this library.
type Ours interface {
	// ModifierName is the function that made it, such as "AbsentIs".
	ModifierName() string
}

// Schema is a framework schema as a tree. No rule is set on its nodes yet.
type Schema struct {
	Root *shape.Node
	// Places holds the nodes that have a type or a modifier of ours. Each comes after those inside it, so that
	// a modifier's rule on a collection takes the place of its elements' type.
	Places []*Place

	byNode map[*shape.Node]*Place
	// source carries the framework's own schema, whose type cannot be named.
	source tfsdk.Config
}

// Place is what one node has of ours.
type Place struct {
	Node *shape.Node
	// Type is nil unless the node's type is ours.
	Type      Type
	Modifiers []Ours
}

// Type is an attribute type of ours.
type Type interface {
	attr.Type
	semantic.Type
}

// Read reads the schema of config, whose value must have the schema's type.
func Read(config tfsdk.Config) *Schema {
	sc := &Schema{Root: shape.NewNode(config.Raw.Type()).Nest(), byNode: map[*shape.Node]*Place{}, source: tfsdk.Config{Schema: config.Schema}}
	readAttributes(sc, sc.Root, config.Schema.GetAttributes())
	readBlocks(sc, sc.Root, config.Schema.GetBlocks())
	slices.SortFunc(sc.Places, func(a, b *Place) int { return cmp.Compare(b.Node.String(), a.Node.String()) })
	return sc
}

// Shows reports whether a modifier of that name stands in the PlanModifiers at a path. One that
// an author has wrapped in another does not.
func (sc *Schema) Shows(at path.Path, name string) bool {
	place := sc.byNode[NodeAt(sc.Root, at)]
	return place != nil && slices.ContainsFunc(place.Modifiers, func(m Ours) bool { return m.ModifierName() == name })
}

func (sc *Schema) place(n *shape.Node) *Place {
	if sc.byNode[n] == nil {
		sc.byNode[n] = &Place{Node: n}
		sc.Places = append(sc.Places, sc.byNode[n])
	}
	return sc.byNode[n]
}

func readAttributes[M ~map[string]A, A schema.Attribute](sc *Schema, object *shape.Node, attributes M) {
	for name, attribute := range attributes {
		n := object.Fields[name]
		n.Optional, n.Computed = attribute.IsOptional(), attribute.IsComputed()
		n.WriteOnly, n.Sensitive = attribute.IsWriteOnly(), attribute.IsSensitive()
		n.Default = sc.defaultOf(attribute)
		if nested, ok := schema.Attribute(attribute).(schema.NestedAttribute); ok {
			definition := nested.GetNestedObject()
			readAttributes(sc, sc.nest(n, attribute, definition), definition.GetAttributes())
		} else {
			sc.readType(n, attribute.GetType())
			sc.readModifiers(n, attribute)
		}
	}
}

func readBlocks[M ~map[string]B, B schema.Block](sc *Schema, object *shape.Node, blocks M) {
	for name, block := range blocks {
		n, definition := object.Fields[name], block.GetNestedObject()
		n.Block = true
		inner := sc.nest(n, block, definition)
		readAttributes(sc, inner, definition.GetAttributes())
		readBlocks(sc, inner, definition.GetBlocks())
	}
}

// nest reads a nested attribute or a block, and returns the node of its objects.
func (sc *Schema) nest(n *shape.Node, definition, object tftypes.AttributePathStepper) *shape.Node {
	inner := n.Nest()
	switch definition := definition.(type) {
	case schema.SetNestedAttribute:
		sc.readOwnType(n, definition.CustomType)
	case schema.SetNestedBlock:
		sc.readOwnType(n, definition.CustomType)
	}
	n.HoldsOne = allowsOneElement(definition)
	if sc.readModifiers(n, definition); inner != n {
		sc.readModifiers(inner, object)
	}
	return inner
}

func (sc *Schema) readType(n *shape.Node, typ attr.Type) {
	if sc.readOwnType(n, typ) {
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

func (sc *Schema) readOwnType(n *shape.Node, typ attr.Type) bool {
	own, isOurs := typ.(Type)
	if isOurs {
		sc.place(n).Type = own
	}
	return isOurs
}

// readModifiers sorts the modifiers of an attribute, a block or a nested object into ours and others'.
func (sc *Schema) readModifiers(n *shape.Node, definition tftypes.AttributePathStepper) {
	for _, modifier := range modifiersOf(definition) {
		if ours, isOurs := modifier.(Ours); isOurs {
			sc.place(n).Modifiers = append(sc.place(n).Modifiers, ours)
		} else {
			classify(modifier, &n.Others)
		}
	}
}

func modifiersOf(definition tftypes.AttributePathStepper) []planmodifier.Describer {
	switch d := definition.(type) {
	case interface{ StringPlanModifiers() []planmodifier.String }:
		return describers(d.StringPlanModifiers())
	case interface{ BoolPlanModifiers() []planmodifier.Bool }:
		return describers(d.BoolPlanModifiers())
	case interface{ Int32PlanModifiers() []planmodifier.Int32 }:
		return describers(d.Int32PlanModifiers())
	case interface{ Int64PlanModifiers() []planmodifier.Int64 }:
		return describers(d.Int64PlanModifiers())
	case interface{ Float32PlanModifiers() []planmodifier.Float32 }:
		return describers(d.Float32PlanModifiers())
	case interface{ Float64PlanModifiers() []planmodifier.Float64 }:
		return describers(d.Float64PlanModifiers())
	case interface{ NumberPlanModifiers() []planmodifier.Number }:
		return describers(d.NumberPlanModifiers())
	case interface{ ListPlanModifiers() []planmodifier.List }:
		return describers(d.ListPlanModifiers())
	case interface{ SetPlanModifiers() []planmodifier.Set }:
		return describers(d.SetPlanModifiers())
	case interface{ MapPlanModifiers() []planmodifier.Map }:
		return describers(d.MapPlanModifiers())
	case interface{ ObjectPlanModifiers() []planmodifier.Object }:
		return describers(d.ObjectPlanModifiers())
	case interface{ DynamicPlanModifiers() []planmodifier.Dynamic }:
		return describers(d.DynamicPlanModifiers())
	}
	return nil
}

func describers[M planmodifier.Describer](modifiers []M) (all []planmodifier.Describer) {
	for _, modifier := range modifiers {
		all = append(all, modifier)
	}
	return all
}
