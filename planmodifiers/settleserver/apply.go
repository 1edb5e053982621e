package settleserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/probe"
)

// readBack reads the resource that the apply with that response has left, or with nil the one that it is to update.
type readBack[R any] func(context.Context, *R, exchange) (*reply, error)

// applyChange gives the provider the configured spellings, and puts the planned ones back
// into its answer. A destroy is the provider's alone.
func applyChange[R any](ctx context.Context, c *core, r *resource, request exchange, provider forward[R], read readBack[R]) (*R, *reply, error) {
	if request.next.isNull() {
		return provider(ctx, request)
	}
	call := c.newCall(ctx, r, request.private)
	before := func(ctx context.Context, state exchange) (*reply, error) {
		defer passOnPanic()
		return read(ctx, nil, state)
	}
	var apply *plan.Apply
	shown := request
	if !call.guard(func() {
		apply = call.Apply(call.decode(request.config), call.decode(request.prior), call.decode(request.next), func() tftypes.Value {
			_, fresh := call.readAgain(ctx, exchange{prior: request.prior, private: request.private}, before)
			if fresh == nil {
				call.fail("Cannot read the resource before its update", "The service holds sensitive values of "+r.typeName+
					" that state does not, and the update must send them back. Nothing was changed. Plan again to see why the read fails.")
				return call.decode(request.prior)
			}
			return call.decode(fresh.state)
		})
		shown.prior, shown.next = call.encode(apply.ShownPrior, request.prior), call.encode(apply.Sent, request.next)
	}) {
		return nil, call.finish(&reply{state: request.prior, private: request.private}), nil
	}

	response, answer, err := provider(call.providerContext, shown)
	if err != nil {
		return response, answer, err
	}
	if answer.cannotUpdate && call.SDK && apply.Sent.IsFullyKnown() {
		// We planned this update, to store a value such as the secret behind an imported mask.
		answer.state, answer.failed, answer.forgiven = shown.next, false, true
	}
	if answer.state.isNull() {
		return response, answer, nil
	}
	if r.framework != nil {
		probe.Note(ctx, probe.Remembered, func() string { return "settleserver" })
	}
	stored := call.guard(func() {
		outcome := apply.Succeeded
		if answer.failed {
			outcome = apply.Failed
		}
		state, next := outcome(call.decode(answer.state))
		answer.state, answer.private = call.encode(state, answer.state), call.withRecords(answer.private, next)
	})
	if stored && !answer.failed && apply.NeedsReadBack() {
		call.verify(ctx, apply, answer, func(ctx context.Context, state exchange) (*reply, error) { return read(ctx, response, state) })
	}
	return response, call.finish(answer), nil
}

// verify reads the resource again, to see that the service took the change. A read that
// fails is left for the next plan to report.
func (c *call) verify(ctx context.Context, apply *plan.Apply, answer *reply, read reader) {
	reading, fresh := c.readAgain(ctx, exchange{prior: answer.state, private: answer.private}, read)
	if fresh != nil && reading.guard(func() { reading.restore(answer.state, fresh) }) {
		c.guard(func() {
			// Only SDKv2 may store what contradicts the plan. Otherwise the next refresh does.
			if !apply.Verify(c.decode(fresh.state)) && c.Forgiven {
				answer.state, answer.private = fresh.state, fresh.private
			}
		})
	}
}

type reader func(context.Context, exchange) (*reply, error)

// readAgain makes a read of our own. fresh is nil if that gives no state.
func (c *call) readAgain(ctx context.Context, stored exchange, read reader) (reading *call, fresh *reply) {
	reading = c.core.newCall(ctx, c.resource, stored.private)
	fresh, err := read(context.WithValue(reading.providerContext, readingBack{}, true), stored)
	if err != nil || fresh.failed || fresh.deferred || fresh.state.isNull() {
		return reading, nil
	}
	return reading, fresh
}
