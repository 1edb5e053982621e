package sdkprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Wrapped returns [Unfixed] under [Fixes].
func Wrapped() tfprotov5.ProviderServer {
	return settleserver.Wrap5(Unfixed().GRPCProvider(), Fixes)
}

// Fixes ends the faults of [Unfixed], with no resource edited.
var Fixes = settleserver.Resources{
	"example_elasticache_replication_group": {
		"transit_encryption_enabled": {planmodifiers.UnknownDoesNotReplace()},
	},
	"example_load_balancer_policy": {
		"policy_attribute": {planmodifiers.UseStateIfSatisfied(normalize.ELBPolicy{})},
	},
	"example_elb": {
		"security_groups": {planmodifiers.From(resetToDefaultGroup)},
	},
	"example_security_group_rule": {
		"protocol":                 {planmodifiers.UseStateIfSatisfied(normalize.IPProtocol{})},
		"source_security_group_id": {planmodifiers.UseStateIfSatisfied(normalize.AccountPrefixedID{})},
	},
	"example_cloudformation_*": {
		"template_body": {planmodifiers.UseStateIfSatisfied(normalize.CloudFormationTemplate{})},
		"parameters":    {planmodifiers.UseStateIfSatisfied(normalize.Masked{})},
	},
}

// resetToDefaultGroup says that no security_groups means the default group of the VPC.
func resetToDefaultGroup(ctx context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
	vpc := s.Resource("vpc_id")
	if !vpc.IsSet() {
		return nil, nil
	}
	group, err := s.DataSource(ctx, "example_default_security_group", map[string]any{"vpc_id": vpc.String()})
	if err != nil {
		return nil, err
	}
	return planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs([]string{group.At("id").String()})), nil
}
