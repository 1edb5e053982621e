package plan

import (
	"errors"
	"fmt"
	"slices"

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

// WatchesSecrets reports whether a change of some write-only secret is to be noticed.
func (sc *Schema) WatchesSecrets() bool { return sc.watchesSecrets }

// SplitSecrets returns config without its write-only values, and how many of those are set.
func (sc *Schema) SplitSecrets(config tftypes.Value) (plain tftypes.Value, secrets int) {
	var count func(*shape.Node, tftypes.Value) bool
	count = func(n *shape.Node, value tftypes.Value) bool {
		if n.WriteOnly && !value.IsNull() {
			secrets++
		}
		return n.HasWriteOnly && n.AnyPart(value, count)
	}
	count(sc.Root, config)
	return withoutWriteOnly(sc.Root, config), secrets
}

// findSecret compares the write-only secret at s with its record.
func (c *Call) findSecret(s *shape.Site) (finding records.Finding, certain bool) {
	digest, recorded := c.Records.Secrets.Of(s)
	switch {
	case s.Want.IsNull() && (s.Open || s.Up.Within(isIgnored)):
		return records.Ignored, false
	case s.Want.IsNull() && recorded:
		return records.Removed, !digest.IsForgotten()
	case s.Want.IsNull() && c.asWritten && c.Records.Ignored.Has(s):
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

// isIgnored reports whether the object s is under ignore_changes. Terraform then copies its
// state into the configuration, with computed values that no user can write.
func isIgnored(s *shape.Site) bool {
	for name, field := range s.Fields {
		if s.Up != nil && field.Computed && !field.Optional && tfvalue.Present(field.In(s.Written, name)) {
			return true
		}
	}
	return false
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

// refuseIgnoredSecret stops a replacement that ignore_changes has brought about, and would
// bring about in every plan. The plan saw the secret as null, and took that for its removal.
// Terraform then plans the new resource from the configuration as written, which shows it.
func (p *planner) refuseIgnoredSecret() {
	if p.Records.Pending == nil || len(p.Records.Pending.Replacing) == 0 {
		return
	}
	p.root.Walk(func(s *shape.Site) {
		if s.WriteOnly && !s.Want.IsNull() && slices.Contains(p.Records.Pending.Replacing, records.AddressOf(s)) {
			p.refuse(s, "A write-only secret cannot be ignored here", "is under ignore_changes, so the plan sees it as removed, "+
				"and its removal replaces the resource. Take it out of ignore_changes.")
		}
	})
}

// SecretChanged reports whether an Update must send the secret at path. ok is false if that
// is neither a watched write-only attribute nor a masked one.
func (c *Call) SecretChanged(config tftypes.Value, path shape.Path) (changed, ok bool) {
	s, ok := c.secretAt(config, path)
	switch {
	case !ok:
		return false, false
	case !s.WriteOnly && c.Way != InResource: // There doubt is in state.
		return !s.Twin(c.lay(comparing, c.planned, c.planned, c.prior)).Holds(shape.Satisfied), true
	case !s.WriteOnly:
		_, doubted := c.Records.Doubted.Of(s)
		return doubted, true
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
