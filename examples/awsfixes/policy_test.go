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
	create(t, "aws_elb", loadBalancer(name, newNetwork(t)))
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
	story(t, "aws_load_balancer_policy", func(t *testing.T, s *scene) {
		policy := newPolicy(t, s.name)
		lax := switchedOn(policy, "Protocol-TLSv1", "Protocol-TLSv1.2", "AES256-SHA256")
		strict := switchedOn(policy, "Protocol-TLSv1.2", "AES256-SHA256")
		s.Apply(lax)
		require.Len(t, s.Refresh().State.Values["policy_attribute"], 93)
		s.plans(plantest.NoOp, strict) // the fault

		s.wrap()
		s.applies(plantest.NoOp, lax)
		s.applies(plantest.Update, strict)
		sent := sentPolicies(t, s.name)
		require.Len(t, sent, 2)
		assert.Equal(t, map[string]string{"Protocol-TLSv1.2": "true", "AES256-SHA256": "true"}, sent[1])
		s.plans(plantest.NoOp, strict)
		s.plans(plantest.Update, lax)

		s.unwrap()
		s.plans(plantest.NoOp, strict)
		assert.Contains(t, s.Refresh().State.Values["policy_attribute"], values{"name": "Protocol-TLSv1", "value": "false"})
	})
}

func TestPredefinedPolicy(t *testing.T) {
	story(t, "aws_load_balancer_policy", func(t *testing.T, s *scene) {
		policy := newPolicy(t, s.name)
		old, current := predefined(policy, "ELBSecurityPolicy-2016-08"), predefined(policy, "ELBSecurityPolicy-TLS-1-2-2017-01")
		subset := switchedOn(policy, "Protocol-TLSv1.2", "AES256-SHA256")
		s.Apply(old)
		require.Len(t, s.Refresh().State.Values["policy_attribute"], 94)
		s.plans(plantest.NoOp, subset) // the fault

		s.wrap()
		s.plans(plantest.NoOp, old)
		s.plans(plantest.Update, subset)
		s.applies(plantest.Update, current)
		sent := sentPolicies(t, s.name)
		require.Len(t, sent, 2)
		assert.Equal(t, map[string]string{reference: "ELBSecurityPolicy-TLS-1-2-2017-01"}, sent[1])
		s.plans(plantest.NoOp, current)

		s.unwrap()
		s.plans(plantest.NoOp, current)
	})
}

func TestPolicyNewerThanTheRule(t *testing.T) {
	story(t, "aws_load_balancer_policy", func(t *testing.T, s *scene) {
		config := predefined(newPolicy(t, s.name), cloud.FuturePolicy)
		s.Apply(config)
		s.Refresh()

		s.wrap()
		s.applies(plantest.Update, config)
		assert.Len(t, aws.received(t, "DeleteLoadBalancerPolicy", s.name), 1)
		s.plans(plantest.NoOp, config)
	})
}

func TestPolicyWeakenedElsewhere(t *testing.T) {
	story(t, "aws_load_balancer_policy", func(t *testing.T, s *scene) {
		policy := newPolicy(t, s.name)
		strict := switchedOn(policy, "Protocol-TLSv1.2", "AES256-SHA256")
		s.Apply(strict)
		aws.do(t, "elasticloadbalancing", call{"Action": "DeleteLoadBalancerPolicy", "Version": classicAPI, "LoadBalancerName": s.name, "PolicyName": s.name})
		create(t, s.typeName, switchedOn(policy, "Protocol-TLSv1.2", "AES256-SHA256", "RC4-MD5"))
		s.plans(plantest.NoOp, strict) // the fault

		s.wrap()
		s.applies(plantest.Update, strict)
		assert.NotContains(t, sentPolicies(t, s.name)[2], "RC4-MD5")
		s.plans(plantest.NoOp, strict)
	})
}

func TestDeletingEveryAttributeOfAPolicy(t *testing.T) {
	story(t, "aws_load_balancer_policy", func(t *testing.T, s *scene) {
		bare := newPolicy(t, s.name)
		weak := switchedOn(bare, "Protocol-SSLv3", "RC4-MD5")
		s.Apply(weak)
		s.plans(plantest.NoOp, bare) // the fault

		s.wrap()
		assert.Empty(t, s.applies(plantest.Update, bare).Warnings())
		assert.Equal(t, []map[string]string{{"Protocol-SSLv3": "true", "RC4-MD5": "true"}, {}}, sentPolicies(t, s.name))
		s.plans(plantest.NoOp, bare)
		s.plans(plantest.Update, weak)

		s.Destroy()
		s.applies(plantest.Create, bare)
		s.applies(plantest.Update, bare) // State has what AWS chose, and so it looks as if blocks were deleted.
		s.plans(plantest.NoOp, bare)
	})
}

func TestOtherTypeOfPolicy(t *testing.T) {
	story(t, "aws_load_balancer_policy", func(t *testing.T, s *scene) {
		proxy := with(newPolicy(t, s.name), values{"policy_type_name": "ProxyProtocolPolicyType"})
		off := with(proxy, values{"policy_attribute": []values{{"name": "ProxyProtocol", "value": "false"}}})
		s.Apply(switchedOn(proxy, "ProxyProtocol"))
		alone := s.plans(plantest.Update, off)

		s.wrap()
		s.plans(plantest.NoOp, switchedOn(proxy, "ProxyProtocol"))
		assertSamePlan(t, alone, s.Plan(off))
	})
}
