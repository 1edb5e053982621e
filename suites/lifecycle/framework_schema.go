package lifecycle

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfsettle/tfsettle/normalize"
	settletypes "github.com/tfsettle/tfsettle/types"
)

func (b builder) frameworkChildren(parent *attribute) (map[string]schema.Attribute, map[string]schema.Block) {
	attributes, blocks := map[string]schema.Attribute{}, map[string]schema.Block{}
	for _, a := range parent.children {
		if a.is(block) {
			blocks[a.name] = b.frameworkBlock(a)
		} else {
			attributes[a.name] = b.frameworkAttribute(a)
		}
	}
	return attributes, blocks
}

func (b builder) frameworkBlock(a *attribute) schema.Block {
	attributes, blocks := b.frameworkChildren(a)
	element := schema.NestedBlockObject{Attributes: attributes, Blocks: blocks}
	switch a.kind {
	case list:
		return schema.ListNestedBlock{NestedObject: element, PlanModifiers: b.listModifiers(a)}
	case set:
		return schema.SetNestedBlock{NestedObject: element, PlanModifiers: b.setModifiers(a)}
	}
	return schema.SingleNestedBlock{Attributes: attributes, Blocks: blocks, PlanModifiers: b.objectModifiers(a)}
}

func (b builder) frameworkAttribute(a *attribute) schema.Attribute {
	req, opt, comp := a.is(required), !a.is(required, computed), a.is(computed, optionalComputed, defaulted)
	hide := a.is(sensitive, writeOnly) || a.masked()
	attributes, _ := b.frameworkChildren(a)
	element := schema.NestedAttributeObject{Attributes: attributes}
	switch a.kind {
	case number:
		return schema.NumberAttribute{Required: req, Optional: opt, Computed: comp,
			PlanModifiers: modifiers(b, a, numberplanmodifier.UseStateForUnknown, numberplanmodifier.RequiresReplace)}
	case boolean:
		return schema.BoolAttribute{Required: req, Optional: opt, Computed: comp}
	case dynamic:
		return schema.DynamicAttribute{Required: req, Optional: opt, Computed: comp,
			PlanModifiers: modifiers(b, a, dynamicplanmodifier.UseStateForUnknown, dynamicplanmodifier.RequiresReplace)}
	case textList:
		built := schema.ListAttribute{Required: req, Optional: opt, Computed: comp, Sensitive: hide, ElementType: types.StringType, PlanModifiers: b.listModifiers(a)}
		if a.is(caseType) && b.hasTypes() {
			built.ElementType, built.CustomType = nil, settletypes.ListType[anyOrderAnyCase]{}
		}
		return built
	case textSet:
		built := schema.SetAttribute{Required: req, Optional: opt, Computed: comp, Sensitive: hide, ElementType: types.StringType, PlanModifiers: b.setModifiers(a)}
		if a.is(caseType) && b.hasTypes() {
			built.ElementType, built.CustomType = nil, settletypes.SetType[anyOrderAnyCase]{}
		}
		return built
	case textMap:
		return schema.MapAttribute{Required: req, Optional: opt, Computed: comp, Sensitive: hide, ElementType: b.stringType(a), PlanModifiers: b.mapModifiers(a)}
	case list:
		return schema.ListNestedAttribute{Required: req, Optional: opt, Computed: comp, NestedObject: element, PlanModifiers: b.listModifiers(a)}
	case set:
		return schema.SetNestedAttribute{Required: req, Optional: opt, Computed: comp, NestedObject: element, PlanModifiers: b.setModifiers(a)}
	case objectMap:
		return schema.MapNestedAttribute{Required: req, Optional: opt, Computed: comp, NestedObject: element, PlanModifiers: b.mapModifiers(a)}
	case single:
		return schema.SingleNestedAttribute{Required: req, Optional: opt, Computed: comp, Attributes: attributes, PlanModifiers: b.objectModifiers(a)}
	}
	built := schema.StringAttribute{Required: req, Optional: opt, Computed: comp, Sensitive: hide, WriteOnly: a.is(writeOnly), CustomType: b.stringType(a),
		PlanModifiers: modifiers(b, a, stringplanmodifier.UseStateForUnknown, stringplanmodifier.RequiresReplace)}
	if a.is(defaulted) {
		built.Default = stringdefault.StaticString(fallback)
	}
	return built
}

func (b builder) stringType(a *attribute) basetypes.StringTypable {
	switch {
	case !b.hasTypes():
	case a.is(caseType):
		return settletypes.StringType[normalize.CaseInsensitive]{}
	case a.is(maskType):
		return settletypes.StringType[normalize.Masked]{}
	}
	return types.StringType
}

func (b builder) listModifiers(a *attribute) []planmodifier.List {
	return modifiers(b, a, listplanmodifier.UseStateForUnknown, listplanmodifier.RequiresReplace)
}

func (b builder) setModifiers(a *attribute) []planmodifier.Set {
	return modifiers(b, a, setplanmodifier.UseStateForUnknown, setplanmodifier.RequiresReplace)
}

func (b builder) mapModifiers(a *attribute) []planmodifier.Map {
	return modifiers(b, a, mapplanmodifier.UseStateForUnknown, mapplanmodifier.RequiresReplace)
}

func (b builder) objectModifiers(a *attribute) []planmodifier.Object {
	return modifiers(b, a, objectplanmodifier.UseStateForUnknown, objectplanmodifier.RequiresReplace)
}

// modifiers returns a's plan modifiers, given the stock ones for its kind.
func modifiers[M planmodifier.Describer](b builder, a *attribute, useStateForUnknown, requiresReplace func() M) []M {
	var all []M
	for _, trait := range a.traits {
		var modifier planmodifier.Describer
		switch trait {
		case useState:
			modifier = useStateForUnknown()
		case replace:
			modifier = requiresReplace()
		case useNonNullState:
			modifier = stringplanmodifier.UseNonNullStateForUnknown()
		case ownDefault, fromPlan, fromConfig, digestKnown, digestUnknown:
			modifier = handWritten(trait)
		default:
			declared := b.declaration(a, trait)
			if declared == nil || b.table || b.stock {
				continue
			}
			modifier = declared.(M)
		}
		all = append(all, modifier.(M))
	}
	return all
}
