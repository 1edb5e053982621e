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
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

type dashes struct {
	normalize.Configured[string, dashes]
}

func (dashes) Rule() normalize.Rule[string] { return normalize.Masked{Mask: "--"} }

func TestSetUpMistakesShowInTheFirstPlan(t *testing.T) {
	one := func(attribute schema.Attribute) echo.Resource {
		return echo.Resource{Attributes: echo.Attributes{"it": attribute, "name": optional, "tags": schema.MapAttribute{Optional: true, ElementType: types.StringType}}}
	}
	withRule := func(at path.Expression) echo.Resource {
		r := one(schema.ObjectAttribute{Optional: true, AttributeTypes: objectTypes})
		r.Options = []planmodifiers.Option{planmodifiers.WithRule(at, normalize.Exact{})}
		return r
	}
	keyed := func(key string, attributes ...string) echo.Resource {
		return listBlock.resource(nil, echo.Attributes{"name": optional, "id": computed}, planmodifiers.UseStateByKey(key, attributes...))
	}
	resetWith := func(option planmodifiers.ResetOption) echo.Resource {
		return one(optionalComputedWith(planmodifiers.ResetOnRemoval(option)))
	}
	ruleInASet := setBlock.resource(nil, echo.Attributes{"name": optionalWith(fixed)})
	ruleInASet.Options = []planmodifiers.Option{planmodifiers.WithRule(path.MatchRoot("rule").AtAnySetValue().AtName("name"), normalize.Exact{})}
	ruleThatMasks := one(optionalWith(fixed))
	ruleThatMasks.Options = []planmodifiers.Option{planmodifiers.WithRule(path.MatchRoot("it"), normalize.Masked{})}
	for message, r := range map[string]echo.Resource{
		"it[*]: a type that accepts masks cannot be inside a set":  one(schema.SetAttribute{Optional: true, ElementType: settletypes.StringType[normalize.Masked]{}}),
		"rule[*].password: a type that accepts masks":              setBlock.resource(nil, echo.Attributes{"password": schema.StringAttribute{Optional: true, CustomType: settletypes.StringType[dashes]{}}}),
		"or a list with a key":                                     listBlock.resource(nil, withPassword(echo.Attributes{"name": optional}).Attributes, planmodifiers.UseStateByKey("name")),
		"call settleserver.Serve":                                  one(optionalWith(planmodifiers.AbsentIsZero())),
		"ResetOnRemoval on it: the attribute must be Optional and": one(optionalWith(reset)),
		`"title" matches nothing`:                                  one(follows(path.MatchRoot("title"))),
		`on rule[*].url: the path "<.prot" matches nothing`:        listBlock.resource(nil, echo.Attributes{"url": follows(sibling("prot"))}),
		"it names no attribute":                                    one(follows()),
		"UseStateUnlessChanged on it: the attribute must be":       one(optionalWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("name")))),
		"name is not a write-only attribute":                       one(rotatedAt("name")),
		`the key "title" must be`:                                  keyed("title", "id"),
		`the key "id" must be`:                                     keyed("id"),
		`"name" is not a Computed attribute`:                       keyed("name", "name"),
		"it must be on a nested list or set":                       one(schema.ListAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.List{planmodifiers.UseStateByKey("name")}}),
		"tags must be another stored attribute":                    resetWith(planmodifiers.DefaultFrom(path.MatchRoot("tags"))),
		"name must be another stored attribute":                    resetWith(planmodifiers.ManagedElsewhereIf(path.MatchRoot("name"))),
		"must name one value":                                      resetWith(planmodifiers.DefaultFrom(path.MatchRoot("tags").AtAnyMapKey())),
		"UseStateIfSatisfied on it: the rule does not compare":     one(optionalWith(planmodifiers.UseStateIfSatisfied(normalize.ELBPolicy{}))),
		"WithRule: it: the rule does not compare":                  withRule(path.MatchRoot("it")),
		"runs before Settle has the rule":                          ruleInASet,
		"not inside another modifier":                              one(optionalComputedWith(struct{ planmodifier.String }{reset})),
		"it: RequiresReplaceIfKnownChange runs before":             ruleThatMasks,
		"names one element":                                        withRule(path.MatchRoot("tags").AtMapKey("k")),
	} {
		t.Run(message, func(t *testing.T) {
			story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				assert.ErrorContains(t, s.Try().Plan(values{}).Err(), message)
			})
		})
	}
}

func TestPlantestNamesMissingCalls(t *testing.T) {
	beside := func(attribute schema.Attribute) echo.Resource {
		return echo.Resource{Attributes: echo.Attributes{"name": attribute, "note": optional, "updated_at": computed, "default": stable}}
	}
	keyed := listBlock.resource(nil, echo.Attributes{"name": optional, "id": stable}, planmodifiers.UseStateByKey("name", "id"))
	withDefault := beside(optionalComputedWith(planmodifiers.ResetOnRemoval(planmodifiers.DefaultFrom(path.MatchRoot("default")))))
	for call, resources := range map[string][]echo.Resource{
		"Settle":   {beside(optionalCaseless), beside(optionalWith(ignoresCase)), beside(optionalComputedWith(reset)), withSecrets, keyed},
		"Remember": {beside(optionalComputedWith(reset)), withSecrets, withDefault},
	} {
		for i, r := range resources {
			assert.NoError(t, plantest.New(t, plantest.Resource(new(r), nil)).Try().Apply(values{}).Err(), "%s %d", call, i)
			r.NoSettle, r.NoRemember = call == "Settle", call == "Remember"
			result := plantest.New(t, plantest.Resource(&r, nil)).Try().Apply(values{})
			assert.Equal(t, plantest.SetupMistake, result.Failure(), "%s %d", call, i)
			assert.ErrorContains(t, result.Err(), "does not call "+call)
		}
	}
}

func TestRequestsWithoutAConfigurationAreRefused(t *testing.T) {
	var modified planmodifier.StringResponse
	fixed.PlanModifyString(t.Context(), planmodifier.StringRequest{}, &modified)
	var validated validator.StringResponse
	settletypes.Valid().ValidateString(t.Context(), validator.StringRequest{}, &validated)
	_, sendDiags := planmodifiers.ToSend(t.Context(), tfsdk.Config{}, tfsdk.Plan{})
	_, secretDiags := planmodifiers.SecretChanged(t.Context(), tfsdk.Config{}, nil, path.Root("it"))
	rememberDiags := planmodifiers.Remember(t.Context(), tfsdk.Config{}, tfsdk.State{}, nil)
	for _, diags := range []diag.Diagnostics{modified.Diagnostics, validated.Diagnostics, sendDiags, secretDiags, rememberDiags} {
		assert.True(t, diags.HasError())
	}
}
