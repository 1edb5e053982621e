package settleserver

import (
	"context"

	"github.com/tfsettle/tfsettle/internal/legacy"
	"github.com/tfsettle/tfsettle/internal/promise"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/restore"
)

// read puts back, in the provider's answer, what state had and the service only respells or hides.
func read[R any](ctx context.Context, c *core, r *resource, request exchange, provider forward[R]) (*R, *reply, error) {
	call, shown := c.newCall(ctx, r, request.private), request
	if !call.guard(func() { shown.prior = call.converted(request.prior) }) {
		return nil, call.finish(&reply{state: request.prior, private: request.private}), nil
	}
	response, answer, err := provider(call.providerContext, shown)
	if err != nil || answer.failed || answer.deferred || answer.state.isNull() {
		return response, answer, err
	}
	call.guard(func() { call.restore(shown.prior, answer) })
	return response, call.finish(answer), nil
}

// converted returns prior without what an earlier release left in it after a failed update.
func (c *call) converted(prior *encoded) *encoded {
	if !c.Records.Legacy.Exists() {
		return prior
	}
	return c.encode(legacy.Convert(c.Call, c.decode(prior)), prior)
}

// restore changes answer into what is to be stored, where prior was.
func (c *call) restore(prior *encoded, answer *reply) {
	next := c.Records
	hasRecordsOfAnswers := len(next.Answers)+len(next.Losses)+len(next.Tried) > 0
	if hasRecordsOfAnswers || next.Origin == records.Importing || !prior.sameBytes(answer.state) {
		c.Prior = c.decode(prior)
		answered := c.decodeAnswer(answer.state)
		state, updated := restore.Read(c.Call, answered)
		c.assert(promise.State(c.Root, state, c.AsApplied(c.Prior), answered))
		c.explainRead(state, answered)
		answer.state, next = c.encode(state, answer.state), updated
	}
	answer.private = c.withRecords(answer.private, next)
}
