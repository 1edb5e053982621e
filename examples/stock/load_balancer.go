package stock

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/cloud"
)

type loadBalancerModel struct {
	common
	Name                 string       `tfsdk:"name"`
	VPCID                string       `tfsdk:"vpc_id"`
	IdleTimeout          int64        `tfsdk:"idle_timeout"`
	DesyncMitigationMode types.String `tfsdk:"desync_mitigation_mode"`
	SecurityGroups       types.Set    `tfsdk:"security_groups"`
}

func (m loadBalancerModel) groups() (ids []string) {
	for _, element := range m.SecurityGroups.Elements() {
		id, _ := element.(types.String)
		ids = append(ids, id.ValueString())
	}
	return ids
}

func loadBalancer() *crud[loadBalancerModel] {
	return &crud[loadBalancerModel]{
		name: "elb",
		schema: schema.Schema{Attributes: map[string]schema.Attribute{
			"id":                     stableString,
			"updated_at":             computedString,
			"name":                   fixedString,
			"vpc_id":                 fixedString,
			"idle_timeout":           schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(60)},
			"desync_mitigation_mode": schema.StringAttribute{Optional: true, Computed: true},
			// The default depends on the VPC, so the schema cannot state it.
			"security_groups": schema.SetAttribute{Optional: true, Computed: true, ElementType: types.StringType},
		}},
		create: func(c *cloud.Client, plan loadBalancerModel) (string, error) {
			return plan.Name, c.CreateLoadBalancer(cloud.LoadBalancer{
				Name: plan.Name, VPCID: plan.VPCID, SecurityGroups: plan.groups(),
				IdleTimeout: plan.IdleTimeout, DesyncMitigationMode: plan.DesyncMitigationMode.ValueString(),
			})
		},
		read: func(c *cloud.Client, id string, m *loadBalancerModel) error {
			lb, err := c.DescribeLoadBalancer(id)
			var groups []attr.Value
			for _, group := range lb.SecurityGroups {
				groups = append(groups, types.StringValue(group))
			}
			m.Name, m.VPCID = lb.Name, lb.VPCID
			m.SecurityGroups = types.SetValueMust(types.StringType, groups)
			m.IdleTimeout, m.DesyncMitigationMode = lb.IdleTimeout, types.StringValue(lb.DesyncMitigationMode)
			return err
		},
		update: func(c *cloud.Client, plan, _ loadBalancerModel) error {
			if !plan.SecurityGroups.IsUnknown() {
				if err := c.ApplySecurityGroups(plan.Name, plan.groups()); err != nil {
					return err
				}
			}
			return c.ModifyLoadBalancerAttributes(plan.Name, plan.IdleTimeout, plan.DesyncMitigationMode.ValueString())
		},
		remove: (*cloud.Client).DeleteLoadBalancer,
	}
}
