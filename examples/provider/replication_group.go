package provider

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// replicationGroup survives an encryption flag that is unknown while planning, rotates
// a write-only token with no version number, and takes a key by ID or by ARN.
type replicationGroup struct{ base }

type replicationGroupModel struct {
	ID                 types.String `tfsdk:"id"`
	ReplicationGroupID types.String `tfsdk:"replication_group_id"`
	Description        types.String `tfsdk:"description"`
	EngineVersion      types.String `tfsdk:"engine_version"`
	TransitEncryption  types.Bool   `tfsdk:"transit_encryption_enabled"`
	KMSKeyID           types.String `tfsdk:"kms_key_id"`
	UserGroupIDs       stringSet    `tfsdk:"user_group_ids"`
	AuthToken          types.String `tfsdk:"auth_token"`
	AuthTokenWO        types.String `tfsdk:"auth_token_wo"`
	AuthTokenUpdatedAt types.String `tfsdk:"auth_token_updated_at"`
	PrimaryEndpoint    types.String `tfsdk:"primary_endpoint_address"`
}

func (*replicationGroup) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"id":                   stableString,
		"replication_group_id": fixedString,
		"description":          schema.StringAttribute{Required: true},
		"engine_version":       schema.StringAttribute{Required: true},
		"transit_encryption_enabled": schema.BoolAttribute{
			Optional:      true,
			Computed:      true,
			Default:       booldefault.StaticBool(false),
			PlanModifiers: []planmodifier.Bool{planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.OnlyIf(encryptionIsFixed))},
		},
		"kms_key_id": schema.StringAttribute{
			Optional:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.From(keyByIDOrARN), stringplanmodifier.RequiresReplace()},
		},
		"user_group_ids": schema.SetAttribute{Optional: true, CustomType: stringSetType{}},
		"auth_token":     schema.StringAttribute{Optional: true, Sensitive: true},
		"auth_token_wo":  schema.StringAttribute{Optional: true, Sensitive: true, WriteOnly: true},
		"auth_token_updated_at": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.UnknownOnSecretChange(path.MatchRoot("auth_token_wo"))},
		},
		"primary_endpoint_address": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.UseStateUnlessChanged(path.MatchRoot("transit_encryption_enabled"))},
		},
	}}
}

// keyByIDOrARN looks up the caller's account and region: an ID stands only for a key in those.
func keyByIDOrARN(ctx context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
	caller, err := s.DataSource(ctx, "example_caller_identity", nil)
	if err != nil {
		return nil, err
	}
	rule := normalize.NameOrARN{Account: caller.At("account_id").String(), Region: caller.At("region").String(), Kind: "kms"}
	return planmodifiers.UseStateIfSatisfied(rule), nil
}

func encryptionIsFixed(ctx context.Context, state tfsdk.State, _ tfsdk.Plan) (bool, diag.Diagnostics) {
	var running types.String
	diags := state.GetAttribute(ctx, path.Root("engine_version"), &running)
	return calls.EncryptionIsFixed(running.ValueString()), diags
}

func (*replicationGroup) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var config replicationGroupModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	if config.AuthToken.ValueString() != "" && config.AuthTokenWO.ValueString() != "" {
		resp.Diagnostics.AddError("Two tokens", "Set auth_token or auth_token_wo, not both.")
	}
}

func (r *replicationGroup) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan replicationGroupModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("auth_token_wo"), &plan.AuthTokenWO)...)
	if resp.Diagnostics.HasError() || failed(&resp.Diagnostics, r.client.CreateReplicationGroup(plan.request(), plan.token())) {
		return
	}
	plan.ID = plan.ReplicationGroupID
	if failed(&resp.Diagnostics, r.read(&plan)) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *replicationGroup) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state replicationGroupModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	lastSet := state.AuthTokenUpdatedAt
	if resp.Diagnostics.HasError() || unread(ctx, resp, r.read(&state)) {
		return
	}
	// No read gives the token, but its date tells when someone else has changed it.
	if !lastSet.IsNull() && !lastSet.Equal(state.AuthTokenUpdatedAt) {
		state.AuthToken = types.StringNull()
		resp.Diagnostics.Append(planmodifiers.ForgetSecret(ctx, req.State, resp.Private, path.Root("auth_token_wo"))...)
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
}

func (r *replicationGroup) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan, state replicationGroupModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("auth_token_wo"), &plan.AuthTokenWO)...)
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	// A write-only value is in no plan. The configuration has it even under ignore_changes, so ask.
	rotated, diags := planmodifiers.SecretChanged(ctx, req.Config, req.Private, path.Root("auth_token_wo"))
	if resp.Diagnostics.Append(diags...); resp.Diagnostics.HasError() {
		return
	}
	var token *string
	if rotated || !plan.AuthToken.Equal(state.AuthToken) {
		token = new(plan.token())
	}
	if failed(&resp.Diagnostics, calls.UpdateReplicationGroup(r.client, plan.request(), token)) || failed(&resp.Diagnostics, r.read(&plan)) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *replicationGroup) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	destroy(ctx, req, resp, r.client.DeleteReplicationGroup)
}

func (r *replicationGroup) read(m *replicationGroupModel) error {
	group, err := r.client.DescribeReplicationGroup(m.ID.ValueString())
	if err != nil {
		return err
	}
	m.KMSKeyID = settletypes.KeepEmpty(m.KMSKeyID, types.StringValue(group.KMSKeyID))
	m.ReplicationGroupID = types.StringValue(group.ID)
	m.Description = types.StringValue(group.Description)
	m.EngineVersion = types.StringValue(group.EngineVersion)
	m.TransitEncryption = types.BoolValue(group.TransitEncryptionEnabled)
	m.UserGroupIDs = settletypes.KeepEmpty(m.UserGroupIDs, newStringSet(group.UserGroupIDs))
	m.AuthTokenUpdatedAt = types.StringValue(group.AuthTokenLastModifiedDate)
	m.PrimaryEndpoint = types.StringValue(group.PrimaryEndpoint)
	if !group.AuthTokenEnabled {
		m.AuthToken = settletypes.KeepEmpty(m.AuthToken, types.StringNull())
	}
	return nil
}

func (m replicationGroupModel) token() string {
	return cmp.Or(m.AuthToken.ValueString(), m.AuthTokenWO.ValueString())
}

func (m replicationGroupModel) request() cloud.ReplicationGroup {
	return cloud.ReplicationGroup{
		ID:                       m.ReplicationGroupID.ValueString(),
		Description:              m.Description.ValueString(),
		EngineVersion:            m.EngineVersion.ValueString(),
		TransitEncryptionEnabled: m.TransitEncryption.ValueBool(),
		KMSKeyID:                 m.KMSKeyID.ValueString(),
		UserGroupIDs:             m.UserGroupIDs.ValueSlice(),
	}
}
