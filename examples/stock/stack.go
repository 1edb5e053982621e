package stock

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
)

type stackModel struct {
	common
	Name         string            `tfsdk:"name"`
	TemplateBody string            `tfsdk:"template_body"`
	Parameters   map[string]string `tfsdk:"parameters"`
}

func (m stackModel) request() cloud.StackInput {
	in := cloud.StackInput{Name: m.Name, TemplateBody: m.TemplateBody, Parameters: map[string]cloud.Parameter{}}
	for key, value := range m.Parameters {
		in.Parameters[key] = cloud.Parameter{Value: value}
	}
	return in
}

func stack() *crud[stackModel] {
	return &crud[stackModel]{
		name: "cloudformation_stack",
		schema: schema.Schema{Attributes: map[string]schema.Attribute{
			"id":            stableString,
			"updated_at":    computedString,
			"name":          fixedString,
			"template_body": requiredString,
			"parameters":    schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.StringType},
		}},
		create: func(c *cloud.Client, plan stackModel) (string, error) {
			return plan.Name, c.CreateStack(plan.request())
		},
		read: func(c *cloud.Client, id string, m *stackModel) error {
			answer, err := c.DescribeStack(id)
			if err != nil {
				return err
			}
			importing := m.Name == ""
			m.Name, m.TemplateBody = answer.Name, answer.TemplateBody
			managed, err := calls.ManagedParameters(c, answer, m.Parameters, importing)
			if len(managed)+len(m.Parameters) > 0 {
				m.Parameters = managed
			}
			return err
		},
		update: func(c *cloud.Client, plan, _ stackModel) error { return calls.UpdateStack(c, plan.request()) },
		remove: (*cloud.Client).DeleteStack,
	}
}
