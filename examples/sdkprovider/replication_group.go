package sdkprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

func replicationGroup() *schema.Resource {
	return &schema.Resource{
		CreateContext: createReplicationGroup,
		ReadContext:   readReplicationGroup,
		UpdateContext: updateReplicationGroup,
		DeleteContext: func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			return deleted(meta.(*cloud.Client).DeleteReplicationGroup(d.Id()))
		},
		Importer: importByID(),
		Schema: map[string]*schema.Schema{
			"replication_group_id":       {Type: schema.TypeString, Required: true, ForceNew: true},
			"description":                {Type: schema.TypeString, Required: true},
			"engine_version":             {Type: schema.TypeString, Required: true},
			"transit_encryption_enabled": {Type: schema.TypeBool, Optional: true, Default: false},
			"auth_token":                 {Type: schema.TypeString, Optional: true, Sensitive: true},
			"user_group_ids":             {Type: schema.TypeSet, Optional: true, Elem: stringElem()},
			"primary_endpoint_address":   {Type: schema.TypeString, Computed: true},
		},
		CustomizeDiff: customdiff.All(
			// Fix: an unknown flag no longer replaces the group.
			func(_ context.Context, d *schema.ResourceDiff, _ any) error {
				if running, _ := d.GetChange("engine_version"); !calls.EncryptionIsFixed(running.(string)) {
					return nil
				}
				return sdkv2.ForceNewIfKnownChange(d, "transit_encryption_enabled")
			},
			customdiff.ComputedIf("primary_endpoint_address", mayChange("transit_encryption_enabled")),
		),
	}
}

func expandReplicationGroup(d *schema.ResourceData) cloud.ReplicationGroup {
	return cloud.ReplicationGroup{
		ID:                       d.Get("replication_group_id").(string),
		Description:              d.Get("description").(string),
		EngineVersion:            d.Get("engine_version").(string),
		TransitEncryptionEnabled: d.Get("transit_encryption_enabled").(bool),
		UserGroupIDs:             getStringSet(d, "user_group_ids"),
	}
}

func createReplicationGroup(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	group := expandReplicationGroup(d)
	if err := meta.(*cloud.Client).CreateReplicationGroup(group, d.Get("auth_token").(string)); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(group.ID)
	return readReplicationGroup(ctx, d, meta)
}

func readReplicationGroup(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	group, err := meta.(*cloud.Client).DescribeReplicationGroup(d.Id())
	if err != nil {
		return readFailed(d, err)
	}
	values := map[string]any{
		"replication_group_id":       group.ID,
		"description":                group.Description,
		"engine_version":             group.EngineVersion,
		"transit_encryption_enabled": group.TransitEncryptionEnabled,
		"user_group_ids":             group.UserGroupIDs,
		"primary_endpoint_address":   group.PrimaryEndpoint,
	}
	if !group.AuthTokenEnabled && d.Get("auth_token") != "" {
		values["auth_token"] = nil
	}
	return diag.FromErr(setAll(d, values))
}

func updateReplicationGroup(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if err := sendReplicationGroup(meta.(*cloud.Client), d); err != nil {
		// Fix: no read returns the token, so state must not take one that was not applied.
		d.Partial(true)
		return diag.FromErr(err)
	}
	return readReplicationGroup(ctx, d, meta)
}

func sendReplicationGroup(client *cloud.Client, d *schema.ResourceData) error {
	var token *string
	if d.HasChange("auth_token") {
		token = new(d.Get("auth_token").(string))
	}
	return calls.UpdateReplicationGroup(client, expandReplicationGroup(d), token)
}
