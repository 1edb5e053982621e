package settleserver_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

type modifiers = []planmodifiers.Declaration

var (
	dnsName   = planmodifiers.UseStateIfSatisfied(normalize.DNSName{})
	stringMap = schema.MapAttribute{Optional: true, ElementType: types.StringType}
)

// unlikeResources have the same names for attributes of different shapes.
func unlikeResources() tfprotov6.ProviderServer {
	blocks := func(inside attributes) schema.Attribute {
		return schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: inside}}
	}
	return unwrapped(
		thing("test_role", attributes{"name": optional(), "title": optional(), "tags": stringMap, "rule": blocks(attributes{"key": optional(), "labels": stringMap})}),
		thing("test_user", attributes{"name": optional(), "title": optional()}),
		thing("test_odd", attributes{"name": blocks(attributes{"first": optional()}), "title": optional(), "tags": optional(), "rule": blocks(attributes{"labels": stringMap})}),
	)
}

func applied(t *testing.T, table settleserver.Resources, typeName string, config values) *plantest.Harness {
	require.NoError(t, settleserver.Check6(t.Context(), unlikeResources(), table))
	h := plantest.New(t, plantest.Target{Server: settleserver.Wrap6(unlikeResources(), table), TypeName: typeName})
	h.Apply(config)
	return h
}

func TestAPatternSkipsWhatItDoesNotFit(t *testing.T) {
	t.Parallel()
	table := settleserver.Resources{"test_*": {"name": {caseless}, "title": {caseless}, "tags": {caseless, planmodifiers.ManagedKeysOnly()}}}
	require.NoError(t, settleserver.Check6(t.Context(), unlikeResources(), table))
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, plantest.Target{Server: settleserver.Wrap6(unlikeResources(), table), TypeName: "test_odd"})
		s.Apply(values{"title": "web", "tags": "a"})
		assertAction(t, plantest.NoOp, s.Plan(values{"title": "WEB", "tags": "a"}))
		assertAction(t, plantest.Update, s.Plan(values{"title": "web", "tags": "A"})) // The rule would fit, but a line goes whole.
	})
	h := applied(t, table, "test_role", values{"name": "web", "tags": values{"k": "a"}})
	assertAction(t, plantest.NoOp, h.Plan(values{"name": "WEB", "tags": values{"k": "a"}}))
	assert.Contains(t, h.Plan(values{"name": "web", "tags": values{"k": "A"}}).String(), probe.OnlyRespelled)
}

func TestALineOfAPatternFitsWhereAnotherGivesItsKey(t *testing.T) {
	labels := modifiers{caseless, planmodifiers.ManagedKeysOnly()}
	table := settleserver.Resources{"test_*": {"rule[*].labels": labels, "name": {caseless}}, "test_?*": {"rule": {planmodifiers.UseStateByKey("key")}}}
	keyed := func(label string) values {
		return values{"rule": list{values{"key": "k", "labels": values{"l": label}}}}
	}
	assert.Contains(t, applied(t, table, "test_role", keyed("a")).Plan(keyed("A")).String(), probe.OnlyRespelled)
	unkeyed := func(label string) values { return values{"rule": list{values{"labels": values{"l": label}}}} }
	assert.Contains(t, applied(t, table, "test_odd", unkeyed("a")).Plan(unkeyed("A")).Changed, "updated_at", "a real update")

	err := settleserver.Check6(t.Context(), unlikeResources(), settleserver.Resources{"test_*": {"rule[*].labels": labels}})
	assert.ErrorContains(t, err, `test_*: the line for "rule[*].labels" fits none of these resources. In test_odd: rule[*].labels: ManagedKeysOnly must know`)
}

func TestALineOfAPatternMustFitOneResource(t *testing.T) {
	for says, table := range map[string]settleserver.Resources{
		"must be a map":      {"test_*": {"title": {planmodifiers.ManagedKeysOnly()}}},
		"matches nothing in": {"test_*": {"rule.labels": {caseless}}},
		"is nil":             {"test_*": {"title": {nil}}},
		"AnyOf":              {"test_*": {"title": {caseless, dnsName}}},
		"cannot exempt":      {"test_*": {"title": {caseless}}, "test_u*": {}},
		"is exempt":          {"test_u*": {"title": {caseless}}, "test_user": {}},
	} {
		assert.ErrorContains(t, settleserver.Check6(t.Context(), unlikeResources(), table), says)
	}
}

func TestAPatternHidesNoMistakeOfATypesOwnEntry(t *testing.T) {
	table := settleserver.Resources{"test_*": {"tags": {planmodifiers.ManagedKeysOnly()}}, "test_odd": {"tags": {planmodifiers.ManagedKeysOnly()}}}
	assert.ErrorContains(t, settleserver.Check6(t.Context(), unlikeResources(), table), "test_odd: ManagedKeysOnly on tags")
}

func TestATypesOwnEntryExemptsIt(t *testing.T) {
	table := settleserver.Resources{
		"test_*":    {"name": {caseless}, "title": {caseless}},
		"test_role": {"name": {}}, // exempt from one line
		"test_user": {},           // exempt from all
	}
	changed := func(typeName string) []string {
		h := plantest.New(t, plantest.Target{Server: settleserver.Wrap6(unlikeResources(), table), TypeName: typeName})
		h.Apply(values{"name": "a", "title": "a"})
		return h.Plan(values{"name": "A", "title": "A"}).Changed
	}
	assert.Equal(t, []string{"name", "updated_at"}, changed("test_role"))
	assert.Equal(t, []string{"name", "title", "updated_at"}, changed("test_user"))

	table["test_user"]["name"] = modifiers{planmodifiers.UnknownDoesNotReplace()}
	assert.Empty(t, changed("test_user"), "an entry with modifiers adds to the pattern")
}

func TestTwoPatternsMustNotDisagree(t *testing.T) {
	byName := planmodifiers.RuleBy("name", map[string]normalize.Rule[string]{"a": normalize.DNSName{}})
	ignoring := func(key string) planmodifiers.Declaration {
		return planmodifiers.UseStateIfSatisfied(normalize.JSON{IgnoredKeys: []string{key}})
	}
	for name, c := range map[string]struct {
		first, second planmodifiers.Declaration
		disagree      bool
	}{
		"two rules":              {caseless, dnsName, true},
		"a rule's options":       {ignoring("a"), ignoring("b"), true},
		"two defaults":           {planmodifiers.AbsentIs("a"), planmodifiers.AbsentIsZero(), true},
		"two conditions":         {planmodifiers.CountsOnlyWhile("name", "a"), planmodifiers.CountsOnlyWhile("name", "b"), true},
		"two functions":          {byName, byName, true},
		"one rule twice":         {ignoring("a"), ignoring("a"), false},
		"one default twice":      {planmodifiers.AbsentIs("a"), planmodifiers.AbsentIs("a"), false},
		"a rule and a default":   {caseless, planmodifiers.AbsentIs("a"), false},
		"a condition and RuleBy": {planmodifiers.CountsOnlyWhile("name", "a"), byName, false},
	} {
		err := settleserver.Check6(t.Context(), unlikeResources(), settleserver.Resources{"test_u*": {"title": {c.first}}, "*_user": {"title": {c.second}}})
		if c.disagree {
			assert.ErrorContains(t, err, `test_user: the patterns "*_user" and "test_u*" disagree about title`, name)
		} else {
			assert.NoError(t, err, name)
		}
	}
}

func TestADisagreementStopsThePlanUntilTheTypeDecides(t *testing.T) {
	table := settleserver.Resources{"test_*": {"tags": {caseless}}, "*_role": {"tags[*]": {dnsName}}}
	config := values{"tags": values{"k": "1"}}
	h := plantest.New(nil, plantest.Target{Server: settleserver.Wrap6(unlikeResources(), table), TypeName: "test_role"})
	assert.ErrorContains(t, h.Plan(config).Err(), "disagree about tags")

	table["test_role"] = settleserver.Attributes{"tags": {planmodifiers.UseStateIfSatisfied(normalize.Number{})}}
	h = applied(t, table, "test_role", config)
	assert.Contains(t, h.Plan(values{"tags": values{"k": "1.0"}}).String(), probe.OnlyRespelled)
	assert.NotContains(t, h.Plan(values{"tags": values{"k": "2"}}).String(), probe.OnlyRespelled)
}
