package served

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Framework returns a framework resource that has the declared modifiers in its schema.
func (s Schema) Framework(service *remote.Service, declared settleserver.Attributes) remote.Resource {
	attributes, blocks := s.framework("", declared)
	return remote.Resource{Attributes: attributes, Blocks: blocks, Service: service}
}

func (s Schema) framework(prefix string, declared settleserver.Attributes) (map[string]schema.Attribute, map[string]schema.Block) {
	attributes, blocks := map[string]schema.Attribute{}, map[string]schema.Block{}
	for name, a := range s {
		at, step := prefix+name, "[*]."
		if a.Kind == SingleBlock || a.Kind == SingleNested {
			step = "."
		}
		inner, innerBlocks := a.Of.framework(at+step, declared)
		var modifiers []planmodifier.Describer
		if a.Suppress != nil {
			modifiers = append(modifiers, suppressor(a.Suppress))
		}
		if a.Replaces {
			modifiers = append(modifiers, requiresReplace[a.Kind])
		}
		for _, declaration := range declared[at] {
			modifiers = append(modifiers, declaration.(planmodifier.Describer))
		}
		switch object := (schema.NestedBlockObject{Attributes: inner, Blocks: innerBlocks}); a.Kind {
		case ListBlock:
			blocks[name] = schema.ListNestedBlock{NestedObject: object, PlanModifiers: as[planmodifier.List](modifiers)}
		case SetBlock:
			blocks[name] = schema.SetNestedBlock{NestedObject: object, PlanModifiers: as[planmodifier.Set](modifiers)}
		case SingleBlock:
			blocks[name] = schema.SingleNestedBlock{Attributes: inner, Blocks: innerBlocks, PlanModifiers: as[planmodifier.Object](modifiers)}
		default:
			attributes[name] = a.framework(inner, modifiers)
		}
	}
	return attributes, blocks
}

var requiresReplace = map[Kind]planmodifier.Describer{
	String: stringplanmodifier.RequiresReplace(), Map: mapplanmodifier.RequiresReplace(), ListBlock: listplanmodifier.RequiresReplace(),
}

func (a Attribute) framework(inner map[string]schema.Attribute, m []planmodifier.Describer) schema.Attribute {
	optional, computed := !a.ReadOnly, a.Computed || a.ReadOnly
	text, object := types.StringType, schema.NestedAttributeObject{Attributes: inner}
	switch a.Kind {
	case Int:
		return schema.Int64Attribute{Optional: optional, Computed: computed, Sensitive: a.Sensitive, PlanModifiers: as[planmodifier.Int64](m)}
	case Float:
		return schema.Float64Attribute{Optional: optional, Computed: computed, PlanModifiers: as[planmodifier.Float64](m)}
	case Bool:
		return schema.BoolAttribute{Optional: optional, Computed: computed, PlanModifiers: as[planmodifier.Bool](m)}
	case Dynamic:
		return schema.DynamicAttribute{Optional: optional, Computed: computed, PlanModifiers: as[planmodifier.Dynamic](m)}
	case List:
		return schema.ListAttribute{Optional: optional, Computed: computed, ElementType: text, PlanModifiers: as[planmodifier.List](m)}
	case Set:
		return schema.SetAttribute{Optional: optional, Computed: computed, ElementType: text, PlanModifiers: as[planmodifier.Set](m)}
	case Map:
		return schema.MapAttribute{Optional: optional, Computed: computed, Sensitive: a.Sensitive, ElementType: text, PlanModifiers: as[planmodifier.Map](m)}
	case ListNested:
		return schema.ListNestedAttribute{Optional: optional, Computed: computed, NestedObject: object, PlanModifiers: as[planmodifier.List](m)}
	case SetNested:
		return schema.SetNestedAttribute{Optional: optional, Computed: computed, NestedObject: object, PlanModifiers: as[planmodifier.Set](m)}
	case MapNested:
		return schema.MapNestedAttribute{Optional: optional, Computed: computed, NestedObject: object, PlanModifiers: as[planmodifier.Map](m)}
	case SingleNested:
		return schema.SingleNestedAttribute{Optional: optional, Computed: computed, Attributes: inner, PlanModifiers: as[planmodifier.Object](m)}
	}
	return schema.StringAttribute{Optional: optional, Computed: computed, Sensitive: a.Sensitive, WriteOnly: a.WriteOnly, PlanModifiers: as[planmodifier.String](m)}
}

func as[M planmodifier.Describer](modifiers []planmodifier.Describer) (converted []M) {
	for _, modifier := range modifiers {
		converted = append(converted, modifier.(M))
	}
	return converted
}

// suppressor keeps the prior value where a DiffSuppressFunc would.
type suppressor func(prior, planned string) bool

func (suppressor) Description(context.Context) string         { return "" }
func (suppressor) MarkdownDescription(context.Context) string { return "" }

func (same suppressor) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !req.StateValue.IsNull() && same(req.StateValue.ValueString(), req.PlanValue.ValueString()) {
		resp.PlanValue = req.StateValue
	}
}
