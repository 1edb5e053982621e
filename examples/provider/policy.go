package provider

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/normalize"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// policy stays quiet when the service answers one reference with 94 attributes.
type policy struct{ base }

type policyModel struct {
	ID               types.String                           `tfsdk:"id"`
	LoadBalancerName types.String                           `tfsdk:"load_balancer_name"`
	Name             types.String                           `tfsdk:"policy_name"`
	TypeName         types.String                           `tfsdk:"policy_type_name"`
	Attributes       settletypes.Pairs[normalize.ELBPolicy] `tfsdk:"policy_attribute"`
}

func (*policy) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":                 stableString,
			"load_balancer_name": fixedString,
			"policy_name":        fixedString,
			"policy_type_name":   fixedString,
		},
		Blocks: map[string]schema.Block{
			"policy_attribute": schema.SetNestedBlock{
				CustomType: settletypes.PairsType[normalize.ELBPolicy]{},
				Validators: []validator.Set{settletypes.Valid()},
				NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
					"name":  schema.StringAttribute{Required: true},
					"value": schema.StringAttribute{Required: true},
				}},
			},
		},
	}
}

// ValidateConfig refuses an empty policy, which gets defaults that are not documented
// and so cannot be told from drift.
func (*policy) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var config policyModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	if !config.Attributes.IsUnknown() && len(config.Attributes.Elements()) == 0 {
		resp.Diagnostics.AddError("Empty policy", "A policy needs at least one policy_attribute block.")
	}
}

func (r *policy) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan policyModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() || failed(&resp.Diagnostics, r.client.CreatePolicy(plan.request())) {
		return
	}
	plan.ID = types.StringValue(plan.LoadBalancerName.ValueString() + ":" + plan.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *policy) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	loadBalancer, name, _ := strings.Cut(id, ":")
	answer, err := r.client.DescribePolicy(loadBalancer, name)
	if resp.Diagnostics.HasError() || unread(ctx, resp, err) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, policyModel{
		ID:               types.StringValue(id),
		LoadBalancerName: types.StringValue(answer.LoadBalancerName),
		Name:             types.StringValue(answer.Name),
		TypeName:         types.StringValue(answer.TypeName),
		// Collapse is optional. It keeps an import, and the diff after drift, short.
		Attributes: settletypes.NewPairsValue[normalize.ELBPolicy](normalize.ELBPolicy{}.Collapse(answer.Attributes)),
	})...)
}

func (r *policy) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan policyModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() || failed(&resp.Diagnostics, calls.ReplacePolicy(r.client, plan.request())) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *policy) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	destroy(ctx, req, resp, func(id string) error {
		loadBalancer, name, _ := strings.Cut(id, ":")
		return r.client.DeletePolicy(loadBalancer, name)
	})
}

func (m policyModel) request() cloud.Policy {
	return cloud.Policy{
		LoadBalancerName: m.LoadBalancerName.ValueString(),
		Name:             m.Name.ValueString(),
		TypeName:         m.TypeName.ValueString(),
		Attributes:       m.Attributes.ValueMap(),
	}
}
