package adapter

import (
	"context"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// The framework has a request and a response for each of twelve kinds of value, and may add
// fields to them. They are filled by name here, so that a new field is simply left empty.

// modifierRequest holds what every kind of plan modifier is given. The values are of the attribute's own type.
type modifierRequest struct {
	Path                               path.Path
	PathExpression                     path.Expression
	Config                             tfsdk.Config
	Plan                               tfsdk.Plan
	State                              tfsdk.State
	ConfigValue, PlanValue, StateValue attr.Value
	Private                            Private
}

func callModifier(ctx context.Context, modifier otherModifier, in modifierRequest) (planned attr.Value, replaces bool, diags diag.Diagnostics) {
	method := reflect.ValueOf(modifier.Describer).MethodByName("PlanModify" + modifier.kind)
	request, response := reflect.New(method.Type().In(1)).Elem(), reflect.New(method.Type().In(2).Elem())
	for field, value := range reflect.ValueOf(in).Fields() {
		if value.Kind() == reflect.Interface {
			value = value.Elem()
		}
		target := request.FieldByName(field.Name)
		if value.IsValid() && value.Type() != target.Type() { // A custom type, which the framework converts too.
			converted := value.MethodByName("To" + modifier.kind + "Value").Call([]reflect.Value{reflect.ValueOf(ctx)})
			value, diags = converted[0], append(diags, converted[1].Interface().(diag.Diagnostics)...)
		}
		if value.IsValid() {
			target.Set(value)
		}
	}
	if diags.HasError() {
		return in.PlanValue, false, diags
	}
	out := response.Elem()
	out.FieldByName("PlanValue").Set(request.FieldByName("PlanValue"))
	out.FieldByName("Private").Set(request.FieldByName("Private"))
	method.Call([]reflect.Value{reflect.ValueOf(ctx), request, response})
	return fieldOf[attr.Value](out, "PlanValue"), fieldOf[bool](out, "RequiresReplace"), fieldOf[diag.Diagnostics](out, "Diagnostics")
}

func callDefault(ctx context.Context, handler defaults.Describer, kind string, at path.Path) (attr.Value, diag.Diagnostics) {
	method := reflect.ValueOf(handler).MethodByName("Default" + kind)
	request, response := reflect.New(method.Type().In(1)).Elem(), reflect.New(method.Type().In(2).Elem())
	request.FieldByName("Path").Set(reflect.ValueOf(at))
	method.Call([]reflect.Value{reflect.ValueOf(ctx), request, response})
	return fieldOf[attr.Value](response.Elem(), "PlanValue"), fieldOf[diag.Diagnostics](response.Elem(), "Diagnostics")
}

func fieldOf[T any](response reflect.Value, name string) T {
	value, _ := reflect.TypeAssert[T](response.FieldByName(name))
	return value
}

// classify adds modifier to summary. One of the framework's that is not known here counts as
// hand-written, which is the careful side.
func classify(modifier planmodifier.Describer, summary *plan.Others) {
	typ := reflect.TypeOf(modifier)
	isStock := typ != nil && strings.HasPrefix(typ.PkgPath(), "github.com/hashicorp/terraform-plugin-framework/resource/schema/")
	switch {
	case isStock && strings.Contains(typ.Name(), "StateForUnknown"):
		summary.CopiesState = true
	case isStock && strings.HasPrefix(typ.Name(), "requiresReplace"):
		summary.Replaces = true
	default:
		summary.HandWritten = true
	}
}

// privateKeys lists the keys of the framework's private state, which has no method for that.
func privateKeys(private Private) (keys []string) {
	if data := reflect.ValueOf(private); data.Kind() == reflect.Pointer && !data.IsNil() {
		for _, field := range data.Elem().Fields() {
			if field.Kind() == reflect.Map {
				for _, key := range field.MapKeys() {
					keys = append(keys, key.String())
				}
			}
		}
	}
	return keys
}

// copyPrivate returns a private state that a modifier can write to and leave no trace.
func copyPrivate(ctx context.Context, private Private) Private {
	copied, _ := reflect.TypeAssert[Private](reflect.New(reflect.TypeOf(private).Elem()))
	for _, key := range privateKeys(private) {
		value, _ := private.GetKey(ctx, key)
		copied.SetKey(ctx, key, value)
	}
	return copied
}

// SameObject reports whether two objects share their memory, or are both null.
func SameObject(a, b tftypes.Value) bool {
	return reflect.ValueOf(tfvalue.Fields(a)).Pointer() == reflect.ValueOf(tfvalue.Fields(b)).Pointer()
}

// SameElements reports whether two lists or sets that are not empty share their memory.
func SameElements(a, b tftypes.Value) bool {
	left, right := tfvalue.Elements(a), tfvalue.Elements(b)
	return len(left) > 0 && len(left) == len(right) && &left[0] == &right[0]
}

// IsUntouched reports whether after is surely still before, and not an equal value that was
// set in its place. Setting one attribute copies the whole plan, but not the bytes of its
// strings. Only those can tell, and Go keeps one copy of every string of one byte.
func IsUntouched(before, after tftypes.Value) bool {
	text, _ := tfvalue.Text(before)
	if now, _ := tfvalue.Text(after); len(text) > 1 {
		return reflect.ValueOf(text).Pointer() == reflect.ValueOf(now).Pointer()
	}
	for name, field := range tfvalue.Fields(before) {
		if IsUntouched(field, tfvalue.Fields(after)[name]) {
			return true
		}
	}
	elements := tfvalue.Elements(after)
	for i, element := range tfvalue.Elements(before) {
		if i < len(elements) && IsUntouched(element, elements[i]) {
			return true
		}
	}
	return false
}
