package upgrade

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/examples/sdkprovider"
)

// unfixedProvider takes the fixes out of the SDKv2 provider again, as far as they bear on
// plans and on what is stored.
func unfixedProvider() *schema.Provider {
	p := sdkprovider.New()
	for _, r := range p.ResourcesMap {
		r.CustomizeDiff = nil
		for _, s := range r.Schema {
			s.DiffSuppressFunc, s.DiffSuppressOnRefresh = nil, false
		}
	}

	p.ResourcesMap["example_elasticache_replication_group"].CustomizeDiff = customdiff.ForceNewIf("transit_encryption_enabled",
		func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
			return d.HasChange("transit_encryption_enabled") && calls.EncryptionIsFixed(d.Get("engine_version").(string))
		})

	delete(p.ResourcesMap["example_elb"].Schema, "security_groups_managed_elsewhere")

	policy := p.ResourcesMap["example_load_balancer_policy"]
	policy.Schema["policy_attribute"].Computed = true
	storeAnswer(policy, "policy_attribute", func(c *cloud.Client, d *schema.ResourceData) (any, error) {
		loadBalancerName, name, _ := strings.Cut(d.Id(), ":")
		answer, err := c.DescribePolicy(loadBalancerName, name)
		return policyBlocks(answer.Attributes), err
	})

	storeAnswer(p.ResourcesMap["example_cloudformation_stack"], "parameters", func(c *cloud.Client, d *schema.ResourceData) (any, error) {
		answer, err := c.DescribeStack(d.Id())
		configured := map[string]string{}
		for key := range d.Get("parameters").(map[string]any) {
			configured[key] = answer.Parameters[key]
		}
		return configured, err
	})
	storeAnswer(p.ResourcesMap["example_cloudformation_stack_set"], "parameters", func(c *cloud.Client, d *schema.ResourceData) (any, error) {
		answer, err := c.DescribeStackSet(d.Id())
		return answer.Parameters, err // those left to their defaults too
	})
	return p
}

// storeAnswer makes Read store the service's answer for key as it comes.
func storeAnswer(r *schema.Resource, key string, answer func(*cloud.Client, *schema.ResourceData) (any, error)) {
	read := r.ReadContext
	r.ReadContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		if diags := read(ctx, d, meta); diags.HasError() || d.Id() == "" {
			return diags
		}
		value, err := answer(meta.(*cloud.Client), d)
		if err != nil {
			return diag.FromErr(err)
		}
		return diag.FromErr(d.Set(key, value))
	}
}

func policyBlocks(attributes map[string]string) []any {
	var blocks []any
	for name, value := range attributes {
		blocks = append(blocks, map[string]any{"name": name, "value": value})
	}
	return blocks
}
