package planmodifiers_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// created returns a served resource with attributes, created from config.
func created(attributes map[string]schema.Attribute, config plantest.Values) *plantest.Harness {
	h := plantest.New(nil, echo.Served(&echo.Resource{Attributes: attributes}))
	h.Apply(config)
	return h
}

func show(result plantest.Result) { fmt.Println(result.Action, result.Changed) }

// Under the server a respelling plans nothing, though the resource has a Computed attribute.
func Example_respelling() {
	h := created(map[string]schema.Attribute{
		"name":       schema.StringAttribute{Required: true, CustomType: settletypes.StringType[normalize.DNSName]{}},
		"updated_at": schema.StringAttribute{Computed: true},
	}, plantest.Values{"name": "example.com"})

	show(h.Plan(plantest.Values{"name": "Example.com."}))
	show(h.Plan(plantest.Values{"name": "example.org"}))
	// Output:
	// no-op []
	// update [name updated_at]
}

// The plan keeps the spelling in state, and the server gives Update the configured one.
func Example_update() {
	r := &echo.Resource{Attributes: map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true, CustomType: settletypes.StringType[normalize.DNSName]{}},
		"note": schema.StringAttribute{Optional: true},
	}}
	r.OnUpdate = func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
		var name string
		resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("name"), &name)...)
		fmt.Println("sent", name)
	}
	h := plantest.New(nil, echo.Served(r))
	h.Apply(plantest.Values{"name": `\052.example.com.`})
	result := h.Apply(plantest.Values{"name": "*.example.com", "note": "edited"})
	fmt.Println("planned", result.Planned["name"])
	// Output:
	// sent *.example.com
	// planned \052.example.com.
}

func ExampleUseStateIfSatisfied() {
	h := created(map[string]schema.Attribute{
		"engine_version": schema.StringAttribute{
			Required:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.UseStateIfSatisfied(normalize.VersionPrefix{})},
		},
	}, plantest.Values{"engine_version": "5.7.44"})

	show(h.Plan(plantest.Values{"engine_version": "5.7"}))
	show(h.Plan(plantest.Values{"engine_version": "8.0"}))
	// Output:
	// no-op []
	// update [engine_version]
}

func ExampleRequiresReplaceIfKnownChange() {
	h := created(map[string]schema.Attribute{
		"transit_encryption_enabled": schema.BoolAttribute{
			Optional:      true,
			PlanModifiers: []planmodifier.Bool{planmodifiers.RequiresReplaceIfKnownChange()},
		},
	}, plantest.Values{"transit_encryption_enabled": true})

	pending := h.Plan(plantest.Values{"transit_encryption_enabled": plantest.Unknown(true)})
	fmt.Println(pending.Action, "-", pending.Warnings()[0].Summary)
	fmt.Println(h.Plan(plantest.Values{"transit_encryption_enabled": false}).Action)
	// Output:
	// update - Replacement may turn out to be needed
	// replace
}

func ExampleOnlyIf() {
	legacy := planmodifiers.OnlyIf(func(ctx context.Context, state tfsdk.State, _ tfsdk.Plan) (bool, diag.Diagnostics) {
		var engine string
		diags := state.GetAttribute(ctx, path.Root("engine"), &engine)
		return engine == "memcached", diags
	})
	for _, engine := range []string{"memcached", "valkey"} {
		h := created(map[string]schema.Attribute{
			"engine": schema.StringAttribute{Required: true},
			"tls":    schema.BoolAttribute{Optional: true, PlanModifiers: []planmodifier.Bool{planmodifiers.RequiresReplaceIfKnownChange(legacy)}},
		}, plantest.Values{"engine": engine})
		fmt.Println(engine, h.Plan(plantest.Values{"engine": engine, "tls": true}).Action)
	}
	// Output:
	// memcached replace
	// valkey update
}

func ExampleNullEqualsEmpty() {
	h := created(map[string]schema.Attribute{
		"description": schema.StringAttribute{
			Optional:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.NullEqualsEmpty())},
		},
	}, plantest.Values{})

	fmt.Println(h.Plan(plantest.Values{"description": ""}).Action)
	fmt.Println(h.Plan(plantest.Values{"description": "web"}).Action)
	// Output:
	// update
	// replace
}

func ExampleResetOnRemoval() {
	h := created(map[string]schema.Attribute{
		"parameter_group": schema.StringAttribute{
			Optional:      true,
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval()},
		},
	}, plantest.Values{"parameter_group": "tuned"})

	fmt.Print(h.Apply(plantest.Values{}).Diff)
	show(h.Plan(plantest.Values{}))
	// Output:
	//   ~ parameter_group = "tuned" -> (known after apply)
	// no-op []
}

func ExampleDefaultFrom() {
	r := &echo.Resource{Attributes: map[string]schema.Attribute{
		"group": schema.StringAttribute{
			Optional: true,
			Computed: true,
			PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval(
				planmodifiers.DefaultFrom(path.MatchRoot("default_group")),
				planmodifiers.ManagedElsewhereIf(path.MatchRoot("group_managed_elsewhere")),
			)},
		},
		"default_group":           schema.StringAttribute{Computed: true},
		"group_managed_elsewhere": schema.BoolAttribute{Optional: true},
	}}
	r.Choose = map[string]attr.Value{"group": types.StringValue("sg-default"), "default_group": types.StringValue("sg-default")}
	h := plantest.New(nil, echo.Served(r))
	h.Apply(plantest.Values{})
	r.Drift("group", types.StringValue("sg-console"))

	fmt.Println(h.Plan(plantest.Values{}).Planned["group"])
	fmt.Println(h.Plan(plantest.Values{"group_managed_elsewhere": true}).Planned["group"])
	// Output:
	// sg-default
	// sg-console
}

func ExampleUseStateUnlessChanged() {
	h := created(map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
		"note": schema.StringAttribute{Optional: true},
		"arn": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.UseStateUnlessChanged(path.MatchRoot("name"))},
		},
	}, plantest.Values{"name": "web"})

	show(h.Plan(plantest.Values{"name": "web", "note": "edited"}))
	show(h.Plan(plantest.Values{"name": "api"}))
	// Output:
	// update [note]
	// update [arn name]
}

func ExampleUseStateByKey() {
	h := created(map[string]schema.Attribute{
		"rules": schema.ListNestedAttribute{
			Required:      true,
			PlanModifiers: []planmodifier.List{planmodifiers.UseStateByKey("name", "id")},
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"name": schema.StringAttribute{Required: true},
				"id":   schema.StringAttribute{Computed: true},
			}},
		},
	}, plantest.Values{"rules": []plantest.Values{{"name": "ssh"}}})

	fmt.Println(h.Plan(plantest.Values{"rules": []plantest.Values{{"name": "https"}, {"name": "ssh"}}}).Planned["rules"])
	// Output: [map[id:(known after apply) name:https] map[id:id-1 name:ssh]]
}

func ExampleUnknownOnSecretChange() {
	r := &echo.Resource{Attributes: map[string]schema.Attribute{
		"auth_token_wo": schema.StringAttribute{Optional: true, Sensitive: true, WriteOnly: true},
		"auth_token_updated_at": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.UnknownOnSecretChange(path.MatchRoot("auth_token_wo"))},
		},
	}}
	r.OnUpdate = func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
		rotate, diags := planmodifiers.SecretChanged(ctx, req.Config, req.Private, path.Root("auth_token_wo"))
		resp.Diagnostics.Append(diags...)
		fmt.Println("rotate:", rotate)
	}
	h := plantest.New(nil, echo.Served(r))
	h.Apply(plantest.Values{"auth_token_wo": "first"})

	show(h.Apply(plantest.Values{"auth_token_wo": "first"}))
	show(h.Apply(plantest.Values{"auth_token_wo": "second"}))
	// Output:
	// no-op []
	// rotate: true
	// update [auth_token_updated_at]
}

func ExampleForgetSecret() {
	r := &echo.Resource{Attributes: map[string]schema.Attribute{
		"token":    schema.StringAttribute{Optional: true, Sensitive: true, WriteOnly: true},
		"token_at": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{planmodifiers.UnknownOnSecretChange(path.MatchRoot("token"))}},
	}}
	h := plantest.New(nil, echo.Served(r))
	h.Apply(plantest.Values{"token": "first"})

	r.OnRead = func(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
		// The service says that the token was set at another time than state has.
		resp.Diagnostics.Append(planmodifiers.ForgetSecret(ctx, req.State, resp.Private, path.Root("token"))...)
	}
	show(h.Plan(plantest.Values{"token": "first"}))
	// Output: update [token_at]
}

// The server records in private state that the attribute was configured.
func ExampleResetOnRemoval_record() {
	h := created(map[string]schema.Attribute{
		"group": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval()}},
	}, plantest.Values{"group": "mine"})

	fmt.Println(h.State().PrivateKeys()["tfsettle.v1.configured"])
	// Output: ["group"]
}
