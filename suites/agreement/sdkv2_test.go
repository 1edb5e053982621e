// Package agreement_test checks that plantest gives SDKv2 resources the tolerance that the real CLIs give them.
package agreement_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/agreement"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

func target(t *testing.T) plantest.Target {
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"sdk_everything": everything()}}
	server, err := tf5to6server.UpgradeServer(t.Context(), provider.GRPCProvider)
	require.NoError(t, err)
	return plantest.Target{Server: server, TypeName: "sdk_everything"}
}

func TestRandomEditsAgreeWithTheCLIs(t *testing.T) {
	agreement.Random(t, target, "name", "mode", "tags", `tags["a"]`, "ports", "list[0].key", "list", "set", "single")
}

// everything uses the features that make SDKv2 plan what the configuration does not say.
func everything() *schema.Resource {
	element := func(extra string, field *schema.Schema) *schema.Resource {
		return &schema.Resource{Schema: map[string]*schema.Schema{
			"key":    {Type: schema.TypeString, Required: true},
			"weight": {Type: schema.TypeFloat, Optional: true, Default: 2},
			extra:    field,
		}}
	}
	text := &schema.Schema{Type: schema.TypeString}
	computed := &schema.Schema{Type: schema.TypeString, Optional: true, Computed: true}
	nothing := func(context.Context, *schema.ResourceData, any) diag.Diagnostics { return nil }
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name": {
				Type: schema.TypeString, Required: true, ForceNew: true,
				DiffSuppressFunc: sdkv2.Suppress[*schema.ResourceData](normalize.CaseInsensitive{}),
			},
			"mode":    {Type: schema.TypeString, Optional: true, Default: "a"},
			"enabled": {Type: schema.TypeBool, Optional: true},
			"arn":     {Type: schema.TypeString, Computed: true},
			"tags":    {Type: schema.TypeMap, Optional: true, Elem: text},
			"ports":   {Type: schema.TypeSet, Optional: true, Computed: true, Elem: text},
			"single":  {Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: element("fixed", &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true})},
			"set":     {Type: schema.TypeSet, Optional: true, Elem: element("zone", computed)},
			"list": {Type: schema.TypeList, Optional: true, Computed: true,
				Elem: element("inner", &schema.Schema{Type: schema.TypeSet, Optional: true, Elem: element("zone", computed)})},
		},
		CreateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			d.SetId("id")
			return diag.FromErr(d.Set("arn", "arn:"+d.Get("name").(string)))
		},
		ReadContext: nothing, UpdateContext: nothing, DeleteContext: nothing,
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}
