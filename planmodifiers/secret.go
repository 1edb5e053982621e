package planmodifiers

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// UnknownOnSecretChange goes on a Computed attribute such as password_updated_at. It plans an
// update when a write-only secret changes, is added, is removed or is unknown. It needs
// [Remember], which keeps a salted, slow digest of the secret, and [Settle] if the
// resource has other computed attributes.
//
// A secret with no record, as after an import, plans one update. A secret that differs
// on every run, such as a fresh ephemeral password, would plan one every time: give
// that a version attribute instead.
func UnknownOnSecretChange(secret path.Expression) Modifier {
	return modifier{unknownOnSecretChange{newTarget(secret)}}
}

type unknownOnSecretChange struct{ secret target }

func (unknownOnSecretChange) name() string { return "UnknownOnSecretChange" }

func (m unknownOnSecretChange) description() string {
	return fmt.Sprintf("The value changes when %s does.", m.secret)
}

func (m unknownOnSecretChange) bind(ctx context.Context, n *node) error {
	if !n.computed || n.optional {
		return errors.New("the attribute must be Computed and not Optional")
	}
	secret, err := n.resolveOne(m.secret)
	if err != nil {
		return err
	}
	if !secret.writeOnly {
		return fmt.Errorf("%s is not a write-only attribute", secret)
	}
	secret.watched = true
	probe.Note(ctx, probe.NeedsRemember, func() string { return m.name() + " on " + n.String() })
	return nil
}

func (m unknownOnSecretChange) forced(p *planner, s *site) (tftypes.Value, bool) {
	secret := s.find(m.secret)
	p.diags.Append(noteUnseen(p.ctx, p.private, secret)...)
	return tfvalue.Unknown(s.typ), p.records.secretChanged(p.ctx, p.private, secret)
}

func (unknownOnSecretChange) modify(_ *planner, _ *site, value tftypes.Value) tftypes.Value {
	return value
}

// SecretChanged tells Update, before it calls [Remember], whether the write-only secret
// at a path differs from the one last applied: it changed, was added or removed, or has
// no record. It is false under ignore_changes, where the plan did not see the secret.
// The secret must be one that an [UnknownOnSecretChange] names.
func SecretChanged(ctx context.Context, config tfsdk.Config, private PrivateState, secret path.Path) (bool, diag.Diagnostics) {
	s, diags := locateSecret(ctx, config, secret)
	if diags.HasError() {
		return false, diags
	}
	ignored := !s.config.IsNull() && wasUnseen(ctx, private, s)
	return !ignored && new(records).secretChanged(ctx, private, s), diags
}

// ForgetSecret is for a Read that finds that the write-only secret at a path was changed
// outside Terraform, as by its date. The next plan then updates it, as for a new secret.
func ForgetSecret(ctx context.Context, state tfsdk.State, private PrivateState, secret path.Path) diag.Diagnostics {
	s, diags := locateSecret(ctx, tfsdk.Config(state), secret)
	if diags.HasError() {
		return diags
	}
	secrets := load[map[string]secretRecord](ctx, private, secretsKey)
	// The record stays, with a digest that nothing has, so that a removal still shows.
	salt := secrets[s.addresses()[0]].Salt
	for _, record := range secrets {
		if bytes.Equal(record.Salt, salt) { // The same secret, under each spelling of its element's key.
			clear(record.Digest)
		}
	}
	return store(ctx, private, secretsKey, secrets, len(secrets))
}

func locateSecret(ctx context.Context, config tfsdk.Config, secret path.Path) (*site, diag.Diagnostics) {
	session := newSession(ctx, config, tfvalue.Null(config.Raw.Type()), nil)
	if session.diags.HasError() {
		return nil, session.diags
	}
	s, ok := session.root.locate(ctx, secret)
	if !ok || !s.watched {
		session.diags.AddError(setUpMistake, fmt.Sprintf("No UnknownOnSecretChange names %q.", secret))
	}
	return s, session.diags
}
