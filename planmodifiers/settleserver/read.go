package settleserver

import (
	"context"

	"github.com/tfsettle/tfsettle/internal/records"
)

// read puts back, in the provider's answer, what state had and the service only respells or hides.
func read[R any](ctx context.Context, c *core, r *resource, request exchange, provider forward[R]) (*R, *reply, error) {
	call := c.newCall(ctx, r, request.private)
	if !call.Ready() {
		return nil, call.finish(&reply{state: request.prior, private: request.private}), nil
	}
	response, answer, err := provider(call.providerContext, call.withoutStandIns(request))
	if err != nil || answer.failed || answer.deferred || answer.state.isNull() {
		return response, answer, err
	}
	call.guard(func() { call.restore(request.prior, answer) })
	return response, call.finish(answer), nil
}

// withoutStandIns returns request with a prior state that the provider can read or destroy.
func (c *call) withoutStandIns(request exchange) exchange {
	if len(c.Records.Unsure) > 0 {
		c.guard(func() { request.prior = c.encode(c.WithoutStandIns(c.decode(request.prior)), request.prior) })
	}
	return request
}

// destroy is the provider's alone, in the plan and in the apply, but for the stand-ins in state.
func destroy[R any](ctx context.Context, c *core, r *resource, request exchange, provider forward[R]) (*R, *reply, error) {
	shown := c.newCall(ctx, r, request.private).withoutStandIns(request)
	response, answer, err := provider(ctx, shown)
	if err == nil && shown.prior != request.prior && !answer.state.isNull() { // It has failed, and the doubt stays.
		answer.state, answer.private = request.prior, request.private
	}
	return response, answer, err
}

// restore changes answer into what is to be stored, where prior was.
func (c *call) restore(prior *encoded, answer *reply) {
	next := c.Records
	if hasNews := len(next.Answers)+len(next.Unmanaged)+len(next.Raised)+len(next.Unsure)+len(next.Tried) > 0 || next.Origin == records.Importing; hasNews || !prior.sameBytes(answer.state) {
		state, updated := c.Read(c.decode(prior), c.decode(answer.state))
		answer.state, next = c.encode(state, answer.state), updated
	}
	answer.private = c.withRecords(answer.private, next)
}

// readingBack marks the context of a read that a wrapper around us makes during an apply.
type readingBack struct{}

func (c *core) noteRead(ctx context.Context) {
	if ctx.Value(readingBack{}) == nil {
		c.hasRead.Store(true)
	}
}
