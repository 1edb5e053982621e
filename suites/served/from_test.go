package served_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func arn(account string) string {
	return "arn:aws:sqs:us-east-1:" + account + ":jobs"
}

const ours, theirs = "111122223333", "444455556666"

// queue has a rule that needs the provider's region, and its account from a data source.
var queue = resource{
	schema:   fields{"it": replacing, "note": text},
	provider: values{"region": "us-east-1"},
	declared: table{"it": {planmodifiers.From(func(ctx context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
		account, err := s.DataSource(ctx, "test_lookup", values{"key": "account"})
		return planmodifiers.UseStateIfSatisfied(normalize.NameOrARN{Account: account.At("value").String(), Region: s.Provider("region").String(), Kind: "sqs"}), err
	})}},
	store: everywhere("it", func(object values) { object["it"] = arn(ours) }),
}

func TestARuleFromTheProviderAndItsDataSource(t *testing.T) {
	queue.story(t, func(t *testing.T, s scene) {
		s.Directory = map[string]string{"account": ours}
		s.Apply(values{"it": "jobs"})
		s.Lookups = 0
		s.quiet("as applied", values{"it": "jobs"})
		assert.Equal(t, 1, s.Lookups, "one for the read and the plan")
		s.respells("its ARN", values{"it": arn(ours)})
		s.replaces("another account's", values{"it": arn(theirs)})

		s.Directory, s.Lookups = nil, 0
		s.Destroy()
		assert.NotZero(t, s.Lookups)
		assert.Nil(t, s.State().Values, "a look-up that fails does not block a destroy")
	})
}

func TestFromAtEveryDepth(t *testing.T) {
	queue.atEachPlace(t, values{"it": arn(ours)}, func(t *testing.T, s nested) {
		s.Directory = map[string]string{"account": ours}
		s.Apply(s.at(values{"it": "jobs"}))
		s.Import("thing")
		s.respells("after an import", s.at(values{"it": "jobs"}))
		s.staysQuiet("after an import", values{"it": "jobs"})
		s.drift("it", arn(theirs))
		s.replaces("drift", s.at(values{"it": "jobs"}))
		s.Lookups = 0
		s.Plan(s.at(values{"it": "jobs"}))
		assert.Equal(t, 1, s.Lookups, "one for all elements")
	})
}

func TestALookUpLastsForOneConfiguration(t *testing.T) {
	queue.quickly(t, func(_ *testing.T, s scene) {
		s.Directory = map[string]string{"account": ours}
		s.Apply(values{"it": "jobs"})
		s.Import("thing")
		s.respells("in our account", values{"it": "jobs"})
		s.Directory["account"] = theirs
		s.replaces("with another account's credentials", values{"it": "jobs"})
		s.Directory["account"] = ours
		s.configure(values{"region": "eu-west-1"})
		s.replaces("in another region", values{"it": "jobs"})
	})
}

func TestAFailedLookUpNeverReplaces(t *testing.T) {
	queue.quickly(t, func(t *testing.T, s scene) {
		s.Directory = map[string]string{"account": ours}
		s.Apply(values{"it": "jobs"})
		s.Directory = nil
		assert.Contains(t, warnings(s.plans(plantest.Update, "the answer may be drift", values{"it": "jobs"})), `the directory has no "account"`)
		assert.ErrorContains(t, s.Try().Plan(values{"it": arn(theirs)}).Err(), "Cannot tell whether to replace")
		assert.ErrorContains(t, s.Try().Apply(values{"it": "jobs", "note": "edited"}).Err(), "Cannot tell what the update would undo")
		assert.Equal(t, 1, s.Writes)

		s.Directory = map[string]string{"account": ours}
		s.quiet("the look-up works again", values{"it": "jobs"})
	})
}

// zoned has a default that is looked up by a sibling, and none if that is not set.
var zoned = resource{
	schema: fields{"zone": text, "it": computed},
	declared: table{"it": {planmodifiers.From(func(ctx context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
		if !s.Sibling("zone").IsSet() {
			return nil, nil
		}
		group, err := s.DataSource(ctx, "test_lookup", values{"key": s.Sibling("zone").String()})
		return planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs(group.At("value").String())), err
	})}},
}

func TestADefaultFromAFunction(t *testing.T) {
	zoned.atEachPlace(t, values{"zone": "west", "it": "other"}, func(t *testing.T, s nested) {
		s.Directory = map[string]string{"east": "sg-east", "west": "sg-west"}
		s.Apply(s.at(values{"zone": "east", "it": "tuned"}))
		s.applies(plantest.Update, "removed", s.at(values{"zone": "east"}))
		assert.Equal(t, "sg-east", s.held("it"))
		s.quiet("reset", s.at(values{"zone": "east"}))
		s.Apply(s.at(values{"zone": unknown("west")}))
		s.Apply(s.at(values{"zone": "west"}))
		assert.Equal(t, "sg-west", s.held("it"))
	})
}

func TestAFunctionThatAnswersNoneLeavesTheAttribute(t *testing.T) {
	zoned.quickly(t, func(_ *testing.T, s scene) {
		s.Apply(values{"it": "tuned"})
		s.quiet("there is no zone, so no default", values{})
		s.updates("edited", values{"it": "other"})
	})
}

func TestAConditionFromThePriorState(t *testing.T) {
	resource{
		schema: fields{"version": text, "settings": {Kind: served.ListBlock, Of: fields{"mode": text}}},
		declared: table{"settings[*].mode": {planmodifiers.From(func(_ context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
			if s.Prior("version").Int() < 7 || s.Resource("version").String() == "6" {
				return planmodifiers.RequiresReplaceIfKnownChange(), nil
			}
			return nil, nil
		})}},
	}.quickly(t, func(_ *testing.T, s scene) {
		config := func(version, mode string) values {
			return values{"version": version, "settings": list{values{"mode": mode}}}
		}
		s.Apply(config("6", "a"))
		s.replaces("the old version cannot change it", config("7", "b"))
		s.applies(plantest.Update, "an upgrade alone", config("7", "a"))
		s.updates("the new version can", config("7", "b"))
		s.replaces("but not in a downgrade", config("6", "b"))
	})
}

func TestARuleFromASiblingMap(t *testing.T) {
	byAlias := planmodifiers.From(func(_ context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
		var rule normalize.AnyOf[string]
		for alias, name := range s.Sibling("aliases").Map() {
			rule = append(rule, normalize.Aliases{alias, name})
		}
		return planmodifiers.UseStateIfSatisfied(rule), nil
	})
	resource{schema: fields{"it": text, "aliases": {Kind: served.Map}}, declared: table{"it": {byAlias}}}.quickly(t, func(_ *testing.T, s scene) {
		config := func(it string) values { return values{"it": it, "aliases": values{"stable": "v1"}} }
		s.Apply(config("v1"))
		s.Held["it"] = "stable"
		s.quiet("an alias", config("v1"))
		s.updates("no alias", config("v2"))
	})
}

func TestAPanicInARuleIsADiagnostic(t *testing.T) {
	fragile := normalize.SatisfiedFunc[string](func(want, have string) bool {
		if want == "boom" {
			panic("a bug in the rule")
		}
		return want == have
	})
	resource{schema: fields{"it": text}, declared: table{"it": {planmodifiers.UseStateIfSatisfied(fragile)}}}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": "a"})
		assert.ErrorContains(t, s.Try().Plan(values{"it": "boom"}).Err(), "panic")
		s.updates("the provider is still running", values{"it": "b"})
	})
}

func TestAPanicOnTheAnswerOfACreateDoesNotLoseTheResource(t *testing.T) {
	fragile := normalize.SatisfiedFunc[string](func(want, have string) bool {
		if have == "web" {
			panic("a bug in the rule")
		}
		return want == have
	})
	resource{schema: fields{"it": text}, declared: table{"it": {planmodifiers.UseStateIfSatisfied(fragile)}}, store: lowers("it")}.quickly(t, func(t *testing.T, s scene) {
		assert.ErrorContains(t, s.Try().Apply(values{"it": "Web"}).Err(), "panic")
		assert.Equal(t, "thing", s.State().Values["id"])
	})
}

func TestAPanicInAFunctionDoesNotBlockADestroy(t *testing.T) {
	broken := planmodifiers.From(func(context.Context, planmodifiers.Scope) (planmodifiers.Declaration, error) { panic("a bug") })
	resource{schema: fields{"it": text}, declared: table{"it": {broken}}}.quickly(t, func(t *testing.T, s scene) {
		assert.Contains(t, warnings(s.Apply(values{"it": "a"})), "panic")
		s.updates("edited", values{"it": "b"})
		assert.Nil(t, s.Destroy().State.Values)
	})
}

func TestALookUpThatCanNeverWorkIsAnError(t *testing.T) {
	for says, lookup := range map[string]struct {
		typeName  string
		arguments values
	}{
		"the provider has none of that name": {"test_lokup", values{"key": "account"}},
		`there is no attribute "kye"`:        {"test_lookup", values{"kye": "account"}},
	} {
		misspelled := queue
		misspelled.declared = table{"it": {planmodifiers.From(func(ctx context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
			_, err := s.DataSource(ctx, lookup.typeName, lookup.arguments)
			return nil, err
		})}}
		misspelled.quickly(t, func(t *testing.T, s scene) {
			assert.ErrorContains(t, s.Try().Plan(values{"it": "jobs"}).Err(), says)
		})
	}
}

// chosen is declaration, as From gives it.
func chosen(declaration planmodifiers.Declaration) planmodifiers.Modifier {
	return planmodifiers.From(func(context.Context, planmodifiers.Scope) (planmodifiers.Declaration, error) { return declaration, nil })
}

func TestTheAnswerIsKeptForEachElementUnderFrom(t *testing.T) {
	resource{
		schema:   fields{"groups": {Kind: served.Set}},
		declared: table{"groups": {chosen(planmodifiers.UseStateIfSatisfied(normalize.AccountPrefixedID{}))}},
		answer:   func(held values) { held["groups"] = list{"111122223333/sg-1"} },
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"groups": list{"sg-1"}})
		s.respells("its owner", values{"groups": list{"111122223333/sg-1"}})
		s.Apply(values{"groups": list{"sg-1"}})
		s.Try().Apply(values{"groups": list{"444455556666/sg-1"}}) // The service goes on answering with the first owner.
		assert.Equal(t, list{"444455556666/sg-1"}, s.Sent["groups"], "another owner")
	})
}

func TestAFailedLookUpStopsOurOwnReplacementToo(t *testing.T) {
	var failure error
	byOwner := planmodifiers.From(func(context.Context, planmodifiers.Scope) (planmodifiers.Declaration, error) {
		return planmodifiers.UseStateIfSatisfied(normalize.AccountPrefixedID{}), failure
	})
	resource{
		schema: fields{"group": text}, declared: table{"group": {byOwner, planmodifiers.RequiresReplaceIfKnownChange()}},
		answer: func(held values) { held["group"] = "111122223333/sg-1" },
	}.story(t, func(t *testing.T, s scene) {
		failure = nil
		s.Apply(values{"group": "sg-1"})
		failure = errors.New("throttled")
		assert.ErrorContains(t, s.Try().Plan(values{"group": "444455556666/sg-1"}).Err(), "Cannot tell whether to replace")
	})
}

func TestFromIsAskedAFewTimesForEachElement(t *testing.T) {
	for name, kind := range map[string]served.Kind{"set": served.SetBlock, "keyed list": served.ListBlock} {
		t.Run(name, func(t *testing.T) {
			asked := func(elements int) (count int) {
				r := resource{
					schema: fields{"in": {Kind: kind, Of: fields{"name": text}}},
					declared: table{"in[*].name": {planmodifiers.From(func(context.Context, planmodifiers.Scope) (planmodifiers.Declaration, error) {
						count++
						return caseless, nil
					})}},
					answer: func(held values) { slices.Reverse(held["in"].(list)) },
				}
				if kind == served.ListBlock {
					r.declared["in"] = []planmodifiers.Declaration{planmodifiers.UseStateByKey("name")}
				}
				var in list
				for i := range elements {
					in = append(in, values{"name": fmt.Sprint("name ", i)})
				}
				s := r.start(t, served.FrameworkTable, runner.Plantest())
				s.Apply(values{"in": in})
				s.quiet("as applied", values{"in": in})
				return count
			}
			assert.Less(t, asked(50), 15*asked(5))
		})
	}
}
