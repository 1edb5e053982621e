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
	response, answer, err := provider(call.providerContext, request)
	if err != nil || answer.failed || answer.deferred || answer.state.isNull() {
		return response, answer, err
	}
	call.guard(func() { call.restore(request.prior, answer) })
	return response, call.finish(answer), nil
}

// restore changes answer into what is to be stored, where prior was.
func (c *call) restore(prior *encoded, answer *reply) {
	next := c.Records
	if hasNews := len(next.Answers)+len(next.Unmanaged)+len(next.Raised) > 0 || next.Origin == records.Importing; hasNews || !prior.sameBytes(answer.state) {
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
