package planmodifiers_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// unknownIfNameChanges is the usual hand-written cross-attribute modifier.
var unknownIfNameChanges = authored(func(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	var planned, prior *string
	req.Plan.GetAttribute(ctx, path.Root("name"), &planned)
	req.State.GetAttribute(ctx, path.Root("name"), &prior)
	if prior != nil && planned != nil && *planned == *prior {
		resp.PlanValue = req.StateValue
	}
})

func withComputedAttributes(expired *bool) echo.Resource {
	return echo.Resource{Answer: lowerCases("name", "tier"), Attributes: echo.Attributes{
		"name":       optionalCaseless,
		"note":       optional,
		"tier":       schema.StringAttribute{Optional: true, Computed: true, CustomType: caseless, Default: stringdefault.StaticString("Basic")},
		"id":         stable,
		"updated_at": computed,
		"endpoint":   computedWith(unknownIfNameChanges),
		"lease": computedWith(stringplanmodifier.UseStateForUnknown(), authored(func(_ context.Context, _ planmodifier.StringRequest, resp *planmodifier.StringResponse) {
			if *expired {
				resp.PlanValue = types.StringUnknown()
			}
		})),
	}}
}

func TestComputedAttributesFollowTheTrueChange(t *testing.T) {
	expired := false
	story(t, withComputedAttributes(&expired), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		expired = false
		s.Apply(values{"name": "Web"})
		respelled := values{"name": "WEB"}
		assertQuiet(t, s.Plan(respelled))
		assertUpdate(t, s.Plan(values{"name": "api"}), "name", "updated_at", "endpoint")
		assertUpdate(t, s.Plan(with(respelled, values{"note": "x"})), "note", "updated_at")

		s.Import("any")
		assertQuiet(t, s.Plan(respelled), "the service's spelling of the default satisfies it")
		assertUpdate(t, s.Apply(with(respelled, values{"tier": "Pro"})), "tier", "updated_at")
		assertUpdate(t, s.Apply(respelled), "tier", "updated_at")

		expired = true
		assertUpdate(t, s.Plan(respelled), "lease", "updated_at")
		assertUpdate(t, s.Apply(values{"name": "web"}), "lease", "updated_at")
	})
}

func TestARespellingDoesNotReplace(t *testing.T) {
	name := optionalCaseless
	name.PlanModifiers = onText{stringplanmodifier.RequiresReplace()}
	story(t, echo.Resource{Attributes: echo.Attributes{"name": name, "note": optional}}, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"name": "Web"})
		assertUpdate(t, s.Apply(values{"name": "WEB", "note": "x"}), "note")
		assert.Equal(t, plantest.Replace, s.Plan(values{}).Action, "removal is a change")
		assert.Equal(t, "API", s.Apply(values{"name": "API"}).State.Values["name"])
	})
}

func TestRulesAtAnyDepth(t *testing.T) {
	plain := optionalWith(planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{}))
	for _, c := range containers {
		t.Run(c.name, func(t *testing.T) {
			r := c.resource(nil, echo.Attributes{"name": optionalCaseless, "zone": plain, "port": optional, "id": stable, "etag": computed})
			r.Answer = lowerCases("name", "zone")
			story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				// Respelled, the elements of a set sort the other way round.
				s.Apply(c.config(values{"name": "B", "zone": "Eu"}, values{"name": "a", "zone": "Us"}))
				respelled := c.config(values{"name": "b", "zone": "EU"}, values{"name": "A", "zone": "US"})
				assertQuiet(t, s.Plan(respelled))

				result := s.Apply(with(respelled, values{"note": "x"}))
				assert.Equal(t, plantest.Update, result.Action)
				assert.NotContains(t, strings.Join(result.Changed, " "), "name")
				assert.NotContains(t, strings.Join(result.Changed, " "), "id")

				nearMiss := c.config(values{"name": "b", "zone": "EU", "port": "1"}, values{"name": "A", "zone": "US"})
				assert.Equal(t, plantest.Update, s.Apply(with(nearMiss, values{"note": "x"})).Action)
				assertQuiet(t, s.Plan(with(nearMiss, values{"note": "x"})))
			})
		})
	}
}

func TestRulesOnCollections(t *testing.T) {
	type networks = normalize.Unordered[normalize.CIDR]
	pair := echo.Attributes{"name": optional, "value": optional}
	r := echo.Resource{
		Attributes: echo.Attributes{
			"updated_at": computed,
			"set":        schema.SetAttribute{Optional: true, CustomType: settletypes.SetType[networks]{}},
			"list":       schema.ListAttribute{Optional: true, CustomType: settletypes.ListType[networks]{}},
			"map":        schema.MapAttribute{Optional: true, CustomType: settletypes.MapType[normalize.ELBPolicy]{}},
			"each_set":   schema.SetAttribute{Optional: true, ElementType: caseless},
			"each_map":   schema.MapAttribute{Optional: true, ElementType: caseless},
			"each_field": schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{"k": caseless}},
			"each_plain": schema.ListAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.List{
				planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{}),
			}},
		},
		Blocks: echo.Blocks{
			"pairs": schema.SetNestedBlock{CustomType: settletypes.PairsType[normalize.ELBPolicy]{}, NestedObject: schema.NestedBlockObject{Attributes: pair}},
			"listed": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: pair}, PlanModifiers: []planmodifier.List{
				planmodifiers.UseStateIfSatisfied(normalize.ELBPolicy{}),
			}},
		},
	}
	on, off := values{"name": "Protocol-TLSv1.2", "value": "true"}, values{"name": "Protocol-TLSv1", "value": "false"}
	story(t, r, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		applied := values{
			"set": list{"10.0.0.0/8", "::/0"}, "list": list{"10.0.0.0/8", "::/0"}, "map": values{"Protocol-TLSv1.2": "true", "Protocol-TLSv1": "false"},
			"each_set": list{"a", "B"}, "each_map": values{"k": "a"}, "each_field": values{"k": "a"}, "each_plain": list{"a", "b"},
			"pairs": list{on, off}, "listed": list{on, off},
		}
		s.Apply(applied)
		nearMisses := values{
			"set": list{"10.1.0.0/9", "0::/0"}, "list": list{"10.0.0.0/8"}, "map": values{"Protocol-TLSv1.2": "true", "Protocol-TLSv1": "true"},
			"each_set": list{"A", "a"}, "each_map": values{"K": "a"}, "each_field": values{"k": "b"}, "each_plain": list{"b", "a"},
			"pairs":  list{on, values{"name": "Protocol-TLSv1.2", "value": "false"}},
			"listed": list{on, with(off, values{"value": "true"})},
		}
		for name, nearMiss := range nearMisses {
			assert.Equal(t, []string{"updated_at"}, s.Plan(with(applied, values{name: nearMiss})).Unknown, "an edit of %s calls Update", name)
		}
		// The same meaning, but a list of blocks must keep the configured count.
		assert.Equal(t, plantest.Update, s.Plan(with(applied, values{"listed": list{on}})).Action)

		assertOnlyStored(t, s, r, values{
			"set": list{"10.1.0.0/8", "0::/0"}, "list": list{"0::/0", "10.0.0.0/8"}, "map": values{"Protocol-TLSv1.2": "true"},
			"each_set": list{"A", "b"}, "each_map": values{"k": "A"}, "each_field": values{"k": "A"}, "each_plain": list{"A", "B"},
			"pairs": list{on}, "listed": list{off, on},
		})
		assert.Equal(t, []string{"updated_at"}, s.Apply(nearMisses).Unknown)
	})
}

func TestPredefinedPolicyOnAMap(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{
		"updated_at": computed,
		"policy":     schema.MapAttribute{Optional: true, CustomType: settletypes.MapType[normalize.ELBPolicy]{}},
	}}
	story(t, r, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		reference := map[string]string{"Reference-Security-Policy": "ELBSecurityPolicy-TLS-1-2-2017-01"}
		s.Apply(values{"policy": reference})
		answer := normalize.ELBPolicy{}.Expand(reference)
		r.Drift("policy", settletypes.NewMapValue[normalize.ELBPolicy](answer))
		assert.Len(t, s.Refresh().State.Values["policy"], 1)
		assert.Len(t, s.Import("any").State.Values["policy"], 94)
		assertOnlyStored(t, s, r, values{"policy": reference})

		answer["Protocol-TLSv1"] = "true"
		r.Drift("policy", settletypes.NewMapValue[normalize.ELBPolicy](answer))
		assert.Equal(t, plantest.Update, s.Plan(values{"policy": reference}).Action)
	})
}

func TestRulesThatFromPicks(t *testing.T) {
	nameOrARN := planmodifiers.UseStateIfSatisfied(normalize.NameOrARN{Account: "111122223333", Region: "us-east-1", Kind: "ecs:cluster"})
	r := listBlock.resource(
		echo.Attributes{"cluster": optionalWith(stringplanmodifier.RequiresReplace(), late(nameOrARN))},
		echo.Attributes{"name": optionalWith(late(ignoresCase))},
	)
	story(t, r, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		s.Apply(values{"cluster": "main", "rule": list{values{"name": "a"}}})
		config := values{"cluster": "arn:aws:ecs:us-east-1:111122223333:cluster/main", "rule": list{values{"name": "A"}}}
		assertUpdate(t, assertOnlyStored(t, s, r, config), "cluster", "rule[0].name")
		assert.Equal(t, plantest.Replace, s.Plan(with(config, values{"cluster": "arn:aws:ecs:eu-west-1:111122223333:cluster/main"})).Action)
	})
}

func TestRemovalOfAComputedNestedAttributeShows(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{
		"name": optionalCaseless,
		"rule": schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: echo.Attributes{"port": optional}},
	}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"name": "a", "rule": values{"port": "1"}})
		assertUpdate(t, s.Apply(values{"name": "A"}), "rule")
		assertQuiet(t, s.Plan(values{"name": "A"}))
	})
}

func TestRespellingBesideAnUnknownApplies(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{"names": schema.ListAttribute{Optional: true, ElementType: caseless}}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"names": list{"a", "b"}})
		assert.Equal(t, list{"A", "b"}, s.Apply(values{"names": list{"A", unknown("b")}}).State.Values["names"])
		assertQuiet(t, s.Plan(values{"names": list{"A", "b"}}))
		assertUpdate(t, s.Plan(values{"names": list{"A", "c"}}), "names[1]")
	})
}

// tagged plans an attribute in ModifyPlan, as a wrapper around every resource might.
type tagged struct {
	*echo.Resource
	tag string
}

func (r *tagged) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if !req.Plan.Raw.IsNull() {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("tag"), r.tag)...)
	}
}

func TestWhatModifyPlanSetStands(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := &tagged{&echo.Resource{Attributes: echo.Attributes{"name": optionalCaseless, "tag": computed, "updated_at": computed, "arn": follows(path.MatchRoot("tag"))}}, "blue"}
		s := e.Start(t, echo.Served(r))
		s.Apply(values{"name": "a"})
		assertQuiet(t, s.Plan(values{"name": "A"}))
		r.tag = "green"
		assertUpdate(t, s.Apply(values{"name": "a"}), "tag", "updated_at", "arn")
	})
}

func TestSwitchingToASemanticTypeNeedsNoUpgrade(t *testing.T) {
	story(t, echo.Resource{Attributes: echo.Attributes{
		"name": optional,
		"set":  schema.SetAttribute{Optional: true, ElementType: types.StringType},
	}}, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"name": "a", "set": list{"10.0.0.0/8"}})
		respelled := values{"name": "A", "set": list{"10.1.0.0/8"}}
		assertUpdate(t, s.Plan(respelled), "name", "set")
		next := &echo.Resource{Attributes: echo.Attributes{
			"name": optionalCaseless,
			"set":  schema.SetAttribute{Optional: true, CustomType: settletypes.SetType[normalize.Unordered[normalize.CIDR]]{}},
		}}
		s.Switch(echo.Served(next))
		assertQuiet(t, s.Plan(with(respelled, values{"set": list{"10.0.0.0/8"}})))
		assertUpdate(t, assertOnlyStored(t, s, next, respelled), "set")
	})
}

func TestUnreadableAnswerIsADiff(t *testing.T) {
	story(t, echo.Resource{Attributes: echo.Attributes{
		"network": schema.StringAttribute{Optional: true, CustomType: settletypes.StringType[normalize.CIDR]{}, Validators: []validator.String{settletypes.Valid()}},
	}}, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		assert.Equal(t, plantest.ProviderError, s.Try().Plan(values{"network": "10.0.0.0"}).Failure())
		s.Apply(values{"network": "10.0.0.0/8"})
		r.Drift("network", types.StringValue("pending"))
		assertUpdate(t, s.Plan(values{"network": "10.0.0.0/8"}), "network")
	})
}
