package settleserver_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

var (
	resetGroup = schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval()}}
	writeOnly  = schema.StringAttribute{Optional: true, WriteOnly: true}
)

func rotatedAt(secret string) schema.StringAttribute {
	return schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{planmodifiers.UnknownOnSecretChange(path.MatchRoot(secret))}}
}

func TestALateRuleBesideAReset(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		late := planmodifiers.From(func(context.Context, planmodifiers.Scope) (planmodifiers.Declaration, error) { return caseless, nil })
		r := &echo.Resource{Attributes: attributes{
			"name": optional(stringplanmodifier.RequiresReplace(), late), "group": resetGroup, "updated_at": schema.StringAttribute{Computed: true},
		}}
		s := e.Start(t, served(r))
		s.Apply(values{"name": "web", "group": "mine"})
		onlyStores := func(config values) {
			r.Fail = true // An Update that is called fails the apply.
			stored := s.Apply(config)
			r.Fail = false
			assertAction(t, plantest.Update, stored)
			assert.Equal(t, []string{"name"}, stored.Changed)
			assertAction(t, plantest.NoOp, s.Plan(config))
		}
		onlyStores(values{"name": "Web", "group": "mine"})
		assertAction(t, plantest.Replace, s.Plan(values{"name": "db", "group": "mine"}))

		// Beside another edit, a value under From shows its new spelling. That must not replace.
		removed := s.Apply(values{"name": "WEB"})
		assertAction(t, plantest.Update, removed)
		assert.Equal(t, []string{"group", "name", "updated_at"}, removed.Changed)
		assert.Equal(t, "WEB", tfschema.Plain(r.Sent.Raw)["name"])
		onlyStores(values{"name": "web"})
	})
}

func TestSecretChangedAndForgetSecret(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		var changed, forget bool
		r := &echo.Resource{
			Attributes: attributes{"token": writeOnly, "token_at": rotatedAt("token"), "note": optional()},
			OnUpdate: func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
				changed, resp.Diagnostics = planmodifiers.SecretChanged(ctx, req.Config, req.Private, path.Root("token"))
			},
			OnRead: func(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
				if forget {
					resp.Diagnostics = planmodifiers.ForgetSecret(ctx, req.State, resp.Private, path.Root("token"))
				}
			},
		}
		s := e.Start(t, served(r))
		s.Apply(values{"token": "one"})
		s.Apply(values{"token": "two"})
		assert.True(t, changed)
		assert.Equal(t, "two", tfschema.Plain(r.Configured.Raw)["token"])
		config := values{"token": "two", "note": "edited"}
		assertAction(t, plantest.Update, s.Apply(config))
		assert.False(t, changed)

		forget = true
		assert.Equal(t, []string{"token_at"}, s.Apply(config).Changed)
		assert.True(t, changed)
	}, runner.NeedsWriteOnly)
}

func TestSecretChangedForAMaskedSecret(t *testing.T) {
	var changed bool
	r := &echo.Resource{
		Attributes: attributes{"password": optional(planmodifiers.UseStateIfSatisfied(normalize.Masked{})), "note": optional()},
		OnUpdate: func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
			changed, resp.Diagnostics = planmodifiers.SecretChanged(ctx, req.Config, req.Private, path.Root("password"))
		},
	}
	h := plantest.New(t, served(r))
	h.Apply(values{"password": "one"})
	h.Apply(values{"password": "two"})
	assert.True(t, changed)
	h.Apply(values{"password": "two", "note": "edited"})
	assert.False(t, changed)
}

// recorded has the schema of testdata/v1.tfstate, which has every kind of record, and a key for "list" and "set".
func recorded() *echo.Resource {
	element := attributes{"name": optional(caseless), "group": resetGroup, "port": schema.Int64Attribute{Optional: true}, "on": schema.BoolAttribute{Optional: true}}
	object := schema.NestedAttributeObject{Attributes: element}
	byName := planmodifiers.UseStateByKey("name")
	return &echo.Resource{
		Attributes: attributes{
			"group": resetGroup, "token": writeOnly, "token_at": rotatedAt("token"),
			"keys": schema.MapAttribute{Optional: true, WriteOnly: true, ElementType: types.StringType}, "keys_at": rotatedAt("keys"),
			"networks": schema.SetAttribute{Optional: true, ElementType: types.StringType},
			"list":     schema.ListNestedAttribute{Optional: true, NestedObject: object, PlanModifiers: []planmodifier.List{byName}},
			"map":      schema.MapNestedAttribute{Optional: true, NestedObject: object},
			"keyed":    schema.ListNestedAttribute{Optional: true, NestedObject: object, PlanModifiers: []planmodifier.List{byName}},
		},
		Blocks: echo.Blocks{"set": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: element}, PlanModifiers: []planmodifier.Set{byName}}},
	}
}

func recordedConfig(group any, token string) values {
	element := values{"name": "Web", "port": 443, "on": true, "group": group}
	return values{
		"group": group, "token": token, "keys": values{"a": "second-secret", "b": "third-secret"}, "networks": list{"10.1.2.3/16"},
		"list": list{element}, "map": values{"k": element}, "keyed": list{element}, "set": list{element},
	}
}

func TestRecordsOfFormat1CarryOver(t *testing.T) {
	t.Parallel()
	state := runner.ReadState(t, "../testdata/v1.tfstate")
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, served(recorded()))
		s.SetState(state)
		assertAction(t, plantest.NoOp, s.Plan(recordedConfig("mine", "first-secret")))
		assertAction(t, plantest.Update, s.Plan(recordedConfig("mine", "other")))
		assert.Subset(t, s.Plan(recordedConfig(nil, "first-secret")).Changed, []string{"group", "list[0].group", `map["k"].group`, "keyed[0].group", "set"})
	}, runner.NeedsWriteOnly)
}
