// Package awsfixes holds fixes for terraform-provider-aws. A fork passes [Table] to
// settleserver.Wrap5 in its main, and edits no resource.
package awsfixes

import (
	"context"
	"fmt"

	"github.com/tfsettle/tfsettle/normalize"
	pm "github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Table was written for release 6.46.0. docs/forks.md says what each line ends.
var Table = settleserver.Resources{
	"aws_elasticache_replication_group": {"transit_encryption_enabled": {pm.UnknownDoesNotReplace()}},
	"aws_load_balancer_policy":          {"policy_attribute": {forSSL(pm.UseStateIfSatisfied(normalize.ELBPolicy{})), forSSL(pm.ShowSuppressedChange())}},
	"aws_elb":                           {"security_groups": {pm.From(resetToDefaultGroup)}},
	"aws_security_group_rule":           {"source_security_group_id": {pm.UseStateIfSatisfied(normalize.AccountPrefixedID{})}},
	"aws_vpc_security_group_*_rule":     {"referenced_security_group_id": {pm.UseStateIfSatisfied(normalize.AccountPrefixedID{})}},
	"aws_cloudformation_stack": {
		"parameters": {pm.UseStateIfSatisfied(normalize.Masked{})},
		"on_failure": {pm.OnlyAtCreation()},
	},

	"aws_cloudformation_stack_set":  {"administration_role_arn": {pm.From(absentIsDefaultRole)}},
	"aws_cognito_identity_provider": {"provider_details": {pm.ManagedKeysOnly()}},
	"aws_ecr_repository":            {"encryption_configuration[*].kms_key": {nameOrARN("kms:key")}},
	"aws_ecs_service":               {"cluster": {nameOrARN("ecs:cluster")}},
	"aws_instance":                  {"associate_public_ip_address": {pm.From(ignoreAnswerWhileStopped)}},
	"aws_lb_listener":               {"default_action[*].forward[*].stickiness[*].duration": {pm.CountsOnlyWhile("enabled")}},
	"aws_route53_record":            {"records": {pm.RuleBy("type", map[string]normalize.Rule[string]{"CNAME": normalize.DNSName{}})}},
	"aws_cloudfront_distribution": {
		"origin[*].origin_shield":                         {pm.AbsentIsZero()},
		"origin[*].origin_shield[*].origin_shield_region": {pm.CountsOnlyWhile("enabled")},
	},
	"aws_glue_data_catalog_encryption_settings": {
		"data_catalog_encryption_settings[*].connection_password_encryption[*].aws_kms_key_id": {pm.AbsentIs("alias/aws/glue")},
	},
}

// forSSL applies modifier to an SSL policy that has attributes, and leaves other types of policy to upstream.
func forSSL(modifier pm.Declaration) pm.Declaration {
	return pm.From(func(_ context.Context, s pm.Scope) (pm.Declaration, error) {
		switch {
		case s.Resource("policy_type_name").String() != "SSLNegotiationPolicyType":
			return nil, nil
		case !s.Prior("policy_attribute").IsSet():
			return pm.IgnoreAnswer(), nil // With none, AWS chooses them.
		}
		return modifier, nil
	})
}

// resetToDefaultGroup makes no security_groups mean the group that AWS gives a load
// balancer made without any. It looks where the load balancer is now, not where a new
// region or subnet would move it.
func resetToDefaultGroup(ctx context.Context, s pm.Scope) (pm.Declaration, error) {
	region, subnets := s.Prior("region").String(), s.Prior("subnets").Strings()
	if !s.IsLeftOut() || len(subnets) == 0 {
		return nil, nil
	}
	subnet, err := s.DataSource(ctx, "aws_subnet", map[string]any{"region": region, "id": subnets[0]})
	if err != nil {
		return nil, err
	}
	filter := func(name, value string) any { return map[string]any{"name": name, "values": []string{value}} }
	inVPC, name := filter("vpc-id", subnet.At("vpc_id").String()), "default"
	defaultVPC, err := s.DataSource(ctx, "aws_vpcs", map[string]any{"region": region, "filter": []any{inVPC, filter("is-default", "true")}})
	if err != nil {
		return nil, err
	}
	if defaultVPC.At("ids").IsSet() {
		name = "default_elb_*" // AWS makes it with the first load balancer that needs it.
	}
	groups, err := s.DataSource(ctx, "aws_security_groups", map[string]any{"region": region, "filter": []any{inVPC, filter("group-name", name)}})
	if err != nil || len(groups.At("ids").Strings()) != 1 {
		return nil, err
	}
	return pm.ResetOnRemoval(pm.DefaultIs(groups.At("ids").Strings())), nil
}

// nameOrARN equates a name with its ARN in the caller's account and the resource's region.
func nameOrARN(kind string) pm.Declaration {
	return pm.From(func(ctx context.Context, s pm.Scope) (pm.Declaration, error) {
		caller, err := s.DataSource(ctx, "aws_caller_identity", nil)
		if err != nil {
			return nil, err
		}
		rule := normalize.NameOrARN{Kind: kind, Account: caller.At("account_id").String(), Region: s.Resource("region").String()}
		return pm.UseStateIfSatisfied(rule), nil
	})
}

// absentIsDefaultRole makes no administration_role_arn mean the role that CloudFormation then takes.
func absentIsDefaultRole(ctx context.Context, s pm.Scope) (pm.Declaration, error) {
	caller, err := s.DataSource(ctx, "aws_caller_identity", nil)
	if err != nil {
		return nil, err
	}
	partition, err := s.DataSource(ctx, "aws_partition", nil)
	if err != nil {
		return nil, err
	}
	return pm.AbsentIs(fmt.Sprintf("arn:%s:iam::%s:role/AWSCloudFormationStackSetAdministrationRole", partition.At("partition"), caller.At("account_id"))), nil
}

// ignoreAnswerWhileStopped is for the public address, which a stopped instance gives up.
func ignoreAnswerWhileStopped(_ context.Context, s pm.Scope) (pm.Declaration, error) {
	if s.Resource("instance_state").String() != "stopped" {
		return nil, nil
	}
	return pm.IgnoreAnswer(), nil
}
