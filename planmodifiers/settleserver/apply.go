package settleserver

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/promise"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/restore"
	"github.com/tfsettle/tfsettle/internal/send"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// readBack reads the resource that the apply with that response has left, or with nil the one that it is to update.
type readBack[R any] func(context.Context, *R, exchange) (*reply, error)

// applying is one ApplyResourceChange, around which the resource may have to be read.
type applying[R any] struct {
	*call
	ctx      context.Context
	request  exchange
	config   tftypes.Value
	sent     send.Request
	read     readBack[R]
	response *R
	// readPrior returns the service's answer just before the update, or null.
	readPrior func() tftypes.Value
	// addsAfterAll: an element that the plan takes over has gone from the service.
	addsAfterAll bool
}

// applyChange gives the provider the configured spellings, and puts the planned ones back
// into its answer.
func applyChange[R any](ctx context.Context, c *core, r *resource, request exchange, provider forward[R], read readBack[R]) (*R, *reply, error) {
	if request.next.isNull() {
		return destroy(ctx, c, r, request, provider)
	}
	a := &applying[R]{call: c.newCall(ctx, r, request.private), ctx: ctx, request: request, read: read}
	a.readPrior = sync.OnceValue(func() tftypes.Value { return a.readValue(request.prior, a.storablePrivate()) })
	if !a.guard(a.begin) {
		return nil, a.refusal(), nil
	}
	if a.plannedToStore() && !a.addsAfterAll {
		return nil, a.storeOnly(), nil
	}
	var shown exchange
	if !a.guard(func() { shown = a.prepare() }) {
		return nil, a.refusal(), nil
	}
	response, answer, err := provider(a.providerContext, shown)
	if a.response = response; err != nil {
		return response, answer, err
	}
	switch {
	case answer.cannotUpdate && a.sent.Given.IsFullyKnown():
		// We planned this update, to store a value such as the secret behind an imported mask.
		answer = &reply{state: shown.next, private: a.storablePrivate(), forgiven: true}
	case answer.state.isNull() && answer.failed && !a.Prior.IsNull():
		// Terraform would keep the prior state, and have no record of the doubt.
		answer.state, answer.private = shown.prior, a.storablePrivate()
	case answer.state.isNull():
		return response, answer, nil
	}
	if a.guard(func() { a.store(answer) }) && !answer.failed {
		a.verify(answer)
	}
	return response, a.finish(answer), nil
}

func (a *applying[R]) begin() {
	a.config, a.Prior, a.Planned = a.decode(a.request.config), a.decode(a.request.prior), a.decode(a.request.next)
	if a.Prior.IsNull() { // In a replacement Terraform may pass on the records of the old resource.
		a.Records = records.New()
	} else if a.Records.Pending == nil {
		a.Records.Pending = new(records.Pending)
	}
	a.addsAfterAll = !send.ConfirmTakeOver(a.Call, a.readPrior)
}

func (a *applying[R]) plannedToStore() bool {
	return a.Records.Pending != nil && a.Records.Pending.StoresOnly
}

// refusal answers an error and no state. Terraform then keeps the prior object whole, and stores
// nothing of the plan's private state, in which SDKv2 has secrets in clear.
func (a *applying[R]) refusal() *reply {
	nothing, _ := newEncoded(a.Root.Type, tfvalue.Null(a.Root.Type)) // Null always encodes.
	return a.finish(&reply{state: nothing})
}

// storeOnly carries out a plan that changes nothing but spellings in state.
func (a *applying[R]) storeOnly() *reply {
	answer := &reply{state: a.request.next}
	if !a.guard(func() { answer.private = a.withRecords(a.storablePrivate(), restore.Stored(a.Call, a.config)) }) {
		return a.refusal()
	}
	probe.Note(a.ctx, probe.StoredOnly, func() string { return a.resource.typeName })
	return a.finish(answer)
}

// prepare returns what the provider is given.
func (a *applying[R]) prepare() exchange {
	a.sent = send.Prepare(a.Call, a.config, a.readPrior)
	config, _ := a.Root.WithDefaults(a.Context, tftypes.NewAttributePath(), a.config) // Prepare has reported a failure.
	a.assert(promise.Sent(a.Root, a.sent.Given, a.Planned, config, a.Prior, a.sent.Fresh))
	return exchange{
		config: a.encode(a.sent.Config, a.request.config), prior: a.encode(a.sent.ShownPrior, a.request.prior), next: a.encode(a.sent.Given, a.request.next),
		private: a.privateWith(a.sent.Overrides),
	}
}

// store changes answer into what Terraform is to store.
func (a *applying[R]) store(answer *reply) {
	answered := a.sent.Overrides.PutInto(a.decodeAnswer(answer.state))
	var state, fresh tftypes.Value
	var next *records.Records
	read := func(state tftypes.Value) tftypes.Value {
		return a.readValue(a.encode(state, answer.state), answer.private)
	}
	readForState := func(state tftypes.Value) tftypes.Value {
		fresh = read(state)
		return fresh
	}
	if answer.failed {
		state, next = restore.Failed(a.Call, a.config, a.sent, answered, readForState)
		restore.DoubtWhatReadRepeats(a.Call, answered, read, next)
	} else {
		state, next = restore.Applied(a.Call, a.config, a.sent, answered, readForState)
	}
	if !answer.failed && a.plannedToStore() { // The plan has promised to keep each computed value, until the next read.
		state = a.Planned
	}
	written := a.Planned
	if answer.failed && !a.Prior.IsNull() {
		written = a.Prior
	}
	a.assert(promise.State(a.Root, state, written, answered, a.Prior, fresh))
	answer.state, answer.private = a.encode(state, answer.state), a.withRecords(answer.private, next)
}

// verify reads the resource again, if the plan had a change that the service may silently not take. A
// read that fails is left for the next plan to report.
func (a *applying[R]) verify(answer *reply) {
	if a.Records.Pending == nil || len(a.Records.Pending.Verify) == 0 {
		return
	}
	reading, fresh := a.readAgain(answer.state, answer.private)
	if fresh != nil && reading.guard(func() { reading.restore(answer.state, fresh) }) {
		a.guard(func() {
			// Only SDKv2 may store what contradicts the plan. Otherwise the next refresh does.
			if !restore.Verify(a.Call, a.decode(fresh.state)) && a.Forgiven {
				answer.state, answer.private = fresh.state, fresh.private
			}
		})
	}
}

// readValue is [applying.readAgain] inside [call.guard]. It returns null if there is no answer.
func (a *applying[R]) readValue(state *encoded, private []byte) tftypes.Value {
	defer passOnPanic()
	if _, fresh := a.readAgain(state, private); fresh != nil {
		return a.decodeAnswer(fresh.state)
	}
	return a.decode(nil)
}

// readAgain makes a read of our own. fresh is nil if that gives no state.
func (a *applying[R]) readAgain(state *encoded, private []byte) (reading *call, fresh *reply) {
	reading = a.core.newCall(a.ctx, a.resource, private)
	reading.seen = a.seen
	fresh, err := a.read(reading.providerContext, a.response, exchange{prior: state, private: private})
	if err != nil || fresh.failed || fresh.deferred || fresh.state.isNull() {
		return reading, nil
	}
	return reading, fresh
}
