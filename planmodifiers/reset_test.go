package planmodifiers_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

var (
	reset = planmodifiers.ResetOnRemoval()
	// resetToDefault needs no record, and so no key.
	resetToDefault = planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs("default"))
	// choosesDefault makes the service pick that default for a group.
	choosesDefault = map[string]attr.Value{"group": types.StringValue("default")}
)

func TestResetOnEveryKind(t *testing.T) {
	story(t, everyKind(reset, true), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(eachKind(first))
		assertQuiet(t, s.Plan(eachKind(first)))
		assertUpdate(t, s.Apply(values{}), kindNames("updated_at")...)
		assertQuiet(t, s.Plan(values{}))
		assertUpdate(t, s.Apply(values{"note": "x"}), "note", "updated_at")
	})
}

func TestResetNeedsARecord(t *testing.T) {
	// UseStateForUnknown comes last, where it would undo the reset.
	r := echo.Resource{Attributes: echo.Attributes{"note": optional, "group": optionalComputedWith(reset, stringplanmodifier.UseStateForUnknown())}}
	story(t, r, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		s.Apply(values{})
		r.Drift("group", types.StringValue("console"))
		assertQuiet(t, s.Plan(values{}), "never configured")

		s.Apply(values{"group": "mine"})
		r.Fail = true
		assert.Equal(t, plantest.ProviderError, s.Try().Apply(values{}).Failure())
		assertUpdate(t, s.Plan(values{}), "group")
		r.Fail = false

		s.Import("any")
		assertQuiet(t, s.Plan(values{}), "no record after an import")
		s.Apply(values{"group": "mine", "note": "x"})
		assertUpdate(t, s.Plan(values{"note": "x"}), "group")
	})
}

func TestResetToAKnownDefault(t *testing.T) {
	r := echo.Resource{Choose: map[string]attr.Value{"group": types.StringValue("default"), "default_group": types.StringValue("default")}, Attributes: echo.Attributes{
		"group": optionalComputedWith(planmodifiers.ResetOnRemoval(
			planmodifiers.DefaultFrom(path.MatchRoot("default_group")), planmodifiers.ManagedElsewhereIf(sibling("elsewhere")),
		)),
		"default_group": computedWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("network"))),
		"network":       optional,
		"elsewhere":     schema.BoolAttribute{Optional: true},
	}}
	story(t, r, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		s.Apply(values{"group": "mine"})
		s.Import("any")
		assert.Equal(t, "default", s.Apply(values{}).Planned["group"])
		assertQuiet(t, s.Plan(values{}))
		assertUpdate(t, s.Plan(values{"network": "other"}), "network", "default_group", "group")

		r.Drift("group", types.StringValue("console"))
		assertUpdate(t, s.Plan(values{}), "group")
		assert.Equal(t, "console", s.Apply(values{"elsewhere": unknown(true)}).State.Values["group"])
		assertQuiet(t, s.Plan(values{"elsewhere": true}))
		assertUpdate(t, s.Plan(values{"elsewhere": false}), "elsewhere", "group")
	})
}

func TestResetOfTheLastNestedRule(t *testing.T) {
	serviceRule := types.ObjectValueMust(objectTypes, map[string]attr.Value{"k": types.StringValue("allow all")})
	r := echo.Resource{
		Choose: map[string]attr.Value{"rule": types.ListValueMust(types.ObjectType{AttrTypes: objectTypes}, []attr.Value{serviceRule})},
		Attributes: echo.Attributes{"updated_at": computed, "rule": schema.ListNestedAttribute{
			Optional: true, Computed: true, PlanModifiers: []planmodifier.List{reset},
			NestedObject: schema.NestedAttributeObject{Attributes: echo.Attributes{"k": optional}},
		}},
	}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"rule": list{values{"k": "mine"}}})
		assertUpdate(t, s.Apply(values{}), "rule", "updated_at")
		assertQuiet(t, s.Plan(values{}), "though the service's rule looks configured to Terraform")
	})
}

func TestResetInsideElements(t *testing.T) {
	for _, c := range containers {
		t.Run(c.name, func(t *testing.T) {
			story(t, c.keyedResource(echo.Attributes{"name": optionalCaseless, "group": optionalComputedWith(reset)}), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				s.Apply(c.config(values{"name": "a", "group": "mine"}, values{"name": "b"}))
				assertQuiet(t, s.Plan(c.config(values{"name": "A", "group": "mine"}, values{"name": "B"})))
				removed := c.config(values{"name": "A"}, values{"name": "b"})
				assert.Equal(t, plantest.Update, s.Apply(removed).Action)
				assert.NotContains(t, string(s.StateFile()), "mine")
				assertQuiet(t, s.Plan(removed))
			})
		})
	}
}

func TestResetInElementsThatOnlyResetAttributesTellApart(t *testing.T) {
	r := setBlock.resource(nil, echo.Attributes{"name": optionalComputedWith(resetToDefault), "group": optionalComputedWith(resetToDefault)})
	r.Choose = choosesDefault
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		config := setBlock.config(values{"name": "a", "group": "mine"}, values{"name": "b"})
		s.Apply(config)
		assertQuiet(t, s.Plan(config))
		result := s.Plan(setBlock.config(values{"name": "a"}, values{"name": "b"}))
		assert.Equal(t, values{"a": "default", "b": "default"}, byName(t, result.Planned["rule"], "group"))
	})
}

func TestResetFollowsAKey(t *testing.T) {
	r := listBlock.resource(nil, echo.Attributes{"name": optional, "group": optionalComputedWith(reset)}, planmodifiers.UseStateByKey("name"))
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		other := byName(t, s.Apply(listBlock.config(values{"name": "a", "group": "mine"}, values{"name": "b"})).State.Values["rule"], "group")["b"]
		result := s.Apply(listBlock.config(values{"name": "b"}, values{"name": "a"}))
		assert.Equal(t, values{"a": plantest.KnownAfterApply, "b": other}, byName(t, result.Planned["rule"], "group"))
	})
}

func TestResetReplacesWhateverTheOrder(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{"group": optionalComputedWith(stringplanmodifier.UseStateForUnknown(), stringplanmodifier.RequiresReplace(), reset)}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"group": "mine"})
		assert.Equal(t, plantest.Replace, s.Apply(values{}).Action)
		assertQuiet(t, s.Plan(values{}))
	})
}

func TestResetInAnElementReplaces(t *testing.T) {
	inner := func(reset planmodifier.String) echo.Attributes {
		return echo.Attributes{"name": optional, "group": optionalComputedWith(stringplanmodifier.UseStateForUnknown(), stringplanmodifier.RequiresReplace(), reset)}
	}
	for name, r := range map[string]echo.Resource{
		"list": listBlock.resource(nil, inner(resetToDefault)), "keyed list": listBlock.keyedResource(inner(reset)),
		"set": setBlock.resource(nil, inner(resetToDefault)), "keyed set": setBlock.keyedResource(inner(reset)),
	} {
		t.Run(name, func(t *testing.T) {
			story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				s.Apply(listBlock.config(values{"name": "a", "group": "mine"}))
				assert.Equal(t, plantest.Replace, s.Plan(listBlock.config(values{"name": "a"})).Action)
			})
		})
	}
}

func TestResetInASetBesideAnotherRemoval(t *testing.T) {
	inner := echo.Attributes{
		"name": optional, "zone": optionalComputedWith(), "group": optionalComputedWith(reset),
	}
	story(t, setBlock.keyedResource(inner), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(setBlock.config(values{"name": "a", "zone": "z", "group": "mine"}))
		assert.Equal(t, plantest.Update, s.Plan(setBlock.config(values{"name": "a"})).Action)
	})
}

func TestResetInAnEditedSetElement(t *testing.T) {
	inner := echo.Attributes{"name": optional, "port": optional, "group": optionalComputedWith(reset, stringplanmodifier.UseStateForUnknown())}
	story(t, setBlock.keyedResource(inner), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(setBlock.config(values{"name": "a", "port": "1", "group": "mine"}))
		edited := setBlock.config(values{"name": "a", "port": "2"})
		assert.Equal(t, list{plantest.KnownAfterApply}, column(s.Apply(edited).Planned["rule"], "group"))
		assertQuiet(t, s.Plan(edited))
	})
}

func TestResetWhenItsObjectIsRemoved(t *testing.T) {
	for name, withDefault := range map[string]bool{"computed": false, "default": true} {
		a := schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: echo.Attributes{"k": optionalComputedWith(reset)}}
		if withDefault {
			a.Default = objectdefault.StaticValue(types.ObjectValueMust(objectTypes, map[string]attr.Value{"k": types.StringNull()}))
		}
		t.Run(name, func(t *testing.T) {
			story(t, echo.Resource{Attributes: echo.Attributes{"rule": a}}, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				s.Apply(values{"rule": values{"k": "manual"}})
				assert.Equal(t, plantest.Update, s.Plan(values{"rule": values{}}).Action, "control")
				assert.Equal(t, plantest.Update, s.Apply(values{}).Action)
				assertQuiet(t, s.Plan(values{}))
			})
		})
	}
}

func TestResetInsideAnImmutableBlock(t *testing.T) {
	r := echo.Resource{
		Attributes: echo.Attributes{"note": optional, "default": stable},
		Blocks: echo.Blocks{"rule": schema.ListNestedBlock{PlanModifiers: []planmodifier.List{fixed}, NestedObject: schema.NestedBlockObject{Attributes: echo.Attributes{
			"name": optional, "port": optionalComputedWith(planmodifiers.ResetOnRemoval(planmodifiers.DefaultFrom(path.MatchRoot("default")))),
		}}}},
	}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(listBlock.config(values{"name": "a", "port": "1"}))
		assert.Equal(t, plantest.Update, s.Plan(with(listBlock.config(values{"name": "a", "port": "1"}), values{"note": "x"})).Action)
		removed := listBlock.config(values{"name": "a"})
		p := s.Plan(removed)
		assert.Equal(t, plantest.Replace, p.Action, "alone: %s", p)
		p = s.Plan(with(removed, values{"note": "x"}))
		assert.Equal(t, plantest.Replace, p.Action, "with an edit: %s", p)
	})
}

func TestResetOfAKeyedAttributeReplacesInEitherOrder(t *testing.T) {
	stock := stringplanmodifier.RequiresReplace()
	for name, m := range map[string]onText{"reset first": {reset, stock}, "reset last": {stock, reset}} {
		r := listBlock.resource(nil, echo.Attributes{"name": optional, "zone": optionalComputedWith(m...)}, planmodifiers.UseStateByKey("name", "zone"))
		t.Run(name, func(t *testing.T) {
			story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				s.Apply(listBlock.config(values{"name": "a", "zone": "1"}))
				assert.Equal(t, plantest.Replace, s.Plan(listBlock.config(values{"name": "a"})).Action)
			})
		})
	}
}
