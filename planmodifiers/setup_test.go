package planmodifiers_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	settletypes "github.com/tfsettle/tfsettle/types"
)

func TestSetUpMistakesShowInTheFirstPlan(t *testing.T) {
	one := func(attribute schema.Attribute) echo.Resource {
		return echo.Resource{Attributes: echo.Attributes{"it": attribute, "name": optional, "tags": schema.MapAttribute{Optional: true, ElementType: types.StringType}}}
	}
	keyed := func(key string, attributes ...string) echo.Resource {
		return listBlock.resource(nil, echo.Attributes{"name": optional, "id": computed}, planmodifiers.UseStateByKey(key, attributes...))
	}
	resetWith := func(option planmodifiers.ResetOption) echo.Resource {
		return one(optionalComputedWith(planmodifiers.ResetOnRemoval(option)))
	}
	for message, r := range map[string]echo.Resource{
		"ResetOnRemoval on it: the attribute must be Optional and":  one(optionalWith(reset)),
		`"title" matches nothing`:                                   one(follows(path.MatchRoot("title"))),
		`on rule[*].url: the path "<.prot" matches nothing`:         listBlock.resource(nil, echo.Attributes{"url": follows(sibling("prot"))}),
		"rule[*].group: ResetOnRemoval without a default must know": listBlock.resource(nil, echo.Attributes{"group": optionalComputedWith(reset)}),
		"rule[*].token: UnknownOnSecretChange must know":            listBlock.resource(nil, echo.Attributes{"token": writeOnly, "token_at": rotatedAt("token")}),
		"it names no attribute":                                     one(follows()),
		"UseStateUnlessChanged on it: the attribute must be":        one(optionalWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("name")))),
		"name is not a write-only attribute":                        one(rotatedAt("name")),
		`the key "title" must be`:                                   keyed("title", "id"),
		`the key "id" must be`:                                      keyed("id"),
		`"name" is not a Computed attribute`:                        keyed("name", "name"),
		"it must be on a nested list or set":                        one(schema.ListAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.List{planmodifiers.UseStateByKey("name")}}),
		"tags must be another stored attribute":                     resetWith(planmodifiers.DefaultFrom(path.MatchRoot("tags"))),
		"name must be another stored attribute":                     resetWith(planmodifiers.ManagedElsewhereIf(path.MatchRoot("name"))),
		"must name one value":                                       resetWith(planmodifiers.DefaultFrom(path.MatchRoot("tags").AtAnyMapKey())),
		"UseStateIfSatisfied on it: the rule does not compare":      one(optionalWith(planmodifiers.UseStateIfSatisfied(normalize.ELBPolicy{}))),
		"it: the rule does not compare":                             one(schema.ObjectAttribute{Optional: true, AttributeTypes: objectTypes, PlanModifiers: []planmodifier.Object{late(ignoresCase)}}),
		"not inside another modifier":                               one(optionalComputedWith(struct{ planmodifier.String }{reset})),
	} {
		t.Run(message, func(t *testing.T) {
			story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				assert.ErrorContains(t, s.Try().Plan(values{}).Err(), message)
			})
		})
	}
}

func TestRequestsWithoutAConfigurationAreRefused(t *testing.T) {
	var modified planmodifier.StringResponse
	fixed.PlanModifyString(t.Context(), planmodifier.StringRequest{}, &modified)
	var validated validator.StringResponse
	settletypes.Valid().ValidateString(t.Context(), validator.StringRequest{}, &validated)
	_, secretDiags := planmodifiers.SecretChanged(t.Context(), tfsdk.Config{}, nil, path.Root("it"))
	for _, diags := range []diag.Diagnostics{modified.Diagnostics, validated.Diagnostics, secretDiags} {
		assert.True(t, diags.HasError())
	}
}
