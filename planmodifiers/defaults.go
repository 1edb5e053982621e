package planmodifiers

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// defaulter is an attribute's Default, of whatever kind.
type defaulter func(context.Context, path.Path) (attr.Value, diag.Diagnostics)

func defaultOf(attribute schema.Attribute) defaulter {
	switch a := attribute.(type) {
	case interface{ StringDefaultValue() defaults.String }:
		return adaptDefault(a.StringDefaultValue(), defaults.String.DefaultString)
	case interface{ BoolDefaultValue() defaults.Bool }:
		return adaptDefault(a.BoolDefaultValue(), defaults.Bool.DefaultBool)
	case interface{ Int32DefaultValue() defaults.Int32 }:
		return adaptDefault(a.Int32DefaultValue(), defaults.Int32.DefaultInt32)
	case interface{ Int64DefaultValue() defaults.Int64 }:
		return adaptDefault(a.Int64DefaultValue(), defaults.Int64.DefaultInt64)
	case interface{ Float32DefaultValue() defaults.Float32 }:
		return adaptDefault(a.Float32DefaultValue(), defaults.Float32.DefaultFloat32)
	case interface{ Float64DefaultValue() defaults.Float64 }:
		return adaptDefault(a.Float64DefaultValue(), defaults.Float64.DefaultFloat64)
	case interface{ NumberDefaultValue() defaults.Number }:
		return adaptDefault(a.NumberDefaultValue(), defaults.Number.DefaultNumber)
	case interface{ ListDefaultValue() defaults.List }:
		return adaptDefault(a.ListDefaultValue(), defaults.List.DefaultList)
	case interface{ SetDefaultValue() defaults.Set }:
		return adaptDefault(a.SetDefaultValue(), defaults.Set.DefaultSet)
	case interface{ MapDefaultValue() defaults.Map }:
		return adaptDefault(a.MapDefaultValue(), defaults.Map.DefaultMap)
	case interface{ ObjectDefaultValue() defaults.Object }:
		return adaptDefault(a.ObjectDefaultValue(), defaults.Object.DefaultObject)
	case interface{ DynamicDefaultValue() defaults.Dynamic }:
		return adaptDefault(a.DynamicDefaultValue(), defaults.Dynamic.DefaultDynamic)
	}
	return nil
}

// The request and the response of every kind of default have these fields.
type (
	defaultRequest                = struct{ Path path.Path }
	defaultResponse[V attr.Value] = struct {
		Diagnostics diag.Diagnostics
		PlanValue   V
	}
)

func adaptDefault[D defaults.Describer, V attr.Value, Req ~defaultRequest, Resp ~defaultResponse[V]](
	handler D, method func(D, context.Context, Req, *Resp),
) defaulter {
	if defaults.Describer(handler) == nil {
		return nil
	}
	return func(ctx context.Context, at path.Path) (attr.Value, diag.Diagnostics) {
		var resp Resp
		method(handler, ctx, Req(defaultRequest{at}), &resp)
		result := defaultResponse[V](resp)
		return result.PlanValue, result.Diagnostics
	}
}

// withDefaults returns config with each unset attribute that has a Default set to it.
func (n *node) withDefaults(ctx context.Context, at path.Path, config tftypes.Value, diags *diag.Diagnostics) tftypes.Value {
	if !n.hasDefault {
		return config
	}
	if n.defaultValue != nil && config.IsNull() {
		value, more := n.defaultValue(ctx, at)
		diags.Append(more.Errors()...)
		raw, err := value.ToTerraformValue(ctx)
		if err != nil || !raw.Type().UsableAs(n.typ) {
			diags.AddAttributeError(at, "Invalid default", "The attribute's Default is not of its type. This is a mistake in the provider.")
			return config
		}
		return raw
	}
	config = tfvalue.MapFields(config, func(name string, field tftypes.Value) tftypes.Value {
		if member := n.member(name); member.hasDefault {
			return member.withDefaults(ctx, n.pathToMember(at, name), field, diags)
		}
		return field
	})
	return tfvalue.MapElements(config, func(i int, element tftypes.Value) tftypes.Value {
		if !n.elements().hasDefault {
			return element
		}
		return n.element.withDefaults(ctx, n.pathToElement(ctx, at, i, element), element, diags)
	})
}

// pathToMember extends at, the path of the object or map n.
func (n *node) pathToMember(at path.Path, name string) path.Path {
	if n.element != nil {
		return at.AtMapKey(name)
	}
	return at.AtName(name)
}

// pathToElement extends at, the path of the list or set n.
func (n *node) pathToElement(ctx context.Context, at path.Path, index int, element tftypes.Value) path.Path {
	if !n.isSet() {
		return at.AtListIndex(index)
	}
	value, err := n.element.attrType().ValueFromTerraform(ctx, element)
	if err != nil {
		return at // The framework has decoded the same value, so this is not reached.
	}
	return at.AtSetValue(value)
}
