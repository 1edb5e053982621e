// Package serving is what the server tells the library's code inside a resource during one call.
// It travels in the context.
package serving

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/fwschema"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Call is one call on a resource that the server acts on.
type Call struct {
	// Schema is nil under a table.
	Schema  *fwschema.Schema
	Secrets Secrets
	// Compared is the last prior set that the framework asked one of our types about.
	Compared tftypes.Value
}

// Secrets is the server's side of SecretChanged and ForgetSecret. ok is false if path names no secret.
type Secrets interface {
	SecretChanged(config tftypes.Value, path shape.Path) (changed, ok bool)
	ForgetSecret(state tftypes.Value, path shape.Path) (ok bool)
}

type key struct{}

// With returns the context in which the server calls the provider.
func With(ctx context.Context, call *Call) context.Context {
	return context.WithValue(ctx, key{}, call)
}

// Of returns nil unless the server acts on the resource, by its schema or by a table.
func Of(ctx context.Context) *Call {
	call, _ := ctx.Value(key{}).(*Call)
	return call
}

// BySchema returns nil unless the server has read the resource's schema. The types and
// modifiers in that schema must then do nothing themselves.
func BySchema(ctx context.Context) *Call {
	if call := Of(ctx); call != nil && call.Schema != nil {
		return call
	}
	return nil
}
