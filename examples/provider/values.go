package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/normalize"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// A set of strings that are compared as they are written.
type (
	stringSetType = settletypes.SetType[normalize.Unordered[normalize.Exact]]
	stringSet     = settletypes.Set[normalize.Unordered[normalize.Exact]]
)

var newStringSet = settletypes.NewSetValue[normalize.Unordered[normalize.Exact]]

func stringMap(ctx context.Context, value types.Map, diags *diag.Diagnostics) (entries map[string]string) {
	diags.Append(value.ElementsAs(ctx, &entries, false)...)
	return entries
}

func mapValue(ctx context.Context, element attr.Type, entries map[string]string, diags *diag.Diagnostics) types.Map {
	value, more := types.MapValueFrom(ctx, element, entries)
	diags.Append(more...)
	return value
}
