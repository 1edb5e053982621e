package bench

import (
	"context"
	"io"
	"log"
	"slices"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// way is a way into the library. bare is the same server without it, and nil where ours is
// timed alone.
type way struct {
	name       string
	ours, bare func(*thing) tfprotov5.ProviderServer
}

func bareFramework(th *thing) tfprotov5.ProviderServer {
	return providerserver.NewProtocol5(frameworkProvider{onFramework{thing: th}})()
}

func underTable(inner func(*thing) tfprotov5.ProviderServer) func(*thing) tfprotov5.ProviderServer {
	return func(th *thing) tfprotov5.ProviderServer {
		return settleserver.Wrap5(inner(th), settleserver.Resources{thingType: th.fixes})
	}
}

func stubOfFramework(th *thing) tfprotov5.ProviderServer { return stub{bareFramework(th), th} }

var (
	bySchema = way{"framework", func(th *thing) tfprotov5.ProviderServer {
		return settleserver.NewProtocol5(frameworkProvider{onFramework{thing: th, inSchema: th.fixes}})()
	}, bareFramework}
	byTable    = way{"framework by table", underTable(bareFramework), bareFramework}
	byTableSDK = way{"SDKv2", underTable((*thing).onSDK), (*thing).onSDK}
	alone      = way{"our part alone", underTable(stubOfFramework), nil}
)

// scenario is one run of Terraform on a resource that exists.
type scenario struct {
	thing thing
	// applied is the configuration that made the resource, and config is this run's.
	applied, config plantest.Values
	// answer, if it is not nil, is "it" as the service now has it.
	answer any
	want   plantest.Action
	// respellsStrings: config only respells a collection of strings. The framework must then plan
	// an update that stores it, and SDKv2 may plan nothing.
	respellsStrings bool
}

// tape holds the requests of a scenario, to be sent again.
type tape struct {
	tfprotov5.ProviderServer
	thing     *thing
	configure *tfprotov5.ConfigureProviderRequest
	read      *tfprotov5.ReadResourceRequest
	plan      *tfprotov5.PlanResourceChangeRequest // The first of the run.
	apply     *tfprotov5.ApplyResourceChangeRequest
}

func (t *tape) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	t.configure = req
	return t.ProviderServer.ConfigureProvider(ctx, req)
}

func (t *tape) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	t.read, t.plan, t.apply = req, nil, nil
	return t.ProviderServer.ReadResource(ctx, req)
}

func (t *tape) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	if t.plan == nil {
		t.plan = req
	}
	return t.ProviderServer.PlanResourceChange(ctx, req)
}

func (t *tape) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	t.apply = req
	return t.ProviderServer.ApplyResourceChange(ctx, req)
}

// record runs the scenario under plantest, which checks every answer as Terraform would.
func (s scenario) record(tb testing.TB, w way) *tape {
	t := &tape{ProviderServer: w.ours(&s.thing), thing: &s.thing}
	h := plantest.New(tb, plantest.Target{Server5: t, TypeName: thingType, ProviderConfig: plantest.Values{"defaults": plantest.Values{"env": "prod"}}})
	state := h.Apply(s.applied).State.Values
	if s.answer != nil {
		s.thing.answer(tb, t, plantest.With(state, plantest.Values{"it": s.answer}))
	}
	writes := s.thing.writes
	result := h.Apply(s.config)
	if s.respellsStrings && w.name != byTableSDK.name {
		require.Equal(tb, plantest.Update, result.Action, "%s", result)
		require.Equal(tb, writes, s.thing.writes, "the update is only stored")
		return t
	}
	require.Equal(tb, s.want, result.Action, "%s", result)
	return t
}

// call sends some of a tape's requests to a server.
type call func(context.Context, tfprotov5.ProviderServer, *tape) ([]*tfprotov5.Diagnostic, error)

func sendRead(ctx context.Context, server tfprotov5.ProviderServer, t *tape) ([]*tfprotov5.Diagnostic, error) {
	resp, err := server.ReadResource(ctx, t.read)
	if err != nil {
		return nil, err
	}
	return resp.Diagnostics, nil
}

func sendPlan(ctx context.Context, server tfprotov5.ProviderServer, t *tape) ([]*tfprotov5.Diagnostic, error) {
	resp, err := server.PlanResourceChange(ctx, t.plan)
	if err != nil {
		return nil, err
	}
	return resp.Diagnostics, nil
}

func sendApply(ctx context.Context, server tfprotov5.ProviderServer, t *tape) ([]*tfprotov5.Diagnostic, error) {
	resp, err := server.ApplyResourceChange(ctx, t.apply)
	if err != nil {
		return nil, err
	}
	return resp.Diagnostics, nil
}

// player returns a function that makes the calls on a new server. That has been configured and
// has read, as before the plan that a user sees.
func (t *tape) player(tb testing.TB, newServer func(*thing) tfprotov5.ProviderServer, calls ...call) func() {
	ctx, server := tb.Context(), newServer(t.thing)
	_, err := server.ConfigureProvider(ctx, t.configure)
	require.NoError(tb, err)
	play := func(calls ...call) {
		for _, send := range calls {
			diagnostics, err := send(ctx, server, t)
			if err != nil || slices.ContainsFunc(diagnostics, isError) {
				require.NoError(tb, err)
				require.Empty(tb, diagnostics)
			}
		}
	}
	play(sendRead)
	return func() { play(calls...) }
}

func isError(d *tfprotov5.Diagnostic) bool { return d.Severity == tfprotov5.DiagnosticSeverityError }

func (t *tape) timer(newServer func(*thing) tfprotov5.ProviderServer, calls ...call) func(*testing.B) {
	return func(b *testing.B) {
		play := t.player(b, newServer, calls...)
		b.ReportAllocs()
		for b.Loop() {
			play()
		}
	}
}

// A machine's speed drifts by more than what we add to a quick call, so there the two sides take turns.
const (
	turns     = 6
	quickCall = 20 * time.Millisecond
)

// race times the same requests with the library and without.
func race(b *testing.B, name string, w way, newScenario func() scenario, calls ...call) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard) // the SDK's debug lines
	var recorded *tape
	isQuick := false
	run := func(side string, newServer func(*thing) tfprotov5.ProviderServer) {
		b.Run(name+"/"+side, func(b *testing.B) {
			if recorded == nil {
				recorded = newScenario().record(b, w)
			}
			recorded.timer(newServer, calls...)(b)
			isQuick = b.Elapsed() < time.Duration(b.N)*quickCall
		})
	}
	for range turns {
		if run("ours", w.ours); w.bare == nil {
			return
		}
		if run("bare server", w.bare); !isQuick {
			return
		}
	}
}
