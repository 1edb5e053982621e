package plantest_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// hooked calls onConfigure each time that its provider is configured.
type hooked struct {
	provider.Provider
	onConfigure func()
}

func (h hooked) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	h.onConfigure()
	h.Provider.Configure(ctx, req, resp)
}

func TestTheSecondPlanFollowsAConfigureAndNoRead(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		var calls []string
		f := withAttributes(nil)
		f.read = func(context.Context, resource.ReadRequest, *resource.ReadResponse) { calls = append(calls, "read") }
		f.update = func(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {
			calls = append(calls, "update")
		}
		f.modifyPlan = func(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse) {
			calls = append(calls, "plan")
		}
		s := e.Start(t, plantest.Served(func(p provider.Provider) func() tfprotov6.ProviderServer {
			return providerserver.NewProtocol6(hooked{p, func() { calls = append(calls, "configure") }})
		}, f, nil))
		s.Validate(named)
		assert.Empty(t, calls)

		s.Apply(named)
		calls = nil
		s.Apply(values{"name": "b"})
		assert.Equal(t, []string{"configure", "read", "plan", "configure", "plan", "update"}, calls)
	})
}

func protocol5(r resource.Resource) (target plantest.Target) {
	target.TypeName = plantest.Served(func(p provider.Provider) func() tfprotov6.ProviderServer {
		target.Server5 = providerserver.NewProtocol5(p)()
		return providerserver.NewProtocol6(p)
	}, r, nil).TypeName
	return target
}

func TestAServerOfProtocol5(t *testing.T) {
	f := withAttributes(attributes{
		"zone":   schema.StringAttribute{Optional: true, PlanModifiers: replaces},
		"secret": schema.StringAttribute{Optional: true, Sensitive: true},
		"id":     schema.StringAttribute{Computed: true},
	})
	f.schema.Version = 2
	f.schema.Blocks = map[string]schema.Block{"rule": schema.SetNestedBlock{
		NestedObject: schema.NestedBlockObject{Attributes: attributes{"port": schema.Int64Attribute{Required: true}}},
	}}
	f.create = func(ctx context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
		resp.Private.SetKey(ctx, "key", []byte("1"))
		resp.Diagnostics.AddWarning("Mind the gap", "It is wide.")
	}
	config := values{"name": "a", "secret": "hunter2", "rule": []values{{"port": 443}, {"port": plantest.Unknown(80)}}}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, protocol5(f))
		created := s.Apply(config)
		assert.Equal(t, []string{"id", "rule"}, created.Unknown)
		assert.NotContains(t, created.Diff, "hunter2")
		assert.Equal(t, []plantest.Diagnostic{{Kind: plantest.Warning, Summary: "Mind the gap", Detail: "It is wide."}}, created.Warnings())
		assert.Equal(t, map[string]string{"key": "1"}, created.State.PrivateKeys())
		assert.EqualValues(t, 2, created.State.SchemaVersion)

		assert.Equal(t, []string{"zone"}, s.Plan(plantest.With(config, values{"zone": "b"})).Replacing)
		assert.Equal(t, plantest.ProviderError, s.Try().Validate(values{"name": "a", "id": "a"}).Failure())
		assert.Equal(t, "b", s.Import("b").State.Values["name"])
		assert.Equal(t, plantest.Delete, s.Destroy().Action)
	})
}

// upgradeCounter notes the schema version of each state that its server is asked to upgrade.
type upgradeCounter struct {
	tfprotov6.ProviderServer
	versions *[]int64
}

func (s upgradeCounter) UpgradeResourceState(_ context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	*s.versions = append(*s.versions, req.Version)
	return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: &tfprotov6.DynamicValue{JSON: req.RawState.JSON}}, nil
}

func TestOnlyAnOlderStateIsUpgradedAtEveryStep(t *testing.T) {
	var versions []int64
	f := withAttributes(nil)
	f.schema.Version = 2
	target := f.target()
	target.Server = upgradeCounter{target.Server, &versions}
	h := plantest.New(t, target)
	planTwice := func(state plantest.State, expected plantest.Action) {
		h.SetState(state)
		assert.Equal(t, expected, h.Plan(named).Action)
		assert.Equal(t, expected, h.Plan(named).Action)
	}
	planTwice(plantest.State{Values: named, SchemaVersion: 2}, plantest.NoOp)
	planTwice(plantest.State{Values: named, SchemaVersion: 1}, plantest.NoOp)
	planTwice(plantest.State{Values: values{"name": "b"}, SchemaVersion: 2}, plantest.Update)
	assert.Equal(t, []int64{2, 1, 1, 2}, versions)
}
