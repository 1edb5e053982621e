package stock

import (
	"context"
	"errors"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/examples/cloud"
)

// common is the part of a model that crud fills.
type common struct {
	ID        types.String `tfsdk:"id"`
	UpdatedAt types.String `tfsdk:"updated_at"` // The time of the last Create or Update.
}

// crud is a resource with the model M. Create and Update store what was planned, and take
// only what was unknown from a read, as Terraform demands.
type crud[M any] struct {
	name   string
	schema schema.Schema
	create func(c *cloud.Client, plan M) (id string, err error)
	read   func(c *cloud.Client, id string, state *M) error
	update func(c *cloud.Client, plan, state M) error
	remove func(c *cloud.Client, id string) error

	client *cloud.Client
}

func (r *crud[M]) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_" + r.name
}

func (r *crud[M]) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema
}

func (r *crud[M]) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.client, _ = req.ProviderData.(*cloud.Client)
}

func (r *crud[M]) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan M
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...); resp.Diagnostics.HasError() {
		return
	}
	id, err := r.create(r.client, plan)
	if err == nil {
		err = r.save(ctx, id, req.Plan, &resp.State, &resp.Diagnostics)
	}
	report(&resp.Diagnostics, err)
}

func (r *crud[M]) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	err := r.refresh(ctx, idOf(ctx, req.State, &resp.Diagnostics), &resp.State, &resp.Diagnostics)
	if errors.Is(err, cloud.ErrNotFound) {
		resp.State.RemoveResource(ctx)
		return
	}
	report(&resp.Diagnostics, err)
}

func (r *crud[M]) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan, state M
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.Append(req.State.Get(ctx, &state)...); resp.Diagnostics.HasError() {
		return
	}
	err := r.update(r.client, plan, state)
	if err == nil {
		err = r.save(ctx, idOf(ctx, req.State, &resp.Diagnostics), req.Plan, &resp.State, &resp.Diagnostics)
	}
	report(&resp.Diagnostics, err)
}

func (r *crud[M]) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	report(&resp.Diagnostics, r.remove(r.client, idOf(ctx, req.State, &resp.Diagnostics)))
}

func (r *crud[M]) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	var empty M
	report(&resp.Diagnostics, r.readInto(ctx, req.ID, empty, &resp.State, &resp.Diagnostics))
}

func (r *crud[M]) refresh(ctx context.Context, id string, state *tfsdk.State, diags *diag.Diagnostics) error {
	var model M
	diags.Append(state.Get(ctx, &model)...)
	return r.readInto(ctx, id, model, state, diags)
}

func (r *crud[M]) readInto(ctx context.Context, id string, model M, state *tfsdk.State, diags *diag.Diagnostics) error {
	if err := r.read(r.client, id, &model); err != nil {
		return err
	}
	diags.Append(state.Set(ctx, model)...)
	diags.Append(state.SetAttribute(ctx, idPath, id)...)
	return nil
}

func (r *crud[M]) save(ctx context.Context, id string, plan tfsdk.Plan, state *tfsdk.State, diags *diag.Diagnostics) error {
	answer := tfsdk.State(plan)
	err := r.refresh(ctx, id, &answer, diags)
	if err != nil {
		return err
	}
	diags.Append(answer.SetAttribute(ctx, path.Root("updated_at"), time.Now().UTC().Format(time.RFC3339Nano))...)
	state.Raw, err = tftypes.Transform(plan.Raw, func(at *tftypes.AttributePath, planned tftypes.Value) (tftypes.Value, error) {
		if planned.IsKnown() {
			return planned, nil
		}
		found, _, err := tftypes.WalkAttributePath(answer.Raw, at)
		value, _ := found.(tftypes.Value)
		return value, err
	})
	return err
}

var idPath = path.Root("id")

func idOf(ctx context.Context, state tfsdk.State, diags *diag.Diagnostics) (id string) {
	diags.Append(state.GetAttribute(ctx, idPath, &id)...)
	return id
}

func report(diags *diag.Diagnostics, err error) {
	if err != nil {
		diags.AddError("The request failed", err.Error())
	}
}
