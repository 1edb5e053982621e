package planmodifiers

import (
	"context"
	"runtime"
	"sync"
	"weak"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/internal/adapter"
	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/probe"
)

// session is what the modifiers and Settle share during one plan. It must not hold the
// plan's private state, or it would never be dropped.
type session struct {
	schema *adapter.Schema
	// base has the records as they were before this plan wrote any.
	base   *plan.Call
	config tfsdk.Config
	state  tfsdk.State

	// early is the plan that our modifiers read from while the framework runs them.
	early            *plan.Result
	earlyDiagnostics diag.Diagnostics
}

// privatePointer is the framework's private state, whose type cannot be named.
type privatePointer[D any] interface {
	*D
	PrivateState
}

// sessions holds the session of each plan in progress. The framework calls modifiers one
// at a time and gives them nowhere to keep anything, so each call would otherwise pair
// all elements and digest all secrets again.
var sessions sync.Map

// sharedSession returns the session of the plan that private belongs to, or nil and why. The
// framework makes one such object for each plan, and the entry goes when that object does.
func sharedSession[D any, P privatePointer[D]](ctx context.Context, private P, config tfsdk.Config, state tfsdk.State) (*session, diag.Diagnostics) {
	key := weak.Make((*D)(private))
	stored, seen := sessions.Load(key)
	if s, ok := stored.(*session); ok && adapter.SameObject(s.config.Raw, config.Raw) && adapter.SameObject(s.state.Raw, state.Raw) {
		return s, nil
	}
	c, diags := newCall(ctx, config, private, nil)
	if diags.HasError() {
		return nil, diags
	}
	probe.NoteIf(ctx, probe.NeedsSettle, c.NeedsSettle)
	probe.NoteIf(ctx, probe.NeedsRemember, c.NeedsRemember)
	s := &session{schema: c.schema, base: c.Call, config: config, state: state}
	if private != nil {
		if !seen {
			runtime.AddCleanup((*D)(private), func(key weak.Pointer[D]) { sessions.Delete(key) }, key)
		}
		sessions.Store(key, s)
	}
	return s, nil
}

// plan runs the engine, and writes the records. framework is nil before Settle.
func (s *session) plan(ctx context.Context, schema *adapter.Schema, private PrivateState, framework *plan.Framework) (*plan.Result, diag.Diagnostics) {
	c := &call{s.base.Fork(schema.Schema), schema, &adapter.Store{Context: ctx, Private: private}}
	if !c.Ready() {
		return nil, c.diagnostics()
	}
	result := c.PlanInside(plan.Resource{
		Config: s.config.Raw, Prior: s.state.Raw, Framework: framework, Modifiers: schema.Modifiers(ctx, s.config, s.state, private),
	})
	return result, c.save(result.Records)
}
