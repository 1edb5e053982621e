package planmodifiers_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func follows(triggers ...path.Expression) schema.StringAttribute {
	return computedWith(planmodifiers.UseStateUnlessChanged(triggers...))
}

func TestUnlessChangedOnEveryKind(t *testing.T) {
	story(t, everyKind(planmodifiers.UseStateUnlessChanged(path.MatchRoot("trigger")), true), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{})
		assertUpdate(t, s.Apply(values{"note": "x"}), "note", "updated_at")
		assertUpdate(t, s.Apply(values{"note": "x", "trigger": "x"}), kindNames("trigger", "updated_at")...)
	})
}

func TestUnlessChangedTriggers(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{
		"note":  optional,
		"name":  optionalWith(planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})),
		"group": optionalComputedWith(reset),
		"tags":  schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"arn":   follows(path.MatchRoot("name"), path.MatchRoot("group"), path.MatchRoot("tags").AtMapKey("team")),
		"url":   follows(path.MatchRoot("arn")),
	}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		config := values{"name": "web", "group": "mine", "tags": values{"team": "a"}}
		s.Apply(config)
		assertUpdate(t, s.Plan(with(config, values{"name": "WEB", "tags": values{"team": "a", "k": "v"}})), `tags["k"]`)
		assertUpdate(t, s.Plan(with(config, values{"tags": values{"team": "b"}})), `tags["team"]`, "arn", "url")
		assertUpdate(t, s.Apply(with(config, values{"name": unknown("web")})), "name", "arn", "url")
		assertUpdate(t, s.Apply(with(config, values{"group": nil})), "group", "arn", "url")
	})
}

func TestUnlessChangedOnCollections(t *testing.T) {
	rules := path.MatchRoot("rule")
	r := listBlock.resource(echo.Attributes{
		"whole":   follows(rules),
		"ports":   follows(rules.AtAnyListIndex().AtName("port")),
		"leader":  follows(rules.AtListIndex(0).AtName("name")),
		"version": follows(path.MatchRoot("updated_at")),
	}, echo.Attributes{"name": optional, "port": optional, "etag": computed})
	a, b := values{"name": "a", "port": "1"}, values{"name": "b", "port": "2"}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(listBlock.config(a, b))
		unknowns := func(config values) (names []string) {
			for _, at := range s.Plan(config).Unknown {
				if !strings.HasPrefix(at, "rule") && at != "updated_at" {
					names = append(names, at)
				}
			}
			return names
		}
		assert.Equal(t, []string{"version"}, unknowns(with(listBlock.config(a, b), values{"note": "x"})), "an unknown etag is not an edit of the rules")
		assert.Equal(t, []string{"leader", "version", "whole"}, unknowns(listBlock.config(with(a, values{"name": "c"}), b)))
		assert.Equal(t, []string{"ports", "version", "whole"}, unknowns(listBlock.config(a)), "a port went with its rule")
	})
}

func TestUnlessChangedInsideElements(t *testing.T) {
	for _, c := range sequences {
		t.Run(c.name, func(t *testing.T) {
			inner := echo.Attributes{
				"name": optionalCaseless, "port": optional, "label": optional,
				"url": follows(sibling("port")), "digest": follows(path.MatchRelative().AtParent()),
			}
			story(t, c.resource(nil, inner, planmodifiers.UseStateByKey("name")), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				before := s.Apply(c.config(values{"name": "a", "port": "1"}, values{"name": "b", "port": "2"}, values{"name": "c"})).State.Values["rule"]
				planned := s.Apply(c.config(values{"name": "C"}, values{"name": "b", "port": "2", "label": "x"}, values{"name": "a", "port": "3"})).Planned["rule"]
				assert.Equal(t, with(byName(t, before, "url"), values{"a": plantest.KnownAfterApply}), byName(t, planned, "url"))
				assert.Equal(t, with(byName(t, before, "digest"), values{"a": plantest.KnownAfterApply, "b": plantest.KnownAfterApply}), byName(t, planned, "digest"))
			})
		})
	}
}

func TestUnlessChangedSparesADependent(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{"name": optional, "note": optional, "arn": follows(path.MatchRoot("name")), "stock_arn": computed}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		for _, attribute := range []string{"arn", "stock_arn"} {
			s.AddHCL(`resource "terraform_data" "` + attribute + `" { triggers_replace = ` + s.Address() + `.` + attribute + " }\n")
		}
		s.Apply(values{"name": "a"})
		s.Plan(values{"name": "a", "note": "x"})
		assert.Equal(t, plantest.NoOp, s.ActionOf("terraform_data.arn"))
		assert.Equal(t, plantest.Replace, s.ActionOf("terraform_data.stock_arn"))
		s.Plan(values{"name": "b"})
		assert.Equal(t, plantest.Replace, s.ActionOf("terraform_data.arn"))
	}, runner.NeedsCLI)
}

func TestFractionalDefaultAsATrigger(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{
		"ratio": schema.Float64Attribute{Optional: true, Computed: true, Default: float64default.StaticFloat64(0.1)},
		"arn":   follows(path.MatchRoot("ratio")),
	}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{})
		assertQuiet(t, s.Plan(values{}))
		assertUpdate(t, s.Plan(values{"ratio": 0.10001}), "ratio", "arn")
	})
}

func TestTriggerWhoseModifierWritesPrivateState(t *testing.T) {
	rotates := authored(func(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		var token string
		req.Config.GetAttribute(ctx, path.Root("token"), &token)
		digest := fmt.Sprint(len(token))
		if last, _ := req.Private.GetKey(ctx, "digest"); string(last) != digest {
			resp.PlanValue = types.StringUnknown()
			resp.Private.SetKey(ctx, "digest", []byte(digest))
		}
	})
	r := echo.Resource{Attributes: echo.Attributes{"note": optional, "token": writeOnly, "token_at": computedWith(rotates), "url": follows(path.MatchRoot("token_at"))}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"token": "one"})
		s.Apply(values{"token": "one", "note": "x"})
		for range 4 { // The framework takes the attributes in a random order.
			assertUpdate(t, s.Plan(values{"token": "three", "note": "x"}), "token_at", "url")
		}
	}, runner.NeedsWriteOnly)
}
