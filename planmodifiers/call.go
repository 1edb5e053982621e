package planmodifiers

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/internal/adapter"
	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/records"
)

// call is one use of the engine from inside a resource.
type call struct {
	*plan.Call
	schema *adapter.Schema
	store  *adapter.Store
}

// newCall reads the schema of config, and the records. It fails for a mistake in the set-up.
func newCall(ctx context.Context, config tfsdk.Config, private PrivateState, options []Option) (*call, diag.Diagnostics) {
	switch {
	case config.Schema == nil || config.Raw.Type() == nil:
		return nil, mistake("The request has no configuration. To test a resource, use plantest, which makes whole requests.")
	case private == nil:
		return nil, mistake("The call needs the Private field of the request or the response.")
	}
	reading, serving := adapter.Reading{Way: plan.InResource, Late: lateRules(options)}, adapter.SchemaServing(ctx)
	if serving != nil {
		reading.Way, reading.ProviderType = plan.ServedSchema, serving.Call.ProviderType
	}
	c := &call{schema: reading.Read(config), store: &adapter.Store{Context: ctx, Private: private}}
	if serving != nil {
		c.Call = serving.Call.Fork(c.schema.Schema)
	} else {
		c.Call = &plan.Call{Context: c.schema.Context(ctx), Schema: c.schema.Schema, Records: records.Load(c.store)}
	}
	c.Ready()
	return c, c.diagnostics()
}

func (c *call) diagnostics() diag.Diagnostics { return c.schema.Diagnostics(c.Context, c.Diagnostics) }

// save stores next, and returns all the call's diagnostics.
func (c *call) save(next *records.Records) diag.Diagnostics {
	if !c.Failed() {
		next.Save(c.store, nil)
	}
	return append(c.diagnostics(), c.store.Diagnostics...)
}

func mistake(detail string) diag.Diagnostics {
	return diag.Diagnostics{diag.NewErrorDiagnostic(plan.SetUpMistake, detail)}
}
