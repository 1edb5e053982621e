package plantest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// bareServer does next to nothing, which leaves plantest's own time. The framework's
// is quadratic in the size of a set.
type bareServer struct {
	tfprotov6.ProviderServer
	schema *tfprotov6.Schema
}

func (s bareServer) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return &tfprotov6.GetProviderSchemaResponse{ResourceSchemas: map[string]*tfprotov6.Schema{"bare": s.schema}}, nil
}

func (bareServer) ValidateResourceConfig(context.Context, *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return &tfprotov6.ValidateResourceConfigResponse{}, nil
}

func (bareServer) UpgradeResourceState(_ context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: &tfprotov6.DynamicValue{JSON: req.RawState.JSON}}, nil
}

func (bareServer) ReadResource(_ context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return &tfprotov6.ReadResourceResponse{NewState: req.CurrentState}, nil
}

func (s bareServer) PlanResourceChange(_ context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	var unknownForNull func(tfschema.Step, tftypes.Value) tftypes.Value
	unknownForNull = func(_ tfschema.Step, v tftypes.Value) tftypes.Value {
		if v.IsNull() {
			return tfvalue.Unknown(v.Type())
		}
		return tfschema.Rebuild(v, unknownForNull)
	}
	planned, err := s.change(req.ProposedNewState, func(v tftypes.Value) tftypes.Value { return unknownForNull(nil, v) })
	return &tfprotov6.PlanResourceChangeResponse{PlannedState: planned}, err
}

func (s bareServer) ApplyResourceChange(_ context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	state, err := s.change(req.PlannedState, func(v tftypes.Value) tftypes.Value { return filled(v, "new") })
	return &tfprotov6.ApplyResourceChangeResponse{NewState: state}, err
}

func (s bareServer) change(encoded *tfprotov6.DynamicValue, change func(tftypes.Value) tftypes.Value) (*tfprotov6.DynamicValue, error) {
	value, err := encoded.Unmarshal(s.schema.ValueType())
	if err != nil {
		return nil, err
	}
	changed, err := tfprotov6.NewDynamicValue(s.schema.ValueType(), change(value))
	return &changed, err
}

// BenchmarkScale creates a resource, and updates it with one value unknown.
func BenchmarkScale(b *testing.B) {
	text := func(name string) *tfprotov6.SchemaAttribute {
		return &tfprotov6.SchemaAttribute{Name: name, Type: tftypes.String, Optional: true, Computed: true}
	}
	run := func(name string, block *tfprotov6.SchemaBlock, before, after values) {
		b.Run(name, func(b *testing.B) {
			target := plantest.Target{TypeName: "bare", Server: bareServer{fake{}.target().Server, &tfprotov6.Schema{Block: block}}}
			for b.Loop() {
				h := plantest.New(b, target)
				h.Apply(before)
				h.Apply(after)
			}
		})
	}
	for _, size := range []int{100, 1000} {
		wide, flat := &tfprotov6.SchemaBlock{}, values{}
		var names, objects []any
		for i := range size {
			name := fmt.Sprint("a", i)
			wide.Attributes, flat[name] = append(wide.Attributes, text(name)), name
			names, objects = append(names, name), append(objects, values{"key": name})
		}
		run(fmt.Sprint("attributes/", size), wide, flat, plantest.With(flat, values{"a0": plantest.Unknown("b")}))

		set := &tfprotov6.SchemaBlock{Attributes: []*tfprotov6.SchemaAttribute{{Name: "set", Type: tftypes.Set{ElementType: tftypes.String}, Optional: true}}}
		run(fmt.Sprint("strings/", size), set, values{"set": names}, values{"set": append(names, plantest.Unknown("b"))})

		blocks := &tfprotov6.SchemaBlock{BlockTypes: []*tfprotov6.SchemaNestedBlock{{
			TypeName: "set", Nesting: tfprotov6.SchemaNestedBlockNestingModeSet,
			Block: &tfprotov6.SchemaBlock{Attributes: []*tfprotov6.SchemaAttribute{text("key"), text("id")}},
		}}}
		run(fmt.Sprint("blocks/", size), blocks, values{"set": objects}, values{"set": append(objects, values{"key": plantest.Unknown("b")})})
	}
}
