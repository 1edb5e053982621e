package fwschema

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// defaultOf returns nil if attribute has no Default.
func (sc *Schema) defaultOf(attribute schema.Attribute) func(context.Context, *tftypes.AttributePath) (tftypes.Value, error) {
	handler, kind := defaultHandler(attribute)
	if handler == nil {
		return nil
	}
	return func(ctx context.Context, at *tftypes.AttributePath) (tftypes.Value, error) {
		value, diags := callDefault(ctx, handler, kind, sc.Path(ctx, at))
		if diags.HasError() {
			return tftypes.Value{}, errors.New(diags.Errors()[0].Summary() + ": " + diags.Errors()[0].Detail())
		}
		raw, err := value.ToTerraformValue(ctx)
		if err != nil || !raw.Type().UsableAs(attribute.GetType().TerraformType(ctx)) {
			return raw, errors.New("an attribute's Default is not of its type. This is a mistake in the provider")
		}
		return raw, nil
	}
}

func defaultHandler(attribute schema.Attribute) (handler defaults.Describer, kind string) {
	switch a := attribute.(type) {
	case interface{ StringDefaultValue() defaults.String }:
		return a.StringDefaultValue(), "String"
	case interface{ BoolDefaultValue() defaults.Bool }:
		return a.BoolDefaultValue(), "Bool"
	case interface{ Int32DefaultValue() defaults.Int32 }:
		return a.Int32DefaultValue(), "Int32"
	case interface{ Int64DefaultValue() defaults.Int64 }:
		return a.Int64DefaultValue(), "Int64"
	case interface{ Float32DefaultValue() defaults.Float32 }:
		return a.Float32DefaultValue(), "Float32"
	case interface{ Float64DefaultValue() defaults.Float64 }:
		return a.Float64DefaultValue(), "Float64"
	case interface{ NumberDefaultValue() defaults.Number }:
		return a.NumberDefaultValue(), "Number"
	case interface{ ListDefaultValue() defaults.List }:
		return a.ListDefaultValue(), "List"
	case interface{ SetDefaultValue() defaults.Set }:
		return a.SetDefaultValue(), "Set"
	case interface{ MapDefaultValue() defaults.Map }:
		return a.MapDefaultValue(), "Map"
	case interface{ ObjectDefaultValue() defaults.Object }:
		return a.ObjectDefaultValue(), "Object"
	case interface{ DynamicDefaultValue() defaults.Dynamic }:
		return a.DynamicDefaultValue(), "Dynamic"
	}
	return nil, ""
}
