package plan

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// UnknownOnSecretChange makes a computed attribute unknown when a write-only secret changes.
func UnknownOnSecretChange(path shape.Path) Declaration {
	return Declaration{
		Name: "UnknownOnSecretChange", Description: fmt.Sprintf("The value changes when %s does.", path), structural: true,
		bind: func(sc *Schema, n *shape.Node, b *behavior) error {
			if !n.Computed || n.Optional {
				return errors.New("the attribute must be Computed and not Optional")
			}
			secret, err := n.ResolveOne(path)
			if err != nil {
				return err
			}
			if !secret.WriteOnly {
				return fmt.Errorf("%s is not a write-only attribute", secret)
			}
			b.secret, sc.edit(secret).watched, sc.watchesSecrets = &path, true, true
			return nil
		},
	}
}

// ReplaceOnSecretChange replaces the resource when a write-only secret certainly changes.
func ReplaceOnSecretChange() Declaration {
	return Declaration{
		Name: "RequiresReplaceOnSecretChange", Description: "Another secret replaces the resource.", structural: true,
		bind: func(_ *Schema, n *shape.Node, b *behavior) error {
			if !n.WriteOnly {
				return errors.New("the attribute must be write-only")
			}
			b.replaceOnSecret = true
			return nil
		},
	}
}

// findSecret compares the write-only secret at s with its record.
func (c *Call) findSecret(s *shape.Site) (finding records.Finding, certain bool) {
	digest, recorded := c.Records.Secrets.Of(s)
	switch {
	case s.Want.IsNull() && (s.Open || s.Up.Within(isIgnored) || c.isWritten(s, true)):
		return records.Ignored, false
	case s.Want.IsNull() && recorded:
		return records.Removed, !digest.IsForgotten()
	case s.Want.IsNull() && c.Records.Ignored.Has(s) && c.isWritten(s, false):
		return records.Removed, true
	case s.Want.IsNull():
		return records.Missing, false
	case !s.Want.IsFullyKnown():
		return records.Unsure, false
	case !recorded && c.Records.Unset.Has(s):
		return records.Changed, true
	case !recorded || digest.IsForgotten():
		return records.Unsure, false
	case c.isDigestOf(digest, s, s.Want):
		return records.Steady, false
	}
	return records.Changed, true
}

func (c *Call) isDigestOf(digest records.Digest, s *shape.Site, secret tftypes.Value) bool {
	question := string(digest.Salt) + tfvalue.Key(secret)
	same, ok := c.digested[question]
	if !ok {
		if c.digested == nil {
			c.digested = map[string]bool{}
		}
		same = digest.IsOf(s.Node, secret)
		c.digested[question] = same
	}
	return same
}

func needsSending(finding records.Finding) bool {
	return finding == records.Changed || finding == records.Unsure || finding == records.Removed
}

// SecretChanged reports whether an Update must send the secret at path. ok is false if that
// is neither a watched write-only attribute nor a masked one.
func (c *Call) SecretChanged(config tftypes.Value, path shape.Path) (changed, ok bool) {
	s, ok := c.secretAt(config, path)
	switch {
	case !ok:
		return false, false
	case !s.WriteOnly:
		return !s.Twin(c.lay(comparing, c.planned, c.planned, c.prior)).Holds(shape.Satisfied), true
	case c.Records.Pending == nil:
		return !s.Want.IsNull(), true
	}
	finding := c.Records.Pending.Secrets[records.AddressOf(s)]
	if finding == records.Removed {
		// Otherwise the plan saw something that is not in this configuration: ignore_changes.
		return s.Want.IsNull() && !s.Up.Want.IsNull(), true
	}
	return needsSending(finding), true
}

// ForgetSecret makes the next plan send the write-only secret at path. It changes c.Records.
// The record stays, with a digest that nothing has, so that a removal still shows.
func (c *Call) ForgetSecret(state tftypes.Value, path shape.Path) (ok bool) {
	s, ok := c.secretAt(state, path)
	if !ok || !s.WriteOnly {
		return false
	}
	c.Records.Secrets.Forget(s)
	return true
}

func (c *Call) secretAt(value tftypes.Value, path shape.Path) (*shape.Site, bool) {
	n, err := c.Root.ResolveOne(path)
	if err != nil || !c.of(n).watched && (!n.HasMask || n.Nested && n.Rule == nil) {
		return nil, false
	}
	return c.configured(comparing, value, value).Find(path), true
}
