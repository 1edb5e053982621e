// This stands for a provider on SDKv2, before it takes in the library.
package main

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	_ "github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
)

var provider = &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_topic": {
	Schema: map[string]*schema.Schema{"name": {Type: schema.TypeString, Required: true, ForceNew: true}},
	CreateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId(strings.ToLower(d.Get("name").(string)))
		return nil
	},
	ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		return diag.FromErr(d.Set("name", d.Id()))
	},
	DeleteContext: schema.NoopContext,
}}}
