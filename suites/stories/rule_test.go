package stories

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const (
	ruleType = "example_security_group_rule"
	source   = "source_security_group_id"

	ownPrefixed  = cloud.Account + "/" + webGroup
	peerPrefixed = cloud.PeerAccount + "/" + cloud.PeerGroup
)

func rule(from string) values {
	return values{"type": "ingress", "security_group_id": adminGroup, "protocol": "tcp", "from_port": 443, "to_port": 443, source: from}
}

func (s *scene) rule() cloud.Rule {
	s.t.Helper()
	rules := slices.Collect(maps.Values(s.held().Rules))
	require.Len(s.t, rules, 1)
	return rules[0]
}

func TestRuleSourceInEitherSpelling(t *testing.T) {
	for _, row := range []struct {
		reason, written, answered string
		held                      cloud.GroupReference
	}{
		{"the service drops the owner", ownPrefixed, webGroup, cloud.GroupReference{UserID: cloud.Account, GroupID: webGroup}},
		{"the service adds the owner", cloud.PeerGroup, peerPrefixed, cloud.GroupReference{UserID: cloud.PeerAccount, GroupID: cloud.PeerGroup}},
	} {
		t.Run(row.reason, func(t *testing.T) {
			tell(t, ruleType, bothSDKs, func(t *testing.T, s *scene) {
				s.converges(plantest.Create, rule(row.written), row.reason)
				assert.Equal(t, row.held, s.rule().Source)
				s.plans(plantest.NoOp, rule(row.answered), "respelled")

				assert.Equal(t, row.answered, s.Import(s.rule().ID).State.Values[source])
				s.plans(plantest.NoOp, rule(row.written), "imported")
				s.converges(plantest.Update, plantest.With(rule(row.written), values{"description": "https"}), "an edit beside the other spelling")
				assert.Equal(t, []string{"AuthorizeRule", "UpdateRuleDescription"}, s.held().Writes)
			})
		})
	}
}

func TestRuleWithAnotherSourceIsReplaced(t *testing.T) {
	tell(t, ruleType, bothSDKs, func(t *testing.T, s *scene) {
		s.Apply(rule(ownPrefixed))
		s.plans(plantest.Replace, rule(cloud.PeerAccount+"/"+webGroup), "another owner")
		s.plans(plantest.Replace, plantest.With(rule(""), values{source: plantest.Unknown(adminGroup)}), "a group that is being replaced")

		other := s.converges(plantest.Replace, rule(cloud.Account+"/sg-0123456789abcdef1"), "another ID")
		assert.Equal(t, []string{source}, other.Replacing)
		assert.Equal(t, "sg-0123456789abcdef1", s.rule().Source.GroupID)
	})
}

func TestRuleSourceOwnedByAmazonELB(t *testing.T) {
	tell(t, ruleType, bothSDKs, func(t *testing.T, s *scene) {
		s.Apply(rule("amazon-elb/" + webGroup))
		s.plans(plantest.NoOp, rule(webGroup), "an ID is unique without its owner")

		s.converges(plantest.Replace, rule("amazon-elb/amazon-elb-sg"), "a group by name")
		assert.Equal(t, cloud.GroupReference{UserID: "amazon-elb", GroupName: "amazon-elb-sg"}, s.rule().Source)
		s.plans(plantest.Replace, rule("amazon-elb-sg"), "a name is not")
	})
}

func TestRuleStateFromBeforeTheLibrary(t *testing.T) {
	tell(t, ruleType, []kind{onStock}, func(t *testing.T, s *scene) {
		s.Apply(rule(ownPrefixed))
		require.Equal(t, webGroup, s.Refresh().State.Values[source])
		s.plans(plantest.Replace, rule(ownPrefixed), "the stock resource")

		s.Switch(s.target(onFramework))
		s.plans(plantest.NoOp, rule(ownPrefixed), "the same state, with no upgrader")
		s.plans(plantest.Replace, rule(peerPrefixed), "another group")
	})
}

func TestRuleProtocolByNumber(t *testing.T) {
	tell(t, ruleType, bothSDKs, func(t *testing.T, s *scene) {
		s.converges(plantest.Create, plantest.With(rule(webGroup), values{"protocol": "6"}), "the service answers the name")
		assert.Equal(t, "tcp", s.rule().Protocol)
		s.plans(plantest.NoOp, rule(webGroup), "respelled")
		s.plans(plantest.Replace, plantest.With(rule(webGroup), values{"protocol": "17"}), "another protocol")
	})
}

func TestRuleMalformedSourceIsRefused(t *testing.T) {
	tell(t, ruleType, edited, func(t *testing.T, s *scene) {
		assert.Equal(t, plantest.ProviderError, s.Try().Validate(rule("1111/"+webGroup)).Failure())
		assert.Empty(t, s.Validate(rule(ownPrefixed)).Diagnostics)
	})
}
