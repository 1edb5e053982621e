package planmodifiers_test

import (
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// These tests run on the framework's own server.

func anyCase() planmodifiers.Modifier {
	return planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})
}

func typedWith(modifiers ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, CustomType: caseless, PlanModifiers: modifiers}
}

func TestStockProviderKeepsASpellingWhereThePlanIsThenEmpty(t *testing.T) {
	r := echo.Resource{Answer: lowerCases("name"), Attributes: echo.Attributes{
		"id": stable, "name": optionalWith(anyCase(), planmodifiers.RequiresReplaceIfKnownChange()),
		"arn": computedWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("name"))),
	}}
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"name": "Web"})
		assertQuiet(t, s.Plan(values{"name": "WEB"}))
		assert.Equal(t, plantest.Replace, s.Plan(values{"name": "db"}).Action)
	})
}

func TestStockProviderStoresARespellingInOneUpdateBesideUpdatedAt(t *testing.T) {
	r := echo.Resource{Answer: lowerCases("name"), Attributes: echo.Attributes{
		"updated_at": computed, "name": typedWith(anyCase(), planmodifiers.RequiresReplaceIfKnownChange()),
		"arn": computedWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("name"))),
	}}
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"name": "Web"})
		assertUpdate(t, s.Apply(values{"name": "WEB"}), "name", "updated_at")
		assertQuiet(t, s.Plan(values{"name": "WEB"}))
		s.Import("any")
		assertUpdate(t, s.Apply(values{"name": "WEB"}), "name", "updated_at")
		assertQuiet(t, s.Plan(values{"name": "WEB"}))
		assert.Equal(t, plantest.Replace, s.Plan(values{"name": "db"}).Action)
	})
}

func TestStockProviderDoesNotHideAChangeOfOwner(t *testing.T) {
	rule := planmodifiers.UseStateIfSatisfied(normalize.AccountPrefixedID{})
	r := echo.Resource{Attributes: echo.Attributes{"group": optionalWith(rule, planmodifiers.RequiresReplaceIfKnownChange())}}
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"group": "sg-1"})
		edit := s.Apply(values{"group": "444455556666/sg-1"})
		assertUpdate(t, edit, "group")
		assert.Len(t, edit.Warnings(), 1)
		assertQuiet(t, s.Plan(values{"group": "sg-1"}))
		assert.Equal(t, plantest.Replace, s.Plan(values{"group": "111122223333/sg-1"}).Action)
	})
}

func TestStockProviderAppliesARespelledListWithAnUnknown(t *testing.T) {
	modifiers := []planmodifier.List{anyCase(), planmodifiers.RequiresReplaceIfKnownChange()}
	r := echo.Resource{Attributes: echo.Attributes{"names": schema.ListAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: modifiers}}}
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"names": list{"a", "b"}})
		assert.Equal(t, plantest.Replace, s.Plan(values{"names": list{"c", unknown("b")}}).Action)
		update := s.Apply(values{"names": list{"A", unknown("b")}})
		assert.Equal(t, plantest.Update, update.Action)
		assert.Len(t, update.Warnings(), 1)
		assertQuiet(t, s.Plan(values{"names": list{"A", "b"}}))
	})
}

func TestStockRequiresReplaceNeverReplacesForARespelling(t *testing.T) {
	attributes := echo.Attributes{"name": optionalWith(stringplanmodifier.RequiresReplace(), anyCase())}
	t.Run("it is kept", func(t *testing.T) {
		storyOn(t, onStock, echo.Resource{Attributes: attributes}, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
			s.Apply(values{"name": "web"})
			assertQuiet(t, s.Plan(values{"name": "WEB"}))
			assert.Equal(t, plantest.Replace, s.Plan(values{"name": "db"}).Action)
		})
	})
	t.Run("it is refused beside updated_at", func(t *testing.T) {
		r := echo.Resource{Attributes: echo.Attributes{"updated_at": computed}}
		maps.Copy(r.Attributes, attributes)
		storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
			s.Apply(values{"name": "web"})
			err := s.Try().Plan(values{"name": "WEB"}).Err()
			assert.ErrorContains(t, err, "updated_at")
			assert.ErrorContains(t, err, "settleserver.Serve")
			assert.Equal(t, plantest.Replace, s.Plan(values{"name": "db"}).Action)
		})
	})
}

func TestStockProviderFollowsTriggers(t *testing.T) {
	r := listAttribute.resource(echo.Attributes{
		"mode":     schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("fast")},
		"endpoint": computedWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("mode"))),
		"url":      computedWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("endpoint"))),
		"etag":     computedWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("updated_at"))),
	}, echo.Attributes{"name": optional, "id": computedWith(planmodifiers.UseStateUnlessChanged(sibling("name")))})
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		config := values{"rule": list{values{"name": "a"}}}
		s.Apply(config)
		for name, c := range map[string]struct {
			edit    values
			unknown []string
		}{
			"another attribute": {values{"note": "n"}, nil},
			"a trigger":         {values{"mode": "slow"}, []string{"endpoint", "url"}},
			"a sibling":         {values{"rule": list{values{"name": "b"}}}, []string{"rule[0].id"}},
			"a new element":     {values{"rule": list{values{"name": "a"}, values{}}}, []string{"rule[1].id"}},
		} {
			assert.ElementsMatch(t, append(c.unknown, "etag", "updated_at"), s.Plan(with(config, c.edit)).Unknown, name)
		}
	})
}

// objectWithK is the value {k = "z"}.
var objectWithK = types.ObjectValueMust(objectTypes, map[string]attr.Value{"k": types.StringValue("z")})

func defaultedObject(k schema.StringAttribute) schema.SingleNestedAttribute {
	return schema.SingleNestedAttribute{Optional: true, Computed: true, Default: objectdefault.StaticValue(objectWithK), Attributes: echo.Attributes{"k": k}}
}

func TestStockProviderFollowsATriggerIntoTheDefaultOfAnObject(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{
		"name": optionalWith(anyCase()), "settings": defaultedObject(optional),
		"arn": computedWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("settings").AtName("k"))),
	}}
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"name": "web"})
		assertQuiet(t, s.Plan(values{"name": "WEB"}))
		assertUpdate(t, s.Apply(values{"name": "web", "settings": values{}}), "arn", "settings.k")
		assertUpdate(t, s.Plan(values{"name": "web"}), "arn", "settings.k")
	})
}

func TestStockProviderKeepsAComputedPartOfTheDefaultOfAnObject(t *testing.T) {
	r := echo.Resource{Choose: map[string]attr.Value{"k": types.StringValue("z")}, Attributes: echo.Attributes{
		"name": optionalWith(anyCase()), "settings": defaultedObject(optionalComputedWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("name")))),
	}}
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"name": "web"})
		assertQuiet(t, s.Plan(values{"name": "WEB"}))
		assertUpdate(t, s.Apply(values{"name": "db", "settings": values{"k": "y"}}), "name", "settings.k")
		assertUpdate(t, s.Plan(values{"name": "db"}), "settings.k")
	})
}

func TestStockProviderFollowsTriggersInsideAKeptObject(t *testing.T) {
	status := path.MatchRoot("status")
	r := echo.Resource{Choose: map[string]attr.Value{"status": objectWithK}, Attributes: echo.Attributes{
		"name": optionalWith(anyCase()), "note": optional,
		"status": schema.SingleNestedAttribute{
			Computed: true, PlanModifiers: []planmodifier.Object{objectplanmodifier.UseStateForUnknown()},
			Attributes: echo.Attributes{"k": computedWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("name")))},
		},
		"of_part":  computedWith(planmodifiers.UseStateUnlessChanged(status.AtName("k"))),
		"of_whole": computedWith(planmodifiers.UseStateUnlessChanged(status)),
	}}
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"name": "web"})
		assertQuiet(t, s.Plan(values{"name": "WEB"}))
		assertUpdate(t, s.Plan(values{"name": "web", "note": "n"}), "note")
		assertUpdate(t, s.Apply(values{"name": "db"}), "name", "status.k", "of_part", "of_whole")
	})
}

func TestStockProviderFollowsAComputedPartOfATrigger(t *testing.T) {
	rules := planmodifiers.UseStateUnlessChanged(path.MatchRoot("rule"))
	r := listBlock.resource(echo.Attributes{"name": optional, "digest": computedWith(rules)}, echo.Attributes{
		"port": optional, "seen_at": computed, "rank": computedWith(rules),
		"arn": computedWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("name"))),
	})
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		config := values{"name": "web", "rule": list{values{"port": "80"}}}
		s.Apply(config)
		always := []string{"updated_at", "rule[0].seen_at"}
		assert.ElementsMatch(t, always, s.Plan(with(config, values{"note": "n"})).Unknown)
		assert.ElementsMatch(t, append(always, "rule[0].arn", "rule[0].rank", "digest"), s.Plan(with(config, values{"name": "db"})).Unknown)
	})
}

func TestStockRequiresReplaceOnAnObjectWithADefaultNeverReplacesForARespelling(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{"updated_at": computed, "source": schema.SingleNestedAttribute{
		Optional: true, PlanModifiers: []planmodifier.Object{objectplanmodifier.RequiresReplace()},
		Attributes: echo.Attributes{
			"name": optionalWith(anyCase()),
			"mode": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("fast")},
		},
	}}}
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"source": values{"name": "web"}})
		assert.ErrorContains(t, s.Try().Plan(values{"source": values{"name": "WEB"}}).Err(), "A respelling would replace")
		assert.Equal(t, plantest.Replace, s.Plan(values{"source": values{"name": "WEB", "mode": "slow"}}).Action)
	})
}

// The framework makes zone unknown for any edit, and that replaces.
func TestStockRequiresReplaceOnAComputedNeighbourNeverReplacesForARespelling(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{
		"name": optionalWith(anyCase()),
		"zone": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
	}}
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"name": "web", "zone": "a"})
		assertUpdate(t, s.Plan(values{"name": "WEB", "zone": "a"}), "name")
		assert.ErrorContains(t, s.Try().Plan(values{"name": "WEB"}).Err(), "A respelling would replace")
		assert.Equal(t, plantest.Replace, s.Plan(values{"name": "db"}).Action)
	})
}

func TestStockProviderDoesNotHideAChangeOfOwnerInAList(t *testing.T) {
	for name, rule := range map[string]normalize.Rule[[]string]{
		"in any order": normalize.Unordered[normalize.AccountPrefixedID]{},
		"in order":     normalize.ListOf[normalize.AccountPrefixedID]{},
	} {
		t.Run(name, func(t *testing.T) {
			modifiers := []planmodifier.List{planmodifiers.UseStateIfSatisfied(rule), listplanmodifier.RequiresReplace()}
			r := echo.Resource{Attributes: echo.Attributes{"groups": schema.ListAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: modifiers}}}
			storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				s.Apply(values{"groups": list{"111122223333/sg-1", "sg-2"}})
				assertQuiet(t, s.Plan(values{"groups": list{"sg-1", "sg-2"}}))
				assert.ErrorContains(t, s.Try().Plan(values{"groups": list{"sg-1", "444455556666/sg-2"}}).Err(), "state says less")
			})
		})
	}
}

func TestStockProviderTakesReorderedPairsForARespelling(t *testing.T) {
	rule := planmodifiers.UseStateIfSatisfied(normalize.MapOf[normalize.Exact, normalize.AccountPrefixedID]{})
	r := echo.Resource{Attributes: echo.Attributes{"rule": schema.ListNestedAttribute{
		Optional: true, PlanModifiers: []planmodifier.List{rule, listplanmodifier.RequiresReplace()},
		NestedObject: schema.NestedAttributeObject{Attributes: echo.Attributes{"name": optional, "value": optional}},
	}}}
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		from, to := values{"name": "from", "value": "sg-1"}, values{"name": "to", "value": "sg-2"}
		s.Apply(values{"rule": list{from, to}})
		assertQuiet(t, s.Plan(values{"rule": list{to, from}}))
		assert.Equal(t, plantest.Replace, s.Plan(values{"rule": list{with(to, values{"value": "sg-3"}), from}}).Action)
	})
}

func TestStockProviderAppliesWhatRefersToARespelledValue(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{
		"name": typedWith(anyCase(), planmodifiers.RequiresReplaceIfKnownChange()),
		"arn":  computedWith(planmodifiers.UseStateUnlessChanged(path.MatchRoot("name"))),
	}}
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		const user = "terraform_data.user"
		s.AddHCL(`resource "terraform_data" "user" { input = [` + s.Address() + `.name, ` + s.Address() + `.arn] }`)
		s.Apply(values{"name": "web"})
		assertQuiet(t, s.Apply(values{"name": "WEB"}))
		assert.Equal(t, plantest.NoOp, s.ActionOf(user))
		assertUpdate(t, s.Apply(values{"name": unknown("WEB")}), "name", "arn")
		assert.Equal(t, plantest.Update, s.ActionOf(user))
		assertQuiet(t, s.Plan(values{"name": "WEB"}))
		assert.Equal(t, plantest.NoOp, s.ActionOf(user))
	}, runner.NeedsCLI)
}

func TestStockProviderNamesTheServerForWhatCannotBeRight(t *testing.T) {
	masked := planmodifiers.UseStateIfSatisfied(normalize.Masked{})
	for name, c := range map[string]struct {
		in        container
		attribute schema.StringAttribute
		isRefused bool
	}{
		"a rule in a set":     {setBlock, optionalWith(anyCase()), true},
		"a replace in a set":  {setAttribute, optionalWith(planmodifiers.RequiresReplaceIfKnownChange()), true},
		"a mask in a list":    {listBlock, optionalWith(masked), true},
		"another modifier":    {listBlock, optionalWith(planmodifiers.IgnoreAnswer()), true},
		"a rule in a list":    {listBlock, optionalWith(anyCase()), false},
		"a replace in a list": {listAttribute, optionalWith(planmodifiers.RequiresReplaceIfKnownChange()), false},
	} {
		t.Run(name, func(t *testing.T) {
			storyOn(t, onStock, c.in.resource(nil, echo.Attributes{"name": c.attribute}), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				err := s.Try().Plan(c.in.config(values{"name": "a"})).Err()
				if c.isRefused {
					assert.ErrorContains(t, err, "settleserver.Serve")
				} else {
					assert.NoError(t, err)
				}
			})
		})
	}
}

func TestPlantestFindsATypeThatNeedsTheServer(t *testing.T) {
	maskedType := settletypes.StringType[normalize.Masked]{}
	masked := schema.StringAttribute{Optional: true, CustomType: maskedType}
	alone := func(a schema.Attribute) echo.Resource { return echo.Resource{Attributes: echo.Attributes{"rule": a}} }
	for name, c := range map[string]struct {
		resource  echo.Resource
		value     any
		isRefused bool
	}{
		"a type in a set of blocks":   {setBlock.resource(nil, echo.Attributes{"name": optionalCaseless}), list{values{"name": "a"}}, true},
		"a mask in a list of objects": {listAttribute.resource(nil, echo.Attributes{"name": masked}), list{values{"name": "a"}}, true},
		"a mask in a set of strings":  {alone(schema.SetAttribute{Optional: true, ElementType: maskedType}), list{"a"}, true},
		"a mask alone":                {alone(masked), "a", false},
		"a mask in a map":             {alone(schema.MapAttribute{Optional: true, ElementType: maskedType}), values{"k": "a"}, false},
		"a type in a list of objects": {listBlock.resource(echo.Attributes{"secret": masked}, echo.Attributes{"name": optionalCaseless}), list{values{"name": "a"}}, false},
		"a type in a set of strings":  {alone(schema.SetAttribute{Optional: true, ElementType: caseless}), list{"a"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			result := plantest.New(t, onStock(&c.resource)).Try().Plan(values{"rule": c.value})
			if c.isRefused {
				assert.Equal(t, plantest.SetupMistake, result.Failure())
				assert.ErrorContains(t, result.Err(), "settleserver.Serve")
			} else {
				assert.NoError(t, result.Err())
			}
			assert.NoError(t, plantest.New(t, echo.Served(&c.resource)).Try().Plan(values{"rule": c.value}).Err(), "under the server")
		})
	}
}
