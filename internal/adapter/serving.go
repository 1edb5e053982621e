package adapter

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/plan"
)

// Serving is what the server tells the library's code inside a resource, and hears from it,
// during one call.
type Serving struct {
	Call *plan.Call
	// Late holds the rules that the resource gave to Settle.
	Late []plan.LateRule
	// Compared is the last prior set that the framework asked one of our types about.
	Compared tftypes.Value
}

type servingKey struct{}

// WithServing returns the context in which the server calls the provider.
func WithServing(ctx context.Context, serving *Serving) context.Context {
	return context.WithValue(ctx, servingKey{}, serving)
}

// ServingOf returns nil unless the server acts on the resource, by its schema or by a table.
func ServingOf(ctx context.Context) *Serving {
	serving, _ := ctx.Value(servingKey{}).(*Serving)
	return serving
}

// SchemaServing returns nil unless the server has read the resource's schema. The types and
// modifiers in it must then do nothing themselves.
func SchemaServing(ctx context.Context) *Serving {
	if serving := ServingOf(ctx); serving != nil && serving.Call.Way == plan.ServedSchema {
		return serving
	}
	return nil
}
