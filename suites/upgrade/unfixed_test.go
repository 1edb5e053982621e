package upgrade

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/examples/sdkprovider"
)

// unfixedProvider has one more fault than [sdkprovider.Unfixed], as AWS's has: a stack set
// also stores the parameters that are left to their defaults.
func unfixedProvider() *schema.Provider {
	p := sdkprovider.Unfixed()
	set := p.ResourcesMap["example_cloudformation_stack_set"]
	read := set.ReadContext
	set.ReadContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		if diags := read(ctx, d, meta); diags.HasError() || d.Id() == "" {
			return diags
		}
		answer, err := meta.(*cloud.Client).DescribeStackSet(d.Id())
		if err != nil {
			return diag.FromErr(err)
		}
		return diag.FromErr(d.Set("parameters", answer.Parameters))
	}
	return p
}

func policyBlocks(attributes map[string]string) []any {
	var blocks []any
	for name, value := range attributes {
		blocks = append(blocks, map[string]any{"name": name, "value": value})
	}
	return blocks
}
