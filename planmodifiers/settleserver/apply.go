package settleserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/records"
)

// readBack reads the resource that the apply with that response has left, or with nil the one that it is to update.
type readBack[R any] func(context.Context, *R, exchange) (*reply, error)

// applying is one ApplyResourceChange, around which the resource may have to be read.
type applying[R any] struct {
	*call
	ctx      context.Context
	read     readBack[R]
	response *R
}

// applyChange gives the provider the configured spellings, and puts the planned ones back
// into its answer.
func applyChange[R any](ctx context.Context, c *core, r *resource, request exchange, provider forward[R], read readBack[R]) (*R, *reply, error) {
	if request.next.isNull() {
		return destroy(ctx, c, r, request, provider)
	}
	a := &applying[R]{call: c.newCall(ctx, r, request.private), ctx: ctx, read: read}
	var apply *plan.Apply
	shown := request
	if !a.guard(func() {
		apply = a.Apply(a.decode(request.config), a.decode(request.prior), a.decode(request.next), func() tftypes.Value { return a.readBefore(request) })
		shown.prior, shown.next = a.encode(apply.ShownPrior, request.prior), a.encode(apply.Sent, request.next)
	}) {
		return nil, a.finish(&reply{state: request.prior, private: request.private}), nil
	}

	response, answer, err := provider(a.providerContext, shown)
	if a.response = response; err != nil {
		return response, answer, err
	}
	if answer.cannotUpdate && a.SDK && apply.Sent.IsFullyKnown() {
		// We planned this update, to store a value such as the secret behind an imported mask.
		answer.state, answer.failed, answer.forgiven = shown.next, false, true
	}
	if answer.state.isNull() {
		return response, answer, nil
	}
	stored := a.guard(func() {
		state, next := a.outcome(apply, answer)
		answer.state, answer.private = a.encode(state, answer.state), a.withRecords(answer.private, next)
	})
	if stored && !answer.failed && apply.NeedsReadBack() {
		a.verify(apply, answer)
	}
	return response, a.finish(answer), nil
}

func (a *applying[R]) outcome(apply *plan.Apply, answer *reply) (tftypes.Value, *records.Records) {
	if answer.failed {
		return apply.Failed(a.decode(answer.state))
	}
	return apply.Succeeded(a.decode(answer.state), func(state tftypes.Value) tftypes.Value {
		return a.readValue(a.encode(state, answer.state), answer.private)
	})
}

func (a *applying[R]) readBefore(request exchange) tftypes.Value {
	fresh := a.readValue(request.prior, request.private)
	if fresh.IsNull() {
		a.fail("Cannot read the resource before its update", "The service holds sensitive values of "+a.resource.typeName+
			" that state does not, and the update must send them back. Nothing was changed. Plan again to see why the read fails.")
	}
	return fresh
}

// verify reads the resource again, to see that the service took the change. A read that
// fails is left for the next plan to report.
func (a *applying[R]) verify(apply *plan.Apply, answer *reply) {
	reading, fresh := a.readAgain(answer.state, answer.private)
	if fresh != nil && reading.guard(func() { reading.restore(answer.state, fresh) }) {
		a.guard(func() {
			// Only SDKv2 may store what contradicts the plan. Otherwise the next refresh does.
			if !apply.Verify(a.decode(fresh.state)) && a.Forgiven {
				answer.state, answer.private = fresh.state, fresh.private
			}
		})
	}
}

// readValue is [applying.readAgain] inside [call.guard]. It returns null if there is no answer.
func (a *applying[R]) readValue(state *encoded, private []byte) tftypes.Value {
	defer passOnPanic()
	if _, fresh := a.readAgain(state, private); fresh != nil {
		return a.decode(fresh.state)
	}
	return a.decode(nil)
}

// readAgain makes a read of our own. fresh is nil if that gives no state.
func (a *applying[R]) readAgain(state *encoded, private []byte) (reading *call, fresh *reply) {
	reading = a.core.newCall(a.ctx, a.resource, private)
	fresh, err := a.read(context.WithValue(reading.providerContext, readingBack{}, true), a.response, reading.withoutStandIns(exchange{prior: state, private: private}))
	if err != nil || fresh.failed || fresh.deferred || fresh.state.isNull() {
		return reading, nil
	}
	return reading, fresh
}
