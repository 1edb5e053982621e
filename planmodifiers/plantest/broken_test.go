package plantest_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func TestBrokenResourcesFailAsUnderTerraform(t *testing.T) {
	pair := attributes{"k": schema.StringAttribute{Optional: true}, "v": schema.StringAttribute{Optional: true}}
	f := withAttributes(attributes{
		"text":     schema.StringAttribute{Optional: true},
		"computed": schema.StringAttribute{Optional: true, Computed: true},
		"tags":     schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"names":    schema.SetAttribute{Optional: true, ElementType: types.StringType},
		"nested":   schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: pair}},

		"nested_set": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: pair}},
		"single":     schema.SingleNestedAttribute{Optional: true, Attributes: pair},
	})
	later := plantest.Unknown(nil)
	f.schema.Blocks = map[string]schema.Block{
		"list": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: pair}},
		"set":  schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: pair}},
	}
	one, two := []values{{"k": "a"}}, []values{{"k": "a"}, {"k": "b"}}
	oldTags, newTags := values{"a": "old", "b": "old"}, values{"a": "new", "b": "new"}

	replacesOnceKnown, keepsOnceKnown := f, f
	replacesOnceKnown.modifyPlan = func(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		if req.Config.Raw.IsFullyKnown() {
			resp.RequiresReplace.Append(root("text"))
		}
	}
	keepsOnceKnown.modifyPlan = func(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		if req.Config.Raw.IsFullyKnown() && !req.State.Raw.IsNull() {
			resp.Plan.Raw = req.State.Raw
		}
	}
	replacesUntilKnown := withAttributes(attributes{"text": schema.StringAttribute{Optional: true, PlanModifiers: replaces}})
	marksNothing := f
	marksNothing.modifyPlan = func(_ context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		resp.RequiresReplace.Append(root("tags").AtMapKey("absent"))
	}
	lateStamp := withAttributes(attributes{
		"computed": schema.StringAttribute{Optional: true, Computed: true}, "updated_at": schema.StringAttribute{Computed: true},
	}).planning("computed", "reset").answering("updated_at", "later")

	tests := []struct {
		reason        string
		resource      fake
		before, after values
		action        plantest.Action
		failure       plantest.Kind
	}{
		{"a map with one key from the state and one from the configuration", f.planning("tags", values{"a": "old", "b": "new"}),
			values{"tags": oldTags}, values{"tags": newTags}, "", plantest.InvalidPlan},
		{"the whole prior map may be kept", f.planning("tags", oldTags),
			values{"tags": oldTags, "computed": "c"}, values{"tags": newTags, "computed": "c"}, plantest.NoOp, ""},
		{"a null prior cannot stand in for a configured value", f.planning("text", nil),
			nil, values{"text": "a"}, "", plantest.InvalidPlan},
		{"a prior value cannot stand in for a null", f.planning("text", "a"),
			values{"text": "a"}, nil, "", plantest.InvalidPlan},
		{"unless the attribute is computed", f.planning("computed", "a"),
			values{"computed": "a"}, nil, plantest.NoOp, ""},
		{"a configured value cannot become unknown", f.planning("computed", plantest.Unknown(nil)),
			nil, values{"computed": "a"}, "", plantest.InvalidPlan},
		{"nested attributes are judged one by one", f.planning("nested", []values{{"k": "old", "v": "new"}}),
			values{"nested": []values{{"k": "old", "v": "old"}}}, values{"nested": []values{{"k": "new", "v": "new"}}}, plantest.Update, ""},
		{"a whole prior nested attribute may be kept at another size", f.planning("nested", two),
			values{"nested": two}, values{"nested": one}, plantest.Update, ""},
		{"so may a set of blocks", f.planning("set", two), values{"set": two}, values{"set": one}, plantest.Update, ""},
		{"but not a list of blocks", f.planning("list", two), values{"list": two}, values{"list": one}, "", plantest.InvalidPlan},
		{"an unknown object may be planned as unknown attributes", f.planning("single", values{"k": later, "v": later}),
			nil, values{"single": plantest.Unknown(nil)}, plantest.Update, plantest.InvalidPlan},
		{"but not as known ones", f.planning("single", values{"k": "a", "v": later}), nil, values{"single": plantest.Unknown(nil)}, "", plantest.InvalidPlan},
		{"an unknown nested set may be planned at any size", f.planning("nested_set", one),
			nil, values{"nested_set": plantest.Unknown(one)}, plantest.Update, ""},
		{"but not an unknown nested list", f.planning("nested", one), nil, values{"nested": plantest.Unknown(one)}, "", plantest.InvalidPlan},
		{"a replacement mark on what does not exist", marksNothing, nil, values{"text": "a"}, "", plantest.InvalidPlan},

		{"an update may become nothing in the second plan", keepsOnceKnown,
			values{"text": "a"}, values{"text": plantest.Unknown("a")}, plantest.Update, ""},
		{"but not a replacement", replacesOnceKnown,
			values{"text": "a"}, values{"text": plantest.Unknown("b")}, plantest.Update, plantest.InconsistentPlan},
		{"a mark on an unchanged value is dropped", replacesOnceKnown,
			values{"text": "a"}, values{"text": "a", "tags": newTags}, plantest.Update, ""},
		{"a replacement goes ahead though the unknown turns out unchanged", replacesUntilKnown,
			values{"text": "a"}, values{"text": plantest.Unknown("a")}, plantest.Replace, ""},
		{"the second plan takes back a known element", keepsOnceKnown,
			values{"tags": oldTags}, values{"tags": values{"a": "OLD", "b": plantest.Unknown("old")}}, plantest.Update, plantest.InconsistentPlan},
		{"unknown elements of a set may coalesce", f,
			nil, values{"names": []any{"a", plantest.Unknown("a")}}, plantest.Update, ""},

		{"a modifier brings the only change, so nothing was marked unknown", lateStamp, nil, nil, plantest.Update, plantest.InconsistentResult},
		{"Update stores the service's spelling", f.answering("text", "A"), nil, values{"text": "a"}, plantest.Update, plantest.InconsistentResult},
		{"Update stores empty for null", f.answering("tags", values{}), nil, values{"text": "a"}, plantest.Update, plantest.InconsistentResult},
		{"Update adds to a set", f.answering("set", two), nil, values{"set": one}, plantest.Update, plantest.InconsistentResult},
		{"Update reorders a list", f.answering("list", []values{two[1], two[0]}), nil, values{"list": two}, plantest.Update, plantest.InconsistentResult},
		{"a set has no order", f.answering("set", []values{two[1], two[0]}), nil, values{"set": two}, plantest.Update, ""},

		{"an attribute that the schema lacks", f, nil, values{"txet": "a"}, "", plantest.InvalidConfig},
		{"a required attribute left out", f, nil, values{"name": nil}, "", plantest.InvalidConfig},
		{"a string for a map", f, nil, values{"tags": "a"}, "", plantest.InvalidConfig},
		{"a number for a string is converted", f, values{"text": "1.5"}, values{"text": 1.5}, plantest.NoOp, ""},
		{"a computed attribute configured", lateStamp, nil, values{"updated_at": "a"}, "", plantest.ProviderError},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			t.Parallel()
			runner.Each(t, func(t *testing.T, e runner.Engine) {
				s := e.Start(t, test.resource.target())
				before := s.Apply(plantest.With(named, test.before))
				result := s.Try().Apply(plantest.With(named, test.after))
				assert.Equal(t, test.failure, result.Failure(), result)
				assert.Equal(t, test.action, result.Action)
				if test.failure != "" && test.failure != plantest.InconsistentResult {
					assert.Equal(t, before.State, result.State, "nothing was applied")
				}
			})
		})
	}
}

func TestAPlannedNullElementIsAnElementOfNulls(t *testing.T) {
	element := schema.NestedAttributeObject{Attributes: attributes{"key": schema.StringAttribute{Optional: true}}}
	f := withAttributes(attributes{"list": schema.ListNestedAttribute{Optional: true, NestedObject: element}}).planning("list", []any{nil})
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, f.target())
		s.Apply(named)
		assert.Equal(t, plantest.Update, s.Plan(values{"name": "a", "list": []values{{}}}).Action)
		assert.Equal(t, plantest.InvalidPlan, s.Try().Plan(values{"name": "a", "list": []values{{"key": "a"}}}).Failure())
	}, runner.NeedsCurrentTerraform)
}

// rawServer spoils the new state after the framework's own checks.
type rawServer struct {
	tfprotov6.ProviderServer
	typ    tftypes.Type
	spoil  func(tftypes.Value) tftypes.Value
	legacy bool
}

func (s rawServer) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	resp, err := s.ProviderServer.ApplyResourceChange(ctx, req)
	if err != nil {
		return nil, err
	}
	state, err := resp.NewState.Unmarshal(s.typ)
	if err != nil {
		return nil, err
	}
	spoiled, err := tfprotov6.NewDynamicValue(s.typ, s.spoil(state))
	resp.NewState, resp.UnsafeToUseLegacyTypeSystem = &spoiled, s.legacy //nolint:staticcheck // Deprecated for providers; Terraform reads it.
	return resp, err
}

func TestBrokenServersFailAsUnderTerraform(t *testing.T) {
	setting := func(name string, value any) func(tftypes.Value) tftypes.Value {
		return func(state tftypes.Value) tftypes.Value { return with(state, name, value) }
	}
	vanishing := func(state tftypes.Value) tftypes.Value { return tfvalue.Null(state.Type()) }
	tests := []struct {
		reason  string
		spoil   func(tftypes.Value) tftypes.Value
		legacy  bool
		failure plantest.Kind
		state   values
	}{
		{"an unknown is left", setting("id", plantest.Unknown(nil)), false, plantest.InvalidResult, values{"name": "a", "id": nil}},
		{"another value", setting("name", "A"), false, plantest.InconsistentResult, values{"name": "A", "id": "new"}},
		{"which SDKv2 is forgiven", setting("name", "A"), true, "", values{"name": "A", "id": "new"}},
		{"no resource", vanishing, false, plantest.InconsistentResult, nil},
		{"which SDKv2 is not forgiven", vanishing, true, plantest.InvalidResult, nil},
	}
	f := withAttributes(attributes{"id": schema.StringAttribute{Computed: true}})
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			t.Parallel()
			runner.Each(t, func(t *testing.T, e runner.Engine) {
				target := f.target()
				target.Server = rawServer{target.Server, f.schema.Type().TerraformType(t.Context()), test.spoil, test.legacy}
				result := e.Start(t, target).Try().Apply(named)
				assert.Equal(t, test.failure, result.Failure(), result)
				assert.Equal(t, test.state, result.State.Values)
				assert.Equal(t, test.failure != "" && test.state != nil, result.State.Tainted)
			})
		})
	}
}

func TestAStoredWriteOnlyValueIsRefused(t *testing.T) {
	f := withAttributes(attributes{"token": schema.StringAttribute{Optional: true, WriteOnly: true}})
	leak := func(state tftypes.Value) tftypes.Value { return with(state, "token", "hunter2") }
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		target := f.target()
		target.Server = rawServer{target.Server, f.schema.Type().TerraformType(t.Context()), leak, false}
		result := e.Start(t, target).Try().Apply(named)
		assert.Equal(t, plantest.InvalidResult, result.Failure(), result)
		assert.NotContains(t, result.String(), "hunter2")
	}, runner.NeedsWriteOnly)
}
