package stories

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const (
	balancerType = "example_elb"
	vpc          = "vpc-0a1b2c3d"
	groups       = "security_groups"
	elsewhere    = "security_groups_managed_elsewhere"
	mode         = "desync_mitigation_mode"

	webGroup   = "sg-0123456789abcdef0"
	adminGroup = "sg-0aaaaaaaaaaaaaaaa"
)

func balancer(edits values) values { return plantest.With(values{"name": "web", "vpc_id": vpc}, edits) }

func (s *scene) balancer() cloud.LoadBalancer { return s.held().LoadBalancers["web"] }

func (s *scene) defaultGroup(vpcID string) string {
	group, err := s.console.DefaultSecurityGroup(vpcID)
	require.NoError(s.t, err)
	return group
}

func TestBalancerRemovingGroupsRestoresTheDefault(t *testing.T) {
	tell(t, balancerType, bothSDKs, func(t *testing.T, s *scene) {
		s.converges(plantest.Create, balancer(values{groups: []string{webGroup}}), "with a group")

		reset := s.converges(plantest.Update, balancer(nil), "the argument is removed straight after Create")
		assert.Equal(t, []any{s.defaultGroup(vpc)}, reset.Planned[groups], "the plan shows the real value")
		assert.Equal(t, []string{s.defaultGroup(vpc)}, s.balancer().SecurityGroups)
		assert.Contains(t, reset.Unknown, "source_security_group_id", "what follows the groups changes with the reset")
		assert.Equal(t, s.defaultGroup(vpc), reset.State.Values["source_security_group_id"])

		s.plans(plantest.NoOp, balancer(values{groups: []string{s.defaultGroup(vpc)}}), "the default is spelled out")
	})
}

func TestBalancerRemovalIsSeenAfterImport(t *testing.T) {
	tell(t, balancerType, bothSDKs, func(t *testing.T, s *scene) {
		require.NoError(t, s.console.CreateLoadBalancer(cloud.LoadBalancer{Name: "web", VPCID: vpc, SecurityGroups: []string{webGroup}}))
		s.Import("web")
		s.plans(plantest.NoOp, balancer(values{groups: []string{webGroup}}), "the configuration has the group")
		s.converges(plantest.Update, balancer(nil), "the configuration lacks it")
		assert.Equal(t, []string{s.defaultGroup(vpc)}, s.balancer().SecurityGroups)
	})
}

func TestBalancerGroupAttachedInTheConsole(t *testing.T) {
	tell(t, balancerType, edited, func(t *testing.T, s *scene) {
		s.converges(plantest.Create, balancer(nil), "never configured")
		attached := []string{webGroup, adminGroup}
		require.NoError(t, s.console.ApplySecurityGroups("web", attached))
		s.plans(plantest.Update, balancer(nil), "the groups are drift")

		edit := s.converges(plantest.Update, balancer(values{elsewhere: true, "idle_timeout": 120}), "the user opts out")
		assert.ElementsMatch(t, []string{elsewhere, "idle_timeout"}, edit.Changed)
		assert.Equal(t, attached, s.balancer().SecurityGroups)

		s.converges(plantest.Update, balancer(values{elsewhere: false}), "the user opts in again")
		assert.Equal(t, []string{s.defaultGroup(vpc)}, s.balancer().SecurityGroups)
	})
}

func TestBalancerGroupAttachedInTheConsoleIsIgnored(t *testing.T) {
	tell(t, balancerType, []kind{onFramework, onWrappedSDK}, func(t *testing.T, s *scene) {
		s.converges(plantest.Create, balancer(nil), "never configured")
		attached := []string{webGroup, adminGroup}
		require.NoError(t, s.console.ApplySecurityGroups("web", attached))
		s.plans(plantest.Update, balancer(nil), "the groups are drift")

		edit := s.converges(plantest.Update, balancer(values{"idle_timeout": 120}), "the user opts out", plantest.IgnoreChanges(groups))
		assert.Equal(t, []string{"idle_timeout"}, edit.Changed)
		assert.Equal(t, attached, s.balancer().SecurityGroups)

		s.converges(plantest.Update, balancer(nil), "the user opts in again")
		assert.Equal(t, []string{s.defaultGroup(vpc)}, s.balancer().SecurityGroups)
	})
}

func TestBalancerInAnotherVPCGetsThatDefault(t *testing.T) {
	tell(t, balancerType, bothSDKs, func(t *testing.T, s *scene) {
		s.Apply(balancer(values{groups: []string{webGroup}}))
		s.applies(plantest.Replace, balancer(values{"vpc_id": plantest.Unknown("vpc-0f0f0f0f")}), "a new VPC, and no groups")
		assert.Equal(t, []string{s.defaultGroup("vpc-0f0f0f0f")}, s.balancer().SecurityGroups)
	})
}

func TestBalancerFailedResetIsPlannedAgain(t *testing.T) {
	tell(t, balancerType, frameworkOnly, func(t *testing.T, s *scene) {
		s.Apply(balancer(values{mode: "monitor"}))
		require.NoError(t, s.console.FailNext("ModifyLoadBalancerAttributes"))
		s.refused(balancer(nil), "unavailable")

		reset := s.converges(plantest.Update, balancer(nil), "the mode is still set")
		assert.Equal(t, []string{mode}, reset.Unknown, "Read does not know this default")
		assert.Equal(t, cloud.DefaultDesyncMitigationMode, s.balancer().DesyncMitigationMode)
	})
}

// SDKv2 has no private state, so it cannot tell "never configured" from "removed".
func TestBalancerModeNeverConfiguredStaysQuiet(t *testing.T) {
	tell(t, balancerType, frameworkOnly, func(t *testing.T, s *scene) {
		s.Apply(balancer(nil))
		require.NoError(t, s.console.ModifyLoadBalancerAttributes("web", 0, "strictest"))
		s.plans(plantest.NoOp, balancer(nil), "set in the console")
		s.applies(plantest.Update, balancer(values{"idle_timeout": 120}), "an unrelated edit")
		assert.Equal(t, "strictest", s.balancer().DesyncMitigationMode)

		s.applies(plantest.Update, balancer(values{mode: "monitor"}), "now it is configured")
		s.converges(plantest.Update, balancer(nil), "and removed")
		assert.Equal(t, cloud.DefaultDesyncMitigationMode, s.balancer().DesyncMitigationMode)
	})
}

func TestBalancerStateFromBeforeTheLibrary(t *testing.T) {
	tell(t, balancerType, []kind{onStock}, func(t *testing.T, s *scene) {
		s.Apply(balancer(values{mode: "monitor", groups: []string{webGroup}}))
		s.plans(plantest.NoOp, balancer(nil), "the stock resource sees no removal")

		s.Switch(s.target(onFramework))
		s.plans(plantest.NoOp, balancer(values{groups: []string{webGroup}}), "nothing records that the mode was configured")
		s.converges(plantest.Update, balancer(nil), "the groups need no record")
		assert.Equal(t, "monitor", s.balancer().DesyncMitigationMode)
		assert.Equal(t, []string{s.defaultGroup(vpc)}, s.balancer().SecurityGroups)
	})
}

func TestBalancerEmptyGroupsAreRefused(t *testing.T) {
	tell(t, balancerType, frameworkOnly, func(t *testing.T, s *scene) {
		s.refused(balancer(values{groups: []string{}}), "Leave it out")
		assert.Empty(t, s.held().Writes)
	})
}
