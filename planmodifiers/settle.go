package planmodifiers

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfsettle/tfsettle/internal/adapter"
	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Settle belongs in the ModifyPlan of a resource whose provider does not use package
// settleserver. Set values of your own, such as tags_all, in resp.Plan before it. Code that
// only reads the plan, or asks for a replacement, follows it and reads resp.Plan.
//
// It keeps the state of every attribute, at any depth, that satisfies the
// configuration under the rule of its type, of [UseStateIfSatisfied] or of [WithRule].
// Then it makes "known after apply" what the framework would have, had it seen the
// true change: nothing if nothing changes, and the usual attributes if a modifier
// brought the only change.
//
// To do so it runs the schema's other plan modifiers again, against the settled plan and a
// copy of private state. What one of them planned for the framework stands, unless it
// surely came from the unsettled plan.
func Settle(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse, options ...Option) {
	probe.Note(ctx, probe.Settled, func() string { return "Settle" })
	if serving := adapter.SchemaServing(ctx); serving != nil {
		serving.Late = lateRules(options)
		return
	}
	if resp.Plan.Raw.IsNull() || req.Config.Raw.IsNull() || resp.Diagnostics.HasError() {
		return
	}
	session, diags := sharedSession(ctx, req.Private, req.Config, req.State)
	if resp.Diagnostics.Append(diags...); session == nil {
		return
	}
	schema := session.schema
	if len(options) > 0 {
		schema = adapter.Reading{Way: plan.InResource, Late: lateRules(options)}.Read(req.Config)
	}
	result := session.early
	wasEdited := !adapter.SameObject(req.Plan.Raw, resp.Plan.Raw)
	if result == nil || len(options) > 0 || wasEdited || !result.StandsFor(req.Plan.Raw) {
		before, after := tfvalue.Fields(req.Plan.Raw), tfvalue.Fields(resp.Plan.Raw)
		result, diags = session.plan(ctx, schema, req.Private, &plan.Framework{
			Planned: req.Plan.Raw, Edited: resp.Plan.Raw, SharedPrivate: adapter.IsShared(req.Private),
			MayBeSet: func(name string) bool { return wasEdited && !adapter.IsUntouched(before[name], after[name]) },
		})
		if resp.Diagnostics.Append(diags...); diags.HasError() {
			return
		}
	}
	planned, refusals := result.WithoutClashes()
	resp.Plan.Raw = planned
	resp.Diagnostics.Append(schema.Diagnostics(ctx, refusals)...)
	for _, mark := range result.Marks {
		// Not Append, which is quadratic: the framework drops repeats later.
		resp.RequiresReplace = append(resp.RequiresReplace, schema.Path(ctx, mark))
	}
	adapter.Explain(ctx, result)
}
