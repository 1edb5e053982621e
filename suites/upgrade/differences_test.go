package upgrade

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// compare plans edit with the fixed SDKv2 release and then the framework, each on its own
// resource, made from config and then changed by drift.
func compare(t *testing.T, e runner.Engine, typeName string, config, edit values, drift func(*cloud.Client) error) (sdk, framework plantest.Result) {
	plan := func(pick func(releases) plantest.Target) plantest.Result {
		r := newReleases(t, typeName)
		s := e.Start(t, pick(r))
		s.Apply(config)
		if drift != nil {
			require.NoError(t, drift(r.console))
		}
		return s.Plan(plantest.With(config, edit))
	}
	return plan(func(r releases) plantest.Target { return r.fixed }), plan(func(r releases) plantest.Target { return r.framework })
}

func TestSDKv2CannotWarnInAPlan(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		sdk, framework := compare(t, e, "elasticache_replication_group", cacheConfig, values{"transit_encryption_enabled": plantest.Unknown(true)}, nil)
		assert.Equal(t, update, sdk.Action)
		assert.Equal(t, update, framework.Action)
		assert.Empty(t, sdk.Warnings())
		assert.Len(t, framework.Warnings(), 1)
	})
}

func TestSDKv2CannotRememberThatAnAttributeWasNeverConfigured(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		sdk, framework := compare(t, e, "elb", elbConfig, nil, func(console *cloud.Client) error {
			return errors.Join(console.ApplySecurityGroups("web", []string{groupA}), console.ModifyLoadBalancerAttributes("web", 0, "strictest"))
		})
		assert.Contains(t, sdk.Changed, "security_groups", "absence always means the default")
		assert.Contains(t, framework.Changed, "security_groups", "as with DefaultFrom")
		assert.Equal(t, "strictest", framework.Planned["desync_mitigation_mode"], "only the framework can do without a default")
	})
}

func TestSDKv2PlansAPartlyUnknownSetAsUnknown(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		sdk, framework := compare(t, e, "elb", elbConfig, values{"security_groups": []any{groupA, plantest.Unknown(groupB)}}, nil)
		assert.Equal(t, plantest.KnownAfterApply, sdk.Planned["security_groups"])
		assert.Contains(t, framework.Planned["security_groups"], groupA)
	})
}

func TestSDKv2DoesNotTellNullFromEmpty(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		sdk, framework := compare(t, e, "security_group_rule", ruleConfig("tcp", groupA), values{"description": ""}, nil)
		assert.Equal(t, noOp, sdk.Action)
		assert.Equal(t, update, framework.Action)
	})
}
