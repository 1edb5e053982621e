package upgrade

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func policyConfig(attributes map[string]string) values {
	return values{
		"load_balancer_name": "web", "policy_name": "tls", "policy_type_name": "SSLNegotiationPolicyType",
		"policy_attribute": policyBlocks(attributes),
	}
}

func reference(name string) values {
	return policyConfig(map[string]string{cloud.ReferenceAttribute: name})
}

func ruleConfig(protocol, source string) values {
	return values{
		"type": "ingress", "security_group_id": groupB, "protocol": protocol, "from_port": 443, "to_port": 443,
		"source_security_group_id": source,
	}
}

const (
	noOp    = plantest.NoOp
	update  = plantest.Update
	replace = plantest.Replace
)

func TestUpgrade(t *testing.T) {
	for _, tc := range []struct {
		reason, typeName string
		config           values
		unfixed, fixed   plantest.Action // what each plans first for the unfixed release's state
		edit             values          // a real change, which must still show
		edited           plantest.Action
	}{
		{
			"a cache whose flag is unknown", "elasticache_replication_group",
			plantest.With(cacheConfig, values{"transit_encryption_enabled": plantest.Unknown(true)}), replace, update,
			values{"transit_encryption_enabled": false, "auth_token": nil}, replace,
		},
		{
			"an expanded policy", "load_balancer_policy", reference("ELBSecurityPolicy-TLS-1-2-2017-01"), update, noOp,
			reference("ELBSecurityPolicy-2016-08"), update,
		},
		{
			"an expanded policy that is newer than the table", "load_balancer_policy", reference(cloud.FuturePolicy), update, update,
			reference("ELBSecurityPolicy-2016-08"), update,
		},
		{
			"a custom policy with its false entries", "load_balancer_policy",
			policyConfig(map[string]string{"Protocol-TLSv1": "true", "Protocol-TLSv1.2": "true", "AES128-SHA": "true"}), update, noOp,
			policyConfig(map[string]string{"Protocol-TLSv1.2": "true", "AES128-SHA": "true"}), update,
		},
		{
			"configured groups", "elb", plantest.With(elbConfig, values{"security_groups": []any{groupA}}), noOp, noOp,
			values{"security_groups": nil}, update,
		},
		{"the default group", "elb", elbConfig, noOp, noOp, values{"security_groups": []any{groupA}}, update},
		{
			"a bare ID in state", "security_group_rule", ruleConfig("6", cloud.Account+"/"+groupA), replace, noOp,
			values{"source_security_group_id": cloud.Account + "/" + groupB}, replace,
		},
		{
			"a prefixed ID in state", "security_group_rule", ruleConfig("tcp", cloud.PeerGroup), replace, noOp,
			values{"source_security_group_id": groupA}, replace,
		},
		{
			"a stack's mask", "cloudformation_stack", stackConfig, update, update,
			values{"parameters": values{"Password": "rotated", "Size": "large"}}, update,
		},
		{
			"a stack set's mask and defaults", "cloudformation_stack_set",
			plantest.With(stackConfig, values{"accounts": []any{cloud.Account}}), update, update,
			values{"parameters": values{"Password": "rotated", "Size": "large"}}, update,
		},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			eachFix(t, func(t *testing.T, e runner.Engine, fixed func(releases) plantest.Target) {
				r := newReleases(t, tc.typeName)
				if tc.typeName == "load_balancer_policy" {
					require.NoError(t, r.console.CreateLoadBalancer(cloud.LoadBalancer{Name: "web", VPCID: vpc}))
				}
				s := r.oldState(e, tc.config)
				require.Equal(t, tc.unfixed, s.Plan(tc.config).Action, "the unfixed release")
				before := withoutHistory(r.holdings())
				settled := tc.config
				if tc.typeName == "elasticache_replication_group" {
					settled = cacheConfig // an unknown value plans an update for as long as it is unknown
				}

				s.Switch(fixed(r))
				assert.Equal(t, tc.fixed, s.Apply(tc.config).Action, "the fixed release")
				assert.Equal(t, noOp, s.Plan(settled).Action, "the fixed release, again")
				assert.Equal(t, tc.edited, s.Plan(plantest.With(settled, tc.edit)).Action, "the fixed release, edited")

				s.Switch(r.framework)
				assert.Contains(t, []plantest.Action{noOp, update}, s.Apply(settled).Action, "the framework")
				assert.Equal(t, noOp, s.Plan(settled).Action, "the framework, again")
				assert.Equal(t, tc.edited, s.Plan(plantest.With(settled, tc.edit)).Action, "the framework, edited")

				assert.Equal(t, before, withoutHistory(r.holdings()), "the service holds the same objects and secrets")
			})
		})
	}
}

// eachFix runs story on each engine, for both ways to fix the SDKv2 provider.
func eachFix(t *testing.T, story func(t *testing.T, e runner.Engine, fixed func(releases) plantest.Target)) {
	for name, fixed := range map[string]func(releases) plantest.Target{
		"in the resources": func(r releases) plantest.Target { return r.fixed },
		"by a table":       func(r releases) plantest.Target { return r.wrapped },
	} {
		t.Run(name, func(t *testing.T) {
			runner.Each(t, func(t *testing.T, e runner.Engine) { story(t, e, fixed) })
		})
	}
}

func withoutHistory(h cloud.Holdings) cloud.Holdings {
	h.Writes = nil
	for name, set := range h.StackSets {
		set.LastUpdatedTime = ""
		h.StackSets[name] = set
	}
	return h
}

// ignore_changes is the usual workaround for the mask, and makes the plan hold it.
func TestAMaskInOldStateIsNeverSent(t *testing.T) {
	ignore := plantest.IgnoreChanges("parameters")
	t.Run("a stack is tagged", func(t *testing.T) {
		runner.Each(t, func(t *testing.T, e runner.Engine) {
			r := newReleases(t, "cloudformation_stack")
			s := r.oldState(e, stackConfig)
			for tag, release := range []plantest.Target{r.fixed, r.framework} {
				s.Switch(release)
				config := plantest.With(stackConfig, values{"tags": values{"release": []string{"fixed", "framework"}[tag]}})
				applied := s.Apply(config, ignore)
				assert.Equal(t, update, applied.Action)
				assert.Equal(t, cloud.Mask, plantest.At(applied.Planned, "parameters", "Password"))
				assert.Equal(t, secret, r.holdings().Stacks["app"].Parameters["Password"])
				assert.Equal(t, noOp, s.Plan(config, ignore).Action)
			}
		})
	})
	t.Run("a stack set gains an account", func(t *testing.T) {
		runner.Each(t, func(t *testing.T, e runner.Engine) {
			r := newReleases(t, "cloudformation_stack_set")
			accounts := []any{cloud.Account}
			s := r.oldState(e, plantest.With(stackConfig, values{"accounts": accounts}))
			for account, release := range []plantest.Target{r.fixed, r.framework} {
				added := []string{cloud.PeerAccount, "777788889999"}[account]
				accounts = append(accounts, added)
				s.Switch(release)
				s.Apply(plantest.With(stackConfig, values{"accounts": accounts}), ignore)
				assert.Equal(t, secret, r.holdings().StackSets["app"].Instances[added]["Password"])
			}
		})
	})
}

func TestGroupsAttachedInTheConsole(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := newReleases(t, "elb")
		s := r.oldState(e, elbConfig)
		defaultGroup, err := r.console.DefaultSecurityGroup(vpc)
		require.NoError(t, err)
		require.NoError(t, r.console.ApplySecurityGroups("web", []string{groupA, groupB}))
		require.Equal(t, noOp, s.Apply(elbConfig).Action, "the unfixed release absorbs them")

		optedOut := plantest.With(elbConfig, values{"security_groups_managed_elsewhere": true})
		for _, release := range []plantest.Target{r.fixed, r.framework} {
			s.Switch(release)
			s.Apply(optedOut)
			assert.Equal(t, noOp, s.Plan(optedOut).Action)
			assert.Equal(t, []string{groupA, groupB}, r.holdings().LoadBalancers["web"].SecurityGroups)

			plan := s.Plan(elbConfig)
			assert.Equal(t, update, plan.Action)
			assert.Equal(t, []any{defaultGroup}, plan.Planned["security_groups"])
			assert.Contains(t, s.PlanText(), groupB, "the plan names what it removes")
		}
	})
}

func TestAPolicyWithoutBlocks(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := newReleases(t, "load_balancer_policy")
		require.NoError(t, r.console.CreateLoadBalancer(cloud.LoadBalancer{Name: "web", VPCID: vpc}))
		config := plantest.With(policyConfig(nil), values{"policy_attribute": nil})
		s := r.oldState(e, config)
		s.Switch(r.fixed)
		assert.Equal(t, update, s.Apply(config).Action, "state holds what the service chose")
		assert.Equal(t, noOp, s.Plan(config).Action)
	})
}
