package plantest

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/step"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

const invalidPlanSummary = "Provider produced invalid plan"

// change is a plan for the resource.
type change struct {
	action    Action
	prior     object
	planned   object
	config    tftypes.Value // as written, whatever ignore_changes says
	replacing []tfschema.Path
	log       *probe.Log
}

// configuration converts and validates values.
func (r *run) configuration(values Values, reading tfschema.Reading) (tftypes.Value, bool) {
	config, err := r.schema.Encode(values, reading)
	if r.failIf(err, InvalidConfig, "Invalid configuration") {
		return config, false
	}
	response := call(context.Background(), r, r.client.ValidateResourceConfig, &tfprotov6.ValidateResourceConfigRequest{
		TypeName:           r.TypeName,
		Config:             r.send(config),
		ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	})
	return config, r.report(response.Diagnostics)
}

// firstPlan makes the plan that a user sees, and puts it in the result.
func (r *run) firstPlan(values Values, options step.Options) (change, bool) {
	return r.planAs(tfschema.AtPlan, values, options)
}

func (r *run) planAs(reading tfschema.Reading, values Values, options step.Options) (change, bool) {
	if !r.configureProvider() {
		return change{}, false
	}
	config, ok := r.configuration(values, reading)
	if !ok {
		return change{}, false
	}
	prior, ok := r.current(!options.NoRefresh)
	if !ok {
		return change{}, false
	}
	first, ok := r.plan(prior, config, options)
	if ok {
		r.describe(first.action, prior.value, first.planned.value, first.replacing, first.log.Explanations())
		r.mismatch = mismatch{
			want: first.planned.value, have: prior.value, config: config, replacing: first.replacing,
			marks: slices.Concat(markedNames(options), r.unmarked(prior)), explanations: first.log.Explanations(),
		}
	}
	return first, ok
}

func (r *run) plan(prior object, config tftypes.Value, options step.Options) (change, bool) {
	ignored, ok := r.ignoredPaths(options.IgnoreChanges)
	if !ok {
		return change{}, false
	}
	basis := prior
	if prior.tainted {
		basis = object{}
	}
	effective := ignoreChanges(ignored, basis.value, config)
	response, log := r.requestPlan(basis, effective)
	if !r.report(response.Diagnostics) {
		return change{}, false
	}
	c := change{prior: prior, config: config, log: log}
	c.planned = r.receive(response.PlannedState, response.PlannedIdentity, response.PlannedPrivate)
	r.reject(InvalidPlan, invalidPlanSummary, writeOnlyValues(r.schema, c.planned.value, nil))
	if response.UnsafeToUseLegacyTypeSystem && c.planned.exists() { //nolint:staticcheck // Deprecated for providers; Terraform reads it.
		// SDKv2 may plan what it likes, so ignored values are put back a second time.
		c.planned.value = ignoreChanges(ignored, basis.value, c.planned.value)
	} else {
		r.reject(InvalidPlan, invalidPlanSummary, planProblems(r.schema, basis.value, effective, c.planned.value))
	}
	c.planned.sensitive = r.configuredMarks(basis, effective, options.Sensitive, ignored)
	c.replacing = r.replacing(response.RequiresReplace, basis.value, c.planned.value)
	r.checkPlacesOfTypes(log)
	switch {
	case r.failed():
	case !prior.exists():
		c.action = Create
	case prior.tainted:
		c.action = Replace
	case len(c.replacing) > 0:
		c.action, c.planned = Replace, r.planSuccessor(c)
	case tfvalue.Equal(prior.value, c.planned.value) && !r.changesMarks(prior, c.planned):
		c.action = NoOp
	default:
		c.action = Update
	}
	return c, !r.failed()
}

// planSuccessor plans the resource that replaces c's, from no prior value.
func (r *run) planSuccessor(c change) object {
	response, _ := r.requestPlan(object{private: c.planned.private, identity: c.planned.identity}, c.config)
	// Terraform shows the warnings of this call only along with an error.
	if slices.ContainsFunc(response.Diagnostics, func(d *tfprotov6.Diagnostic) bool { return d.Severity == tfprotov6.DiagnosticSeverityError }) {
		r.report(response.Diagnostics)
	}
	successor := r.receive(response.PlannedState, response.PlannedIdentity, response.PlannedPrivate)
	r.reject(InvalidPlan, invalidPlanSummary, writeOnlyValues(r.schema, successor.value, nil))
	return successor
}

func (r *run) requestPlan(prior object, config tftypes.Value) (*tfprotov6.PlanResourceChangeResponse, *probe.Log) {
	ctx, log := probe.Attach(context.Background())
	return call(ctx, r, r.client.PlanResourceChange, &tfprotov6.PlanResourceChangeRequest{
		TypeName:           r.TypeName,
		PriorState:         r.send(prior.value),
		PriorIdentity:      r.sendIdentity(prior.identity),
		PriorPrivate:       prior.private,
		Config:             r.send(config),
		ProposedNewState:   r.send(propose(r.schema, prior.value, config)),
		ClientCapabilities: &tfprotov6.PlanResourceChangeClientCapabilities{},
	}), log
}

// replacing returns those of the provider's marks whose value may change.
func (r *run) replacing(marks []*tftypes.AttributePath, prior, planned tftypes.Value) []tfschema.Path {
	if prior.IsNull() {
		return nil
	}
	var paths []tfschema.Path
	seen := map[string]bool{}
	for _, mark := range marks {
		path := tfschema.Path(mark.Steps())
		// The protocol cannot name an element of a set, so the mark arrives on the set.
		if i := slices.IndexFunc(path, isSetElement); i >= 0 {
			path = path[:i]
		}
		if seen[path.String()] {
			continue
		}
		seen[path.String()] = true
		before, wasThere := path.Find(prior)
		after, isThere := path.Find(planned)
		if !wasThere && !isThere {
			r.fail(InvalidPlan, invalidPlanSummary, fmt.Sprintf("%s: requires replacement, but does not exist", r.schema.Printable(path)))
		} else if !tfvalue.Equal(before, after) || r.schema.At(path).WriteOnly {
			paths = append(paths, path)
		}
	}
	return paths
}

func isSetElement(at tfschema.Step) bool {
	_, ok := at.(tftypes.ElementKeyValue)
	return ok
}

func (r *run) planDestroy(prior object) (change, bool) {
	c := change{action: Delete, prior: prior, planned: object{private: prior.private}}
	if !r.plansDestroy {
		return c, true
	}
	response, _ := r.requestPlan(prior, tftypes.Value{})
	if r.report(response.Diagnostics) {
		if c.planned = r.receive(response.PlannedState, response.PlannedIdentity, response.PlannedPrivate); c.planned.exists() {
			r.fail(InvalidPlan, invalidPlanSummary, "The provider planned a value for a resource that is to be destroyed.")
		}
	}
	return c, !r.failed()
}
