package planmodifiers

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// modifiersOf returns the plan modifiers of an attribute, a block or a nested object.
func modifiersOf(definition tftypes.AttributePathStepper) []step {
	switch d := definition.(type) {
	case interface{ StringPlanModifiers() []planmodifier.String }:
		return steps(d.StringPlanModifiers(), planmodifier.String.PlanModifyString, basetypes.StringValuable.ToStringValue)
	case interface{ BoolPlanModifiers() []planmodifier.Bool }:
		return steps(d.BoolPlanModifiers(), planmodifier.Bool.PlanModifyBool, basetypes.BoolValuable.ToBoolValue)
	case interface{ Int32PlanModifiers() []planmodifier.Int32 }:
		return steps(d.Int32PlanModifiers(), planmodifier.Int32.PlanModifyInt32, basetypes.Int32Valuable.ToInt32Value)
	case interface{ Int64PlanModifiers() []planmodifier.Int64 }:
		return steps(d.Int64PlanModifiers(), planmodifier.Int64.PlanModifyInt64, basetypes.Int64Valuable.ToInt64Value)
	case interface{ Float32PlanModifiers() []planmodifier.Float32 }:
		return steps(d.Float32PlanModifiers(), planmodifier.Float32.PlanModifyFloat32, basetypes.Float32Valuable.ToFloat32Value)
	case interface{ Float64PlanModifiers() []planmodifier.Float64 }:
		return steps(d.Float64PlanModifiers(), planmodifier.Float64.PlanModifyFloat64, basetypes.Float64Valuable.ToFloat64Value)
	case interface{ NumberPlanModifiers() []planmodifier.Number }:
		return steps(d.NumberPlanModifiers(), planmodifier.Number.PlanModifyNumber, basetypes.NumberValuable.ToNumberValue)
	case interface{ ListPlanModifiers() []planmodifier.List }:
		return steps(d.ListPlanModifiers(), planmodifier.List.PlanModifyList, basetypes.ListValuable.ToListValue)
	case interface{ SetPlanModifiers() []planmodifier.Set }:
		return steps(d.SetPlanModifiers(), planmodifier.Set.PlanModifySet, basetypes.SetValuable.ToSetValue)
	case interface{ MapPlanModifiers() []planmodifier.Map }:
		return steps(d.MapPlanModifiers(), planmodifier.Map.PlanModifyMap, basetypes.MapValuable.ToMapValue)
	case interface{ ObjectPlanModifiers() []planmodifier.Object }:
		return steps(d.ObjectPlanModifiers(), planmodifier.Object.PlanModifyObject, basetypes.ObjectValuable.ToObjectValue)
	case interface{ DynamicPlanModifiers() []planmodifier.Dynamic }:
		return steps(d.DynamicPlanModifiers(), planmodifier.Dynamic.PlanModifyDynamic, basetypes.DynamicValuable.ToDynamicValue)
	}
	return nil
}

func steps[M planmodifier.Describer, Valuable, V attr.Value, D any, P privatePointer[D], Req ~request[V, P], Resp ~response[V, P]](
	modifiers []M, method func(M, context.Context, Req, *Resp), plain func(Valuable, context.Context) (V, diag.Diagnostics),
) []step {
	result := make([]step, len(modifiers))
	for i, m := range modifiers {
		if ours, ok := planmodifier.Describer(m).(modifier); ok {
			result[i] = ours.behavior
			continue
		}
		result[i] = foreign(func(p *planner, s *site, in invocation) outcome {
			var diags diag.Diagnostics
			convert := func(raw tftypes.Value) (value V) {
				decoded, err := s.attrType().ValueFromTerraform(p.ctx, raw)
				if valuable, ok := decoded.(Valuable); ok && err == nil {
					converted, more := plain(valuable, p.ctx)
					diags.Append(more...)
					return converted
				}
				diags.AddError("Cannot run a plan modifier", "The type of "+s.String()+" cannot hold its own value.")
				return value
			}
			at := p.path(s)
			req := request[V, P]{
				Path: at, PathExpression: at.Expression(), Private: p.private.(P),
				Config: p.config, ConfigValue: convert(s.config),
				Plan: p.planFor(in), PlanValue: convert(in.planned),
				State: p.state, StateValue: convert(in.prior),
			}
			if diags.HasError() {
				return outcome{value: in.planned, diags: diags}
			}
			switch {
			case in.emptyPrivate:
				req.Private = new(D)
			case in.plan != nil || len(p.asking) > 0: // A trial must leave no trace.
				req.Private = copyPrivate(p.ctx, req.Private)
			}
			out := Resp(response[V, P]{PlanValue: req.PlanValue, Private: req.Private})
			method(m, p.ctx, Req(req), &out)
			resp := response[V, P](out)
			result, err := resp.PlanValue.ToTerraformValue(p.ctx)
			if err != nil || !result.Type().UsableAs(s.typ) {
				result = in.planned
				resp.Diagnostics.AddAttributeError(at, "Invalid planned value", "A plan modifier planned a value of the wrong type.")
			}
			wrote := in.emptyPrivate && !reflect.ValueOf(req.Private).Elem().IsZero()
			return outcome{result, resp.RequiresReplace, wrote, resp.Diagnostics}
		})
	}
	return result
}

// copyPrivate finds the keys by reflection, since the framework does not list them.
func copyPrivate[D any, P privatePointer[D]](ctx context.Context, private P) P {
	copied := P(new(D))
	if private == nil {
		return copied
	}
	for _, field := range reflect.ValueOf(private).Elem().Fields() {
		if field.Kind() == reflect.Map {
			for _, key := range field.MapKeys() {
				value, _ := private.GetKey(ctx, key.String())
				copied.SetKey(ctx, key.String(), value)
			}
		}
	}
	return copied
}
