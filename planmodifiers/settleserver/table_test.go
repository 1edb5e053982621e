package settleserver_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func TestCheckNamesEachMistake(t *testing.T) {
	r := thing("test_bucket", attributes{"name": optional(), "size": schema.Int64Attribute{Required: true}})
	r.Blocks = map[string]schema.Block{"rule": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attributes{"filter": optional()}}}}
	check := func(table settleserver.Resources) error {
		err5 := settleserver.Check5(t.Context(), providerserver.NewProtocol5(providerOf(r))(), table)
		assert.Equal(t, err5, settleserver.Check6(t.Context(), unwrapped(r), table))
		return err5
	}
	assert.NoError(t, check(settleserver.Resources{"test_bucket": {"rule[*].filter": {caseless}}, "test_*": {"name": {caseless}}}))
	assert.ErrorContains(t, check(settleserver.Resources{"test_queue": {"name": {caseless}}}), `"test_queue"`)
	assert.ErrorContains(t, check(settleserver.Resources{"other_*": {"name": {caseless}}}), `"other_*"`)
	assert.ErrorContains(t, check(settleserver.Resources{"test_[": {"name": {caseless}}}), `"test_["`)
	assert.ErrorContains(t, check(settleserver.Resources{"test_*": {"title": {caseless}}}), `"title"`)

	for _, c := range []struct {
		path     string
		modifier planmodifiers.Declaration
		says     string
	}{
		{"title", caseless, `"title"`},
		{"", caseless, `""`},
		{"rule.filter", caseless, `"rule.filter" matches nothing in the schema: rule has elements, which [*] names`},
		{"rule", planmodifiers.AbsentIs(values{"filter": "a"}), "a slice is needed"},
		{"rule[0].filter", caseless, "rule[0].filter"},
		{"rule[*.filter", caseless, "rule[*.filter"},
		{"name", nil, "nil"},
		{"name", planmodifiers.ManagedKeysOnly(), "must be a map"},
		{"name", planmodifiers.AbsentIs(list{1}), "does not fit"},
		{"size", planmodifiers.ManagedElementsOnly(), "must be a list or a set"},
		{"rule", planmodifiers.ServiceAdds(values{}), "names no member"},
		{"rule", planmodifiers.AbsentIs(list{values{"prefix": "a"}}), "prefix"},
		{"rule", planmodifiers.UseStateByKeys([]string{"filter", "kind"}), `"kind"`},
		{"rule[*].filter", planmodifiers.CountsOnlyWhile("name"), `start with "../"`},
		{"name", planmodifiers.FilledWhileSet("title"), "title"},
		{"name", planmodifiers.FilledWhileSet("name"), "name"},
		{"name", planmodifiers.CountsOnlyWhile("name", "a"), "name"},
		{"name", planmodifiers.RuleBy("kind", nil), "kind"},
		{"name", planmodifiers.MergeDefaults("name", "default_tags[0].tags"), "Computed map"},
		{"name", planmodifiers.ResetOnRemoval(), "Optional and Computed"},
		{"name", planmodifiers.RequiresReplaceOnSecretChange(), "RequiresReplaceOnSecretChange"},
	} {
		err := check(settleserver.Resources{"test_bucket": {c.path: {c.modifier}}})
		assert.ErrorContains(t, err, "test_bucket", "%s: %s", c.path, c.says)
		assert.ErrorContains(t, err, c.says, c.path)
	}
}

func TestCheckFindsTheMistakesInASchema(t *testing.T) {
	check := func(name schema.StringAttribute) error {
		p := providerOf(thing("test_bucket", attributes{"name": name}))
		err5 := settleserver.Check5(t.Context(), settleserver.NewProtocol5(p)(), nil)
		err6 := settleserver.Check6(t.Context(), settleserver.Wrap6(settleserver.NewProtocol6(p)(), nil), nil)
		assert.Equal(t, fmt.Sprint(err5), fmt.Sprint(err6))
		return err5
	}
	assert.NoError(t, check(optional(caseless)))
	assert.ErrorContains(t, check(optional(planmodifiers.ManagedKeysOnly())), "test_bucket: ManagedKeysOnly on name")
	assert.ErrorContains(t, check(optional(caseless, caseless)), "an attribute has one rule")
}

func TestTwoRulesInOneListOfATableAreAMistake(t *testing.T) {
	server := unwrapped(thing("test_bucket", attributes{"name": optional()}))
	assert.ErrorContains(t, settleserver.Check6(t.Context(), server, settleserver.Resources{"test_bucket": {"name": {caseless, caseless}}}), "AnyOf")
}

func TestTerraformReportsAMistakeInATable(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		for says, table := range map[string]settleserver.Resources{
			"test_queue": {"test_queue": {"name": {caseless}}},
			"title":      {"test_bucket": {"title": {caseless}}},
		} {
			server := settleserver.Wrap6(unwrapped(thing("test_bucket", attributes{"name": optional()})), table)
			s := e.Start(t, plantest.Target{Server: server, TypeName: "test_bucket"})
			assert.ErrorContains(t, s.Try().Plan(values{"name": "a"}).Err(), says)
		}
	})
}

func TestAPatternNamesManyResources(t *testing.T) {
	name := attributes{"name": optional()}
	server := settleserver.Wrap6(
		unwrapped(thing("test_iam_role", name), thing("test_iam_user", name), thing("test_iam_key", nil), thing("test_iam_zone", name), thing("test_queue", name)),
		settleserver.Resources{
			"test_iam_*":    {"name": {caseless}},
			"test_iam_zone": {"name": {planmodifiers.UseStateIfSatisfied(normalize.DNSName{})}},
		})
	start := func(typeName string, config values) *plantest.Harness {
		h := plantest.New(t, plantest.Target{Server: server, TypeName: typeName})
		h.Apply(config)
		return h
	}
	for typeName, want := range map[string][2]plantest.Action{
		"test_iam_role": {plantest.NoOp, plantest.Update},
		"test_iam_user": {plantest.NoOp, plantest.Update},
		"test_iam_zone": {plantest.NoOp, plantest.NoOp},
		"test_queue":    {plantest.Update, plantest.Update},
	} {
		h := start(typeName, values{"name": "web"})
		assert.Equal(t, want, [2]plantest.Action{h.Plan(values{"name": "WEB"}).Action, h.Plan(values{"name": "web."}).Action}, typeName)
	}
	assertAction(t, plantest.NoOp, start("test_iam_key", nil).Plan(nil))
}

func TestAModifierThatNeedsTheServerNamesTheLineToAdd(t *testing.T) {
	none := func(context.Context, planmodifiers.Scope) (planmodifiers.Declaration, error) { return nil, nil }
	for name, modifier := range map[string]planmodifiers.Modifier{
		"AbsentIs": planmodifiers.AbsentIs("a"), "AbsentIsZero": planmodifiers.AbsentIsZero(),
		"IgnoreAnswer": planmodifiers.IgnoreAnswer(), "OnlyAtCreation": planmodifiers.OnlyAtCreation(),
		"ManagedKeysOnly": planmodifiers.ManagedKeysOnly(), "MergeDefaults": planmodifiers.MergeDefaults("kind", "region"),
		"CountsOnlyWhile": planmodifiers.CountsOnlyWhile("kind"), "FilledWhileSet": planmodifiers.FilledWhileSet("kind"),
		"RuleBy": planmodifiers.RuleBy("kind", nil), "From": planmodifiers.From(none),
		"UnknownDoesNotReplace": planmodifiers.UnknownDoesNotReplace(), "ShowSuppressedChange": planmodifiers.ShowSuppressedChange(),
	} {
		h := plantest.New(nil, plantest.Resource(thing("test_bucket", attributes{"name": optional(modifier), "kind": optional()}), nil))
		err := h.Plan(values{}).Err()
		assert.ErrorContains(t, err, name)
		assert.ErrorContains(t, err, "settleserver.Serve(ctx, newProvider, opts)", name)
	}
}

func TestATableLeavesTheModifiersInASchemaAtWork(t *testing.T) {
	r := &echo.Resource{Attributes: attributes{"name": optional(caseless), "title": optional()}}
	target := plantest.Resource(r, nil)
	target.Server = settleserver.Wrap6(target.Server, settleserver.Resources{target.TypeName: {"title": {caseless}}})
	h := plantest.New(t, target)
	h.Apply(values{"name": "web", "title": "web"})
	assertAction(t, plantest.NoOp, h.Plan(values{"name": "WEB", "title": "WEB"}))
	assert.Equal(t, []string{"name"}, h.Plan(values{"name": "db", "title": "WEB"}).Changed)
}
