package stock_test

import (
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/examples/stock"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// These tests are made to be copied. Package stories tells longer ones, under the CLIs too.

// start serves one resource on the framework's own server, over a service that has the load balancer "web".
func start(t *testing.T, typeName string) *plantest.Harness {
	cloudFile := filepath.Join(t.TempDir(), "cloud.json")
	require.NoError(t, cloud.Open(cloudFile).CreateLoadBalancer(cloud.LoadBalancer{Name: "web"}))
	return plantest.New(t, plantest.Target{
		Server:         providerserver.NewProtocol6(stock.Declared())(),
		TypeName:       typeName,
		ProviderConfig: plantest.Values{"cloud_file": cloudFile},
	})
}

func TestAccountPrefix(t *testing.T) {
	from := func(source string) plantest.Values {
		return plantest.Values{
			"type": "ingress", "security_group_id": "sg-0aaaaaaa", "protocol": "tcp", "from_port": 443, "to_port": 443,
			"source_security_group_id": source,
		}
	}
	h := start(t, "example_security_group_rule")
	h.Apply(from("111122223333/sg-12345678"))

	assert.Equal(t, plantest.NoOp, h.Plan(from("111122223333/sg-12345678")).Action, "the service drops the owner")
	assert.Equal(t, plantest.Replace, h.Plan(from("444455556666/sg-12345678")).Action, "another owner")
	assert.Equal(t, plantest.Update, h.Apply(from("sg-12345678")).Action, "a respelling is stored once")
	assert.Equal(t, plantest.NoOp, h.Plan(from("sg-12345678")).Action)
}

func TestMask(t *testing.T) {
	with := func(password string) plantest.Values {
		return plantest.Values{
			"name": "db", "template_body": "Parameters: {Password: {Type: String, NoEcho: true}}",
			"parameters": plantest.Values{"Password": password},
		}
	}
	start(t, "example_cloudformation_stack").Check(plantest.Promise{
		Config:  with("first"),
		InPlace: []plantest.Values{with("second")},
	})
}

func TestPredefinedPolicy(t *testing.T) {
	named := func(policy string) plantest.Values {
		return plantest.Values{
			"load_balancer_name": "web", "policy_name": "tls", "policy_type_name": "SSLNegotiationPolicyType",
			"policy_attribute": []plantest.Values{{"name": "Reference-Security-Policy", "value": policy}},
		}
	}
	start(t, "example_load_balancer_policy").Check(plantest.Promise{
		Config:  named("ELBSecurityPolicy-TLS-1-2-2017-01"),
		InPlace: []plantest.Values{named("ELBSecurityPolicy-2016-08")},
	})
}

func TestUnknownFlag(t *testing.T) {
	encrypted := func(flag any) plantest.Values {
		return plantest.Values{"replication_group_id": "redis", "description": "sessions", "engine_version": "6.2.6", "transit_encryption_enabled": flag}
	}
	start(t, "example_elasticache_replication_group").Check(plantest.Promise{
		Config:   encrypted(true),
		InPlace:  []plantest.Values{encrypted(plantest.Unknown(true))},
		Replaces: []plantest.Values{encrypted(false)},
	})
}
