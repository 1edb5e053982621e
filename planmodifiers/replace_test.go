package planmodifiers_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

var fixed = planmodifiers.RequiresReplaceIfKnownChange()

func TestReplaceOnEveryKind(t *testing.T) {
	story(t, everyKind(fixed, false), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		assert.Empty(t, s.Apply(eachKind(func(first, _ any) any { return unknown(first) })).Warnings(), "nothing to replace yet")
		assert.ElementsMatch(t, kindNames(), s.Plan(eachKind(func(_, second any) any { return second })).Replacing)
		assert.ElementsMatch(t, kindNames(), s.Plan(values{}).Replacing, "removal")
		assertUpdate(t, s.Apply(eachKind(func(first, _ any) any { return unknown(first) })), kindNames("updated_at")...)
		assertQuiet(t, s.Plan(eachKind(first)))
	})
}

func TestUnknownThatTurnsOutDifferentDestroysNothing(t *testing.T) {
	story(t, echo.Resource{Attributes: echo.Attributes{"zone": optionalWith(fixed), "id": stable}}, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		before := s.Apply(values{"zone": "a"}).State.Values
		warnings := s.Plan(values{"zone": unknown("b")}).Warnings()
		require.Len(t, warnings, 1)
		assert.Contains(t, warnings[0].Detail, "zone is not known yet")

		assert.Equal(t, plantest.InconsistentPlan, s.Try().Apply(values{"zone": unknown("b")}).Failure())
		assert.Equal(t, before, s.State().Values)
		assert.Equal(t, plantest.Replace, s.Plan(values{"zone": "b"}).Action)
	})
}

func TestReplaceWithUnknownParts(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{
		"list": schema.ListAttribute{Optional: true, ElementType: caseless, PlanModifiers: []planmodifier.List{fixed}},
		"set":  schema.SetAttribute{Optional: true, ElementType: caseless, PlanModifiers: []planmodifier.Set{fixed}},
		"map":  schema.MapAttribute{Optional: true, ElementType: caseless, PlanModifiers: []planmodifier.Map{fixed}},
		"rule": schema.SetNestedAttribute{Optional: true, PlanModifiers: []planmodifier.Set{fixed}, NestedObject: schema.NestedAttributeObject{
			Attributes: echo.Attributes{"name": optional, "port": optional, "id": computed},
		}},
	}}
	rule := func(name, port any) values { return values{"name": name, "port": port} }
	base := values{"list": list{"a", "b"}, "set": list{"a", "b"}, "map": values{"j": "a", "k": "b"}, "rule": list{rule("a", "1"), rule("a", "2")}}
	x, y := unknown("x"), unknown("y")
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(base)
		for _, tt := range []struct {
			why      string
			edit     values
			replaces bool
		}{
			{"the known parts are only respelled", values{
				"list": list{"A", x}, "set": list{"B", x}, "map": values{"j": "A", "k": x}, "rule": list{rule("a", x), rule(y, "1")},
			}, false},
			{"a known element differs", values{
				"list": list{"b", x}, "set": list{"c", x}, "map": values{"j": "b", "k": x}, "rule": list{rule("b", x), rule("a", "1")},
			}, true},
			{"too few elements, or another key", values{
				"list": list{x}, "set": list{x}, "map": values{"j": "a", "l": x}, "rule": list{rule("a", x)},
			}, true},
			{"too many elements", values{"list": list{"a", "b", x}, "map": values{"j": "a", "k": "b", "l": x}}, true},
			{"the extra elements of a set may coalesce", values{"set": list{"a", x, y}, "rule": list{rule("a", "1"), rule("a", "2"), rule("a", x)}}, false},
			{"nothing can become the second element", values{"rule": list{rule("a", "1"), rule(x, "1")}}, true},
		} {
			result := s.Plan(with(base, tt.edit))
			if tt.replaces {
				assert.Len(t, result.Replacing, len(tt.edit), tt.why)
			} else {
				assert.Equal(t, plantest.Update, result.Action, tt.why)
				assert.NotEmpty(t, result.Warnings(), tt.why)
			}
		}
	})
}

func TestImportedMaskUpdatesWithAWarning(t *testing.T) {
	r := echo.Resource{
		Answer:     map[string]func(string) string{"password": func(string) string { return "****" }},
		Attributes: echo.Attributes{"password": schema.StringAttribute{Optional: true, Sensitive: true, CustomType: settletypes.StringType[normalize.Masked]{}, PlanModifiers: onText{fixed}}},
	}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		config := values{"password": "first-secret"}
		s.Apply(config)
		s.Import("any")
		result := s.Apply(config)
		assertUpdate(t, result, "password")
		require.Len(t, result.Warnings(), 1)
		assert.NotContains(t, result.Warnings()[0].Detail, "first-secret")
		assertQuiet(t, s.Plan(config))
		assert.Equal(t, plantest.Replace, s.Plan(values{"password": "second-secret"}).Action)
	})
}

func TestImportedOmittedSecretDoesNotReplace(t *testing.T) {
	omitted := planmodifiers.UseStateIfSatisfied(normalize.Masked{Omitted: true})
	story(t, echo.Resource{Attributes: echo.Attributes{"password": optionalWith(fixed, omitted)}}, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{})
		assertUpdate(t, s.Apply(values{"password": "first"}), "password")
		assert.Equal(t, plantest.Replace, s.Plan(values{"password": "second"}).Action)
	})
}

func TestReplaceOptions(t *testing.T) {
	oldEngine := planmodifiers.OnlyIf(func(ctx context.Context, state tfsdk.State, _ tfsdk.Plan) (bool, diag.Diagnostics) {
		var version string
		diags := state.GetAttribute(ctx, path.Root("version"), &version)
		return version == "old", diags
	})
	lenient := planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.NullEqualsEmpty())
	r := echo.Resource{Attributes: echo.Attributes{
		"version": optional,
		"tls":     optionalWith(planmodifiers.RequiresReplaceIfKnownChange(oldEngine)),
		"strict":  optionalWith(fixed),
		"text":    optionalWith(lenient),
		"tags":    schema.MapAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Map{lenient}},
	}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"version": "old"})
		assert.ElementsMatch(t, []string{"tls", "strict", "tags"}, s.Plan(values{"version": "old", "tls": "on", "strict": "", "tags": values{"k": ""}}).Replacing)
		assertUpdate(t, s.Apply(values{"version": "new", "text": "", "tags": values{}}), "version", "text", "tags")

		result := s.Apply(values{"version": "new", "tls": unknown("on")})
		assertUpdate(t, result, "tls", "text", "tags")
		assert.Empty(t, result.Warnings(), "the apply cannot stop where nothing replaces")
	})
}

func TestReplaceOnUnconfiguredAttributes(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{
		"note": optional,
		"zone": optionalComputedWith(fixed),
		"tier": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("basic"), PlanModifiers: onText{fixed}},
	}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"tier": "pro"})
		result := s.Plan(values{"tier": "pro", "note": "x"})
		assertUpdate(t, result, "note", "zone")
		assert.Empty(t, result.Warnings())
		assert.Equal(t, []string{"tier"}, s.Plan(values{}).Replacing, "the default differs")
	})
}

func TestReplaceInsideElementsThatMove(t *testing.T) {
	inner := echo.Attributes{"a_note": optional, "name": optional, "zone": optionalWith(fixed), "id": computed}
	rule := func(note, name, zone any) values { return values{"a_note": note, "name": name, "zone": zone} }
	for name, r := range map[string]echo.Resource{
		"set":        setBlock.resource(nil, inner),
		"keyed list": listAttribute.resource(nil, inner, planmodifiers.UseStateByKey("name", "id")),
	} {
		t.Run(name, func(t *testing.T) {
			story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				s.Apply(values{"rule": list{rule("1", "a", "east"), rule("2", "b", "west")}})
				assert.Equal(t, plantest.Update, s.Plan(values{"rule": list{rule("2", "b", "west"), rule("3", "a", "east")}}).Action, "a sibling changed")
				assert.Equal(t, plantest.Update, s.Plan(values{"rule": list{rule("2", "b", "west"), rule("1", unknown("a"), "east")}}).Action, "the key is unknown")
				assert.Equal(t, plantest.Replace, s.Plan(values{"rule": list{rule("2", "b", "west"), rule("3", "a", "west")}}).Action, "it took its neighbour's zone")
			})
		})
	}
}

func TestANeighboursStateDoesNotReplace(t *testing.T) {
	inner := echo.Attributes{"name": optional, "id": computed, "zone": optionalComputedWith(stringplanmodifier.UseStateForUnknown(), fixed)}
	a, b := values{"name": "a"}, values{"name": "b"}
	for _, c := range []container{listBlock, setBlock} {
		t.Run(c.name, func(t *testing.T) {
			story(t, c.resource(nil, inner, planmodifiers.UseStateByKey("name", "id")), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				s.Apply(c.config(a, b))
				assert.Equal(t, plantest.Update, s.Plan(c.config(b)).Action)
			})
		})
	}
}

func TestADefaultInASetDoesNotReplace(t *testing.T) {
	inner := echo.Attributes{
		"name": optionalWith(fixed), "port": optional, "id": computed,
		"tier": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("basic")},
	}
	story(t, setBlock.resource(nil, inner), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		a := values{"name": "a", "tier": "pro"}
		s.Apply(setBlock.config(a, values{"name": "b", "port": "1"}))
		assertQuiet(t, s.Plan(setBlock.config(a, values{"name": "b", "port": "1"})))
		assert.Equal(t, plantest.Update, s.Plan(setBlock.config(a, values{"name": "b", "port": "2"})).Action)
	})
}

func TestReplaceWhereAnElementTakesAnothersPlaceAndValue(t *testing.T) {
	r := listBlock.resource(nil, echo.Attributes{"name": optional, "zone": optionalWith(fixed)}, planmodifiers.UseStateByKey("name"))
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(listBlock.config(values{"name": "a", "zone": "x"}, values{"name": "b", "zone": "y"}))
		assert.Equal(t, plantest.Replace, s.Plan(listBlock.config(values{"name": "b", "zone": "x"})).Action)
	})
}

func TestReplaceWithUnknownPartsUnderUnordered(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{"cidrs": schema.SetAttribute{
		Optional: true, CustomType: settletypes.SetType[normalize.Unordered[normalize.CIDR]]{}, PlanModifiers: []planmodifier.Set{fixed},
	}}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"cidrs": list{"10.0.0.0/8"}})
		assert.Equal(t, plantest.Update, s.Plan(values{"cidrs": list{"10.1.0.0/8", unknown("10.0.0.0/8")}}).Action)
		assert.Equal(t, plantest.Replace, s.Plan(values{"cidrs": list{"192.168.0.0/16", unknown("10.0.0.0/8")}}).Action)
	})
}

func TestUnknownBlocksWarn(t *testing.T) {
	story(t, listBlock.resource(nil, echo.Attributes{"zone": optionalWith(fixed)}), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(listBlock.config(values{"zone": "x"}))
		config := values{"rule": unknown(list{values{"zone": "y"}})}
		assert.Len(t, s.Plan(config).Warnings(), 1)
		assert.Equal(t, plantest.InconsistentPlan, s.Try().Apply(config).Failure())
	})
}
