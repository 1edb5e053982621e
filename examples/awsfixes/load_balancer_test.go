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
	story(t, "aws_elb", func(t *testing.T, s *scene) {
		network := newNetwork(t)
		bare := loadBalancer(s.name, network)
		guarded := withGroup(bare, network.newGroup(t))
		s.Apply(guarded)
		s.plans(plantest.NoOp, bare) // the fault

		s.wrap()
		s.plans(plantest.NoOp, guarded)
		s.plans(plantest.NoOp, bare, plantest.IgnoreChanges("security_groups"))
		s.plans(plantest.Replace, with(bare, values{"region": "eu-west-1"}))
		reset := s.applies(plantest.Update, bare)
		assert.Equal(t, []any{network.defaultGroup}, reset.Planned["security_groups"])
		assert.Equal(t, []string{network.defaultGroup}, attachedGroups(t, s.name))
		s.plans(plantest.NoOp, bare)

		aws.do(t, "elasticloadbalancing", call{
			"Action": "ApplySecurityGroupsToLoadBalancer", "Version": classicAPI, "LoadBalancerName": s.name, "SecurityGroups.member.1": network.newGroup(t),
		})
		s.applies(plantest.Update, bare)

		s.unwrap()
		s.plans(plantest.NoOp, bare)
	})
}

func TestMovingALoadBalancer(t *testing.T) {
	story(t, "aws_elb", func(t *testing.T, s *scene) {
		first, second := newNetwork(t), newNetwork(t)
		s.Apply(withGroup(loadBalancer(s.name, first), first.newGroup(t)))

		s.wrap()
		moved := loadBalancer(s.name, second)
		s.applies(plantest.Replace, with(moved, values{"subnets": []any{plantest.Unknown(second.subnet)}}))
		assert.Equal(t, []string{second.defaultGroup}, attachedGroups(t, s.name))
		s.plans(plantest.NoOp, moved)
	})
}

func TestFailedLookUpBlocksNothing(t *testing.T) {
	story(t, "aws_elb", func(t *testing.T, s *scene) {
		network := newNetwork(t)
		guarded := withGroup(loadBalancer(s.name, network), network.newGroup(t))
		s.Apply(guarded)
		aws.do(t, "ec2", call{"Action": "DeleteSubnet", "SubnetId": network.subnet}) // moto allows this.

		s.wrap()
		assert.Empty(t, s.plans(plantest.NoOp, guarded).Warnings(), "nothing is looked up")
		assert.NotEmpty(t, s.plans(plantest.NoOp, loadBalancer(s.name, network)).Warnings())
		assert.Equal(t, plantest.Delete, s.Destroy().Action)
		assert.Len(t, aws.received(t, "DeleteLoadBalancer", s.name), 1)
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
	story(t, "aws_elb", func(t *testing.T, s *scene) {
		region := <-unusedRegions
		bare := with(loadBalancer(s.name, network{}), values{"region": region, "subnets": nil, "availability_zones": []string{region + "a"}})
		group := create(t, "aws_security_group", values{"region": region, "name": s.name})["id"].(string)
		s.Apply(withGroup(bare, group))

		s.wrap()
		s.plans(plantest.NoOp, bare) // There is no default_elb_ group yet.

		first := create(t, "aws_elb", with(bare, values{"name": newName()}))
		s.wrap() // a later run
		assert.Equal(t, first["security_groups"], s.applies(plantest.Update, bare).State.Values["security_groups"])

		s.unwrap()
		s.plans(plantest.NoOp, bare)
	})
}
