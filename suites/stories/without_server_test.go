package stories

import (
	"context"
	"testing"

	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/examples/provider"
	"github.com/tfsettle/tfsettle/examples/stock"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func onFrameworksOwnServer(name string, p framework.Provider) kind {
	return kind{name, func() plantest.Target { return plantest.Target{Server: providerserver.NewProtocol6(p)()} }}
}

var (
	// Every update makes updated_at unknown, so no modifier can make such a plan empty.
	withUpdatedAt = onFrameworksOwnServer("with updated_at", stock.Declared())
	// No computed attribute is unknown in an update, so UseStateIfSatisfied can.
	withAllKnown = onFrameworksOwnServer("with all known", steadyProvider{stock.Declared()})

	withoutServer = []kind{withUpdatedAt, withAllKnown}
)

// steadyProvider gives the updated_at of each resource UseStateForUnknown.
type steadyProvider struct{ framework.Provider }

func (p steadyProvider) Resources(ctx context.Context) (steady []func() resource.Resource) {
	for _, newResource := range p.Provider.Resources(ctx) {
		steady = append(steady, func() resource.Resource { return steadyResource{newResource().(wholeResource)} })
	}
	return steady
}

type wholeResource interface {
	resource.ResourceWithConfigure
	resource.ResourceWithImportState
}

type steadyResource struct{ wholeResource }

func (r steadyResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.wholeResource.Schema(ctx, req, resp)
	resp.Schema.Attributes["updated_at"] = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
}

// quietIfAllKnown is the plan for a respelling that UseStateIfSatisfied may keep.
func (s *scene) quietIfAllKnown() plantest.Action {
	if s.kind == withAllKnown.name {
		return plantest.NoOp
	}
	return plantest.Update
}

func TestWithoutServerSourceRespelled(t *testing.T) {
	tell(t, ruleType, withoutServer, func(t *testing.T, s *scene) {
		created := s.converges(plantest.Create, rule(ownPrefixed), "the service drops the owner")
		assert.Empty(t, created.State.PrivateKeys())
		s.plans(plantest.Replace, rule(cloud.PeerAccount+"/"+webGroup), "another owner")
		s.plans(plantest.Replace, rule(adminGroup), "another group")

		s.converges(s.quietIfAllKnown(), rule(webGroup), "the owner is left out")
		s.converges(s.quietIfAllKnown(), rule(ownPrefixed), "the owner is back")
		s.converges(plantest.Update, plantest.With(rule(webGroup), values{"description": "https"}), "a respelling beside an edit")
		assert.Equal(t, "https", s.rule().Description)
		assert.NotContains(t, s.held().Writes, "RevokeRule")
	})
}

func TestWithoutServerSourceImported(t *testing.T) {
	for _, row := range []struct {
		reason, written, answered string
		stateSaysLess             bool
	}{
		{"the service drops the owner", ownPrefixed, webGroup, true},
		{"the service adds the owner", cloud.PeerGroup, peerPrefixed, false},
	} {
		t.Run(row.reason, func(t *testing.T) {
			tell(t, ruleType, withoutServer, func(t *testing.T, s *scene) {
				s.converges(plantest.Create, rule(row.written), row.reason)
				require.Equal(t, row.answered, s.Import(s.rule().ID).State.Values[source])
				s.plans(plantest.NoOp, rule(row.answered), "as it was imported")
				s.plans(plantest.Replace, rule(adminGroup), "another group")

				want := s.quietIfAllKnown()
				if row.stateSaysLess {
					want = plantest.Update
				}
				s.converges(want, rule(row.written), "as it was written")
				assert.NotContains(t, s.held().Writes, "RevokeRule")
			})
		})
	}
}

func TestWithoutServerAnotherOwnerShowsAfterOneUpdate(t *testing.T) {
	tell(t, ruleType, withoutServer, func(t *testing.T, s *scene) {
		s.converges(plantest.Create, rule(cloud.PeerGroup), "state has no owner, and the service answers the peer")
		mine := rule(cloud.Account + "/" + cloud.PeerGroup)
		unsure := s.applies(plantest.Update, mine, "no plan knows what the service answered")
		assert.Len(t, unsure.Warnings(), 1)
		s.converges(plantest.Replace, mine, "the next read shows the other owner")
		assert.Equal(t, cloud.Account, s.rule().Source.UserID)
	})
}

func TestWithoutServerATypeAloneCostsOneUpdate(t *testing.T) {
	protocol := func(text string) values { return plantest.With(rule(webGroup), values{"protocol": text}) }
	tell(t, ruleType, withoutServer, func(t *testing.T, s *scene) {
		s.converges(plantest.Create, protocol("6"), "the service answers the name")
		s.plans(plantest.Replace, protocol("17"), "another protocol")
		s.converges(plantest.Update, protocol("tcp"), "respelled")

		s.Import(s.rule().ID)
		s.converges(plantest.Update, protocol("6"), "imported")
		assert.NotContains(t, s.held().Writes, "RevokeRule")
	})
}

func TestWithoutServerMalformedSourceIsRefused(t *testing.T) {
	tell(t, ruleType, []kind{withUpdatedAt}, func(t *testing.T, s *scene) {
		assert.Equal(t, plantest.ProviderError, s.Try().Validate(rule("1111/"+webGroup)).Failure())
		assert.Empty(t, s.Validate(rule(ownPrefixed)).Diagnostics)
	})
}

func TestWithoutServerMaskedSecret(t *testing.T) {
	tell(t, stackType, withoutServer, func(t *testing.T, s *scene) {
		s.converges(plantest.Create, stackWith(firstPassword), "the answer has a mask")
		s.converges(plantest.Update, stackWith(secondPassword), "a rotation")
		assert.Equal(t, deployed(secondPassword), s.stack().Parameters)

		s.setParameterInTheConsole("Size", "huge")
		repair := s.converges(plantest.Update, stackWith(secondPassword), "drift beside the mask")
		assert.Contains(t, repair.Changed, `parameters["Size"]`)
		assert.NotContains(t, repair.Changed, `parameters["Password"]`)

		require.NoError(t, s.console.FailNext("UpdateStack"))
		s.refused(stackWith(firstPassword), "unavailable")
		s.plans(plantest.NoOp, stackWith(secondPassword), "the limit: nothing records that the update may have reached the service")
		s.converges(plantest.Update, stackWith(firstPassword), "the failed rotation is tried again")
		assert.Equal(t, deployed(firstPassword), s.stack().Parameters)
	})
}

func TestWithoutServerMaskImported(t *testing.T) {
	tell(t, stackType, withoutServer, func(t *testing.T, s *scene) {
		s.Apply(stackWith(firstPassword))
		require.Equal(t, cloud.Mask, plantest.At(s.Import("db").State.Values, "parameters", "Password"))

		edited := values{"template_body": template + "# edited\n"}
		s.converges(plantest.Update, plantest.With(stackWith(secondPassword), edited), "an edit under ignore_changes", plantest.IgnoreChanges("parameters"))
		assert.Equal(t, deployed(firstPassword), s.stack().Parameters, "Update looks for masks")

		s.converges(plantest.Update, plantest.With(stackWith(secondPassword), edited), "a mask satisfies no secret")
		assert.Equal(t, deployed(secondPassword), s.stack().Parameters)
	})
}

func TestWithoutServerPredefinedPolicy(t *testing.T) {
	tell(t, policyType, withoutServer, func(t *testing.T, s *scene) {
		require.NoError(t, s.console.CreateLoadBalancer(cloud.LoadBalancer{Name: "web", VPCID: vpc}))
		config := policy(attributes{reference: tls12})
		s.converges(plantest.Create, config, "the service expands the reference")
		s.plans(plantest.Update, policy(attributes{reference: "ELBSecurityPolicy-TLS-1-1-2017-01"}), "a policy that holds all of this one")

		switches := switchedOn(s.policy())
		s.Import("web:tls")
		s.converges(plantest.Update, config, "the import stored the expansion")
		s.converges(plantest.Update, policy(switches), "respelled switch by switch")
		s.converges(plantest.Update, config, "respelled by name")
		assert.Equal(t, switches, switchedOn(s.policy()))

		s.replacePolicyInTheConsole(switches)
		s.plans(plantest.NoOp, config, "the same switches, set in the console")
		switches["Protocol-SSLv3"] = "true"
		s.replacePolicyInTheConsole(switches)
		s.converges(plantest.Update, config, "SSLv3 is on")
		assert.Equal(t, "false", s.policy()["Protocol-SSLv3"])
	})
}

func TestWithoutServerUnknownFlag(t *testing.T) {
	tell(t, cacheType, withoutServer, func(t *testing.T, s *scene) {
		s.Apply(cache(values{"auth_token": firstToken}))
		rotation := s.applies(plantest.Update, cache(values{"auth_token": plantest.Unknown(secondToken), flag: plantest.Unknown(true)}), "a new token makes the flag unknown")
		assert.Len(t, rotation.Warnings(), 1)
		assert.Equal(t, []string{secondToken}, s.cache().Tokens)
		s.plans(plantest.NoOp, cache(values{"auth_token": secondToken}), "the rotation is done")

		s.Import("redis")
		s.plans(plantest.NoOp, cache(nil), "all but the token is read")
		s.applies(plantest.Update, cache(values{flag: plantest.Unknown(true)}), "the flag alone is unknown, and turns out the same")
		s.plans(plantest.Replace, cache(values{flag: nil}), "without the flag it is false")

		stopped := s.Try().Apply(cache(values{flag: plantest.Unknown(false)}))
		assert.Equal(t, plantest.InconsistentPlan, stopped.Failure(), "%s", stopped)
		s.cacheWasKept()
		s.converges(plantest.Replace, cache(values{flag: false}), "planning again shows the replacement")
	})
}

func TestWithoutServerEndpointFollowsTheFlag(t *testing.T) {
	const endpoint = "primary_endpoint_address"
	tell(t, cacheType, withoutServer, func(t *testing.T, s *scene) {
		s.Apply(cache(values{"engine_version": "7.1", flag: false}))
		unrelated := s.converges(plantest.Update, cache(values{"engine_version": "7.1", flag: false, "description": "carts"}), "an unrelated edit")
		assert.NotContains(t, unrelated.Unknown, endpoint)

		on := s.applies(plantest.Update, cache(values{"engine_version": "7.1", flag: plantest.Unknown(true)}), "this engine changes it in place")
		assert.Empty(t, on.Warnings(), "no value could force a replacement")
		assert.Contains(t, on.Unknown, endpoint)
		assert.Equal(t, "master.redis.cache.example", on.State.Values[endpoint])
	})
}

func TestWithoutServerOtherModifiersNameTheLineForMain(t *testing.T) {
	tell(t, ruleType, []kind{onFrameworksOwnServer("with AbsentIsZero", provider.New())}, func(t *testing.T, s *scene) {
		assert.ErrorContains(t, s.Try().Plan(rule(webGroup)).Err(), "settleserver.Serve")

		s.Switch(s.target(onFramework))
		s.converges(plantest.Create, rule(webGroup), "the same provider under the server")
	})
}

func TestWithoutServerStateOpensUnderTheServer(t *testing.T) {
	tell(t, ruleType, []kind{withUpdatedAt}, func(_ *testing.T, s *scene) {
		s.Apply(rule(ownPrefixed))
		s.Switch(s.target(onFramework))
		s.plans(plantest.NoOp, rule(webGroup), "a respelling costs no update there")
		s.plans(plantest.Replace, rule(cloud.PeerAccount+"/"+webGroup), "another owner")
	})
}
