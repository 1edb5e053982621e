// This stands for a fork. It plans through its own SDK version and prints what that decided.
package main

import (
	"context"
	"fmt"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

var resource = &schema.Resource{
	Schema: map[string]*schema.Schema{
		"source": {
			Type:             schema.TypeString,
			Optional:         true,
			DiffSuppressFunc: sdkv2.Suppress[*schema.ResourceData](normalize.AccountPrefixedID{}),
		},
		"cidrs": {
			Type:             schema.TypeSet,
			Optional:         true,
			Elem:             &schema.Schema{Type: schema.TypeString},
			DiffSuppressFunc: sdkv2.Suppress[*schema.ResourceData](normalize.Unordered[normalize.CIDR]{}),
		},
		"mode": {Type: schema.TypeString, Optional: true, Computed: true},
	},
	CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		if err := sdkv2.ResetOnRemoval(d, "mode", func() (string, error) { return "default", nil }); err != nil {
			return err
		}
		return sdkv2.ForceNewIfKnownChange(d, "source")
	},
}

func object(source cty.Value, cidr, mode string) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{
		"id": cty.StringVal("1"), "source": source, "cidrs": cty.SetVal([]cty.Value{cty.StringVal(cidr)}), "mode": cty.StringVal(mode),
	})
}

func plan(name string, prior, config cty.Value) {
	state, err := resource.ShimInstanceStateFromValue(prior)
	if err != nil {
		panic(err)
	}
	state.RawState, state.RawPlan, state.RawConfig = prior, config, config
	diff, err := resource.SimpleDiff(context.Background(), state, terraform.NewResourceConfigShimmed(config, resource.CoreConfigSchema()), nil)
	if err != nil {
		panic(err)
	}
	fmt.Printf("%s: changes %t, replaces %t\n", name, !diff.Empty(), diff.RequiresNew())
}

func main() {
	group := cty.StringVal("sg-12345678")
	prior := object(group, "10.0.0.0/8", "custom")
	plan("respelled", prior, object(cty.StringVal("111122223333/sg-12345678"), "10.1.2.3/8", "custom"))
	plan("unknown", prior, object(cty.UnknownVal(cty.String), "10.0.0.0/8", "custom"))
	plan("changed", prior, object(cty.StringVal("sg-87654321"), "10.0.0.0/8", "custom"))
	plan("removed", prior, object(group, "10.0.0.0/8", ""))
}
