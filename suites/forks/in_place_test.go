package forks_test

import (
	"cmp"
	"context"
	"errors"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	awstypes "github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
	"github.com/hashicorp/go-version"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

// The next three functions are what docs/forks.md tells a fork to add to the AWS
// provider's resources. The tests run them on resources with the same attributes.

func forceNewIfEncryptionChanges(_ context.Context, d *schema.ResourceDiff, _ any) error {
	if !semver.LessThan(d.Get("engine_version_actual").(string), "7.0.5") {
		return nil
	}
	return sdkv2.ForceNewIfKnownChange(d, "transit_encryption_enabled")
}

func resetSecurityGroups(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	if d.HasChange("region") {
		return nil // The load balancer is replaced, and the new region has none to look up.
	}
	return sdkv2.ResetOnRemoval(d, "security_groups", func() (any, error) {
		group, err := findDefaultSecurityGroupID(ctx, meta, d.Id())
		if group == "" {
			return d.Get("security_groups"), err
		}
		return []string{group}, err
	})
}

func keepMaskedParameters(d *schema.ResourceData, parameters []awstypes.Parameter) {
	prior, _ := d.GetChange("parameters")
	for i, p := range parameters {
		value := aws.ToString(p.ParameterValue)
		unchanged := prior.(map[string]any)[aws.ToString(p.ParameterKey)] == value
		if unchanged && (normalize.Masked{}).IsMask(value) {
			parameters[i] = awstypes.Parameter{ParameterKey: p.ParameterKey, UsePreviousValue: aws.Bool(true)}
		}
	}
}

// semver stands in for the provider's package of that name.
var semver = struct{ LessThan func(a, b string) bool }{func(a, b string) bool {
	return version.Must(version.NewVersion(cmp.Or(a, "0"))).LessThan(version.Must(version.NewVersion(b)))
}}

// findDefaultSecurityGroupID stands in for the fork's look-up. Here meta is its answer.
func findDefaultSecurityGroupID(_ context.Context, meta any, _ string) (string, error) {
	if err, failed := meta.(error); failed {
		return "", err
	}
	return meta.(string), nil
}

// inPlace serves r, which stores whatever is planned.
func inPlace(r *schema.Resource, meta any) plantest.Target {
	nothing := func(context.Context, *schema.ResourceData, any) diag.Diagnostics { return nil }
	r.CreateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics { d.SetId("id"); return nil }
	r.ReadContext, r.DeleteContext = nothing, nothing
	if r.UpdateContext == nil {
		r.UpdateContext = nothing
	}
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": r}}
	provider.SetMeta(meta)
	return plantest.Target{Server5: provider.GRPCProvider(), TypeName: "test_thing"}
}

func TestEncryptionInPlace(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		for running, onChange := range map[string]plantest.Action{"6.2.6": plantest.Replace, "7.1.0": plantest.Update} {
			s := e.Start(t, inPlace(&schema.Resource{CustomizeDiff: forceNewIfEncryptionChanges, Schema: map[string]*schema.Schema{
				"engine_version_actual":      {Type: schema.TypeString, Optional: true},
				"transit_encryption_enabled": {Type: schema.TypeBool, Optional: true, Computed: true},
			}}, nil))
			encrypted := func(flag any) plantest.Values {
				return plantest.Values{"engine_version_actual": running, "transit_encryption_enabled": flag}
			}
			s.Apply(encrypted(true))
			assert.Equal(t, plantest.Update, s.Plan(encrypted(plantest.Unknown(true))).Action)
			assert.Equal(t, onChange, s.Plan(encrypted(false)).Action)
		}
	})
}

func TestSecurityGroupsInPlace(t *testing.T) {
	finding := func(answer any) plantest.Target {
		return inPlace(&schema.Resource{CustomizeDiff: resetSecurityGroups, Schema: map[string]*schema.Schema{
			"region":          {Type: schema.TypeString, Optional: true, ForceNew: true},
			"security_groups": {Type: schema.TypeSet, Optional: true, Computed: true, Elem: &schema.Schema{Type: schema.TypeString}},
		}}, answer)
	}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		bare := plantest.Values{"region": "us-east-1"}
		s := e.Start(t, finding("sg-default"))
		s.Apply(plantest.With(bare, plantest.Values{"security_groups": []string{"sg-own"}}))
		assert.Equal(t, []any{"sg-default"}, s.Plan(bare).Planned["security_groups"])

		s.Switch(finding(""))
		assert.Equal(t, plantest.NoOp, s.Plan(bare).Action)

		s.Switch(finding(errors.New("no such load balancer")))
		assert.ErrorContains(t, s.Try().Plan(bare).Err(), "no such load balancer")
		assert.Equal(t, plantest.Replace, s.Plan(plantest.Values{"region": "eu-west-1"}).Action)
	})
}

func TestMaskedParametersInPlace(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		sent := make(chan []awstypes.Parameter, 1)
		s := e.Start(t, inPlace(&schema.Resource{
			Schema: map[string]*schema.Schema{"parameters": {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}},
			UpdateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
				var parameters []awstypes.Parameter
				for key, value := range d.Get("parameters").(map[string]any) {
					parameters = append(parameters, awstypes.Parameter{ParameterKey: &key, ParameterValue: aws.String(value.(string))})
				}
				keepMaskedParameters(d, parameters)
				sent <- parameters
				return nil
			},
		}, nil))
		s.Apply(plantest.Values{"parameters": plantest.Values{"Password": "****", "Pattern": "a*"}})
		s.Apply(plantest.Values{"parameters": plantest.Values{"Password": "****", "Pattern": "****"}})
		assert.ElementsMatch(t, []awstypes.Parameter{
			{ParameterKey: aws.String("Password"), UsePreviousValue: aws.Bool(true)},
			{ParameterKey: aws.String("Pattern"), ParameterValue: aws.String("****")},
		}, <-sent)
	})
}
