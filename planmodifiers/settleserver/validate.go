package settleserver

import (
	"context"
	"crypto/sha256"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// A plan sees a write-only secret under ignore_changes as null, just as if it were removed. But
// Terraform first validates the configuration as it is written. That call does not name the
// instance, so the configuration itself stands for it.

// validated holds the configurations that Terraform has validated, without their write-only values.
type validated struct {
	mu sync.Mutex
	// counts holds how many of those values were set, at most.
	counts map[configKey]int
}

type configKey struct {
	typeName string
	digest   [sha256.Size]byte
}

func (r *resource) keyOf(config tftypes.Value) (key configKey, secrets int) {
	plain, secrets := r.schema.SplitSecrets(config)
	return configKey{r.typeName, sha256.Sum256(tfvalue.AppendKey(nil, plain))}, secrets
}

// noteValidation notes a configuration as it is written.
func (c *core) noteValidation(ctx context.Context, typeName string, config *encoded) {
	configured := c.configured.Load()
	if configured == nil || config == nil { // No plan follows before the provider is configured.
		return
	}
	r := c.resource(ctx, typeName)
	if r == nil || !r.schema.WatchesSecrets() {
		return
	}
	value, err := config.decode(r.schema.Root.Type)
	if err != nil {
		return // The provider will say so.
	}
	key, secrets := r.keyOf(value)
	v := &configured.validated
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.counts == nil {
		v.counts = map[configKey]int{}
	}
	v.counts[key] = max(v.counts[key], secrets)
}

// isAsWritten reports whether ignore_changes has surely taken no secret out of a plan's configuration.
func (c *call) isAsWritten(config tftypes.Value) bool {
	key, secrets := c.resource.keyOf(config)
	v := &c.core.configured.Load().validated
	v.mu.Lock()
	defer v.mu.Unlock()
	written, found := v.counts[key]
	return found && written == secrets
}
