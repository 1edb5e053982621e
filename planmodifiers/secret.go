package planmodifiers

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/internal/adapter"
	"github.com/tfsettle/tfsettle/internal/plan"
)

// UnknownOnSecretChange goes on a Computed attribute such as password_updated_at. It plans an
// update when a write-only secret changes, is added, is removed or is unknown, by a salted,
// slow digest in private state. Without the server it needs [Remember], and [Settle] if the
// resource has other computed attributes.
//
// A secret with no record, as after an import or a failed update, plans one update. A secret
// that differs on every run, such as a fresh ephemeral password, would plan one every time:
// give that a version attribute instead.
func UnknownOnSecretChange(secret path.Expression) Modifier {
	return modifier{plan.UnknownOnSecretChange(adapter.Expression(secret))}
}

// RequiresReplaceOnSecretChange goes on a write-only attribute that an
// [UnknownOnSecretChange] names. It replaces the resource when the secret certainly changes.
// A secret with no record, as after an import, plans an update instead, which records it.
func RequiresReplaceOnSecretChange() Modifier { return modifier{plan.ReplaceOnSecretChange()} }

// UpdateHandlesMasks says that Update leaves the secret as it is when it is given a mask, as
// with CloudFormation's UsePreviousValue. It goes on the masked attribute, or on a block that
// holds it. Without it, an update that would pass on a mask is refused, by the server and by
// [ToSend]. That happens after an import under ignore_changes.
func UpdateHandlesMasks() Modifier { return modifier{plan.UpdateHandlesMasks()} }

// SecretChanged tells Update, before it calls [Remember], whether it must send the secret at
// a path: it changed, was added or removed, has no record, or was being changed by an update
// that failed. It is false under ignore_changes, where the plan did not see the secret.
//
// The secret is a write-only one that an [UnknownOnSecretChange] names, or a masked one.
func SecretChanged(ctx context.Context, config tfsdk.Config, private PrivateState, secret path.Path) (bool, diag.Diagnostics) {
	at := adapter.Expression(secret.Expression())
	if serving := adapter.ServingOf(ctx); serving != nil {
		if changed, ok := serving.Call.SecretChanged(config.Raw, at); ok {
			return changed, nil
		}
	}
	call, diags := newCall(ctx, config, private, nil)
	if diags.HasError() {
		return false, diags
	}
	changed, ok := call.SecretChanged(config.Raw, at)
	if !ok {
		return false, notASecret(secret)
	}
	return changed, call.diagnostics()
}

// ForgetSecret is for a Read that finds that the write-only secret at a path was changed
// outside Terraform, as by its date. The next plan then updates it, as for a new secret.
func ForgetSecret(ctx context.Context, state tfsdk.State, private PrivateState, secret path.Path) diag.Diagnostics {
	at := adapter.Expression(secret.Expression())
	if serving := adapter.ServingOf(ctx); serving != nil && serving.Call.ForgetSecret(state.Raw, at) {
		return nil
	}
	call, diags := newCall(ctx, tfsdk.Config(state), private, nil)
	switch {
	case diags.HasError():
		return diags
	case !call.ForgetSecret(state.Raw, at):
		return notASecret(secret)
	}
	return call.save(call.Records)
}

func notASecret(secret path.Path) diag.Diagnostics {
	return mistake(fmt.Sprintf("No UnknownOnSecretChange names %q.", secret))
}
