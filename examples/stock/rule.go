package stock

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
)

type ruleModel struct {
	common
	Type            string       `tfsdk:"type"`
	SecurityGroupID string       `tfsdk:"security_group_id"`
	Protocol        string       `tfsdk:"protocol"`
	FromPort        int64        `tfsdk:"from_port"`
	ToPort          int64        `tfsdk:"to_port"`
	Source          string       `tfsdk:"source_security_group_id"`
	Description     types.String `tfsdk:"description"`
}

func rule() *crud[ruleModel] {
	port := schema.Int64Attribute{Required: true, PlanModifiers: []planmodifier.Int64{int64planmodifier.RequiresReplace()}}
	return &crud[ruleModel]{
		name: "security_group_rule",
		schema: schema.Schema{Attributes: map[string]schema.Attribute{
			"id":                       stableString,
			"updated_at":               computedString,
			"type":                     fixedString,
			"security_group_id":        fixedString,
			"protocol":                 fixedString,
			"from_port":                port,
			"to_port":                  port,
			"source_security_group_id": fixedString,
			"description":              schema.StringAttribute{Optional: true},
		}},
		create: func(c *cloud.Client, plan ruleModel) (string, error) {
			source := cloud.GroupReference{GroupID: plan.Source}
			if owner, group, prefixed := strings.Cut(plan.Source, "/"); prefixed {
				source = cloud.GroupReference{UserID: owner, GroupID: group}
			}
			return c.AuthorizeRule(cloud.Rule{
				Type: plan.Type, SecurityGroupID: plan.SecurityGroupID, Protocol: plan.Protocol,
				FromPort: plan.FromPort, ToPort: plan.ToPort, Source: source, Description: plan.Description.ValueString(),
			})
		},
		read: func(c *cloud.Client, id string, m *ruleModel) error {
			answer, err := c.DescribeRule(id)
			if importing := m.Type == ""; importing {
				m.Type, m.SecurityGroupID, m.FromPort, m.ToPort = answer.Type, answer.SecurityGroupID, answer.FromPort, answer.ToPort
			}
			m.Protocol, m.Source = answer.Protocol, calls.SourceText(answer.Source)
			if answer.Description != m.Description.ValueString() {
				m.Description = types.StringValue(answer.Description)
			}
			return err
		},
		update: func(c *cloud.Client, plan, _ ruleModel) error {
			return c.UpdateRuleDescription(plan.ID.ValueString(), plan.Description.ValueString())
		},
		remove: (*cloud.Client).RevokeRule,
	}
}
