package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/tfsettle/tfsettle/examples/calls"
)

// stackSet gives an account that it gains the real secrets, never their masks.
type stackSet struct{ base }

type stackSetModel struct {
	template
	Accounts stringSet `tfsdk:"accounts"`
}

func (*stackSet) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"id":            stableString,
		"name":          fixedString,
		"template_body": templateBody,
		"parameters":    maskedParameters,
		"accounts":      schema.SetAttribute{Required: true, CustomType: stringSetType{}},
	}}
}

func (r *stackSet) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan stackSetModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	in := plan.request(ctx, &resp.Diagnostics)
	if resp.Diagnostics.HasError() || failed(&resp.Diagnostics, r.client.CreateStackSet(in)) {
		return
	}
	plan.ID = plan.Name
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
	failed(&resp.Diagnostics, calls.SetStackSetAccounts(r.client, in.Name, plan.Accounts.ValueSlice()))
}

func (r *stackSet) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state stackSetModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	answer, err := r.client.DescribeStackSet(state.ID.ValueString())
	if resp.Diagnostics.HasError() || unread(ctx, resp, err) {
		return
	}
	state.refresh(ctx, r.client, answer.Stack, &resp.Diagnostics)
	state.Accounts = newStringSet(append([]string{}, answer.Accounts...))
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
}

func (r *stackSet) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan stackSetModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	in := plan.request(ctx, &resp.Diagnostics)
	if resp.Diagnostics.HasError() || failed(&resp.Diagnostics, r.client.UpdateStackSet(in)) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
	failed(&resp.Diagnostics, calls.SetStackSetAccounts(r.client, in.Name, plan.Accounts.ValueSlice()))
}

func (r *stackSet) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	destroy(ctx, req, resp, func(name string) error {
		if err := calls.SetStackSetAccounts(r.client, name, nil); err != nil {
			return err
		}
		return r.client.DeleteStackSet(name)
	})
}
