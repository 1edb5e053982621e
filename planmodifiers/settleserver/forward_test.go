package settleserver_test

import (
	"context"
	"errors"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// callsOf reads, from terraform-plugin-go's source, the methods of all server interfaces of a protocol.
func callsOf(t *testing.T, protocol string) (calls []string) {
	pkg, err := build.Import("github.com/hashicorp/terraform-plugin-go/"+protocol, ".", 0)
	require.NoError(t, err)
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, 0)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok && strings.Contains(spec.Name.Name, "Server") {
				if server, ok := spec.Type.(*ast.InterfaceType); ok {
					for _, method := range server.Methods.List {
						for _, name := range method.Names {
							calls = append(calls, name.Name)
						}
					}
				}
			}
		}
	}
	require.Subset(t, calls, []string{"PlanResourceChange", "InvokeAction"})
	return calls
}

// The embedded servers are nil, so a call that reaches one panics.
type (
	complete5 struct {
		tfprotov5.ProviderServer
		tfprotov5.ListResourceServer
		tfprotov5.ActionServer
	}
	complete6 struct {
		tfprotov6.ProviderServer
		tfprotov6.ListResourceServer
		tfprotov6.ActionServer
		tfprotov6.StateStoreServer
	}
)

func TestEveryCallOfTheProtocolIsForwarded(t *testing.T) {
	for protocol, wrapper := range map[string]any{"tfprotov5": settleserver.Wrap5(complete5{}, nil), "tfprotov6": settleserver.Wrap6(complete6{}, nil)} {
		for _, name := range callsOf(t, protocol) {
			method := reflect.ValueOf(wrapper).MethodByName(name)
			if assert.True(t, method.IsValid(), "%s has gained %s: forward it in optional.go", protocol, name) {
				request := reflect.New(method.Type().In(1).Elem())
				assert.PanicsWithError(t, "runtime error: invalid memory address or nil pointer dereference",
					func() { method.Call([]reflect.Value{reflect.ValueOf(t.Context()), request}) }, "%s %s", protocol, name)
			}
		}
	}
}

func TestTheWrapperHasJustTheCallsOfItsServer(t *testing.T) {
	type (
		base    = tfprotov6.ProviderServer
		lists   = tfprotov6.ListResourceServer
		actions = tfprotov6.ActionServer
		stores  = tfprotov6.StateStoreServer
	)
	has := func(server any, calls []string) []string {
		return slices.DeleteFunc(slices.Clone(calls), func(name string) bool { return !reflect.ValueOf(server).MethodByName(name).IsValid() })
	}
	calls5, calls6, p := callsOf(t, "tfprotov5"), callsOf(t, "tfprotov6"), providerOf()
	assert.Equal(t, has(providerserver.NewProtocol5(p)(), calls5), has(settleserver.NewProtocol5(p)(), calls5))
	assert.Equal(t, has(providerserver.NewProtocol6(p)(), calls6), has(settleserver.NewProtocol6(p)(), calls6))

	type (
		onlyLists struct {
			base
			lists
		}
		onlyActions struct {
			base
			actions
		}
		noStores struct {
			onlyLists
			actions
		}
		noActions struct {
			onlyLists
			stores
		}
		noLists struct {
			onlyActions
			stores
		}
		onlyStores struct {
			base
			stores
		}
	)
	for _, server := range []base{struct{ base }{}, onlyLists{}, onlyActions{}, onlyStores{}, noStores{}, noActions{}, noLists{}} {
		assert.Equal(t, has(server, calls6), has(settleserver.Wrap6(server, nil), calls6), "%T", server)
	}
}

// scripted gives fixed responses, and keeps the last request.
type scripted struct {
	tfprotov6.ProviderServer
	read     tfprotov6.ReadResourceResponse
	plan     tfprotov6.PlanResourceChangeResponse
	apply    tfprotov6.ApplyResourceChangeResponse
	imported tfprotov6.ImportResourceStateResponse
	err      error

	request any
}

func (s *scripted) ReadResource(_ context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	s.request = req
	return &s.read, s.err
}

func (s *scripted) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	if isProbe(req) {
		return s.ProviderServer.PlanResourceChange(ctx, req)
	}
	s.request = req
	return &s.plan, s.err
}

// isProbe reports whether req is the undecodable one by whose refusal a table knows the framework.
func isProbe(req *tfprotov6.PlanResourceChangeRequest) bool {
	if req.Config == nil {
		return false
	}
	_, err := req.Config.Unmarshal(namedType)
	return err != nil
}

func (s *scripted) ApplyResourceChange(_ context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	s.request = req
	return &s.apply, s.err
}

func (s *scripted) ImportResourceState(_ context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	s.request = req
	return &s.imported, s.err
}

// scriptedServer returns a server whose table lists test_listed, and not test_other.
func scriptedServer(t *testing.T) (*scripted, tfprotov6.ProviderServer) {
	name := attributes{"name": optional()}
	inner := &scripted{ProviderServer: unwrapped(thing("test_listed", name), thing("test_other", name))}
	wrapper := settleserver.Wrap6(inner, settleserver.Resources{"test_l*": {"name": {caseless}}})
	_, err := wrapper.PlanResourceChange(t.Context(), &tfprotov6.PlanResourceChangeRequest{TypeName: "test_listed"})
	require.NoError(t, err)
	return inner, wrapper
}

var namedType = tftypes.Object{AttributeTypes: map[string]tftypes.Type{"id": tftypes.String, "name": tftypes.String, "updated_at": tftypes.String}}

func named(t *testing.T, name string) *tfprotov6.DynamicValue {
	null := tftypes.NewValue(tftypes.String, nil)
	value, err := tfprotov6.NewDynamicValue(namedType, tftypes.NewValue(namedType, map[string]tftypes.Value{"id": null, "updated_at": null, "name": tftypes.NewValue(tftypes.String, name)}))
	require.NoError(t, err)
	return &value
}

func TestAnUnlistedResourceIsUntouchedAndCostsNoAllocation(t *testing.T) {
	inner, wrapper := scriptedServer(t)
	ctx := t.Context()
	read, plan := &tfprotov6.ReadResourceRequest{TypeName: "test_other"}, &tfprotov6.PlanResourceChangeRequest{TypeName: "test_other"}
	apply := &tfprotov6.ApplyResourceChangeRequest{TypeName: "test_other"}
	for _, c := range []struct {
		request, response any
		call              func() (any, error)
	}{
		{read, &inner.read, func() (any, error) { return wrapper.ReadResource(ctx, read) }},
		{plan, &inner.plan, func() (any, error) { return wrapper.PlanResourceChange(ctx, plan) }},
		{apply, &inner.apply, func() (any, error) { return wrapper.ApplyResourceChange(ctx, apply) }},
	} {
		response, err := c.call()
		require.NoError(t, err)
		assert.Same(t, c.request, inner.request)
		assert.Same(t, c.response, response)
		assert.True(t, reflect.ValueOf(response).Elem().IsZero())
		assert.Zero(t, testing.AllocsPerRun(10, func() { _, _ = c.call() }), "%T", c.request)
	}

	inner.imported.ImportedResources = []*tfprotov6.ImportedResource{{TypeName: "test_listed"}, {TypeName: "test_other"}}
	imported, err := wrapper.ImportResourceState(ctx, &tfprotov6.ImportResourceStateRequest{TypeName: "test_listed"})
	require.NoError(t, err)
	assert.NotEmpty(t, imported.ImportedResources[0].Private)
	assert.Empty(t, imported.ImportedResources[1].Private)
}

func TestADeferredAnswerPassesThrough(t *testing.T) {
	inner, wrapper := scriptedServer(t)
	deferred, upper, lower := &tfprotov6.Deferred{Reason: tfprotov6.DeferredReasonAbsentPrereq}, named(t, "Web"), named(t, "web")

	inner.read = tfprotov6.ReadResourceResponse{NewState: lower, Deferred: deferred}
	read, err := wrapper.ReadResource(t.Context(), &tfprotov6.ReadResourceRequest{TypeName: "test_listed", CurrentState: upper})
	require.NoError(t, err)
	assert.Equal(t, tfprotov6.ReadResourceResponse{NewState: lower, Deferred: deferred}, *read)

	inner.plan = tfprotov6.PlanResourceChangeResponse{PlannedState: upper, Deferred: deferred}
	request := &tfprotov6.PlanResourceChangeRequest{
		TypeName: "test_listed", Config: upper, ProposedNewState: upper, PriorState: lower,
		ClientCapabilities: &tfprotov6.PlanResourceChangeClientCapabilities{DeferralAllowed: true},
	}
	plan, err := wrapper.PlanResourceChange(t.Context(), request)
	require.NoError(t, err)
	assert.Equal(t, request, inner.request)
	assert.Equal(t, tfprotov6.PlanResourceChangeResponse{PlannedState: upper, Deferred: deferred}, *plan)

	inner.imported = tfprotov6.ImportResourceStateResponse{ImportedResources: []*tfprotov6.ImportedResource{{TypeName: "test_listed"}}, Deferred: deferred}
	imported, err := wrapper.ImportResourceState(t.Context(), &tfprotov6.ImportResourceStateRequest{TypeName: "test_listed"})
	require.NoError(t, err)
	assert.Empty(t, imported.ImportedResources[0].Private)
}

func TestAListedResourceKeepsAllThatIsNotItsValues(t *testing.T) {
	inner, wrapper := scriptedServer(t)
	upper, lower, meta := named(t, "Web"), named(t, "web"), named(t, "meta")
	before, after := &tfprotov6.ResourceIdentityData{IdentityData: named(t, "1")}, &tfprotov6.ResourceIdentityData{IdentityData: named(t, "2")}
	theirs, warned := []byte(`{"schema_version":"1"}`), []*tfprotov6.Diagnostic{{Severity: tfprotov6.DiagnosticSeverityWarning, Summary: "theirs"}}

	inner.read = tfprotov6.ReadResourceResponse{NewState: lower, NewIdentity: after, Private: theirs, Diagnostics: warned}
	reading := &tfprotov6.ReadResourceRequest{TypeName: "test_listed", CurrentState: upper, CurrentIdentity: before, ProviderMeta: meta, Private: theirs}
	read, err := wrapper.ReadResource(t.Context(), reading)
	require.NoError(t, err)
	assert.Equal(t, reading, inner.request)
	assert.Equal(t, tfprotov6.ReadResourceResponse{NewState: upper, NewIdentity: after, Private: theirs, Diagnostics: warned}, *read)

	inner.plan = tfprotov6.PlanResourceChangeResponse{PlannedState: lower, PlannedIdentity: after, PlannedPrivate: theirs, Diagnostics: warned}
	planning := tfprotov6.PlanResourceChangeRequest{
		TypeName: "test_listed", Config: upper, ProposedNewState: upper, PriorState: lower, PriorIdentity: before, ProviderMeta: meta, PriorPrivate: theirs,
	}
	plan, err := wrapper.PlanResourceChange(t.Context(), &planning)
	require.NoError(t, err)
	planning.Config, planning.ProposedNewState = lower, lower
	assert.Equal(t, &planning, inner.request)
	assert.Contains(t, string(plan.PlannedPrivate), `"schema_version":"1"`)
	assert.Equal(t, tfprotov6.PlanResourceChangeResponse{PlannedState: lower, PlannedIdentity: after, PlannedPrivate: plan.PlannedPrivate, Diagnostics: warned}, *plan)

	inner.apply = tfprotov6.ApplyResourceChangeResponse{NewState: lower, NewIdentity: after, Private: theirs, Diagnostics: warned}
	applying := &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "test_listed", Config: upper, PlannedState: upper, PriorState: named(t, "db"), PlannedIdentity: before, ProviderMeta: meta, PlannedPrivate: theirs,
	}
	applied, err := wrapper.ApplyResourceChange(t.Context(), applying)
	require.NoError(t, err)
	assert.Equal(t, applying, inner.request)
	assert.Contains(t, string(applied.Private), `"schema_version":"1"`)
	assert.Equal(t, tfprotov6.ApplyResourceChangeResponse{NewState: upper, NewIdentity: after, Private: applied.Private, Diagnostics: warned}, *applied)
}

func TestAnErrorOfTheServerIsReturned(t *testing.T) {
	inner, wrapper := scriptedServer(t)
	inner.err = errors.New("the connection is closed")
	web := named(t, "web")
	_, err := wrapper.ReadResource(t.Context(), &tfprotov6.ReadResourceRequest{TypeName: "test_listed", CurrentState: web})
	assert.Same(t, inner.err, err)
	_, err = wrapper.PlanResourceChange(t.Context(), &tfprotov6.PlanResourceChangeRequest{TypeName: "test_listed", Config: web, ProposedNewState: web, PriorState: web})
	assert.Same(t, inner.err, err)
	_, err = wrapper.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{TypeName: "test_listed", Config: web, PlannedState: web, PriorState: web})
	assert.Same(t, inner.err, err)
}

func TestPrivateStateThatIsNotJSONIsKept(t *testing.T) {
	inner, wrapper := scriptedServer(t)
	inner.apply = tfprotov6.ApplyResourceChangeResponse{NewState: named(t, "web"), Private: []byte("\x00opaque")}
	applied, err := wrapper.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{TypeName: "test_listed", Config: named(t, "Web"), PlannedState: named(t, "Web")})
	require.NoError(t, err)
	assert.Equal(t, tfprotov6.ApplyResourceChangeResponse{NewState: named(t, "Web"), Private: []byte("\x00opaque")}, *applied)
}
