package sdkprovider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
)

func stackSet() *schema.Resource {
	return &schema.Resource{
		CreateContext: createStackSet,
		ReadContext:   readStackSet,
		UpdateContext: updateStackSet,
		DeleteContext: deleteStackSet,
		Importer:      importByID(),
		Schema:        stackSchema("accounts", &schema.Schema{Type: schema.TypeSet, Required: true, Elem: stringElem()}),
	}
}

func createStackSet(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	client := meta.(*cloud.Client)
	input, err := expandStack(d)
	if err == nil {
		err = client.CreateStackSet(input)
	}
	if err != nil {
		return diag.FromErr(err)
	}
	d.SetId(input.Name)
	if err := calls.SetStackSetAccounts(client, d.Id(), getStringSet(d, "accounts")); err != nil {
		return diag.FromErr(err)
	}
	return readStackSet(ctx, d, meta)
}

func readStackSet(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	client := meta.(*cloud.Client)
	answer, err := client.DescribeStackSet(d.Id())
	if err != nil {
		return readFailed(d, err)
	}
	return diag.FromErr(errors.Join(flattenStack(d, client, answer.Stack), d.Set("accounts", answer.Accounts)))
}

func updateStackSet(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	client := meta.(*cloud.Client)
	input, err := expandStack(d)
	if err == nil {
		err = client.UpdateStackSet(input)
	}
	if err == nil {
		err = calls.SetStackSetAccounts(client, d.Id(), getStringSet(d, "accounts"))
	}
	if err != nil {
		// Fix: as for a stack.
		d.Partial(true)
		return diag.FromErr(err)
	}
	return readStackSet(ctx, d, meta)
}

func deleteStackSet(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	client := meta.(*cloud.Client)
	if err := calls.SetStackSetAccounts(client, d.Id(), nil); err != nil {
		return deleted(err)
	}
	return deleted(client.DeleteStackSet(d.Id()))
}
