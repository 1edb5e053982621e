//go:build aws

package awsfixes_test

import "testing"

// network is a new VPC with one subnet.
type network struct{ vpc, subnet, defaultGroup string }

func newNetwork(t testing.TB) network {
	t.Helper()
	vpc := upstream.Create(t, "aws_vpc", values{"cidr_block": "10.0.0.0/16"})
	subnet := upstream.Create(t, "aws_subnet", values{"vpc_id": vpc["id"], "cidr_block": "10.0.1.0/24"})
	return network{vpc["id"].(string), subnet["id"].(string), vpc["default_security_group_id"].(string)}
}

func (n network) newGroup(t testing.TB) string {
	t.Helper()
	return aws.do(t, "ec2", call{"Action": "CreateSecurityGroup", "GroupName": newName(), "GroupDescription": "test", "VpcId": n.vpc}).all("groupId")[0]
}
