//go:build aws

package awsfixes_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// Each story here is a public report. A bare number is an issue of hashicorp/terraform-provider-aws.

// #33775: a stopped instance has no public address, and so is replaced.
func TestStoppedInstance(t *testing.T) {
	upstream.Story(t, "aws_instance", func(t *testing.T, s *scene) {
		config := values{"ami": "ami-12c6146b", "instance_type": "t3.micro", "subnet_id": newNetwork(t).subnet, "associate_public_ip_address": true}
		s.Apply(config)
		s.Plans(plantest.NoOp, config)
		aws.do(t, "ec2", call{"Action": "StopInstances", "InstanceId.1": s.ID()})
		assert.Equal(t, []string{"associate_public_ip_address"}, s.Plans(plantest.Replace, config).Replacing, "the fault")

		s.Wrap()
		s.Applies(plantest.NoOp, config)
		private := with(config, values{"associate_public_ip_address": false})
		warnings := s.Plans(plantest.Update, private).Warnings()
		require.Len(t, warnings, 1)
		assert.Contains(t, warnings[0].Detail, "is what the service last answered")

		aws.do(t, "ec2", call{"Action": "StartInstances", "InstanceId.1": s.ID()})
		s.Plans(plantest.NoOp, config)
		s.Plans(plantest.Replace, private)
	})
}

// #1807: no read returns on_failure, so an imported stack is replaced.
func TestImportedStack(t *testing.T) {
	upstream.Story(t, "aws_cloudformation_stack", func(t *testing.T, s *scene) {
		config := values{"name": s.Name, "template_body": `{"Resources":{}}`, "on_failure": "DELETE"}
		id := s.Apply(config).State.Values["id"].(string)
		s.Import(id)
		assert.Equal(t, []string{"on_failure"}, s.Plans(plantest.Replace, config).Replacing, "the fault")

		s.Wrap()
		s.Applies(plantest.Update, config) // It stores the value.
		s.Plans(plantest.NoOp, config)
		assert.Equal(t, id, s.ID())
		s.Plans(plantest.Replace, with(config, values{"on_failure": "ROLLBACK"}))
	})
}

// #6695: naming a service's cluster by its ARN replaces the service.
func TestClusterNamedByARN(t *testing.T) {
	upstream.Story(t, "aws_ecs_service", func(t *testing.T, s *scene) {
		arn := upstream.Create(t, "aws_ecs_cluster", values{"name": s.Name})["arn"].(string)
		task := upstream.Create(t, "aws_ecs_task_definition", values{"family": s.Name, "container_definitions": `[{"name":"app","image":"app","memory":128}]`})
		in := func(cluster string) values {
			return values{"name": s.Name, "cluster": cluster, "task_definition": task["arn"]}
		}
		s.Apply(in(s.Name))
		s.Plans(plantest.NoOp, in(s.Name))
		assert.Equal(t, []string{"cluster"}, s.Plans(plantest.Replace, in(arn)).Replacing, "the fault")

		s.Wrap()
		s.Plans(plantest.NoOp, in(arn))
		s.Plans(plantest.Replace, in(arn+"-other"))
		s.Plans(plantest.Replace, in(strings.Replace(arn, account, "444455556666", 1)))
		s.Plans(plantest.Replace, in(strings.Replace(arn, region, "eu-west-1", 1)))
	})
}

const (
	keyID  = "1234abcd-12ab-34cd-56ef-1234567890ab"
	keyARN = "arn:aws:kms:" + region + ":" + account + ":key/" + keyID
)

func repository(name, key string) values {
	return values{"name": name, "encryption_configuration": []values{{"encryption_type": "KMS", "kms_key": key}}}
}

// aquasecurity/tfsec#1671: ECR answers a key's ID with its ARN, so every plan replaces the repository.
func TestRepositoryKeyNamedByID(t *testing.T) {
	upstream.Story(t, "aws_ecr_repository", func(t *testing.T, s *scene) {
		config := repository(s.Name, keyID)
		s.Apply(config)
		assert.Equal(t, []string{"encryption_configuration[0].kms_key"}, s.Plans(plantest.Replace, config).Replacing, "the fault")

		s.Wrap()
		s.Plans(plantest.NoOp, config)
		s.Plans(plantest.Replace, repository(s.Name, "0987dcba-09fe-87dc-65ba-ab0987654321"))
	})
}

// #16527: the case of a host name in a record is a change.
func TestCaseOfARecordsValue(t *testing.T) {
	for kind, want := range map[string]plantest.Action{"CNAME": plantest.NoOp, "TXT": plantest.Update} {
		t.Run(kind, func(t *testing.T) {
			upstream.Story(t, "aws_route53_record", func(t *testing.T, s *scene) {
				zone := upstream.Create(t, "aws_route53_zone", values{"name": s.Name + ".test"})["id"]
				record := func(value string) values {
					return values{"zone_id": zone, "name": "www." + s.Name + ".test", "type": kind, "ttl": 60, "records": []string{value}}
				}
				s.Apply(record("origin.example.com"))
				s.Plans(plantest.Update, record("ORIGIN.EXAMPLE.COM")) // the fault, in a CNAME

				s.Wrap()
				s.Plans(want, record("ORIGIN.EXAMPLE.COM"))
				s.Plans(plantest.Update, record("other.example.com"))
			})
		})
	}
}

// #15144: stickiness that is off needs a duration, which the service drops.
func TestDurationOfDisabledStickiness(t *testing.T) {
	upstream.Story(t, "aws_lb_listener", func(t *testing.T, s *scene) {
		network := newNetwork(t)
		second := upstream.Create(t, "aws_subnet", values{"vpc_id": network.vpc, "cidr_block": "10.0.2.0/24"})["id"]
		balancer := upstream.Create(t, "aws_lb", values{"name": s.Name, "subnets": []any{network.subnet, second}})["arn"]
		var groups []values
		for range 2 {
			group := upstream.Create(t, "aws_lb_target_group", values{"name": newName(), "vpc_id": network.vpc, "port": 80, "protocol": "HTTP"})
			groups = append(groups, values{"arn": group["arn"], "weight": 1})
		}
		sticky := func(enabled bool, duration int) values {
			return values{"load_balancer_arn": balancer, "port": 80, "protocol": "HTTP", "default_action": []values{{
				"type": "forward", "forward": []values{{"target_group": groups, "stickiness": []values{{"enabled": enabled, "duration": duration}}}},
			}}}
		}
		s.Apply(sticky(false, 1))
		assert.Equal(t, []string{"default_action[0].forward[0].stickiness[0].duration"}, s.Plans(plantest.Update, sticky(false, 1)).Changed, "the fault")

		s.Wrap()
		s.Stores(sticky(false, 1)) // Upstream has left the service's 0 in state.
		s.Applies(plantest.Update, sticky(true, 60))
		s.Plans(plantest.NoOp, sticky(true, 60))
		s.Plans(plantest.Update, sticky(true, 120))
		s.Plans(plantest.Update, sticky(false, 60))
	})
}

// #4831: Cognito adds Google's endpoints to provider_details, and every plan removes them.
func TestDetailsThatCognitoAdds(t *testing.T) {
	upstream.Story(t, "aws_cognito_identity_provider", func(t *testing.T, s *scene) {
		pool := upstream.Create(t, "aws_cognito_user_pool", values{"name": s.Name})["id"]
		details := values{"client_id": "id", "client_secret": "secret", "authorize_scopes": "email"}
		google := func(edits values) values {
			return values{"user_pool_id": pool, "provider_name": "Google", "provider_type": "Google", "provider_details": with(details, edits)}
		}
		s.Apply(google(nil))
		assert.Contains(t, s.Plans(plantest.Update, google(nil)).Changed, `provider_details["token_url"]`, "the fault")

		s.Wrap()
		s.Applies(plantest.Update, google(nil)) // Upstream's state does not say whose the keys are.
		s.Plans(plantest.NoOp, google(nil))
		s.Applies(plantest.Update, google(values{"client_id": "other"}))
		s.Plans(plantest.NoOp, google(values{"client_id": "other"}))
		s.Plans(plantest.Update, google(values{"client_id": "other", "authorize_scopes": nil}))
	})
}

// #40945: Glue fills in its own key, and every plan removes it.
func TestDefaultKeyOfACatalog(t *testing.T) {
	upstream.Story(t, "aws_glue_data_catalog_encryption_settings", func(_ *testing.T, s *scene) {
		under := func(key any) values {
			return values{"catalog_id": "00000000" + strings.TrimPrefix(s.Name, "story"), "data_catalog_encryption_settings": []values{{
				"connection_password_encryption": []values{{"return_connection_password_encrypted": true, "aws_kms_key_id": key}},
				"encryption_at_rest":             []values{{"catalog_encryption_mode": "DISABLED"}},
			}}}
		}
		s.Apply(under(nil))
		s.Plans(plantest.Update, under(nil)) // the fault

		s.Wrap()
		s.Plans(plantest.NoOp, under(nil))
		s.Applies(plantest.Update, under(keyARN))
		s.Applies(plantest.Update, under(nil))
		s.Plans(plantest.NoOp, under(nil))
	})
}

// #27125: CloudFormation fills in the account's default role, and every plan removes it.
func TestDefaultRoleOfAStackSet(t *testing.T) {
	upstream.Story(t, "aws_cloudformation_stack_set", func(t *testing.T, s *scene) {
		config := values{"name": s.Name, "template_body": `{"Resources":{}}`}
		s.Apply(config)
		assert.Equal(t, []string{"administration_role_arn"}, s.Plans(plantest.Update, config).Changed, "the fault")

		s.Wrap()
		s.Plans(plantest.NoOp, config)
		s.Applies(plantest.Update, with(config, values{"administration_role_arn": "arn:aws:iam::" + account + ":role/custom"}))
		s.Plans(plantest.Update, config)
	})
}

// #33464: CloudFront answers a disabled origin shield with none, so every plan rewrites the origin.
func TestDisabledOriginShield(t *testing.T) {
	upstream.Story(t, "aws_cloudfront_distribution", func(t *testing.T, s *scene) {
		shielded := func(enabled bool) values {
			return values{
				"enabled": true, "wait_for_deployment": false,
				"origin": []values{{"origin_id": "site", "domain_name": "site.s3.us-east-1.amazonaws.com", "s3_origin_config": []values{{"origin_access_identity": "origin-access-identity/cloudfront/SITE"}}, "origin_shield": []values{{"enabled": enabled, "origin_shield_region": region}}}},
				"default_cache_behavior": []values{{
					"target_origin_id": "site", "viewer_protocol_policy": "https-only", "cache_policy_id": "cache", "origin_request_policy_id": "request", "response_headers_policy_id": "response",
					"forwarded_values": []values{{"query_string": false, "cookies": []values{{"forward": "none"}}}},
					"allowed_methods":  []string{"GET", "HEAD"}, "cached_methods": []string{"GET", "HEAD"},
				}},
				"restrictions":       []values{{"geo_restriction": []values{{"restriction_type": "none"}}}},
				"viewer_certificate": []values{{"cloudfront_default_certificate": true, "ssl_support_method": "sni-only"}},
			}
		}
		s.Apply(shielded(false))
		assert.Equal(t, []string{"origin"}, s.Plans(plantest.Update, shielded(false)).Changed, "the fault")

		s.Wrap()
		s.Stores(shielded(false)) // Upstream has left no block in state.
		s.Applies(plantest.Update, shielded(true))
		s.Plans(plantest.NoOp, shielded(true))
		s.Applies(plantest.Update, shielded(false))
		s.Plans(plantest.NoOp, shielded(false))
	})
}
