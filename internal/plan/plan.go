package plan

import (
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/promise"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// View is what a provider is asked to plan from.
type View struct{ Config, Prior, Proposed tftypes.Value }

func (v View) equal(other View) bool {
	return tfvalue.Identical(v.Proposed, other.Proposed) && tfvalue.Identical(v.Config, other.Config) && tfvalue.Identical(v.Prior, other.Prior)
}

// Request is a plan that Terraform asks of a server.
type Request struct {
	// View is what Terraform sent.
	View
	// Ask has the provider plan. It returns nil if there is no plan to work on.
	Ask func(View) *Answer
}

// Answer is a provider's plan for a [View].
type Answer struct {
	Planned      tftypes.Value
	ReplacePaths []*tftypes.AttributePath
}

// Result is a finished plan.
type Result struct {
	Planned      tftypes.Value
	ReplacePaths []*tftypes.AttributePath
	Records      *records.Records
	// Basis is the provider's plan on which this one rests.
	Basis *Answer
	// Kept holds the configured values for which we, and not the provider, chose the plan.
	Kept []promise.Kept

	planner *planner
}

// Plan plans around a provider. It returns nil if the provider's last answer was none.
func Plan(c *pair.Call, request Request) *Result {
	c.Prior, request.Ask = request.Prior, remembering(request.Ask)
	if !request.Prior.IsNull() {
		c.OwnPlan = sync.OnceValue(func() *shape.Site { return ownPlan(c, request) })
	}
	root := c.Configured(pair.Planning, request.Config, request.Prior)
	if c.MayShare && len(c.Records.Answers) > 0 {
		if c.Prior = c.WithTakenOver(root); !tfvalue.Shared(c.Prior, request.Prior) {
			root = c.Lay(pair.Planning, root.Written, root.Want, c.Prior)
		}
	}
	p := negotiate(c, root, &request, nil)
	if p == nil {
		return nil
	}
	// See whether the provider replaces only for values that may not have changed at all.
	if unsure := p.unsureSites(); len(unsure) > 0 {
		without := negotiate(c, root, &request, unsure)
		if without == nil {
			return nil
		}
		if len(without.replacePaths) == 0 {
			p = without
			p.warnOfSpared()
		}
	}
	return p.finish()
}

// remembering returns an ask that has the provider plan each view once.
func remembering(ask func(View) *Answer) func(View) *Answer {
	var views []View
	var answers []*Answer
	return func(v View) *Answer {
		if i := slices.IndexFunc(views, v.equal); i >= 0 {
			return answers[i]
		}
		answer := ask(v)
		if answer != nil {
			views, answers = append(views, v), append(answers, answer)
		}
		return answer
	}
}

func ownPlan(c *pair.Call, request Request) *shape.Site {
	answer := request.Ask(request.View)
	if answer == nil {
		return nil
	}
	return shape.Comparison{PairBy: shape.Consistent, NullIsZero: c.ZeroIsNull}.Root(c.Root, request.Config, request.Config, answer.Planned)
}

// finish adds our own replacements, refusals and records to the plan.
func (p *planner) finish() *Result {
	result := &Result{Planned: p.planned, ReplacePaths: p.replacePaths, Records: p.Records, Basis: p.answer, Kept: p.kept, planner: p}
	if p.isCreating() {
		p.refuseIgnoredSecret()
		return result
	}
	result.Records = p.plannedRecords()
	p.addRemovalsThatReplace()
	for _, s := range p.replacements(result.Records.Pending) {
		p.replacePaths = append(p.replacePaths, s.Path())
	}
	if result.ReplacePaths = p.replacePaths; len(p.replacePaths) > 0 {
		p.refuseBlindReplacement()
		return result
	}
	p.refuseWhatCannotBeSent()
	p.warnOfRollbacks()
	result.Records.Pending.StoresOnly = p.storesOnly
	return result
}
