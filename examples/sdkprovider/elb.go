package sdkprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

func loadBalancer() *schema.Resource {
	return &schema.Resource{
		CreateContext: createLoadBalancer,
		ReadContext:   readLoadBalancer,
		UpdateContext: updateLoadBalancer,
		DeleteContext: func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			return deleted(meta.(*cloud.Client).DeleteLoadBalancer(d.Id()))
		},
		Importer: importByID(),
		Schema: map[string]*schema.Schema{
			"name":                     {Type: schema.TypeString, Required: true, ForceNew: true},
			"vpc_id":                   {Type: schema.TypeString, Required: true, ForceNew: true},
			"idle_timeout":             {Type: schema.TypeInt, Optional: true, Default: 60},
			"security_groups":          {Type: schema.TypeSet, Optional: true, Computed: true, Elem: stringElem()},
			"dns_name":                 {Type: schema.TypeString, Computed: true},
			"source_security_group_id": {Type: schema.TypeString, Computed: true},
			// Fix: the user's way to opt out of the reset.
			"security_groups_managed_elsewhere": {Type: schema.TypeBool, Optional: true},
		},
		CustomizeDiff: customdiff.All(
			resetSecurityGroups,
			customdiff.ComputedIf("source_security_group_id", mayChange("security_groups")),
		),
	}
}

// Fix: no security_groups means the VPC's default group.
func resetSecurityGroups(_ context.Context, d *schema.ResourceDiff, meta any) error {
	return sdkv2.ResetOnRemoval(d, "security_groups", func() ([]string, error) {
		if !d.NewValueKnown("vpc_id") {
			return nil, sdkv2.ErrDefaultUnknown
		}
		group, err := meta.(*cloud.Client).DefaultSecurityGroup(d.Get("vpc_id").(string))
		return []string{group}, err
	}, sdkv2.ManagedElsewhereIf("security_groups_managed_elsewhere"))
}

func createLoadBalancer(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	lb := cloud.LoadBalancer{
		Name:           d.Get("name").(string),
		VPCID:          d.Get("vpc_id").(string),
		SecurityGroups: getStringSet(d, "security_groups"),
		IdleTimeout:    int64(d.Get("idle_timeout").(int)),
	}
	if err := meta.(*cloud.Client).CreateLoadBalancer(lb); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(lb.Name)
	return readLoadBalancer(ctx, d, meta)
}

func readLoadBalancer(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	lb, err := meta.(*cloud.Client).DescribeLoadBalancer(d.Id())
	if err != nil {
		return readFailed(d, err)
	}
	return diag.FromErr(setAll(d, map[string]any{
		"name":                     lb.Name,
		"vpc_id":                   lb.VPCID,
		"idle_timeout":             lb.IdleTimeout,
		"security_groups":          lb.SecurityGroups,
		"dns_name":                 lb.DNSName,
		"source_security_group_id": lb.SourceSecurityGroupID,
	}))
}

func updateLoadBalancer(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	client := meta.(*cloud.Client)
	if d.HasChange("idle_timeout") {
		if err := client.ModifyLoadBalancerAttributes(d.Id(), int64(d.Get("idle_timeout").(int)), ""); err != nil {
			return diag.FromErr(err)
		}
	}
	if d.HasChange("security_groups") {
		if err := client.ApplySecurityGroups(d.Id(), getStringSet(d, "security_groups")); err != nil {
			return diag.FromErr(err)
		}
	}
	return readLoadBalancer(ctx, d, meta)
}
