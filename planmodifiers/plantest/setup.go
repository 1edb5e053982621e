package plantest

import (
	"fmt"

	"github.com/tfsettle/tfsettle/internal/probe"
)

// requireSettle fails if a plan needed Settle and went without.
func (r *run) requireSettle(plan *probe.Log) {
	subject, needed := plan.Saw(probe.NeedsSettle)
	if _, done := plan.Saw(probe.Settled); needed && !done {
		r.fail(SetupMistake, "The resource does not call Settle", fmt.Sprintf(
			"%s needs this as the first line of the resource's ModifyPlan method:\n\tplanmodifiers.Settle(ctx, req, resp)", subject))
	}
}

// requireRemember fails if c's plan needed Remember and its apply went without.
func (r *run) requireRemember(c change, apply *probe.Log) {
	subject, needed := c.log.Saw(probe.NeedsRemember)
	if _, done := apply.Saw(probe.Remembered); !needed || done {
		return
	}
	method := "Update"
	if c.action == Create {
		method = "Create"
	}
	r.fail(SetupMistake, "The resource does not call Remember", fmt.Sprintf(
		"%s needs this as the last line of the resource's %s method:\n"+
			"\tresp.Diagnostics.Append(planmodifiers.Remember(ctx, req.Config, resp.State, resp.Private)...)", subject, method))
}
