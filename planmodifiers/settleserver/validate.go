package settleserver

import (
	"context"
	"crypto/sha256"
	"maps"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// A plan sees a write-only secret under ignore_changes as null, just as if it were removed. But
// Terraform first validates the configuration as it is written. That call does not name the
// instance, so the rest of the configuration stands for it. Where ignore_changes has altered
// that too, the instance is one of all those of its type.

// validated holds, for each configuration that Terraform has validated, where it had secrets.
type validated struct {
	mu      sync.Mutex
	secrets map[configKey][]pair.SecretPaths
}

// configKey stands for a configuration without its write-only values, or with no digest for any.
type configKey struct {
	typeName string
	digest   [sha256.Size]byte
}

func (r *resource) keyOf(config tftypes.Value) configKey {
	return configKey{r.typeName, sha256.Sum256(tfvalue.AppendKey(nil, r.schema.Root.WithoutWriteOnly(config)))}
}

func (c *core) noteValidation(ctx context.Context, typeName string, config *encoded) {
	configured := c.configured.Load()
	if configured == nil || config == nil { // No plan follows before the provider is configured.
		return
	}
	r := c.resource(ctx, typeName)
	if r == nil || !r.schema.WatchesSecrets {
		return
	}
	value, err := config.decode(r.schema.Root.Type)
	if err != nil {
		return // The provider will say so.
	}
	key, paths, v := r.keyOf(value), pair.SecretsIn(r.schema, value), &configured.validated
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.secrets == nil {
		v.secrets = map[configKey][]pair.SecretPaths{}
	}
	for _, key := range []configKey{key, {typeName: typeName}} {
		if !slices.ContainsFunc(v.secrets[key], func(seen pair.SecretPaths) bool { return maps.Equal(seen, paths) }) {
			v.secrets[key] = append(v.secrets[key], paths)
		}
	}
}

// writtenSecrets returns [pair.Call.Written] for a plan's configuration.
func (c *call) writtenSecrets(config tftypes.Value) []pair.SecretPaths {
	if !c.WatchesSecrets {
		return nil
	}
	key, v := c.resource.keyOf(config), &c.core.configured.Load().validated
	v.mu.Lock()
	defer v.mu.Unlock()
	if written := v.secrets[key]; written != nil {
		return slices.Clone(written)
	}
	// That only ever tells a removal. The apply validates fewer instances than the plan, and to
	// take a secret for ignored there alone would bring the update back in every plan.
	if ofType := v.secrets[configKey{typeName: key.typeName}]; ofType != nil {
		return append(slices.Clip(ofType), pair.SecretPaths{})
	}
	return nil
}
