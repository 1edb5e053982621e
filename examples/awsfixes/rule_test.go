//go:build aws

package awsfixes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func TestOwnerOfARulesSourceGroup(t *testing.T) {
	for name, prefix := range map[string]struct{ before, after string }{"added": {"", account + "/"}, "dropped": {account + "/", ""}} {
		t.Run(name, func(t *testing.T) {
			upstream.Story(t, "aws_security_group_rule", func(t *testing.T, s *scene) {
				network := newNetwork(t)
				group, source := network.newGroup(t), network.newGroup(t)
				from := func(source string) values {
					return values{"type": "ingress", "security_group_id": group, "protocol": "tcp", "from_port": 443, "to_port": 443, "source_security_group_id": source}
				}
				config, respelled := from(prefix.before+source), from(prefix.after+source)
				s.Apply(config)
				s.Plans(plantest.Replace, respelled) // the fault

				s.Wrap()
				s.Plans(plantest.NoOp, config)
				s.Plans(plantest.NoOp, respelled)
				s.Plans(plantest.Replace, from(prefix.after+network.newGroup(t)))
				edited := s.Applies(plantest.Update, with(respelled, values{"description": "edited"}))
				assert.Equal(t, []string{"description"}, edited.Changed)
				assert.Empty(t, aws.received(t, "RevokeSecurityGroupIngress", source))

				s.Unwrap()
				s.Plans(plantest.NoOp, with(config, values{"description": "edited"}))
			})
		})
	}
}

// These resources are written on the framework. Their Read drops the caller's own account.
func TestOwnerOfARulesReferencedGroup(t *testing.T) {
	for _, direction := range []string{"ingress", "egress"} {
		t.Run(direction, func(t *testing.T) {
			upstream.Story(t, "aws_vpc_security_group_"+direction+"_rule", func(t *testing.T, s *scene) {
				network := newNetwork(t)
				group, source := network.newGroup(t), network.newGroup(t)
				from := func(source string) values {
					return values{"security_group_id": group, "ip_protocol": "tcp", "from_port": 443, "to_port": 443, "referenced_security_group_id": source}
				}
				bare, owned := from(source), from(account+"/"+source)
				s.Apply(owned)
				s.Plans(plantest.Update, owned) // the fault, in every plan
				s.Refresh()

				s.Wrap()
				s.Plans(plantest.NoOp, owned)
				s.Plans(plantest.NoOp, bare)
				s.Plans(plantest.Update, from(network.newGroup(t)))
				edited := s.Applies(plantest.Update, with(owned, values{"description": "edited"}))
				assert.Equal(t, []string{"description"}, edited.Changed)
				s.Plans(plantest.NoOp, with(owned, values{"description": "edited"}))

				s.Unwrap()
				s.Plans(plantest.NoOp, with(bare, values{"description": "edited"}))
			})
		})
	}
}
