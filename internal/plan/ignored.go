package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// A plan sees a write-only secret under ignore_changes as null. This file tells that from its removal.

// SecretPaths holds the paths at which a configuration sets a watched write-only secret.
type SecretPaths map[string]bool

// WatchesSecrets reports whether a change of some write-only secret is to be noticed.
func (sc *Schema) WatchesSecrets() bool { return sc.watchesSecrets }

// WithoutSecrets returns config without its write-only values.
func (sc *Schema) WithoutSecrets(config tftypes.Value) tftypes.Value {
	return withoutWriteOnly(sc.Root, config)
}

// SecretsIn returns where config has secrets.
func (sc *Schema) SecretsIn(config tftypes.Value) SecretPaths {
	paths := SecretPaths{}
	shape.Comparison{}.Root(sc.Root, config, config, config).Walk(func(s *shape.Site) {
		if sc.of(s.Node).watched && !s.Want.IsNull() {
			paths[s.Path().String()] = true
		}
	})
	return paths
}

// isWritten reports whether the user surely has (or, with false, surely has not) written the secret at s.
func (c *Call) isWritten(s *shape.Site, has bool) bool {
	return len(c.written) > 0 && !slices.ContainsFunc(c.written, func(paths SecretPaths) bool { return paths[s.Path().String()] != has })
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

// noteSecretsThatReplace notes each secret that seems removed, and whose computed attribute
// then makes the provider replace the resource.
func (p *planner) noteSecretsThatReplace(pending *records.Pending, othersReplace func(*shape.Site) bool) {
	p.walkIf(p.watchesSecrets, func(s *shape.Site) {
		if path := p.behavior(s).secret; path != nil {
			secret := records.AddressOf(s.Find(*path))
			if pending.Secrets[secret] == records.Removed && othersReplace(s) {
				pending.Replacing = append(pending.Replacing, secret)
			}
		}
	})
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
