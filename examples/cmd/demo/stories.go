package main

import (
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

type values = plantest.Values

// story applies config once, and then plans each question against that state.
type story struct {
	title, typeName string
	config          values
	questions       []question
}

type question struct {
	text  string
	edits values
	right plantest.Action
}

const template = `
Parameters:
  Password: {Type: String, NoEcho: true}
  Size: {Type: String, Default: small}
Resources:
  Database: {Type: AWS::RDS::DBInstance, Properties: {MasterUserPassword: !Ref Password}}
`

// The load balancer that the policy belongs to.
const existingLoadBalancer = "existing"

func reference(policy string) []values {
	return []values{{"name": cloud.ReferenceAttribute, "value": policy}}
}

var stories = []story{
	{
		"Redis cluster: an unknown value forces replacement", "example_elasticache_replication_group",
		values{
			"replication_group_id": "sessions", "description": "User sessions", "engine_version": "6.2.6",
			"transit_encryption_enabled": true, "auth_token": "first-token-0123456789",
		},
		[]question{
			{"a new token makes the TLS flag unknown", values{"auth_token": plantest.Unknown("second-token-0123456789"), "transit_encryption_enabled": plantest.Unknown(true)}, plantest.Update},
			{"real change: TLS is turned off", values{"auth_token": nil, "transit_encryption_enabled": false}, plantest.Replace},
		},
	},
	{
		"TLS policy: one name comes back as 94 entries", "example_load_balancer_policy",
		values{
			"load_balancer_name": existingLoadBalancer, "policy_name": "tls", "policy_type_name": "SSLNegotiationPolicyType",
			"policy_attribute": reference("ELBSecurityPolicy-TLS-1-2-2017-01"),
		},
		[]question{
			{"nothing is edited", nil, plantest.NoOp},
			{"real change: a policy that allows TLS 1.0", values{"policy_attribute": reference("ELBSecurityPolicy-2016-08")}, plantest.Update},
		},
	},
	{
		"Load balancer: removing an argument does nothing", "example_elb",
		values{"name": "web", "vpc_id": "vpc-0a1b2c3d", "security_groups": []string{"sg-0123456789abcdef0"}},
		[]question{
			{"security_groups is removed", values{"security_groups": nil}, plantest.Update},
			{"real change: another group", values{"security_groups": []string{"sg-0aaaaaaaaaaaaaaaa"}}, plantest.Update},
		},
	},
	{
		"Security group rule: account/ID comes back as ID", "example_security_group_rule",
		values{
			"type": "ingress", "security_group_id": "sg-0aaaaaaaaaaaaaaaa", "protocol": "tcp", "from_port": 443, "to_port": 443,
			"source_security_group_id": "111122223333/sg-0123456789abcdef0",
		},
		[]question{
			{"nothing is edited", nil, plantest.NoOp},
			{"real change: another account", values{"source_security_group_id": "444455556666/sg-0123456789abcdef0"}, plantest.Replace},
		},
	},
	{
		"Stack: a password comes back as ****", "example_cloudformation_stack",
		values{"name": "database", "template_body": template, "parameters": values{"Password": "first-correct-horse"}},
		[]question{
			{"nothing is edited", nil, plantest.NoOp},
			{"real change: a new password", values{"parameters": values{"Password": "second-correct-horse"}}, plantest.Update},
		},
	},
}
