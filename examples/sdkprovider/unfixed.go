package sdkprovider

import (
	"context"
	"errors"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
)

// Unfixed returns the provider with its faults: nothing of package sdkv2 is left in it, it
// sends what is planned and it stores what is answered. [Fixes] mends it from outside.
func Unfixed() *schema.Provider {
	p := New()
	p.DataSourcesMap = map[string]*schema.Resource{"example_default_security_group": defaultSecurityGroup()}
	for _, r := range p.ResourcesMap {
		for _, s := range r.Schema {
			s.DiffSuppressFunc, s.DiffSuppressOnRefresh, s.ValidateFunc = nil, false, nil
		}
	}
	unfixReplicationGroup(p.ResourcesMap["example_elasticache_replication_group"])
	unfixLoadBalancer(p.ResourcesMap["example_elb"])
	unfixPolicy(p.ResourcesMap["example_load_balancer_policy"])
	unfixStack(p.ResourcesMap["example_cloudformation_stack"])
	unfixStackSet(p.ResourcesMap["example_cloudformation_stack_set"])
	return p
}

func unfixReplicationGroup(r *schema.Resource) {
	const flag = "transit_encryption_enabled"
	r.CustomizeDiff = customdiff.All(
		customdiff.ForceNewIf(flag, func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
			return d.HasChange(flag) && calls.EncryptionIsFixed(d.Get("engine_version").(string))
		}),
		customdiff.ComputedIf("primary_endpoint_address", mayChange(flag)),
	)
	r.UpdateContext = writeAndRead(r, func(c *cloud.Client, d *schema.ResourceData) (string, error) {
		return d.Id(), sendReplicationGroup(c, d)
	})
}

func unfixLoadBalancer(r *schema.Resource) {
	delete(r.Schema, "security_groups_managed_elsewhere")
	r.CustomizeDiff = customdiff.ComputedIf("source_security_group_id", mayChange("security_groups"))
}

func unfixPolicy(r *schema.Resource) {
	r.Schema["policy_attribute"].Computed = true
	r.ReadContext = func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		loadBalancerName, name, _ := strings.Cut(d.Id(), ":")
		p, err := meta.(*cloud.Client).DescribePolicy(loadBalancerName, name)
		if err != nil {
			return readFailed(d, err)
		}
		return diag.FromErr(setAll(d, map[string]any{
			"load_balancer_name": p.LoadBalancerName,
			"policy_name":        p.Name,
			"policy_type_name":   p.TypeName,
			"policy_attribute":   flattenPolicyAttributes(p.Attributes),
		}))
	}
	r.CreateContext = writeAndRead(r, func(c *cloud.Client, d *schema.ResourceData) (string, error) {
		p := plannedPolicy(d)
		return p.LoadBalancerName + ":" + p.Name, c.CreatePolicy(p)
	})
	r.UpdateContext = writeAndRead(r, func(c *cloud.Client, d *schema.ResourceData) (string, error) {
		return d.Id(), calls.ReplacePolicy(c, plannedPolicy(d))
	})
}

func plannedPolicy(d *schema.ResourceData) cloud.Policy {
	attributes := map[string]string{}
	for _, element := range d.Get("policy_attribute").(*schema.Set).List() {
		if block := element.(map[string]any); block["name"] != "" { // The SDK may leave an empty block for a removed one.
			attributes[block["name"].(string)] = block["value"].(string)
		}
	}
	return cloud.Policy{
		LoadBalancerName: d.Get("load_balancer_name").(string),
		Name:             d.Get("policy_name").(string),
		TypeName:         d.Get("policy_type_name").(string),
		Attributes:       attributes,
	}
}

func unfixStack(r *schema.Resource) {
	r.ReadContext = func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		answer, err := meta.(*cloud.Client).DescribeStack(d.Id())
		if err != nil {
			return readFailed(d, err)
		}
		return diag.FromErr(errors.Join(storeStack(d, meta.(*cloud.Client), answer), d.Set("tags", answer.Tags)))
	}
	write := func(call func(*cloud.Client, cloud.StackInput) error) crudFunc {
		return writeAndRead(r, func(c *cloud.Client, d *schema.ResourceData) (string, error) {
			input := plannedStack(d)
			input.Tags = getStringMap(d, "tags")
			return input.Name, call(c, input)
		})
	}
	r.CreateContext, r.UpdateContext = write((*cloud.Client).CreateStack), write(calls.UpdateStack)
}

func unfixStackSet(r *schema.Resource) {
	r.ReadContext = func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		answer, err := meta.(*cloud.Client).DescribeStackSet(d.Id())
		if err != nil {
			return readFailed(d, err)
		}
		return diag.FromErr(errors.Join(storeStack(d, meta.(*cloud.Client), answer.Stack), d.Set("accounts", answer.Accounts)))
	}
	write := func(call func(*cloud.Client, cloud.StackInput) error) crudFunc {
		return writeAndRead(r, func(c *cloud.Client, d *schema.ResourceData) (string, error) {
			input := plannedStack(d)
			if err := call(c, input); err != nil {
				return "", err
			}
			return input.Name, calls.SetStackSetAccounts(c, input.Name, getStringSet(d, "accounts"))
		})
	}
	r.CreateContext, r.UpdateContext = write((*cloud.Client).CreateStackSet), write((*cloud.Client).UpdateStackSet)
}

func plannedStack(d *schema.ResourceData) cloud.StackInput {
	parameters := map[string]cloud.Parameter{}
	for key, value := range getStringMap(d, "parameters") {
		parameters[key] = cloud.Parameter{Value: value}
	}
	return cloud.StackInput{Name: d.Get("name").(string), TemplateBody: d.Get("template_body").(string), Parameters: parameters}
}

func storeStack(d *schema.ResourceData, client *cloud.Client, answer cloud.Stack) error {
	parameters, err := calls.ManagedParameters(client, answer, getStringMap(d, "parameters"), d.Get("template_body") == "")
	return errors.Join(err, setAll(d, map[string]any{"name": answer.Name, "template_body": answer.TemplateBody, "parameters": parameters}))
}

type crudFunc = func(context.Context, *schema.ResourceData, any) diag.Diagnostics

// writeAndRead makes a Create or an Update that ends, as is the custom, with r's Read.
func writeAndRead(r *schema.Resource, write func(*cloud.Client, *schema.ResourceData) (id string, err error)) crudFunc {
	return func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		id, err := write(meta.(*cloud.Client), d)
		if err != nil {
			return diag.FromErr(err)
		}
		d.SetId(id)
		return r.ReadContext(ctx, d, meta)
	}
}

func defaultSecurityGroup() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{"vpc_id": {Type: schema.TypeString, Required: true}},
		ReadContext: func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			id, err := meta.(*cloud.Client).DefaultSecurityGroup(d.Get("vpc_id").(string))
			d.SetId(id)
			return diag.FromErr(err)
		},
	}
}
