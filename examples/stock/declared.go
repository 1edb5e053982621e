package stock

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/examples/provider"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// Declared returns the provider "example" with four of the five faults fixed in its schemas.
// It runs on the framework's own server. The load balancer's reset would need ours.
func Declared() framework.Provider {
	return stockProvider{provider.New(), []func() resource.Resource{
		asResource(declaredRule), asResource(declaredStack), asResource(declaredPolicy), asResource(declaredReplicationGroup),
	}}
}

// declaredRule is not replaced when its source is written with or without the owner's
// account, or its protocol by name or by number.
func declaredRule() *crud[ruleModel] {
	r := rule()
	r.schema.Attributes["source_security_group_id"] = schema.StringAttribute{
		Required:   true,
		CustomType: settletypes.StringType[normalize.AccountPrefixedID]{},
		Validators: []validator.String{settletypes.Valid()},
		PlanModifiers: []planmodifier.String{
			planmodifiers.UseStateIfSatisfied(normalize.AccountPrefixedID{}),
			planmodifiers.RequiresReplaceIfKnownChange(),
		},
	}
	r.schema.Attributes["protocol"] = schema.StringAttribute{
		Required:      true,
		CustomType:    settletypes.StringType[normalize.IPProtocol]{},
		PlanModifiers: []planmodifier.String{planmodifiers.RequiresReplaceIfKnownChange()},
	}
	return r
}

// declaredStack keeps each secret that a read answers as "****".
func declaredStack() *crud[stackModel] {
	r := stack()
	r.schema.Attributes["parameters"] = schema.MapAttribute{
		Optional:    true,
		Sensitive:   true,
		ElementType: settletypes.StringType[normalize.Masked]{},
	}
	r.update = func(c *cloud.Client, plan, _ stackModel) error {
		// After an import, ignore_changes keeps a mask in the plan. The service would store it as the secret.
		in := plan.request()
		for key, parameter := range in.Parameters {
			if normalize.IsMask(normalize.Masked{}, parameter.Value) {
				in.Parameters[key] = cloud.Parameter{UsePreviousValue: true}
			}
		}
		return calls.UpdateStack(c, in)
	}
	return r
}

// declaredPolicy stays quiet when the service expands a predefined policy.
func declaredPolicy() *crud[policyModel] {
	r := policy()
	r.schema.Blocks["policy_attribute"] = schema.SetNestedBlock{
		CustomType:   settletypes.PairsType[normalize.ELBPolicy]{},
		Validators:   []validator.Set{settletypes.Valid()},
		NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{"name": requiredString, "value": requiredString}},
	}
	return r
}

// declaredReplicationGroup survives an encryption flag that is unknown while planning, and
// keeps its endpoint known while the flag stays.
func declaredReplicationGroup() *crud[replicationGroupModel] {
	cannotChangeInPlace := func(ctx context.Context, state tfsdk.State, _ tfsdk.Plan) (bool, diag.Diagnostics) {
		var running string
		diags := state.GetAttribute(ctx, path.Root("engine_version"), &running)
		return calls.EncryptionIsFixed(running), diags
	}
	r := replicationGroup()
	r.schema.Attributes["transit_encryption_enabled"] = schema.BoolAttribute{
		Optional:      true,
		Computed:      true,
		Default:       booldefault.StaticBool(false),
		PlanModifiers: []planmodifier.Bool{planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.OnlyIf(cannotChangeInPlace))},
	}
	r.schema.Attributes["primary_endpoint_address"] = schema.StringAttribute{
		Computed:      true,
		PlanModifiers: []planmodifier.String{planmodifiers.UseStateUnlessChanged(path.MatchRoot("transit_encryption_enabled"))},
	}
	return r
}
