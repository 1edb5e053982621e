package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/planmodifiers"
)

// loadBalancer returns to the service's default when an argument is removed. Read
// looks up the default for security_groups; desync_mitigation_mode does without.
type loadBalancer struct{ base }

type loadBalancerModel struct {
	ID                    types.String `tfsdk:"id"`
	Name                  types.String `tfsdk:"name"`
	VPCID                 types.String `tfsdk:"vpc_id"`
	IdleTimeout           types.Int64  `tfsdk:"idle_timeout"`
	DesyncMitigationMode  types.String `tfsdk:"desync_mitigation_mode"`
	SecurityGroups        stringSet    `tfsdk:"security_groups"`
	ManagedElsewhere      types.Bool   `tfsdk:"security_groups_managed_elsewhere"`
	DefaultSecurityGroups stringSet    `tfsdk:"default_security_groups"`
	SourceSecurityGroupID types.String `tfsdk:"source_security_group_id"`
	DNSName               types.String `tfsdk:"dns_name"`
}

func (*loadBalancer) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"id":           stableString,
		"name":         fixedString,
		"vpc_id":       fixedString,
		"dns_name":     stableString,
		"idle_timeout": schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(60)},
		"desync_mitigation_mode": schema.StringAttribute{
			Optional:      true,
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval()},
		},
		"security_groups": schema.SetAttribute{
			Optional:   true,
			Computed:   true,
			CustomType: stringSetType{},
			PlanModifiers: []planmodifier.Set{planmodifiers.ResetOnRemoval(
				planmodifiers.DefaultFrom(path.MatchRoot("default_security_groups")),
				planmodifiers.ManagedElsewhereIf(path.MatchRoot("security_groups_managed_elsewhere")),
			)},
		},
		"security_groups_managed_elsewhere": schema.BoolAttribute{Optional: true},
		"default_security_groups": schema.SetAttribute{
			Computed:      true,
			CustomType:    stringSetType{},
			PlanModifiers: []planmodifier.Set{planmodifiers.UseStateUnlessChanged(path.MatchRoot("vpc_id"))},
		},
		"source_security_group_id": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.UseStateUnlessChanged(path.MatchRoot("security_groups"))},
		},
	}}
}

// ValidateConfig refuses an empty set, since a load balancer always has a group.
func (*loadBalancer) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var config loadBalancerModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	if groups := config.SecurityGroups; !groups.IsNull() && !groups.IsUnknown() && len(groups.Elements()) == 0 {
		resp.Diagnostics.AddError("No security group", "security_groups must not be empty. Leave it out to get the VPC's default group.")
	}
}

func (r *loadBalancer) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan loadBalancerModel
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...); resp.Diagnostics.HasError() {
		return
	}
	plan.ID = plan.Name
	err := r.client.CreateLoadBalancer(cloud.LoadBalancer{
		Name:                 plan.Name.ValueString(),
		VPCID:                plan.VPCID.ValueString(),
		SecurityGroups:       plan.SecurityGroups.ValueSlice(),
		IdleTimeout:          plan.IdleTimeout.ValueInt64(),
		DesyncMitigationMode: plan.DesyncMitigationMode.ValueString(),
	})
	if failed(&resp.Diagnostics, err) || failed(&resp.Diagnostics, r.read(&plan)) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *loadBalancer) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state loadBalancerModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() || unread(ctx, resp, r.read(&state)) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
}

func (r *loadBalancer) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan, state loadBalancerModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() || failed(&resp.Diagnostics, r.update(plan, state)) || failed(&resp.Diagnostics, r.read(&plan)) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *loadBalancer) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	destroy(ctx, req, resp, r.client.DeleteLoadBalancer)
}

// update takes a value that is still unknown to mean "reset".
func (r *loadBalancer) update(plan, state loadBalancerModel) error {
	name, mode, groups := plan.Name.ValueString(), plan.DesyncMitigationMode.ValueString(), plan.SecurityGroups.ValueSlice()
	if plan.DesyncMitigationMode.IsUnknown() {
		mode = cloud.DefaultDesyncMitigationMode
	}
	if plan.SecurityGroups.IsUnknown() {
		group, err := r.client.DefaultSecurityGroup(plan.VPCID.ValueString())
		if err != nil {
			return err
		}
		groups = []string{group}
	}
	if !plan.SecurityGroups.Equal(state.SecurityGroups) {
		if err := r.client.ApplySecurityGroups(name, groups); err != nil {
			return err
		}
	}
	return r.client.ModifyLoadBalancerAttributes(name, plan.IdleTimeout.ValueInt64(), mode)
}

func (r *loadBalancer) read(m *loadBalancerModel) error {
	lb, err := r.client.DescribeLoadBalancer(m.ID.ValueString())
	if err != nil {
		return err
	}
	defaultGroup, err := r.client.DefaultSecurityGroup(lb.VPCID)
	m.DefaultSecurityGroups = newStringSet([]string{defaultGroup})
	m.SecurityGroups = newStringSet(lb.SecurityGroups)
	m.Name = types.StringValue(lb.Name)
	m.VPCID = types.StringValue(lb.VPCID)
	m.IdleTimeout = types.Int64Value(lb.IdleTimeout)
	m.DesyncMitigationMode = types.StringValue(lb.DesyncMitigationMode)
	m.SourceSecurityGroupID = types.StringValue(lb.SourceSecurityGroupID)
	m.DNSName = types.StringValue(lb.DNSName)
	return err
}
