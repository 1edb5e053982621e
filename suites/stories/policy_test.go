package stories

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const (
	policyType = "example_load_balancer_policy"
	reference  = cloud.ReferenceAttribute
	tls12      = "ELBSecurityPolicy-TLS-1-2-2017-01"
)

type attributes = map[string]string

func policy(entries attributes) values {
	var blocks []any
	for name, value := range entries {
		blocks = append(blocks, values{"name": name, "value": value})
	}
	return values{"load_balancer_name": "web", "policy_name": "tls", "policy_type_name": "SSLNegotiationPolicyType", "policy_attribute": blocks}
}

// tellOfPolicy gives the policy a load balancer to belong to.
func tellOfPolicy(t *testing.T, story func(*testing.T, *scene)) {
	tell(t, policyType, bothSDKs, func(t *testing.T, s *scene) {
		require.NoError(t, s.console.CreateLoadBalancer(cloud.LoadBalancer{Name: "web", VPCID: vpc}))
		story(t, s)
	})
}

func (s *scene) policy() attributes { return s.held().Policies["web:tls"].Attributes }

func (s *scene) replacePolicyInTheConsole(entries attributes) {
	replacement := s.held().Policies["web:tls"]
	replacement.Attributes = entries
	require.NoError(s.t, calls.ReplacePolicy(s.console, replacement))
}

// switchedOn leaves out the reference and the false entries.
func switchedOn(entries attributes) attributes {
	on := maps.Clone(entries)
	maps.DeleteFunc(on, func(_, value string) bool { return value != "true" })
	return on
}

func TestPolicyReferenceEqualsItsExpansion(t *testing.T) {
	tellOfPolicy(t, func(t *testing.T, s *scene) {
		s.converges(plantest.Create, policy(attributes{reference: tls12}), "the service expands the reference")
		answer := s.policy()
		require.Len(t, answer, 94)

		s.respellsCollection(policy(answer), "the expansion with its false entries")
		s.respellsCollection(policy(switchedOn(answer)), "the expansion without them")
		fewer := switchedOn(answer)
		delete(fewer, "AES128-SHA256")
		s.converges(plantest.Update, policy(fewer), "a subset of its ciphers")
		assert.Equal(t, fewer, switchedOn(s.policy()))

		s.converges(plantest.Update, policy(attributes{reference: "ELBSecurityPolicy-2016-08"}), "another policy")
		assert.Equal(t, "true", s.policy()["Protocol-TLSv1"])
	})
}

func TestPolicyImport(t *testing.T) {
	tellOfPolicy(t, func(t *testing.T, s *scene) {
		s.Apply(policy(attributes{reference: tls12}))
		s.Import("web:tls")
		s.plans(plantest.NoOp, policy(attributes{reference: tls12}), "the same reference")
		s.plans(plantest.Update, policy(attributes{reference: "ELBSecurityPolicy-TLS-1-1-2017-01"}), "a policy that holds all of this one")

		renamed := plantest.With(policy(attributes{reference: tls12}), values{"policy_name": "renamed"})
		s.converges(plantest.Replace, renamed, "a new name")
		assert.Equal(t, tls12, s.held().Policies["web:renamed"].Attributes[reference])
	})
}

func TestPolicyCustomIsNoSubsetTest(t *testing.T) {
	tellOfPolicy(t, func(t *testing.T, s *scene) {
		s.converges(plantest.Create, policy(attributes{"Protocol-TLSv1": "true", "Protocol-TLSv1.2": "true", "AES256-SHA": "true"}), "the service adds false entries")
		s.respellsCollection(policy(attributes{"Protocol-TLSv1": "true", "Protocol-TLSv1.2": "true", "AES256-SHA": "true", "RC4-SHA": "false"}), "a false entry is spelled out")

		strict := attributes{"Protocol-TLSv1.2": "true", "AES256-SHA": "true"}
		s.converges(plantest.Update, policy(strict), "TLS 1.0 is deleted")
		assert.Equal(t, strict, switchedOn(s.policy()))

		switch s.kind {
		case onSDK.name:
			s.plans(plantest.Update, policy(nil), "every block is deleted")
		case onWrappedSDK.name:
			s.plans(plantest.NoOp, policy(nil), "the blocks are Computed, and a table cannot reset them to a default that it does not know")
		default:
			s.refused(policy(nil), "at least one policy_attribute")
		}
	})
}

func TestPolicyProtocolSwitchedOnInTheConsole(t *testing.T) {
	tellOfPolicy(t, func(t *testing.T, s *scene) {
		config := policy(attributes{reference: tls12})
		s.Apply(config)
		same := switchedOn(s.policy())
		s.replacePolicyInTheConsole(same)
		s.plans(plantest.NoOp, config, "the same switches, set one by one")

		same["Protocol-SSLv3"] = "true"
		s.replacePolicyInTheConsole(same)
		s.converges(plantest.Update, config, "SSLv3 is on")
		assert.Equal(t, "false", s.policy()["Protocol-SSLv3"])
	})
}

func TestPolicyNewerThanTheTable(t *testing.T) {
	tellOfPolicy(t, func(t *testing.T, s *scene) {
		config := policy(attributes{reference: cloud.FuturePolicy})
		s.converges(plantest.Create, config, "the answer echoes the name")

		s.replacePolicyInTheConsole(attributes{reference: tls12})
		s.converges(plantest.Update, config, "the answer has another name")
		assert.Equal(t, cloud.FuturePolicy, s.policy()[reference])
	})
}
