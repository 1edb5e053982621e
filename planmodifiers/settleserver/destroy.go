package settleserver

import "context"

// destroy is the provider's alone, in the plan and in the apply. No mistake in the declarations stops it.
func destroy[R any](ctx context.Context, c *core, r *resource, request exchange, provider forward[R]) (*R, *reply, error) {
	call, shown := c.newCall(ctx, r, request.private), request
	call.guard(func() { shown.prior = call.converted(request.prior) })
	response, answer, err := provider(call.providerContext, shown)
	if err == nil && !answer.state.isNull() { // It has failed, and SDKv2 has dropped our records.
		answer.private = call.withRecords(answer.private, call.Records.Clone())
	}
	return response, answer, err
}
