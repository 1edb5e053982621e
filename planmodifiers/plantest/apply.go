package plantest

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/step"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

const (
	inconsistentPlanSummary = "Provider produced inconsistent final plan"
	invalidResultSummary    = "Provider returned invalid result object after apply"
	invalidObjectSummary    = "Provider produced invalid object"
)

func (r *run) apply(values Values, options step.Options) {
	first, ok := r.firstPlan(values, options)
	if !ok {
		return
	}
	options.Meanwhile()
	r.save(first.prior)
	if first.action == NoOp || !r.configureProvider() {
		return
	}
	if first.action == Replace {
		if !r.commit(change{action: Delete, prior: first.prior, planned: object{private: first.planned.private}}) {
			return
		}
		first.action = Create
	}
	switch second, ok := r.secondPlan(first, values, options); {
	case !ok || second.action == NoOp:
	case second.action == Update && tfvalue.Equal(second.prior.value, second.planned.value):
		// Only the sensitivity changes, of which Terraform does not tell the provider.
		second.prior.sensitive = second.planned.sensitive
		r.save(second.prior)
	default:
		r.commit(second)
	}
}

// secondPlan plans with every configured value known. It starts from what is stored, so
// the provider sees nothing of the first plan.
func (r *run) secondPlan(first change, values Values, options step.Options) (change, bool) {
	prior, ok := r.load()
	if !ok {
		return change{}, false
	}
	config, ok := r.configuration(values, tfschema.AtApply)
	if !ok {
		return change{}, false
	}
	second, ok := r.plan(prior, config, options)
	if !ok {
		return change{}, false
	}
	if second.action != first.action && (first.action != Update || second.action != NoOp) {
		r.fail(InconsistentPlan, inconsistentPlanSummary, fmt.Sprintf("The action changed from %s to %s.", first.action, second.action))
	} else {
		r.reject(InconsistentPlan, inconsistentPlanSummary, contradictions(r.schema, first.planned.value, second.planned.value))
	}
	return second, !r.failed()
}

func (r *run) destroy() {
	if !r.configureProvider() {
		return
	}
	prior, ok := r.current(true)
	if !ok {
		return
	}
	if !prior.exists() {
		r.result.Action = NoOp
		r.save(prior)
	} else if c, ok := r.planDestroy(prior); ok {
		r.describe(Delete, prior.value, c.planned.value, nil, nil)
		r.save(prior)
		if r.configureProvider() {
			r.commit(c)
		}
	}
}

// checkConsistent fails with advice if the result of an apply contradicts its plan.
func (r *run) checkConsistent(c change, outcome tftypes.Value, log *probe.Log) {
	problems := contradictions(r.schema, c.planned.value, outcome)
	if len(problems) == 0 {
		return
	}
	answer := mismatch{
		want: c.planned.value, have: outcome, config: c.config,
		marks: r.mismatch.marks, explanations: log.Explanations(), byService: true, isApplied: true,
	}
	if advice := answer.advice(r.schema); advice != "" {
		problems = append(problems, advice)
	}
	r.reject(InconsistentResult, "Provider produced inconsistent result after apply", problems)
}

// commit has the provider carry out a Create, Update or Delete, and stores the outcome
// even if that fails.
func (r *run) commit(c change) bool {
	ctx, log := probe.Attach(context.Background())
	response := call(ctx, r, r.client.ApplyResourceChange, &tfprotov6.ApplyResourceChangeRequest{
		TypeName:        r.TypeName,
		PriorState:      r.send(c.prior.value),
		Config:          r.send(c.config),
		PlannedState:    r.send(c.planned.value),
		PlannedIdentity: r.sendIdentity(c.planned.identity),
		PlannedPrivate:  c.planned.private,
	})
	r.report(response.Diagnostics)
	if _, storedOnly := log.Saw(probe.StoredOnly); !storedOnly {
		r.calledProvider = true
	}
	outcome := r.receive(response.NewState, response.NewIdentity, response.Private)
	outcome.sensitive = c.planned.sensitive
	if problems := writeOnlyValues(r.schema, outcome.value, nil); len(problems) > 0 {
		r.reject(InvalidResult, invalidObjectSummary, problems)
		return false
	}
	r.reject(InvalidResult, invalidResultSummary, unknownValues(r.schema, outcome.value))
	outcome.value = unknownAsNull(outcome.value)
	switch {
	case r.failed():
	case c.action == Delete && outcome.exists():
		r.fail(InvalidResult, invalidResultSummary, "The resource still exists after Delete.")
	case c.action != Delete && !response.UnsafeToUseLegacyTypeSystem: //nolint:staticcheck // Deprecated for providers; Terraform reads it.
		r.checkConsistent(c, outcome.value, log)
	case c.action != Delete && !outcome.exists():
		r.fail(InvalidResult, invalidResultSummary, "The provider returned no resource.")
	}
	if r.failed() && !outcome.exists() {
		return false
	}
	outcome.tainted = r.failed() && (c.action == Create || c.prior.tainted)
	r.save(outcome)
	return !r.failed()
}
