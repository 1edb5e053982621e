//go:build aws

package awsfixes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const reference = "Reference-Security-Policy"

func newPolicy(t *testing.T, name string) values {
	upstream.Create(t, "aws_elb", loadBalancer(name, newNetwork(t)))
	return values{"load_balancer_name": name, "policy_name": name, "policy_type_name": "SSLNegotiationPolicyType"}
}

func switchedOn(policy values, switches ...string) values {
	var blocks []values
	for _, name := range switches {
		blocks = append(blocks, values{"name": name, "value": "true"})
	}
	return with(policy, values{"policy_attribute": blocks})
}

func predefined(policy values, name string) values {
	return with(policy, values{"policy_attribute": []values{{"name": reference, "value": name}}})
}

// sentPolicies returns the attributes of each creation of the policy. There is no call that modifies one.
func sentPolicies(t *testing.T, name string) (sent []map[string]string) {
	for _, c := range aws.received(t, "CreateLoadBalancerPolicy", name) {
		sent = append(sent, c.pairs("PolicyAttributes", "AttributeName", "AttributeValue"))
	}
	return sent
}

func TestDeletingAProtocolFromAPolicy(t *testing.T) {
	upstream.Story(t, "aws_load_balancer_policy", func(t *testing.T, s *scene) {
		policy := newPolicy(t, s.Name)
		lax := switchedOn(policy, "Protocol-TLSv1", "Protocol-TLSv1.2", "AES256-SHA256")
		strict := switchedOn(policy, "Protocol-TLSv1.2", "AES256-SHA256")
		s.Apply(lax)
		require.Len(t, s.Refresh().State.Values["policy_attribute"], 93)
		s.Plans(plantest.NoOp, strict) // the fault

		s.Wrap()
		s.Applies(plantest.NoOp, lax)
		s.Applies(plantest.Update, strict)
		sent := sentPolicies(t, s.Name)
		require.Len(t, sent, 2)
		assert.Equal(t, map[string]string{"Protocol-TLSv1.2": "true", "AES256-SHA256": "true"}, sent[1])
		s.Plans(plantest.NoOp, strict)
		s.Plans(plantest.Update, lax)

		s.Unwrap()
		s.Plans(plantest.NoOp, strict)
		assert.Contains(t, s.Refresh().State.Values["policy_attribute"], values{"name": "Protocol-TLSv1", "value": "false"})
	})
}

func TestPredefinedPolicy(t *testing.T) {
	upstream.Story(t, "aws_load_balancer_policy", func(t *testing.T, s *scene) {
		policy := newPolicy(t, s.Name)
		old, current := predefined(policy, "ELBSecurityPolicy-2016-08"), predefined(policy, "ELBSecurityPolicy-TLS-1-2-2017-01")
		subset := switchedOn(policy, "Protocol-TLSv1.2", "AES256-SHA256")
		s.Apply(old)
		require.Len(t, s.Refresh().State.Values["policy_attribute"], 94)
		s.Plans(plantest.NoOp, subset) // the fault

		s.Wrap()
		s.Plans(plantest.NoOp, old)
		s.Plans(plantest.Update, subset)
		s.Applies(plantest.Update, current)
		sent := sentPolicies(t, s.Name)
		require.Len(t, sent, 2)
		assert.Equal(t, map[string]string{reference: "ELBSecurityPolicy-TLS-1-2-2017-01"}, sent[1])
		s.Plans(plantest.NoOp, current)

		s.Unwrap()
		s.Plans(plantest.NoOp, current)
	})
}

func TestPolicyNewerThanTheRule(t *testing.T) {
	upstream.Story(t, "aws_load_balancer_policy", func(t *testing.T, s *scene) {
		config := predefined(newPolicy(t, s.Name), cloud.FuturePolicy)
		s.Apply(config)
		s.Refresh()

		s.Wrap()
		s.Applies(plantest.Update, config)
		assert.Len(t, aws.received(t, "DeleteLoadBalancerPolicy", s.Name), 1)
		s.Plans(plantest.NoOp, config)
	})
}

func TestPolicyWeakenedElsewhere(t *testing.T) {
	upstream.Story(t, "aws_load_balancer_policy", func(t *testing.T, s *scene) {
		policy := newPolicy(t, s.Name)
		strict := switchedOn(policy, "Protocol-TLSv1.2", "AES256-SHA256")
		s.Apply(strict)
		aws.do(t, "elasticloadbalancing", call{"Action": "DeleteLoadBalancerPolicy", "Version": classicAPI, "LoadBalancerName": s.Name, "PolicyName": s.Name})
		upstream.Create(t, s.TypeName, switchedOn(policy, "Protocol-TLSv1.2", "AES256-SHA256", "RC4-MD5"))
		s.Plans(plantest.NoOp, strict) // the fault

		s.Wrap()
		s.Applies(plantest.Update, strict)
		assert.NotContains(t, sentPolicies(t, s.Name)[2], "RC4-MD5")
		s.Plans(plantest.NoOp, strict)
	})
}

func TestDeletingEveryAttributeOfAPolicy(t *testing.T) {
	upstream.Story(t, "aws_load_balancer_policy", func(t *testing.T, s *scene) {
		bare := newPolicy(t, s.Name)
		weak := switchedOn(bare, "Protocol-SSLv3", "RC4-MD5")
		s.Apply(weak)
		s.Plans(plantest.NoOp, bare) // the fault

		s.Wrap()
		assert.Empty(t, s.Applies(plantest.Update, bare).Warnings())
		assert.Equal(t, []map[string]string{{"Protocol-SSLv3": "true", "RC4-MD5": "true"}, {}}, sentPolicies(t, s.Name))
		s.Plans(plantest.NoOp, bare)
		s.Plans(plantest.Update, weak)

		s.Destroy()
		s.Applies(plantest.Create, bare)
		s.Applies(plantest.Update, bare) // State has what AWS chose, and so it looks as if blocks were deleted.
		s.Plans(plantest.NoOp, bare)
	})
}

func TestOtherTypeOfPolicy(t *testing.T) {
	upstream.Story(t, "aws_load_balancer_policy", func(t *testing.T, s *scene) {
		proxy := with(newPolicy(t, s.Name), values{"policy_type_name": "ProxyProtocolPolicyType"})
		off := with(proxy, values{"policy_attribute": []values{{"name": "ProxyProtocol", "value": "false"}}})
		s.Apply(switchedOn(proxy, "ProxyProtocol"))
		alone := s.Plans(plantest.Update, off)

		s.Wrap()
		s.Plans(plantest.NoOp, switchedOn(proxy, "ProxyProtocol"))
		assertSamePlan(t, alone, s.Plan(off))
	})
}
