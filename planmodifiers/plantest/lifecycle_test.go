package plantest_test

import (
	"context"
	"math/big"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func TestPrivateStateOfAPlanSurvivesOnlyAnUpdate(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		var seen []string
		f := withAttributes(nil)
		f.modifyPlan = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
			planned, _ := req.Private.GetKey(ctx, "plan")
			read, _ := req.Private.GetKey(ctx, "read")
			seen = append(seen, string(planned)+"/"+string(read))
			resp.Private.SetKey(ctx, "plan", []byte("1"))
		}
		f.read = func(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
			resp.Private.SetKey(ctx, "read", []byte("2"))
		}
		s := e.Start(t, f.target())
		assert.Empty(t, s.Apply(named).State.PrivateKeys(), "Create starts afresh")
		assert.Empty(t, s.Plan(named).State.PrivateKeys(), "a plan stores nothing")
		assert.Equal(t, map[string]string{"read": "2"}, s.Apply(named).State.PrivateKeys(), "no change")

		seen = nil
		assert.Equal(t, map[string]string{"plan": "1", "read": "2"}, s.Apply(values{"name": "b"}).State.PrivateKeys())
		assert.Equal(t, []string{"/2", "/2"}, seen, "the second plan sees nothing of the first")
	})
}

func TestIgnoreChangesReachesThePlanButNotUpdate(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		var planSaw, updateSaw values
		f := withAttributes(attributes{
			"tags":  schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"token": schema.StringAttribute{Optional: true, WriteOnly: true},
		})
		f.modifyPlan = func(_ context.Context, req resource.ModifyPlanRequest, _ *resource.ModifyPlanResponse) {
			planSaw = tfschema.Plain(req.Config.Raw)
		}
		f.update = func(_ context.Context, req resource.UpdateRequest, _ *resource.UpdateResponse) {
			updateSaw = tfschema.Plain(req.Config.Raw)
		}
		ignore := plantest.IgnoreChanges(`tags["a"]`, "token")
		s := e.Start(t, f.target())
		created := s.Apply(values{"name": "a", "tags": values{"a": "1", "b": "1"}, "token": "t"}, ignore)
		assert.Equal(t, "t", planSaw["token"], "a new resource has nothing to keep")
		assert.Nil(t, created.State.Values["token"])

		config := values{"name": "a", "tags": values{"a": "2", "b": "2"}, "token": "t"}
		assert.Equal(t, []string{`tags["b"]`}, s.Apply(config, ignore).Changed)
		assert.Equal(t, values{"name": "a", "tags": values{"a": "1", "b": "2"}, "token": nil}, planSaw)
		assert.Equal(t, config, updateSaw)
		assert.Equal(t, plantest.InvalidConfig, s.Try().Plan(config, plantest.IgnoreChanges("tgas")).Failure())
	}, runner.NeedsWriteOnly)
}

func TestIgnoreChangesLeavesAComputedAttributeToTheProvider(t *testing.T) {
	element := attributes{"key": schema.StringAttribute{Required: true}, "serial": schema.StringAttribute{Computed: true}}
	f := withAttributes(attributes{"rule": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: element}}})
	config, ignore := values{"name": "a", "rule": []values{{"key": "a"}}}, plantest.IgnoreChanges("rule")
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, f.planning("rule", []values{{"key": "a", "serial": plantest.Unknown(nil)}}).target())
		s.Apply(config)
		assert.Equal(t, []string{"rule[0].serial"}, s.Apply(config, ignore).Unknown)

		s.Switch(f.planning("rule", []values{{"key": plantest.Unknown(nil), "serial": "a"}}).target())
		assert.Equal(t, plantest.InvalidPlan, s.Try().Plan(config, ignore).Failure())
	})
}

func TestAMarkOnAWriteOnlyAttributeAlwaysReplaces(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		f := withAttributes(attributes{"token": schema.StringAttribute{Optional: true, WriteOnly: true}})
		f.modifyPlan = func(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
			if tfschema.Plain(req.Config.Raw)["token"] != nil {
				resp.RequiresReplace.Append(root("token"))
			}
		}
		s := e.Start(t, f.target())
		s.Apply(named)
		assert.Equal(t, plantest.NoOp, s.Plan(named).Action)
		result := s.Plan(values{"name": "a", "token": "t"})
		assert.Equal(t, plantest.Replace, result.Action)
		assert.Equal(t, []string{"token"}, result.Replacing)
	}, runner.NeedsWriteOnly)
}

func TestFailedApplies(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		failing := ""
		f := withAttributes(attributes{"id": schema.StringAttribute{Computed: true, PlanModifiers: keeps}})
		f.create = func(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
			if failing == "create" {
				resp.Diagnostics.AddError("Timeout", "")
			}
		}
		f.update = func(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
			resp.State = req.State
			resp.Diagnostics.AddError("Timeout", "")
		}
		f.delete = func(_ context.Context, _ resource.DeleteRequest, resp *resource.DeleteResponse) {
			if failing == "delete" {
				resp.Diagnostics.AddError("Timeout", "")
			}
		}
		s := e.Start(t, f.target())

		failing = "create"
		result := s.Try().Apply(named)
		assert.Equal(t, plantest.ProviderError, result.Failure())
		assert.Equal(t, plantest.State{Values: values{"name": "a", "id": "new"}, Tainted: true}, result.State)

		failing = "delete"
		assert.True(t, s.Try().Apply(named).State.Tainted, "the tainted resource is still there")

		failing = ""
		result = s.Apply(named)
		assert.Equal(t, plantest.Replace, result.Action)
		assert.Equal(t, []string{"id"}, result.Unknown)
		assert.Equal(t, result.State, s.Try().Apply(values{"name": "b"}).State, "a failed update does not taint")
		assert.False(t, s.State().Tainted)
	})
}

func TestDrift(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		remote := "a"
		f := withAttributes(nil)
		f.read = func(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
			if resp.State.Raw = with(resp.State.Raw, "name", remote); remote == "" {
				resp.State.RemoveResource(ctx)
			}
		}
		s := e.Start(t, f.target())
		s.Apply(named)

		remote = "b"
		assert.Equal(t, plantest.NoOp, s.Plan(named, plantest.NoRefresh()).Action)
		assert.Equal(t, `  ~ name = "b" -> "a"`+"\n", s.Plan(named).Diff)
		assert.Equal(t, named, s.State().Values)
		assert.Equal(t, []string{"name"}, s.Refresh().Changed)
		assert.Equal(t, values{"name": "b"}, s.State().Values)

		remote = ""
		assert.Equal(t, plantest.Create, s.Plan(named).Action)
		assert.Equal(t, plantest.Delete, s.Refresh().Action)
		assert.Equal(t, plantest.NotFound, s.Try().Import("a").Failure())
		assert.Equal(t, plantest.NoOp, s.Destroy().Action)
	})
}

func TestWarningsAppearOnce(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		f := withAttributes(nil)
		f.modifyPlan = func(_ context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
			resp.Diagnostics.AddWarning("Mind the gap", "It is wide.")
		}
		result := e.Start(t, f.target()).Apply(named)
		assert.Equal(t, []plantest.Diagnostic{{Kind: plantest.Warning, Summary: "Mind the gap", Detail: "It is wide."}}, result.Warnings())
		assert.NoError(t, result.Err())
	})
}

// renamed is version 1 of a resource whose name was called title in version 0.
type renamed struct{ fake }

func (renamed) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: {
		PriorSchema: &schema.Schema{Attributes: attributes{"title": schema.StringAttribute{Required: true}}},
		StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			var title string
			resp.Diagnostics.Append(req.State.GetAttribute(ctx, root("title"), &title)...)
			resp.Diagnostics.Append(resp.State.Set(ctx, struct {
				Name string `tfsdk:"name"`
			}{title})...)
		},
	}}
}

func TestOldStateIsUpgraded(t *testing.T) {
	old := fake{schema: schema.Schema{Attributes: attributes{"title": schema.StringAttribute{Required: true}}}}
	current := renamed{withAttributes(nil)}
	current.schema.Version = 1
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, old.target())
		s.Apply(values{"title": "a"})
		s.Switch(plantest.Resource(current, nil))
		assert.Equal(t, plantest.NoOp, s.Plan(named).Action)
		assert.Equal(t, plantest.State{Values: values{"title": "a"}}, s.State())
		assert.Equal(t, plantest.State{Values: named, SchemaVersion: 1}, s.Apply(named).State)

		s.SetState(plantest.State{Values: values{"title": "b"}, Private: []byte(`{"key":"MQ=="}`)})
		result := s.Apply(named)
		assert.Equal(t, []string{"name"}, result.Changed)
		assert.Equal(t, map[string]string{"key": "1"}, result.State.PrivateKeys())

		s.Switch(old.target())
		assert.Equal(t, plantest.InvalidState, s.Try().Plan(values{"title": "a"}).Failure())
	})
}

// identified is a resource whose identity is set once, by Create.
type identified struct{ fake }

func (identified) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Version = 1
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"arn": identityschema.StringAttribute{RequiredForImport: true}}
}

func (identified) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	return map[int64]resource.IdentityUpgrader{0: {
		IdentityUpgrader: func(ctx context.Context, _ resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
			resp.Diagnostics.Append(resp.Identity.Set(ctx, struct {
				ARN string `tfsdk:"arn"`
			}{"upgraded"})...)
		},
	}}
}

func TestIdentityIsCarried(t *testing.T) {
	f := withAttributes(nil)
	f.create = func(ctx context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
		resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, root("arn"), "arn:a")...)
	}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, plantest.Resource(identified{f}, nil))
		s.Apply(named)
		assert.Equal(t, plantest.State{Values: values{"name": "b"}, Identity: values{"arn": "arn:a"}, IdentityVersion: 1}, s.Apply(values{"name": "b"}).State)

		s.SetState(plantest.State{Values: named, Identity: values{"id": "a"}})
		assert.Equal(t, values{"arn": "upgraded"}, s.Refresh().State.Identity)
	}, runner.NeedsIdentity)
}

func TestValuesOfEveryType(t *testing.T) {
	type port uint16
	huge, _, err := big.ParseFloat("9007199254740993.5", 10, 512, big.ToNearestEven)
	require.NoError(t, err)
	f := withAttributes(attributes{
		"numbers":  schema.ListAttribute{Optional: true, ElementType: types.NumberType},
		"float":    schema.Float64Attribute{Optional: true},
		"flag":     schema.BoolAttribute{Optional: true},
		"names":    schema.SetAttribute{Optional: true, ElementType: types.StringType},
		"object":   schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{"a": types.StringType, "b": types.BoolType}},
		"anything": schema.DynamicAttribute{Optional: true},
	})
	name := "a"
	config := values{
		"name": &name, "numbers": []any{port(80), float32(0.1), -1e3, "2", huge}, "float": 0.1, "flag": "true",
		"names": [...]string{"b", "a", "b"}, "object": values{"a": plantest.Unknown(1), "b": nil},
		"anything": map[string][]any{"mixed": {1, plantest.Unknown("a"), true}},
	}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, f.target())
		created := s.Apply(config)
		assert.Equal(t, []string{"anything.mixed[1]", "object.a"}, created.Unknown)
		assert.Equal(t, values{
			"name": "a", "numbers": []any{80, 0.1, -1000, 2, huge}, "float": 0.1, "flag": true,
			"names": []any{"a", "b"}, "object": values{"a": "1", "b": nil}, "anything": values{"mixed": []any{1, "a", true}},
		}, created.State.Values)

		known := created.State.Values
		s.SetState(created.State)
		assert.Equal(t, plantest.NoOp, s.Plan(known).Action)
		assert.Equal(t, []string{"anything"}, s.Apply(plantest.With(known, values{"anything": "text"})).Changed)
		assert.Equal(t, plantest.InvalidConfig, s.Try().Validate(values{"name": "a", "object": values{"a": "a"}}).Failure())
	})
}

func TestUnknownBlocks(t *testing.T) {
	body := attributes{"key": schema.StringAttribute{Required: true}, "note": schema.StringAttribute{Optional: true}}
	f := withAttributes(nil)
	f.schema.Blocks = map[string]schema.Block{
		"single": schema.SingleNestedBlock{Attributes: body},
		"list":   schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: body}},
		"set":    schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: body}},
	}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		result := e.Start(t, f.target()).Apply(values{
			"name": "a", "single": plantest.Unknown(values{"key": "a"}), "list": plantest.Unknown([]values{{"key": "b"}}), "set": plantest.Unknown(nil),
		})
		assert.Equal(t, []string{"list", "set", "single.key"}, result.Unknown)
		assert.Equal(t, values{
			"name": "a", "single": values{"key": "a", "note": nil}, "list": []any{values{"key": "b", "note": nil}}, "set": []any{},
		}, result.State.Values)
	})
}

func TestUnknownElementsOfNestedAttributes(t *testing.T) {
	nested := schema.NestedAttributeObject{Attributes: attributes{"key": schema.StringAttribute{Optional: true}}}
	f := withAttributes(attributes{
		"list": schema.ListNestedAttribute{Optional: true, NestedObject: nested},
		"map":  schema.MapNestedAttribute{Optional: true, NestedObject: nested},
		"set":  schema.SetNestedAttribute{Optional: true, NestedObject: nested},
	})
	element := plantest.Unknown(values{"key": "a"})
	config := values{"name": "a", "list": []any{element}, "map": values{"k": element}, "set": []any{element}}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, f.target())
		created := s.Apply(config)
		assert.Contains(t, created.Unknown, "list[0]")
		if runner.NeedsCurrentTerraform(e) { // Terraform 1.5 and OpenTofu leave a new element whole.
			assert.Contains(t, created.Unknown, `map["k"].key`)
		}
		assert.Equal(t, []any{values{"key": plantest.KnownAfterApply}}, created.Planned["set"])
		assert.Equal(t, []string{"list[0].key", `map["k"].key`, "set"}, s.Apply(config).Unknown, "an element with a prior value is known to be an object")
	})
}
