package planmodifiers

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/fwschema"
	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/serving"
)

// UnknownOnSecretChange goes on a Computed attribute such as password_updated_at. It plans an
// update when a write-only secret changes, is added, is removed or is unknown, by a salted,
// slow digest in private state. It needs the server, and inside a list or set a key: see
// [UseStateByKey].
//
// A secret with no record, as after an import or a failed update, plans one update. A secret
// that differs on every run, such as a fresh ephemeral password, would plan one every time:
// give that a version attribute instead.
func UnknownOnSecretChange(secret path.Expression) Modifier {
	return modifier{declaration: declare.UnknownOnSecretChange(fwschema.Expression(secret))}
}

// RequiresReplaceOnSecretChange goes on a write-only attribute that an
// [UnknownOnSecretChange] names. It replaces the resource when the secret certainly changes.
// A secret with no record, as after an import, plans an update instead, which records it.
func RequiresReplaceOnSecretChange() Modifier {
	return modifier{declaration: declare.ReplaceOnSecretChange()}
}

// UpdateHandlesMasks says that Update leaves the secret as it is when it is given a mask, as
// with CloudFormation's UsePreviousValue. It goes on the masked attribute, or on a block that
// holds it. Without it, an update that would pass on a mask is refused. That happens
// after an import under ignore_changes, and under [ManagedKeysOnly] where another's key is
// masked. It needs the server.
func UpdateHandlesMasks() Modifier { return modifier{declaration: declare.UpdateHandlesMasks()} }

// PrivateState is the Private field of the framework's requests and responses.
type PrivateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

// SecretChanged tells Update whether it must send the secret at a path: it changed, was added
// or removed, has no record, or was being changed by an update that failed. It is false under
// ignore_changes, where the plan did not see the secret. It needs the server.
//
// The secret is a write-only one that an [UnknownOnSecretChange] names, or a masked one.
func SecretChanged(ctx context.Context, config tfsdk.Config, _ PrivateState, secret path.Path) (bool, diag.Diagnostics) {
	if served := serving.Of(ctx); served != nil {
		if changed, ok := served.Secrets.SecretChanged(config.Raw, fwschema.Expression(secret.Expression())); ok {
			return changed, nil
		}
	}
	return false, notASecret(ctx, secret)
}

// ForgetSecret is for a Read that finds that the write-only secret at a path was changed
// outside Terraform, as by its date. The next plan then updates it, as for a new secret. It
// needs the server.
func ForgetSecret(ctx context.Context, state tfsdk.State, _ PrivateState, secret path.Path) diag.Diagnostics {
	if served := serving.Of(ctx); served != nil && served.Secrets.ForgetSecret(state.Raw, fwschema.Expression(secret.Expression())) {
		return nil
	}
	return notASecret(ctx, secret)
}

func notASecret(ctx context.Context, secret path.Path) diag.Diagnostics {
	detail := fmt.Sprintf("No UnknownOnSecretChange names %q", secret)
	if serving.Of(ctx) == nil {
		detail += ", or the provider does not have the server. " + message.UseTheServer
	}
	return mistake(detail)
}
