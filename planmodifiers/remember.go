package planmodifiers

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/internal/adapter"
	"github.com/tfsettle/tfsettle/internal/probe"
)

// PrivateState is the Private field of the framework's requests and responses.
type PrivateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

// Remember belongs on the last line of Create and Update, in a resource that uses
// [ResetOnRemoval], [UnknownOnSecretChange] or a masked secret without the server:
//
//	resp.Diagnostics.Append(planmodifiers.Remember(ctx, req.Config, resp.State, resp.Private)...)
//
// It records in private state which attributes are configured, and a digest of each
// secret. Do not reach it when the call to the service has failed: the plan has left doubt
// in the records, and that is what makes the next plan try again.
func Remember(ctx context.Context, config tfsdk.Config, state tfsdk.State, private PrivateState) diag.Diagnostics {
	probe.Note(ctx, probe.Remembered, func() string { return "Remember" })
	if adapter.SchemaServing(ctx) != nil {
		return nil
	}
	call, diags := newCall(ctx, config, private, nil)
	if diags.HasError() {
		return diags
	}
	return call.save(call.Remember(config.Raw, state.Raw))
}
