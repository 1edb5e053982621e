package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/planmodifiers"
)

// stack plans a change to a secret parameter only when there is one, although every
// read gives "****". A secret in parameters_wo also stays out of plan and state.
type stack struct{ base }

type stackModel struct {
	template
	ParametersWO    types.Map    `tfsdk:"parameters_wo"`
	Tags            types.Map    `tfsdk:"tags"`
	LastUpdatedTime types.String `tfsdk:"last_updated_time"`
}

func (*stack) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"id":            stableString,
		"name":          fixedString,
		"template_body": templateBody,
		"parameters":    maskedParameters,
		"tags":          schema.MapAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Map{planmodifiers.AbsentIsZero()}},
		"parameters_wo": schema.MapAttribute{
			Description: "Parameters that the template marks NoEcho.",
			Optional:    true,
			Sensitive:   true,
			WriteOnly:   true,
			ElementType: types.StringType,
		},
		"last_updated_time": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.UnknownOnSecretChange(path.MatchRoot("parameters_wo"))},
		},
	}}
}

func (r *stack) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan stackModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("parameters_wo"), &plan.ParametersWO)...)
	in := r.request(ctx, plan, true, &resp.Diagnostics)
	if resp.Diagnostics.HasError() || failed(&resp.Diagnostics, r.client.CreateStack(in)) || failed(&resp.Diagnostics, r.readComputed(&plan)) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *stack) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state stackModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	answer, err := r.client.DescribeStack(state.ID.ValueString())
	if resp.Diagnostics.HasError() || unread(ctx, resp, err) {
		return
	}
	state.refresh(ctx, r.client, answer, &resp.Diagnostics)
	state.Tags = mapValue(ctx, types.StringType, answer.Tags, &resp.Diagnostics)
	state.LastUpdatedTime = types.StringValue(answer.LastUpdatedTime)
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
}

func (r *stack) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan stackModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("parameters_wo"), &plan.ParametersWO)...)
	// A write-only value is in no plan. The configuration has it even under ignore_changes, so ask.
	rotated, diags := planmodifiers.SecretChanged(ctx, req.Config, req.Private, path.Root("parameters_wo"))
	resp.Diagnostics.Append(diags...)
	in := r.request(ctx, plan, rotated, &resp.Diagnostics)
	if resp.Diagnostics.HasError() || failed(&resp.Diagnostics, calls.UpdateStack(r.client, in)) || failed(&resp.Diagnostics, r.readComputed(&plan)) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *stack) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	destroy(ctx, req, resp, r.client.DeleteStack)
}

// request sends the write-only secrets only if they are new. A parameter that is left
// out would return to its default, so otherwise it asks for their previous values.
func (r *stack) request(ctx context.Context, m stackModel, newSecrets bool, diags *diag.Diagnostics) cloud.StackInput {
	in := m.request(ctx, diags)
	in.Tags = stringMap(ctx, m.Tags, diags)
	declared, err := r.client.GetTemplateSummary(in.TemplateBody)
	failed(diags, err)
	for key, secret := range stringMap(ctx, m.ParametersWO, diags) {
		// The service would answer any other parameter in clear, and Read would store it.
		if _, twice := in.Parameters[key]; twice || declared[key].NoEcho != "true" {
			diags.AddError("Invalid write-only parameter", key+" must be marked NoEcho in the template, and not be in parameters too.")
		}
		if newSecrets {
			in.Parameters[key] = cloud.Parameter{Value: secret}
		} else {
			in.Parameters[key] = cloud.Parameter{UsePreviousValue: true}
		}
	}
	return in
}

func (r *stack) readComputed(m *stackModel) error {
	answer, err := r.client.DescribeStack(m.Name.ValueString())
	m.ID, m.LastUpdatedTime = m.Name, types.StringValue(answer.LastUpdatedTime)
	return err
}
