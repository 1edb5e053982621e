package pair

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// FindSecret compares the write-only secret at s with its record.
func (c *Call) FindSecret(s *shape.Site) (finding records.Finding, certain bool) {
	digest, recorded := c.Records.Secrets.Of(s)
	switch {
	case s.Want.IsNull():
		return c.findNullSecret(s, digest, recorded)
	case !s.Want.IsFullyKnown():
		return records.Unsure, false
	case !recorded && c.Records.Unset.Has(s):
		return records.Changed, true
	case !recorded || digest.IsForgotten():
		return records.Unsure, false
	case c.IsDigestOf(digest, s, s.Want):
		return records.Steady, false
	}
	return records.Changed, true
}

// findNullSecret tells a secret that was removed from one under ignore_changes. A plan sees both as null.
func (c *Call) findNullSecret(s *shape.Site, digest records.Digest, recorded bool) (finding records.Finding, certain bool) {
	switch {
	case s.Open || s.Up.Within(isIgnoredObject) || c.isWritten(s, true):
		return records.Ignored, false
	case recorded:
		return records.Removed, !digest.IsForgotten()
	case c.Records.Ignored.Has(s) && c.isWritten(s, false):
		return records.Removed, true
	}
	return records.Missing, false
}

// isIgnoredObject reports whether the object s is under ignore_changes. Terraform then copies its
// state into the configuration, with computed values that no user can write.
func isIgnoredObject(s *shape.Site) bool {
	for name, field := range s.Fields {
		if s.Up != nil && field.IsReadOnly() && tfvalue.Present(field.In(s.Written, name)) {
			return true
		}
	}
	return false
}

// SecretPaths holds the paths at which a configuration sets a watched write-only secret.
type SecretPaths map[string]bool

// SecretsIn returns where config has secrets.
func SecretsIn(sc *declare.Schema, config tftypes.Value) SecretPaths {
	paths := SecretPaths{}
	shape.Comparison{}.Root(sc.Root, config, config, config).Walk(func(s *shape.Site) {
		if sc.Of(s.Node).Watched && !s.Want.IsNull() {
			paths[s.Path().String()] = true
		}
	})
	return paths
}

// isWritten reports whether the user surely has (or, with false, surely has not) written the secret at s.
func (c *Call) isWritten(s *shape.Site, has bool) bool {
	return len(c.Written) > 0 && !slices.ContainsFunc(c.Written, func(paths SecretPaths) bool { return paths[s.Path().String()] != has })
}

// IsDigestOf reports whether digest was made from secret, a value of s.
func (c *Call) IsDigestOf(digest records.Digest, s *shape.Site, secret tftypes.Value) bool {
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

// SecretChanged reports whether an Update must send the secret at path. ok is false if that
// is neither a watched write-only attribute nor a masked one.
func (c *Call) SecretChanged(config tftypes.Value, path shape.Path) (changed, ok bool) {
	s, ok := c.secretAt(config, path)
	switch {
	case !ok:
		return false, false
	case !s.WriteOnly:
		planned := s.Twin(c.Compare(c.Planned, c.Prior))
		return !planned.Holds(shape.Satisfied) || c.Resends(planned), true
	case c.Records.Pending == nil:
		return !s.Want.IsNull(), true
	}
	finding := c.Records.Pending.Secrets[records.AddressOf(s)]
	if finding == records.Removed {
		// Otherwise the plan saw something that is not in this configuration: ignore_changes.
		return s.Want.IsNull() && !s.Up.Want.IsNull(), true
	}
	return finding.NeedsSending(), true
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
	if err != nil {
		return nil, false
	}
	s := c.Configured(Comparing, value, value).Find(path)
	return s, c.Of(n).Watched || s.HasMask && s.IsWhole()
}
