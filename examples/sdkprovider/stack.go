package sdkprovider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

func stack() *schema.Resource {
	return &schema.Resource{
		CreateContext: createStack,
		ReadContext:   readStack,
		UpdateContext: updateStack,
		DeleteContext: func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			return deleted(meta.(*cloud.Client).DeleteStack(d.Id()))
		},
		Importer: importByID(),
		Schema:   stackSchema("tags", &schema.Schema{Type: schema.TypeMap, Optional: true, Elem: stringElem()}),
	}
}

// stackSchema returns what a stack and a stack set share, and the attribute in which they differ.
func stackSchema(name string, own *schema.Schema) map[string]*schema.Schema {
	return map[string]*schema.Schema{
		name:   own,
		"name": {Type: schema.TypeString, Required: true, ForceNew: true},
		"template_body": {
			Type:                  schema.TypeString,
			Required:              true,
			DiffSuppressFunc:      sdkv2.Suppress[*schema.ResourceData](normalize.CloudFormationTemplate{}),
			DiffSuppressOnRefresh: true,
			ValidateFunc:          sdkv2.Valid(normalize.CloudFormationTemplate{}),
		},
		"parameters": {
			Type:     schema.TypeMap,
			Optional: true,
			Elem:     stringElem(),
			// Fix: a rotation would print both secrets.
			Sensitive: true,
		},
	}
}

func expandStack(d *schema.ResourceData) (cloud.StackInput, error) {
	parameters := map[string]cloud.Parameter{}
	for key, value := range getStringMap(d, "parameters") {
		parameters[key] = cloud.Parameter{Value: value}
		// Fix: under ignore_changes the plan may hold a mask, which would become the secret.
		if (normalize.Masked{}).IsMask(value) {
			parameters[key] = cloud.Parameter{UsePreviousValue: true}
		}
	}
	// Where state has the template in another spelling, send the configured one.
	template, err := sdkv2.ToSend(d, "template_body", normalize.CloudFormationTemplate{})
	return cloud.StackInput{Name: d.Get("name").(string), TemplateBody: template, Parameters: parameters}, err
}

func flattenStack(d *schema.ResourceData, client *cloud.Client, answer cloud.Stack) error {
	prior := getStringMap(d, "parameters")
	remote, err := calls.ManagedParameters(client, answer, prior, d.Get("template_body") == "")
	if err != nil {
		return err
	}
	return errors.Join(
		d.Set("name", answer.Name),
		d.Set("template_body", answer.TemplateBody),
		// Fix: a masked parameter keeps the value last applied.
		d.Set("parameters", normalize.ReconcileMap(normalize.Masked{}, prior, remote)),
	)
}

func createStack(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	input, err := expandStack(d)
	if err == nil {
		input.Tags = getStringMap(d, "tags")
		err = meta.(*cloud.Client).CreateStack(input)
	}
	if err != nil {
		return diag.FromErr(err)
	}
	d.SetId(input.Name)
	return readStack(ctx, d, meta)
}

func readStack(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	client := meta.(*cloud.Client)
	answer, err := client.DescribeStack(d.Id())
	if err != nil {
		return readFailed(d, err)
	}
	return diag.FromErr(errors.Join(flattenStack(d, client, answer), d.Set("tags", answer.Tags)))
}

func updateStack(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	input, err := expandStack(d)
	if err == nil {
		input.Tags = getStringMap(d, "tags")
		err = calls.UpdateStack(meta.(*cloud.Client), input)
	}
	if err != nil {
		// Fix: otherwise state takes the new secret, and no read can correct it.
		d.Partial(true)
		return diag.FromErr(err)
	}
	return readStack(ctx, d, meta)
}
