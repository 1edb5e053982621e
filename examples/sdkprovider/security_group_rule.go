package sdkprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

func securityGroupRule() *schema.Resource {
	return &schema.Resource{
		CreateContext: createRule,
		ReadContext:   readRule,
		UpdateContext: updateRule,
		DeleteContext: func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			return deleted(meta.(*cloud.Client).RevokeRule(d.Id()))
		},
		Importer: importByID(),
		Schema: map[string]*schema.Schema{
			"type":              {Type: schema.TypeString, Required: true, ForceNew: true},
			"security_group_id": {Type: schema.TypeString, Required: true, ForceNew: true},
			"from_port":         {Type: schema.TypeInt, Required: true, ForceNew: true},
			"to_port":           {Type: schema.TypeInt, Required: true, ForceNew: true},
			"description":       {Type: schema.TypeString, Optional: true},
			"protocol": {
				Type:     schema.TypeString,
				Required: true,
				ForceNew: true,
				// Fix: "6" is "tcp".
				DiffSuppressFunc:      sdkv2.Suppress[*schema.ResourceData](normalize.IPProtocol{}),
				DiffSuppressOnRefresh: true,
				ValidateFunc:          sdkv2.Valid(normalize.IPProtocol{}),
			},
			"source_security_group_id": {
				Type:     schema.TypeString,
				Required: true,
				ForceNew: true,
				// Fix: the ID with its owner and without is one group.
				DiffSuppressFunc:      sdkv2.Suppress[*schema.ResourceData](normalize.AccountPrefixedID{}),
				DiffSuppressOnRefresh: true,
				ValidateFunc:          sdkv2.Valid(normalize.AccountPrefixedID{}),
			},
		},
	}
}

func createRule(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	source, err := normalize.AccountPrefixedID{}.Parse(d.Get("source_security_group_id").(string))
	if err != nil {
		return diag.FromErr(err)
	}
	reference := cloud.GroupReference{UserID: source.Owner, GroupID: source.ID}
	if source.IsName {
		reference = cloud.GroupReference{UserID: source.Owner, GroupName: source.ID}
	}
	id, err := meta.(*cloud.Client).AuthorizeRule(cloud.Rule{
		Type:            d.Get("type").(string),
		SecurityGroupID: d.Get("security_group_id").(string),
		Protocol:        d.Get("protocol").(string),
		FromPort:        int64(d.Get("from_port").(int)),
		ToPort:          int64(d.Get("to_port").(int)),
		Description:     d.Get("description").(string),
		Source:          reference,
	})
	d.SetId(id)
	return diag.FromErr(err)
}

func readRule(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	rule, err := meta.(*cloud.Client).DescribeRule(d.Id())
	if err != nil {
		return readFailed(d, err)
	}
	if d.Get("type") != "" {
		// Only an import needs the ports. They never change, and some protocols are answered without them.
		rule.FromPort, rule.ToPort = int64(d.Get("from_port").(int)), int64(d.Get("to_port").(int))
	}
	return diag.FromErr(setAll(d, map[string]any{
		"type":                     rule.Type,
		"security_group_id":        rule.SecurityGroupID,
		"protocol":                 rule.Protocol,
		"from_port":                rule.FromPort,
		"to_port":                  rule.ToPort,
		"description":              rule.Description,
		"source_security_group_id": calls.SourceText(rule.Source),
	}))
}

func updateRule(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	return diag.FromErr(meta.(*cloud.Client).UpdateRuleDescription(d.Id(), d.Get("description").(string)))
}
