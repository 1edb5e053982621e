// Package sdkprovider is the example provider on terraform-plugin-sdk/v2. Its resources
// are written as the AWS provider writes them, and each line that a fork would add stands
// under a comment that starts with "Fix:". [Wrapped] is the other way to the same end: the
// resources without those lines, and a table around the server.
package sdkprovider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/examples/cloud"
)

// New returns the provider.
func New() *schema.Provider {
	return &schema.Provider{
		Schema: map[string]*schema.Schema{
			"cloud_file": {Type: schema.TypeString, Required: true},
		},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			return cloud.Open(d.Get("cloud_file").(string)), nil
		},
		ResourcesMap: map[string]*schema.Resource{
			"example_cloudformation_stack":          stack(),
			"example_cloudformation_stack_set":      stackSet(),
			"example_elasticache_replication_group": replicationGroup(),
			"example_elb":                           loadBalancer(),
			"example_load_balancer_policy":          policy(),
			"example_security_group_rule":           securityGroupRule(),
		},
	}
}

// Server returns the provider as a protocol 6 server.
func Server(ctx context.Context) (tfprotov6.ProviderServer, error) {
	return tf5to6server.UpgradeServer(ctx, New().GRPCProvider)
}

func importByID() *schema.ResourceImporter {
	return &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}
}

// readFailed takes a resource that is gone out of state, and reports any other error.
func readFailed(d *schema.ResourceData, err error) diag.Diagnostics {
	if errors.Is(err, cloud.ErrNotFound) && !d.IsNewResource() {
		d.SetId("")
		return nil
	}
	return diag.FromErr(err)
}

func deleted(err error) diag.Diagnostics {
	if errors.Is(err, cloud.ErrNotFound) {
		return nil
	}
	return diag.FromErr(err)
}

// mayChange also holds for an unknown value, which HasChange takes for a zero value.
func mayChange(key string) customdiff.ResourceConditionFunc {
	return func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
		return d.HasChange(key) || !d.NewValueKnown(key)
	}
}
