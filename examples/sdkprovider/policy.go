package sdkprovider

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

func policy() *schema.Resource {
	return &schema.Resource{
		CreateContext: createPolicy,
		ReadContext:   readPolicy,
		UpdateContext: updatePolicy,
		DeleteContext: func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			loadBalancerName, name, _ := strings.Cut(d.Id(), ":")
			return deleted(meta.(*cloud.Client).DeletePolicy(loadBalancerName, name))
		},
		Importer: importByID(),
		Schema: map[string]*schema.Schema{
			"load_balancer_name": {Type: schema.TypeString, Required: true, ForceNew: true},
			"policy_name":        {Type: schema.TypeString, Required: true, ForceNew: true},
			"policy_type_name":   {Type: schema.TypeString, Required: true, ForceNew: true},
			"policy_attribute": {
				Type:     schema.TypeSet,
				Optional: true,
				// Fix: in place of a subset test, and of Computed, which hides the removal of every block.
				DiffSuppressFunc: sdkv2.Suppress[*schema.ResourceData](normalize.ELBPolicy{}),
				Elem: &schema.Resource{Schema: map[string]*schema.Schema{
					"name":  {Type: schema.TypeString, Optional: true},
					"value": {Type: schema.TypeString, Optional: true},
				}},
			},
		},
	}
}

func expandPolicy(d *schema.ResourceData) (cloud.Policy, error) {
	attributes, err := sdkv2.ToSend(d, "policy_attribute", normalize.ELBPolicy{})
	return cloud.Policy{
		LoadBalancerName: d.Get("load_balancer_name").(string),
		Name:             d.Get("policy_name").(string),
		TypeName:         d.Get("policy_type_name").(string),
		Attributes:       attributes,
	}, err
}

func createPolicy(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	p, err := expandPolicy(d)
	if err != nil {
		return diag.FromErr(err)
	}
	if err := meta.(*cloud.Client).CreatePolicy(p); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(p.LoadBalancerName + ":" + p.Name)
	return readPolicy(ctx, d, meta)
}

func readPolicy(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	loadBalancerName, name, _ := strings.Cut(d.Id(), ":")
	p, err := meta.(*cloud.Client).DescribePolicy(loadBalancerName, name)
	if err != nil {
		return readFailed(d, err)
	}
	// Fix: a policy without blocks leaves the choice to the service. An import has no name yet.
	if _, hasBlocks := d.GetOk("policy_attribute"); !hasBlocks && d.Get("policy_name") != "" {
		p.Attributes = nil
	}
	if err := setAll(d, map[string]any{
		"load_balancer_name": p.LoadBalancerName,
		"policy_name":        p.Name,
		"policy_type_name":   p.TypeName,
		"policy_attribute":   flattenPolicyAttributes(p.Attributes),
	}); err != nil {
		return diag.FromErr(err)
	}
	// Fix: keep the blocks as written, also for a policy that is newer than the rule's table.
	return diag.FromErr(sdkv2.Reconcile(d, "policy_attribute", normalize.ELBPolicy{}))
}

func flattenPolicyAttributes(attributes map[string]string) []any {
	var blocks []any
	for name, value := range attributes {
		blocks = append(blocks, map[string]any{"name": name, "value": value})
	}
	return blocks
}

func updatePolicy(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	p, err := expandPolicy(d)
	if err == nil {
		err = calls.ReplacePolicy(meta.(*cloud.Client), p)
	}
	if err != nil {
		// Fix: Read keeps what is consistent, so state must not take what was not applied.
		d.Partial(true)
		return diag.FromErr(err)
	}
	return readPolicy(ctx, d, meta)
}
