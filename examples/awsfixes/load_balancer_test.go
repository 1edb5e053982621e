//go:build aws

package awsfixes_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// classicAPI is the version that tells a Classic Load Balancer's calls from the newer kinds'.
const classicAPI = "2012-06-01"

func loadBalancer(name string, in network) values {
	return values{"name": name, "subnets": []string{in.subnet}, "listener": []values{
		{"lb_port": 80, "lb_protocol": "http", "instance_port": 80, "instance_protocol": "http"},
	}}
}

func withGroup(config values, group string) values {
	return with(config, values{"security_groups": []string{group}})
}

// attachedGroups asks the service.
func attachedGroups(t *testing.T, name string) []string {
	described := aws.do(t, "elasticloadbalancing", call{"Action": "DescribeLoadBalancers", "Version": classicAPI, "LoadBalancerNames.member.1": name})
	return slices.DeleteFunc(described.all("member"), func(id string) bool { return !strings.HasPrefix(id, "sg-") })
}

func TestRemovingSecurityGroups(t *testing.T) {
	upstream.Story(t, "aws_elb", func(t *testing.T, s *scene) {
		network := newNetwork(t)
		bare := loadBalancer(s.Name, network)
		guarded := withGroup(bare, network.newGroup(t))
		s.Apply(guarded)
		s.Plans(plantest.NoOp, bare) // the fault

		s.Wrap()
		s.Plans(plantest.NoOp, guarded)
		s.Plans(plantest.NoOp, bare, plantest.IgnoreChanges("security_groups"))
		s.Plans(plantest.Replace, with(bare, values{"region": "eu-west-1"}))
		reset := s.Applies(plantest.Update, bare)
		assert.Equal(t, []any{network.defaultGroup}, reset.Planned["security_groups"])
		assert.Equal(t, []string{network.defaultGroup}, attachedGroups(t, s.Name))
		s.Plans(plantest.NoOp, bare)

		aws.do(t, "elasticloadbalancing", call{
			"Action": "ApplySecurityGroupsToLoadBalancer", "Version": classicAPI, "LoadBalancerName": s.Name, "SecurityGroups.member.1": network.newGroup(t),
		})
		s.Applies(plantest.Update, bare)

		s.Unwrap()
		s.Plans(plantest.NoOp, bare)
	})
}

func TestMovingALoadBalancer(t *testing.T) {
	upstream.Story(t, "aws_elb", func(t *testing.T, s *scene) {
		first, second := newNetwork(t), newNetwork(t)
		s.Apply(withGroup(loadBalancer(s.Name, first), first.newGroup(t)))

		s.Wrap()
		moved := loadBalancer(s.Name, second)
		s.Applies(plantest.Replace, with(moved, values{"subnets": []any{plantest.Unknown(second.subnet)}}))
		assert.Equal(t, []string{second.defaultGroup}, attachedGroups(t, s.Name))
		s.Plans(plantest.NoOp, moved)
	})
}

func TestFailedLookUpBlocksNothing(t *testing.T) {
	upstream.Story(t, "aws_elb", func(t *testing.T, s *scene) {
		network := newNetwork(t)
		guarded := withGroup(loadBalancer(s.Name, network), network.newGroup(t))
		s.Apply(guarded)
		aws.do(t, "ec2", call{"Action": "DeleteSubnet", "SubnetId": network.subnet}) // moto allows this.

		s.Wrap()
		assert.Empty(t, s.Plans(plantest.NoOp, guarded).Warnings(), "nothing is looked up")
		assert.NotEmpty(t, s.Plans(plantest.NoOp, loadBalancer(s.Name, network)).Warnings())
		assert.Equal(t, plantest.Delete, s.Destroy().Action)
		assert.Len(t, aws.received(t, "DeleteLoadBalancer", s.Name), 1)
	})
}

// Each region has a default VPC, so each run of this story takes a region of its own.
var unusedRegions = make(chan string, 6)

func init() {
	for _, name := range []string{"us-east-2", "us-west-2", "eu-west-2", "eu-west-3", "eu-north-1", "eu-central-1"} {
		unusedRegions <- name
	}
}

func TestRemovingSecurityGroupsInTheDefaultVPC(t *testing.T) {
	upstream.Story(t, "aws_elb", func(t *testing.T, s *scene) {
		region := <-unusedRegions
		bare := with(loadBalancer(s.Name, network{}), values{"region": region, "subnets": nil, "availability_zones": []string{region + "a"}})
		group := upstream.Create(t, "aws_security_group", values{"region": region, "name": s.Name})["id"].(string)
		s.Apply(withGroup(bare, group))

		s.Wrap()
		s.Plans(plantest.NoOp, bare) // There is no default_elb_ group yet.

		first := upstream.Create(t, "aws_elb", with(bare, values{"name": newName()}))
		s.Wrap() // a later run
		assert.Equal(t, first["security_groups"], s.Applies(plantest.Update, bare).State.Values["security_groups"])

		s.Unwrap()
		s.Plans(plantest.NoOp, bare)
	})
}
