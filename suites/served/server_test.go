package served_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	"github.com/tfsettle/tfsettle/suites/served"
)

func TestTheUnwrappedProviderOpensTheState(t *testing.T) {
	r := expanding(normalize.VersionPrefix{}, "5.7", "5.7.44")
	r.story(t, func(t *testing.T, s scene) {
		require.NotEmpty(t, privateText(t, s.Apply(values{"it": "5.7"}).State))
		s.Switch(s.way.Unwrapped(r.schema, s.Service))
		s.quiet("the service's spelling", values{"it": "5.7.44"})
		s.updates("the diff that the wrapper ended", values{"it": "5.7"})
		s.Destroy()
	})
}

func TestStateFromBeforeTheWrapperIsQuiet(t *testing.T) {
	r := resource{
		schema:   fields{"name": replacing, "level": text, "logging": {Kind: served.ListBlock, Of: fields{"level": text}}},
		declared: table{"name": {caseless}, "level": {planmodifiers.AbsentIs("Off")}, "logging": {planmodifiers.AbsentIs(list{values{"level": "Off"}})}},
	}
	r.quickly(t, func(_ *testing.T, s scene) {
		s.Held = values{"id": "thing", "name": "web", "level": "Off", "logging": list{values{"level": "Off"}}}
		s.Switch(s.way.Unwrapped(r.schema, s.Service))
		s.Import("thing")
		s.Switch(s.target())
		if s.way != served.SDKTable { // Terraform does not let the framework keep a value that is not configured.
			s.applies(plantest.Update, "the defaults leave state", values{"name": "Web"})
		}
		s.quiet("the service's spelling and defaults", values{"name": "Web"})
		s.updates("another level", values{"name": "Web", "level": "Info"})
	})
}

func TestCustomizeDiffSeesSettledValuesOnce(t *testing.T) {
	var seen []string
	service := &remote.Service{Store: lowers("it")}
	r := fields{"it": text, "note": text}.SDK(service)
	r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		if seen = append(seen, d.Get("it").(string)); d.HasChange("it") {
			return d.ForceNew("it")
		}
		return nil
	}
	server := served.SDKProvider(service, map[string]*schema.Resource{remote.TypeName: r}).GRPCProvider()
	seesSettledValuesOnce(t, &seen, plantest.Target{Server5: settleserver.Wrap5(server, settleserver.Resources{"*": lowered.declared}), TypeName: remote.TypeName})
}

// watchful replaces for any edit, by hand.
type watchful struct {
	remote.Resource
	seen *[]string
}

func (w watchful) ModifyPlan(ctx context.Context, req fwresource.ModifyPlanRequest, resp *fwresource.ModifyPlanResponse) {
	var planned string
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("it"), &planned)...)
	*w.seen, resp.RequiresReplace = append(*w.seen, planned), path.Paths{path.Root("it")}
}

func TestModifyPlanSeesSettledValuesOnce(t *testing.T) {
	var seen []string
	service, described := &remote.Service{Store: lowers("it")}, fields{"it": text, "note": text}
	seesSettledValuesOnce(t, &seen, plantest.Served(settleserver.NewProtocol6, watchful{described.Framework(service, lowered.declared), &seen}, nil))

	target := plantest.Resource(watchful{described.Framework(service, nil), &seen}, nil)
	target.Server = settleserver.Wrap6(target.Server, settleserver.Resources{"*": lowered.declared})
	seesSettledValuesOnce(t, &seen, target)
}

func seesSettledValuesOnce(t *testing.T, seen *[]string, target plantest.Target) {
	t.Helper()
	h := plantest.New(t, target)
	h.Apply(values{"it": "Web"})
	for want, config := range map[plantest.Action]values{plantest.NoOp: {"it": "WEB"}, plantest.Update: {"it": "WEB", "note": "edited"}} {
		*seen = nil
		assert.Equal(t, want, h.Plan(config).Action)
		assert.Equal(t, []string{"Web"}, *seen, want)
	}
	assert.Equal(t, plantest.Replace, h.Plan(values{"it": "db"}).Action)
}

// muxed has the resources test_sdk, test_table and test_schema. The last is under a server of its own.
func muxed(t *testing.T, service *remote.Service) tfprotov5.ProviderServer {
	described := fields{"name": replacing, "level": text, "group": computed}
	levelIsOff, groupIsReset := planmodifiers.AbsentIs("Off"), planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs("default"))
	inTable, inSchema := described.Framework(service, nil), described.Framework(service, table{"name": {caseless}, "group": {groupIsReset}})
	inTable.Name, inSchema.Name = "test_table", "test_schema"
	mux, err := tf5muxserver.NewMuxServer(t.Context(),
		served.SDKProvider(service, map[string]*schema.Resource{"test_sdk": described.SDK(service)}).GRPCProvider,
		providerserver.NewProtocol5(remote.Provider(nil, inTable)),
		settleserver.NewProtocol5(remote.Provider(nil, inSchema)))
	require.NoError(t, err)
	declared := table{"name": {caseless}, "group": {groupIsReset}}
	fixes := settleserver.Resources{"test_*": {"level": {levelIsOff}}, "test_sdk": declared, "test_table": declared}
	require.NoError(t, settleserver.Check5(t.Context(), mux.ProviderServer(), fixes))
	return settleserver.Wrap5(mux.ProviderServer(), fixes)
}

func TestAMuxedServer(t *testing.T) {
	t.Parallel()
	for _, typeName := range []string{"test_sdk", "test_table", "test_schema"} {
		play := func(t *testing.T, e runner.Engine, target func(tfprotov5.ProviderServer) plantest.Target) {
			s := scene{t: t, Service: &remote.Service{Store: all(lowers("name"), fills("level", "Off"))}}
			s.Session = e.Start(t, target(muxed(t, s.Service)))
			s.Apply(values{"name": "Web", "group": "tuned"})
			s.applies(plantest.Update, "the group is removed", values{"name": "WEB"})
			assert.Equal(t, values{"name": "WEB", "group": "default"}, values{"name": s.Sent["name"], "group": s.Sent["group"]})
			s.Import("thing")
			s.quiet("after an import", values{"name": "Web"})
			s.replaces("renamed", values{"name": "db"})
		}
		t.Run(typeName, func(t *testing.T) {
			runner.Each(t, func(t *testing.T, e runner.Engine) {
				play(t, e, func(server tfprotov5.ProviderServer) plantest.Target {
					return plantest.Target{Server5: server, TypeName: typeName}
				})
			})
		})
		t.Run(typeName+" upgraded to protocol 6", func(t *testing.T) {
			play(t, runner.Plantest(), func(server tfprotov5.ProviderServer) plantest.Target {
				upgraded, err := tf5to6server.UpgradeServer(t.Context(), func() tfprotov5.ProviderServer { return server })
				require.NoError(t, err)
				return plantest.Target{Server: upgraded, TypeName: typeName}
			})
		})
	}
}

func TestSDKv2IsRecognisedBehindAMuxAndUnderProtocol6(t *testing.T) {
	service, described := new(remote.Service), fields{"group": computed}
	framework := described.Framework(service, nil)
	mux, err := tf5muxserver.NewMuxServer(t.Context(),
		served.SDKProvider(service, map[string]*schema.Resource{"test_sdk": described.SDK(service)}).GRPCProvider,
		providerserver.NewProtocol5(remote.Provider(nil, framework)))
	require.NoError(t, err)
	upgraded, err := tf5to6server.UpgradeServer(t.Context(), mux.ProviderServer)
	require.NoError(t, err)

	reset := table{"group": {planmodifiers.ResetOnRemoval()}}
	fixes := settleserver.Resources{"test_sdk": reset, remote.TypeName: reset}
	for _, err := range []error{settleserver.Check5(t.Context(), mux.ProviderServer(), fixes), settleserver.Check6(t.Context(), upgraded, fixes)} {
		require.ErrorContains(t, err, "test_sdk")
		assert.NotContains(t, err.Error(), remote.TypeName)
	}
}

// beneath serves a schema with its own modifiers under a table.
func beneath(t *testing.T, described fields, inSchema, inTable table) (*plantest.Harness, *remote.Service) {
	service := new(remote.Service)
	target := plantest.Served(settleserver.NewProtocol6, described.Framework(service, inSchema), nil)
	target.Server = settleserver.Wrap6(target.Server, settleserver.Resources{"*": inTable})
	return plantest.New(t, target), service
}

func TestATableKeepsTheSchemasRecords(t *testing.T) {
	counts := planmodifiers.CountsOnlyWhile("mode", "on")
	for name, inTable := range map[string]table{"elsewhere": {"note": {caseless}}, "same place": {"size": {counts}, "tags": {counts}}} {
		t.Run(name, func(t *testing.T) {
			h, service := beneath(t, fields{"note": text, "mode": text, "size": whole, "tags": {Kind: served.Map}, "group": computed},
				table{"size": {atLeast}, "tags": {planmodifiers.ManagedKeysOnly()}, "group": {planmodifiers.ResetOnRemoval()}}, inTable)
			config := values{"mode": "on", "size": 10, "tags": values{"team": "web"}, "group": "g"}
			h.Apply(config)
			service.Held["size"], service.Held["tags"].(values)["scanned"] = 20, "today"
			config["note"] = "new"
			h.Apply(config)
			assert.EqualValues(t, 20, service.Held["size"])
			assert.Contains(t, service.Held["tags"], "scanned")
			delete(config, "group")
			assert.Equal(t, plantest.Update, h.Plan(config).Action)
		})
	}
}
