package stock

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
)

type stackModel struct {
	ID           types.String      `tfsdk:"id"`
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

func stack() resource.Resource {
	return &crud[stackModel]{
		name: "cloudformation_stack",
		schema: schema.Schema{Attributes: map[string]schema.Attribute{
			"id":            stableString,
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
			m.TemplateBody = answer.TemplateBody
			managed, err := calls.ManagedParameters(c, answer, m.Parameters, false)
			if len(managed)+len(m.Parameters) > 0 {
				m.Parameters = managed
			}
			return err
		},
		update: func(c *cloud.Client, plan, _ stackModel) error { return calls.UpdateStack(c, plan.request()) },
		remove: (*cloud.Client).DeleteStack,
	}
}
