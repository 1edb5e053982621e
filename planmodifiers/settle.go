package planmodifiers

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Settle belongs on the first line of a resource's ModifyPlan. What follows it should
// read resp.Plan, not req.Plan.
//
// It keeps the state of every attribute, at any depth, that satisfies the
// configuration under the rule of its type, of [UseStateIfSatisfied] or of [WithRule].
// Then it makes "known after apply" what the framework would have, had it seen the
// true change: nothing if nothing changes, and the usual attributes if a modifier
// brought the only change.
//
// To do so it runs the schema's defaults and plan modifiers again, against the settled
// plan. They must give the same answer each time, as Terraform's second plan during
// an apply already demands.
func Settle(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse, options ...Option) {
	probe.Note(ctx, probe.Settled, func() string { return "Settle" })
	if resp.Plan.Raw.IsNull() || req.Config.Raw.IsNull() {
		return
	}
	session := sharedSession(ctx, req.Private, req.Config, req.State)
	if edits := earlierEdits(req, resp); len(options)+len(edits) > 0 {
		records := session.records
		session = newSession(ctx, req.Config, req.State.Raw, options)
		session.records, session.edits = records, edits
	}
	resp.Diagnostics.Append(session.diags...)
	switch {
	case resp.Diagnostics.HasError():
	case req.State.Raw.IsNull():
		resp.Plan.Raw = session.root.withoutClashes(resp.Plan.Raw, req.State.Raw, &resp.Diagnostics)
	case session.forces || !tfvalue.Equal(resp.Plan.Raw, req.State.Raw):
		settleUpdate(ctx, session, req, resp)
	}
}

func settleUpdate(ctx context.Context, session *session, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	p := &planner{ctx: ctx, session: session, config: req.Config, state: req.State, private: req.Private, frameworkPlan: &req.Plan.Raw}
	planned := p.plan(session.root)
	if !p.diags.HasError() && !tfvalue.Equal(planned, req.State.Raw) {
		p = p.fork(true)
		planned = session.root.withoutClashes(p.plan(session.root), req.State.Raw, &resp.Diagnostics)
		resp.Diagnostics.Append(p.lateWarnings...)
		// Not Append, which is quadratic: the framework drops repeats later.
		resp.RequiresReplace = append(resp.RequiresReplace, p.replacements...)
	}
	// The modifiers gave their warnings when the framework ran them.
	resp.Diagnostics.Append(p.diags.Errors()...)
	resp.Plan.Raw = planned
}

// earlierEdits returns the attributes that were set in resp.Plan before Settle was called,
// as by a wrapper that plans default tags for every resource.
func earlierEdits(req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) map[string]tftypes.Value {
	if sameObject(req.Plan.Raw, resp.Plan.Raw) {
		return nil
	}
	edits := maps.Clone(tfvalue.Fields(resp.Plan.Raw))
	maps.DeleteFunc(edits, func(name string, value tftypes.Value) bool {
		return tfvalue.Equal(tfvalue.Fields(req.Plan.Raw)[name], value)
	})
	return edits
}
