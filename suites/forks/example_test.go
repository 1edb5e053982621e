package forks_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

func withFixes(r *schema.Resource) *schema.Resource {
	r.Schema["source_security_group_id"].DiffSuppressFunc = sdkv2.Suppress[*schema.ResourceData](normalize.AccountPrefixedID{})

	update := r.UpdateWithoutTimeout
	r.UpdateWithoutTimeout = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		diags := update(ctx, d, meta)
		if diags.HasError() {
			d.Partial(true)
		}
		return diags
	}
	return r
}

// A fork keeps its fixes in a file of its own, and wraps the resource that upstream returns.
func Example_withFixes() {
	r := withFixes(&schema.Resource{
		Schema: map[string]*schema.Schema{
			"source_security_group_id": {Type: schema.TypeString, Optional: true, ForceNew: true},
			"description":              {Type: schema.TypeString, Optional: true},
		},
		UpdateWithoutTimeout: func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
			return diag.Errorf("the service is down")
		},
	})

	ctx := context.Background()
	state := &terraform.InstanceState{ID: "1", Attributes: map[string]string{"source_security_group_id": "sg-12345678", "description": "old"}}
	config := terraform.NewResourceConfigRaw(map[string]any{"source_security_group_id": "111122223333/sg-12345678", "description": "new"})
	diff, err := r.Diff(ctx, state, config, nil)
	fmt.Println("replaces:", diff.RequiresNew(), err)
	state, diags := r.Apply(ctx, state, diff, nil)
	fmt.Println(diags[0].Summary, "and the description is still", state.Attributes["description"])
	// Output:
	// replaces: false <nil>
	// the service is down and the description is still old
}
