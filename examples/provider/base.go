package provider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"

	"github.com/tfsettle/tfsettle/examples/cloud"
)

// base is the plumbing that every framework resource has. None of it is tfsettle's.
type base struct {
	name   string
	client *cloud.Client
}

func (b *base) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_" + b.name
}

func (b *base) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	b.client, _ = req.ProviderData.(*cloud.Client)
}

func (*base) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

var (
	stableString = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
	fixedString  = schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
)

// failed reports err, if there is one.
func failed(diags *diag.Diagnostics, err error) bool {
	if err != nil {
		diags.AddError("The request failed", err.Error())
	}
	return err != nil
}

// unread is failed for Read, where a missing object is no error.
func unread(ctx context.Context, resp *resource.ReadResponse, err error) bool {
	if errors.Is(err, cloud.ErrNotFound) {
		resp.State.RemoveResource(ctx)
		return true
	}
	return failed(&resp.Diagnostics, err)
}

// destroy deletes the object in state. One that has gone already is no error.
func destroy(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse, remove func(id string) error) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if err := remove(id); !errors.Is(err, cloud.ErrNotFound) {
		failed(&resp.Diagnostics, err)
	}
}
