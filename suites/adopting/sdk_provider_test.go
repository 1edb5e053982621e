package adopting

import (
	"context"
	"errors"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// sdkProvider has the resource acme_topic, and knows nothing of the library.
func sdkProvider(objects *sync.Map) *schema.Provider {
	return &schema.Provider{
		Schema: map[string]*schema.Schema{"account": {Type: schema.TypeString, Optional: true}},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			return &Client{d.Get("account").(string), objects}, nil
		},
		ResourcesMap: map[string]*schema.Resource{"acme_topic": {
			Schema: map[string]*schema.Schema{
				"name":  {Type: schema.TypeString, Required: true, ForceNew: true},
				"queue": {Type: schema.TypeString, Required: true, ForceNew: true},
			},
			CreateContext: func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
				d.SetId(meta.(*Client).create(d.Get("name").(string), d.Get("queue").(string)))
				return readTopic(ctx, d, meta)
			},
			ReadContext: readTopic,
			DeleteContext: func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
				meta.(*Client).objects.Delete(d.Id())
				return nil
			},
		}},
	}
}

func readTopic(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	found, _ := meta.(*Client).read(d.Id())
	return diag.FromErr(errors.Join(d.Set("name", found.name), d.Set("queue", found.queue)))
}
