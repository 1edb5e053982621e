package stock

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
)

type replicationGroupModel struct {
	common
	ReplicationGroupID string       `tfsdk:"replication_group_id"`
	Description        string       `tfsdk:"description"`
	EngineVersion      string       `tfsdk:"engine_version"`
	TransitEncryption  bool         `tfsdk:"transit_encryption_enabled"`
	AuthToken          types.String `tfsdk:"auth_token"`
	PrimaryEndpoint    types.String `tfsdk:"primary_endpoint_address"`
}

func (m replicationGroupModel) request() cloud.ReplicationGroup {
	return cloud.ReplicationGroup{ID: m.ReplicationGroupID, Description: m.Description, EngineVersion: m.EngineVersion, TransitEncryptionEnabled: m.TransitEncryption}
}

func replicationGroup() *crud[replicationGroupModel] {
	const fixed = "Below engine 7.0.5 a change replaces the group."
	return &crud[replicationGroupModel]{
		name: "elasticache_replication_group",
		schema: schema.Schema{Attributes: map[string]schema.Attribute{
			"id":                   stableString,
			"updated_at":           computedString,
			"replication_group_id": fixedString,
			"description":          requiredString,
			"engine_version":       requiredString,
			"auth_token":           schema.StringAttribute{Optional: true, Sensitive: true},
			"transit_encryption_enabled": schema.BoolAttribute{
				Optional:      true,
				Computed:      true,
				Default:       booldefault.StaticBool(false),
				PlanModifiers: []planmodifier.Bool{boolplanmodifier.RequiresReplaceIf(encryptionIsFixed, fixed, fixed)},
			},
			// It changes with the encryption flag, so UseStateForUnknown would be wrong.
			"primary_endpoint_address": computedString,
		}},
		create: func(c *cloud.Client, plan replicationGroupModel) (string, error) {
			return plan.ReplicationGroupID, c.CreateReplicationGroup(plan.request(), plan.AuthToken.ValueString())
		},
		read: func(c *cloud.Client, id string, m *replicationGroupModel) error {
			group, err := c.DescribeReplicationGroup(id)
			m.Description, m.EngineVersion, m.TransitEncryption = group.Description, group.EngineVersion, group.TransitEncryptionEnabled
			m.ReplicationGroupID, m.PrimaryEndpoint = group.ID, types.StringValue(group.PrimaryEndpoint)
			return err
		},
		update: func(c *cloud.Client, plan, state replicationGroupModel) error {
			var token *string
			if !plan.AuthToken.Equal(state.AuthToken) {
				token = new(plan.AuthToken.ValueString())
			}
			return calls.UpdateReplicationGroup(c, plan.request(), token)
		},
		remove: (*cloud.Client).DeleteReplicationGroup,
	}
}

func encryptionIsFixed(ctx context.Context, req planmodifier.BoolRequest, resp *boolplanmodifier.RequiresReplaceIfFuncResponse) {
	var running string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("engine_version"), &running)...)
	resp.RequiresReplace = calls.EncryptionIsFixed(running)
}
