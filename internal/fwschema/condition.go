package fwschema

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

type sourceKey struct{}

// Context returns the context in which [StateAndPlan] finds the framework's own schema.
func (sc *Schema) Context(ctx context.Context) context.Context {
	return context.WithValue(ctx, sourceKey{}, sc.source)
}

// StateAndPlan wraps two values of root for an author's function. Under a table there is no
// framework schema, so they get one of plain types.
func StateAndPlan(ctx context.Context, root *shape.Node, prior, planned tftypes.Value) (tfsdk.State, tfsdk.Plan) {
	source, ok := ctx.Value(sourceKey{}).(tfsdk.Config)
	if !ok {
		attributes := map[string]schema.Attribute{}
		for name, n := range root.Fields {
			attributes[name] = plainAttribute{schema.ObjectAttribute{Optional: true}, plainType(n.Type)}
		}
		source.Schema = schema.Schema{Attributes: attributes}
	}
	return tfsdk.State{Schema: source.Schema, Raw: prior}, tfsdk.Plan{Schema: source.Schema, Raw: planned}
}

// plainAttribute is an attribute of any type.
type plainAttribute struct {
	schema.Attribute
	typ attr.Type
}

func (a plainAttribute) GetType() attr.Type { return a.typ }

func (a plainAttribute) ApplyTerraform5AttributePathStep(step tftypes.AttributePathStep) (any, error) {
	return a.typ.ApplyTerraform5AttributePathStep(step)
}

func plainType(typ tftypes.Type) attr.Type {
	switch typ := typ.(type) {
	case tftypes.List:
		return types.ListType{ElemType: plainType(typ.ElementType)}
	case tftypes.Set:
		return types.SetType{ElemType: plainType(typ.ElementType)}
	case tftypes.Map:
		return types.MapType{ElemType: plainType(typ.ElementType)}
	case tftypes.Object:
		object := types.ObjectType{AttrTypes: map[string]attr.Type{}}
		for name, attribute := range typ.AttributeTypes {
			object.AttrTypes[name] = plainType(attribute)
		}
		return object
	}
	for _, primitive := range []attr.Type{types.StringType, types.NumberType, types.BoolType} {
		if typ.Is(primitive.TerraformType(context.Background())) {
			return primitive
		}
	}
	return types.DynamicType
}
