package stock

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
)

type policyModel struct {
	common
	LoadBalancerName string            `tfsdk:"load_balancer_name"`
	Name             string            `tfsdk:"policy_name"`
	TypeName         string            `tfsdk:"policy_type_name"`
	Attributes       []policyAttribute `tfsdk:"policy_attribute"`
}

type policyAttribute struct {
	Name  string `tfsdk:"name"`
	Value string `tfsdk:"value"`
}

func (m policyModel) request() cloud.Policy {
	attributes := map[string]string{}
	for _, attribute := range m.Attributes {
		attributes[attribute.Name] = attribute.Value
	}
	return cloud.Policy{LoadBalancerName: m.LoadBalancerName, Name: m.Name, TypeName: m.TypeName, Attributes: attributes}
}

func policy() *crud[policyModel] {
	return &crud[policyModel]{
		name: "load_balancer_policy",
		schema: schema.Schema{
			Attributes: map[string]schema.Attribute{
				"id":                 stableString,
				"updated_at":         computedString,
				"load_balancer_name": fixedString,
				"policy_name":        fixedString,
				"policy_type_name":   fixedString,
			},
			Blocks: map[string]schema.Block{"policy_attribute": schema.SetNestedBlock{
				NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{"name": requiredString, "value": requiredString}},
			}},
		},
		create: func(c *cloud.Client, plan policyModel) (string, error) {
			return plan.LoadBalancerName + ":" + plan.Name, c.CreatePolicy(plan.request())
		},
		read: func(c *cloud.Client, id string, m *policyModel) error {
			m.LoadBalancerName, m.Name, _ = strings.Cut(id, ":")
			answer, err := c.DescribePolicy(m.LoadBalancerName, m.Name)
			m.TypeName, m.Attributes = answer.TypeName, nil
			for name, value := range answer.Attributes {
				if value != "false" { // That is enough for a custom policy, but not for a predefined one.
					m.Attributes = append(m.Attributes, policyAttribute{name, value})
				}
			}
			return err
		},
		update: func(c *cloud.Client, plan, _ policyModel) error { return calls.ReplacePolicy(c, plan.request()) },
		remove: func(c *cloud.Client, id string) error {
			loadBalancer, name, _ := strings.Cut(id, ":")
			return c.DeletePolicy(loadBalancer, name)
		},
	}
}
