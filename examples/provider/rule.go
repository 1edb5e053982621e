package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// rule is not replaced when its source is written with or without the owner's account,
// or its protocol by name or by number.
type rule struct{ base }

type ruleModel struct {
	ID              types.String                                    `tfsdk:"id"`
	Type            types.String                                    `tfsdk:"type"`
	SecurityGroupID types.String                                    `tfsdk:"security_group_id"`
	Protocol        settletypes.String[normalize.IPProtocol]        `tfsdk:"protocol"`
	FromPort        types.Int64                                     `tfsdk:"from_port"`
	ToPort          types.Int64                                     `tfsdk:"to_port"`
	Source          settletypes.String[normalize.AccountPrefixedID] `tfsdk:"source_security_group_id"`
	Description     types.String                                    `tfsdk:"description"`
}

func (*rule) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	port := schema.Int64Attribute{Required: true, PlanModifiers: []planmodifier.Int64{int64planmodifier.RequiresReplace()}}
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"id":                stableString,
		"type":              fixedString,
		"security_group_id": fixedString,
		"from_port":         port,
		"to_port":           port,
		"description":       schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{planmodifiers.AbsentIsZero()}},
		"protocol": schema.StringAttribute{
			Required:      true,
			CustomType:    settletypes.StringType[normalize.IPProtocol]{},
			Validators:    []validator.String{settletypes.Valid()},
			PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		},
		"source_security_group_id": schema.StringAttribute{
			Required:      true,
			CustomType:    settletypes.StringType[normalize.AccountPrefixedID]{},
			Validators:    []validator.String{settletypes.Valid()},
			PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		},
	}}
}

func (r *rule) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan ruleModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	source, err := groupReference(plan.Source.ValueString())
	if resp.Diagnostics.HasError() || failed(&resp.Diagnostics, err) {
		return
	}
	id, err := r.client.AuthorizeRule(cloud.Rule{
		Type:            plan.Type.ValueString(),
		SecurityGroupID: plan.SecurityGroupID.ValueString(),
		Protocol:        plan.Protocol.ValueString(),
		FromPort:        plan.FromPort.ValueInt64(),
		ToPort:          plan.ToPort.ValueInt64(),
		Source:          source,
		Description:     plan.Description.ValueString(),
	})
	if failed(&resp.Diagnostics, err) {
		return
	}
	plan.ID = types.StringValue(id)
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *rule) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state ruleModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	answer, err := r.client.DescribeRule(state.ID.ValueString())
	if resp.Diagnostics.HasError() || unread(ctx, resp, err) {
		return
	}
	state.Type = types.StringValue(answer.Type)
	state.SecurityGroupID = types.StringValue(answer.SecurityGroupID)
	state.Protocol = settletypes.NewStringValue[normalize.IPProtocol](answer.Protocol)
	state.Source = settletypes.NewStringValue[normalize.AccountPrefixedID](calls.SourceText(answer.Source))
	state.Description = types.StringValue(answer.Description)
	// A rule's ports never change, and some protocols are answered without them.
	if state.FromPort.IsNull() {
		state.FromPort, state.ToPort = types.Int64Value(answer.FromPort), types.Int64Value(answer.ToPort)
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
}

func (r *rule) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan ruleModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() || failed(&resp.Diagnostics, r.client.UpdateRuleDescription(plan.ID.ValueString(), plan.Description.ValueString())) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *rule) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	destroy(ctx, req, resp, r.client.RevokeRule)
}

// groupReference takes the owner and the group apart, as the API wants them.
func groupReference(text string) (cloud.GroupReference, error) {
	group, err := normalize.AccountPrefixedID{}.Parse(text)
	if group.IsName {
		return cloud.GroupReference{UserID: group.Owner, GroupName: group.ID}, err
	}
	return cloud.GroupReference{UserID: group.Owner, GroupID: group.ID}, err
}
