package bench

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// use is a modifier with work to do in every element of a list. Each run is an update, since
// it also edits the resource's note.
type use struct {
	name  string
	fixes settleserver.Attributes
	// applied, answered and configured edit each element.
	applied, answered, configured plantest.Values
	// writeOnly: it has a write-only value, which the stub would wrongly echo into the plan.
	writeOnly bool
	// adjust, if it is not nil, finishes the scenario.
	adjust func(s *scenario, count int)
}

func on(path string, modifiers ...planmodifiers.Declaration) settleserver.Attributes {
	return settleserver.Attributes{path: modifiers}
}

func ruleForKind(_ context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
	if s.Sibling("kind").String() != "ipv6" {
		return nil, nil
	}
	return byCIDR, nil
}

var (
	noValue    = plantest.Values{"value": nil}
	otherValue = plantest.Values{"value": "::/0"}
	lowerValue = plantest.Values{"value": "2001:db8::/32"}
)

var uses = []use{
	{name: "AbsentIs", fixes: on("it[*].value", planmodifiers.AbsentIs("::/0")), applied: noValue, answered: otherValue, configured: noValue},
	{name: "AbsentIsZero", fixes: on("it[*].labels", planmodifiers.AbsentIsZero()), answered: plantest.Values{"labels": plantest.Values{}}},
	{name: "IgnoreAnswer", fixes: on("it[*].value", planmodifiers.IgnoreAnswer()), answered: otherValue},
	{name: "OnlyAtCreation", fixes: on("it[*].value", planmodifiers.OnlyAtCreation()), answered: noValue},
	{
		name: "ManagedKeysOnly", fixes: settleserver.Attributes{"it": {planmodifiers.UseStateByKey("name")}, "it[*].labels": {planmodifiers.ManagedKeysOnly()}},
		applied: plantest.Values{"labels": plantest.Values{"a": "1"}}, configured: plantest.Values{"labels": plantest.Values{"a": "1"}},
		answered: plantest.Values{"labels": plantest.Values{"a": "1", "added": "2"}},
	},
	{name: "CountsOnlyWhile", fixes: on("it[*].value", planmodifiers.CountsOnlyWhile("kind", "ipv4")), answered: otherValue},
	{name: "CountsUnless", fixes: on("it[*].value", planmodifiers.CountsUnless("kind", "ipv6")), answered: otherValue},
	{
		name: "AnsweredIn", fixes: on("it[*].value", planmodifiers.AnsweredIn("extra")),
		applied: plantest.Values{"extra": nil}, configured: plantest.Values{"extra": nil}, answered: plantest.Values{"value": nil, "extra": "2001:DB8::/32"},
	},
	{name: "UnknownReplaces", fixes: on("it[*].kind", planmodifiers.UnknownReplaces())},
	{name: "ManagedElementsOnly", fixes: on("it", planmodifiers.UseStateByKey("name"), planmodifiers.ManagedElementsOnly()), adjust: addOthers},
	{name: "ServiceAdds", fixes: on("it", planmodifiers.ServiceAdds(plantest.Values{"kind": "theirs"})), adjust: addOthers},
	{name: "FilledWhileSet", fixes: on("it[*].value", planmodifiers.FilledWhileSet("kind")), applied: noValue, answered: otherValue, configured: noValue},
	{
		name: "RuleBy", fixes: on("it[*].value", planmodifiers.RuleBy("kind", map[string]normalize.Rule[string]{"ipv6": normalize.CIDR{}})),
		answered: lowerValue, configured: lowerValue,
	},
	{name: "From", fixes: on("it[*].value", planmodifiers.From(ruleForKind)), answered: lowerValue, configured: lowerValue},
	{name: "UnknownDoesNotReplace", fixes: on("it[*].kind", planmodifiers.UnknownDoesNotReplace()), configured: plantest.Values{"kind": plantest.Unknown("ipv6")}},
	{
		name: "ShowSuppressedChange", fixes: on("it[*].value", byCIDR, planmodifiers.ShowSuppressedChange()), configured: otherValue,
		adjust: func(s *scenario, _ int) { s.thing.suppresses = true },
	},
	{
		name: "UpdateHandlesMasks", fixes: on("it[*].value", planmodifiers.UseStateIfSatisfied(normalize.Masked{}), planmodifiers.UpdateHandlesMasks()),
		answered: plantest.Values{"value": "****"},
	},
	{
		name: "DefaultIs", fixes: on("it[*].extra", planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs("default"))),
		configured: plantest.Values{"extra": nil},
	},
	{
		name: "UseStateByKeys", fixes: on("it", planmodifiers.UseStateByKeys([]string{"name", "kind"}, "extra")),
		configured: plantest.Values{"extra": nil},
	},
	{name: "NotFromNull", fixes: on("it[*].value", planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.NotFromNull())), applied: noValue},
	{
		name: "RequiresReplaceOnSecretChange", writeOnly: true,
		fixes: settleserver.Attributes{
			"token": {planmodifiers.RequiresReplaceOnSecretChange()}, "token_at": {planmodifiers.UnknownOnSecretChange(path.MatchRoot("token"))},
		},
		adjust: func(s *scenario, _ int) { s.applied["token"], s.config["token"] = "secret", "secret" },
	},
	{
		name: "MergeDefaults", fixes: on("all", planmodifiers.MergeDefaults("it", "defaults")),
		adjust: func(s *scenario, count int) {
			tags := collection{thing: thing{layout: mapOfStrings}}
			s.thing.layout, s.applied["it"], s.config["it"] = mapOfStrings, tags.after(unchanged, count), tags.after(allEdited, count)
		},
	},
}

// addOthers has the service answer one element of someone else's for every ten.
func addOthers(s *scenario, count int) {
	others := generate(count/10, func(i int) any {
		return plantest.Values{"name": fmt.Sprint("other", i), "kind": "theirs", "extra": "set"}
	})
	s.answer = append(others, s.applied["it"].([]any)...)
}

func (u use) scenario(count int) scenario {
	elements := func(edits plantest.Values) []any {
		return generate(count, func(i int) any {
			return plantest.With(plantest.Values{"name": fmt.Sprint("rule", i), "kind": "ipv6", "value": "2001:DB8::/32", "extra": "set"}, edits)
		})
	}
	s := scenario{
		thing:   thing{layout: listOfBlocks, fixes: u.fixes},
		applied: plantest.Values{"it": elements(u.applied)},
		config:  plantest.Values{"it": elements(u.configured), "note": "new"},
		want:    plantest.Update,
	}
	if u.answered != nil {
		s.answer = elements(u.answered)
	}
	if u.adjust != nil {
		u.adjust(&s, count)
	}
	return s
}

// BenchmarkServerModifiers times a read, a plan and an apply together.
func BenchmarkServerModifiers(b *testing.B) {
	for _, u := range uses {
		ways := []way{bySchema, byTable, byTableSDK}
		if !u.writeOnly {
			ways = append(ways, alone)
		}
		for _, w := range ways {
			for _, count := range []int{10, 300} {
				race(b, fmt.Sprintf("%s, %s, %d", u.name, w.name, count), w, func() scenario { return u.scenario(count) }, sendRead, sendPlan, sendApply)
			}
		}
	}
}

func TestEachModifierGrowsWithTheInput(t *testing.T) {
	for _, u := range uses {
		if !u.writeOnly {
			t.Run(u.name, func(t *testing.T) { assertLinear(t, u.scenario, sendRead, sendPlan, sendApply) })
		}
	}
}
