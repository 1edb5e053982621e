package main

import (
	"context"
	"errors"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfsettle/tfsettle/examples/cloud"
)

const defaultTimeout = 10 * time.Minute

type endpoint struct{ client *cloud.Client }

func (*endpoint) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_endpoint"
}

func (r *endpoint) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.client, _ = req.ProviderData.(*cloud.Client)
}

func (r *endpoint) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var m endpointModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...)
	in := m.request(ctx, &resp.Diagnostics)
	timeout, diags := m.Timeouts.Create(ctx, defaultTimeout)
	if resp.Diagnostics.Append(diags...); resp.Diagnostics.HasError() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	out, err := r.client.CreateEndpoint(ctx, in)
	if err != nil {
		resp.Diagnostics.AddError("Cannot create the endpoint", err.Error())
		return
	}
	resp.Diagnostics.Append(m.store(ctx, out)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (r *endpoint) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m endpointModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	out, err := r.client.DescribeEndpoint(ctx, m.Name.ValueString())
	switch {
	case errors.Is(err, cloud.ErrNotFound):
		resp.State.RemoveResource(ctx)
	case err != nil:
		resp.Diagnostics.AddError("Cannot read the endpoint", err.Error())
	default:
		resp.Diagnostics.Append(m.store(ctx, out)...)
		resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
	}
}

func (r *endpoint) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var m endpointModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...)
	in := m.request(ctx, &resp.Diagnostics)
	timeout, diags := m.Timeouts.Update(ctx, defaultTimeout)
	if resp.Diagnostics.Append(diags...); resp.Diagnostics.HasError() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	out, err := r.client.UpdateEndpoint(ctx, in)
	if err != nil {
		resp.Diagnostics.AddError("Cannot update the endpoint", err.Error())
		return
	}
	resp.Diagnostics.Append(m.store(ctx, out)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (r *endpoint) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m endpointModel
	resp.Diagnostics.Append(req.State.Get(ctx, &m)...)
	timeout, diags := m.Timeouts.Delete(ctx, defaultTimeout)
	if resp.Diagnostics.Append(diags...); resp.Diagnostics.HasError() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	if err := r.client.DeleteEndpoint(ctx, m.Name.ValueString()); err != nil && !errors.Is(err, cloud.ErrNotFound) {
		resp.Diagnostics.AddError("Cannot delete the endpoint", err.Error())
	}
}

func (*endpoint) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
}
