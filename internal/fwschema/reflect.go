package fwschema

import (
	"context"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// callDefault calls a Default of any of the framework's twelve kinds. Each kind has a request
// and a response of its own, with the same exported fields.
func callDefault(ctx context.Context, handler defaults.Describer, kind string, at path.Path) (attr.Value, diag.Diagnostics) {
	method := reflect.ValueOf(handler).MethodByName("Default" + kind)
	request, response := reflect.New(method.Type().In(1)).Elem(), reflect.New(method.Type().In(2).Elem())
	request.FieldByName("Path").Set(reflect.ValueOf(at))
	method.Call([]reflect.Value{reflect.ValueOf(ctx), request, response})
	value, _ := response.Elem().FieldByName("PlanValue").Interface().(attr.Value)
	diags, _ := response.Elem().FieldByName("Diagnostics").Interface().(diag.Diagnostics)
	return value, diags
}

// classify adds modifier to summary. The framework does not export the types of its own
// modifiers, so they go by name. One that is not known here counts as hand-written, which is
// the careful side.
func classify(modifier planmodifier.Describer, summary *shape.Others) {
	typ := reflect.TypeOf(modifier)
	isStock := typ != nil && strings.HasPrefix(typ.PkgPath(), "github.com/hashicorp/terraform-plugin-framework/resource/schema/")
	switch {
	case isStock && strings.Contains(typ.Name(), "StateForUnknown"):
		summary.CopiesState = true
		summary.CopiesNull = summary.CopiesNull || !strings.Contains(typ.Name(), "NonNull")
	case isStock && strings.HasPrefix(typ.Name(), "requiresReplace"):
		// RequiresReplaceIf has the same type, and the author's description.
		isUnconditional := modifier.Description(context.Background()) == stringplanmodifier.RequiresReplace().Description(context.Background())
		summary.Replaces, summary.AlwaysReplaces = true, summary.AlwaysReplaces || isUnconditional
	default:
		summary.HandWritten = true
	}
}

// IsOf reports whether sc was read from the very schema that config has. The framework keeps
// one schema for each resource type, and hands it to every call.
func (sc *Schema) IsOf(config tfsdk.Config) bool {
	read, _ := sc.source.Schema.(schema.Schema)
	given, isResource := config.Schema.(schema.Schema)
	return isResource && sameMap(read.Attributes, given.Attributes) && sameMap(read.Blocks, given.Blocks)
}

func sameMap[V any](a, b map[string]V) bool {
	return reflect.ValueOf(a).Pointer() == reflect.ValueOf(b).Pointer()
}
