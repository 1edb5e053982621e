package settleserver

import (
	"context"

	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/promise"
)

// planChange has the provider plan from settled values, and finishes its plan.
func planChange[R any](ctx context.Context, c *core, r *resource, request exchange, provider forward[R]) (*R, *reply, error) {
	if request.next.isNull() {
		return destroy(ctx, c, r, request, provider)
	}
	p := &planning[R]{call: c.newCall(ctx, r, request.private), request: request, provider: provider, asked: map[*plan.Answer]asked[R]{}}
	if r.framework != nil {
		probe.Note(ctx, probe.Served, func() string { return "settleserver" })
	}
	p.guard(p.run)
	return p.last.response, p.finish(p.last.reply), p.err
}

// planning is one PlanResourceChange, in which the provider may be asked more than once.
type planning[R any] struct {
	*call
	request  exchange
	provider forward[R]

	asked map[*plan.Answer]asked[R]
	// last is what Terraform gets.
	last asked[R]
	err  error
}

type asked[R any] struct {
	response *R
	reply    *reply
}

func (p *planning[R]) run() {
	original := plan.View{Config: p.decode(p.request.config), Prior: p.decode(p.request.prior), Proposed: p.decode(p.request.next)}
	if p.Failed() {
		return
	}
	if p.converted(p.request.prior) != p.request.prior {
		p.fail("State needs a refresh", "An earlier version of the provider left an invented value in the state of "+p.resource.typeName+
			" after an update failed. A refresh removes it, so plan once without -refresh=false.")
		return
	}
	p.Written = p.writtenSecrets(original.Config)
	result := plan.Plan(p.Call, plan.Request{View: original, Ask: p.ask})
	if result == nil || !p.assert(promise.Plan(result.Kept)) {
		return
	}
	p.last = p.asked[result.Basis]
	final := p.last.reply
	final.state, final.replacePaths = p.encode(result.Planned, final.state), result.ReplacePaths
	final.private = p.withRecords(final.private, result.Records)
	p.explainPlan(result)
}

// ask returns nil where the provider's answer must go to Terraform as it is.
func (p *planning[R]) ask(view plan.View) *plan.Answer {
	shown := exchange{
		config:  p.encode(view.Config, p.request.config),
		prior:   p.encode(view.Prior, p.request.prior),
		next:    p.encode(view.Proposed, p.request.next),
		private: p.request.private,
	}
	if p.Failed() {
		return nil
	}
	p.forward(shown)
	if p.err == nil && p.last.reply.deferred && (shown.config != p.request.config || shown.prior != p.request.prior || shown.next != p.request.next) {
		p.forward(p.request) // A deferred plan is the provider's answer to what Terraform sent.
	}
	if p.err != nil || p.last.reply.failed || p.last.reply.deferred || p.last.reply.state.isNull() {
		return nil
	}
	answer := &plan.Answer{Planned: p.decode(p.last.reply.state), ReplacePaths: p.last.reply.replacePaths}
	p.asked[answer] = p.last
	return answer
}

func (p *planning[R]) forward(request exchange) {
	defer passOnPanic()
	p.last.response, p.last.reply, p.err = p.provider(p.providerContext, request)
}
