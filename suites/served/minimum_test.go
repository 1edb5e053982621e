package served_test

import (
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func TestAnotherUpdateDoesNotShrinkWhatTheServiceGrew(t *testing.T) {
	resource{
		schema: fields{"note": text, "size": whole}, declared: table{"size": {atLeast}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"size": 10})
		s.Held["size"] = 20
		s.Apply(values{"size": 10, "note": "new"}, plantest.IgnoreChanges("size"))
		assert.EqualValues(t, 20, s.Held["size"])
		s.Apply(values{"size": 10, "note": "newer"})
		assert.EqualValues(t, 20, s.Held["size"])
		s.quiet("as applied", values{"size": 10, "note": "newer"})
	})
}

func TestAPlanThatShowsARiseNeverLowers(t *testing.T) {
	for name, size := range map[string]served.Attribute{"plain": whole, "sensitive": {Kind: served.Int, Sensitive: true}} {
		t.Run(name, func(t *testing.T) {
			single(size, atLeast).story(t, func(t *testing.T, s scene) {
				s.Apply(values{"it": 10})
				s.Held["it"] = 20
				for _, step := range []struct {
					why              string
					configured, held int
				}{{"a rise below what is held", 15, 20}, {"a lowering that shows", 12, 12}, {"a rise above what is held", 30, 30}} {
					s.applies(plantest.Update, step.why, values{"it": step.configured})
					assert.EqualValues(t, step.held, s.Held["it"], step.why)
					s.quiet(step.why, values{"it": step.configured})
				}
			})
		})
	}
}

var roles = normalize.AtLeast{Levels: []string{"pull", "push", "admin"}}

func TestARiseByAFailedUpdateIsNotTheServicesOwn(t *testing.T) {
	for name, declared := range map[string]planmodifiers.Declaration{
		"given": planmodifiers.UseStateIfSatisfied(roles), "chosen": chosen(planmodifiers.UseStateIfSatisfied(roles)),
	} {
		t.Run(name, func(t *testing.T) {
			single(text, declared).atEachExactPlace(t, values{"it": "pull"}, func(t *testing.T, s nested) {
				for _, role := range []string{"pull", "push"} {
					s.Apply(s.at(values{"it": "pull"}))
					s.failsToApply(s.at(values{"it": "admin"}))
					s.applies(plantest.Update, "the service has admin", s.at(values{"it": role}))
					assert.Equal(t, role, s.held("it"))
				}
			})
		})
	}
}

func TestAFailedUpdateDoubtsOnlyTheMinimumThatItRaised(t *testing.T) {
	single(served.Attribute{Kind: served.Map}, atLeast).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": values{"a": "10", "b": "10", "c": "10"}})
		s.Held["it"] = values{"a": "10", "b": "40", "c": "40"}
		s.failsToApply(values{"it": values{"a": "20", "b": "15", "c": "10"}})
		back := values{"it": values{"a": "10", "b": "10", "c": "10"}}
		assert.Equal(t, []string{`it["a"]`}, slices.DeleteFunc(s.Apply(back).Changed, func(path string) bool { return path == "updated_at" }))
		assert.Equal(t, values{"a": "10", "b": "40", "c": "40"}, s.Held["it"])
	})
}

func TestAFailedRiseShowsWhereverItsElementIs(t *testing.T) {
	user := func(name, role string) values { return values{"name": name, "role": role} }
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			resource{
				schema:   fields{"user": {Kind: kind, Of: fields{"name": text, "role": text}}},
				declared: table{"user": {keyedByName}, "user[*].role": {planmodifiers.UseStateIfSatisfied(roles)}},
			}.story(t, func(t *testing.T, s scene) {
				old := values{"user": list{user("bob", "pull")}}
				s.Apply(old)
				s.failsToApply(values{"user": list{user("ann", "pull"), user("bob", "admin")}})
				s.Apply(old)
				assert.Equal(t, values{"bob": "pull"}, byName(s.Held, "role"))
			})
		})
	}
}

func TestARejectedUpdateLeavesTheServicesRiseQuiet(t *testing.T) {
	single(whole, atLeast).story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"it": 20})
		for _, rejected := range []int{50, 10} {
			s.Held["it"] = 25
			s.failsToApply(values{"it": rejected})
			s.Held["it"] = 25
			s.quiet("nothing was taken", values{"it": 20})
		}
		s.failsToApply(values{"it": 50})
		s.updates("this was taken", values{"it": 20})
	})
}

func TestAFailedRiseCostsNoSecretBesideIt(t *testing.T) {
	key := served.Attribute{Kind: served.String, Sensitive: true, Replaces: true}
	resource{
		schema:   fields{"disk": {Kind: served.ListBlock, Of: fields{"name": text, "size": whole, "key": key}}},
		declared: table{"disk": {keyedByName}, "disk[*].size": {atLeast}, "disk[*].key": {planmodifiers.UseStateIfSatisfied(normalize.Masked{Omitted: true})}},
		answer:   omits("key"),
	}.story(t, func(_ *testing.T, s scene) {
		sized := func(size int) values {
			return values{"disk": list{values{"name": "a", "size": size, "key": "one"}, values{"name": "b", "size": size, "key": "two"}}}
		}
		s.Apply(sized(10))
		s.failsToApply(sized(20))
		s.updates("a rollback", sized(10))
	})
}

func TestASensitiveRiseByAFailedUpdateShowsInTheNextRefresh(t *testing.T) {
	single(secret, planmodifiers.UseStateIfSatisfied(roles)).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": "pull"})
		s.Held["it"] = "push"
		s.failsToApply(values{"it": "admin"})
		assert.NotContains(t, privateText(t, s.State()), "admin")
		s.Apply(values{"it": "pull", "note": "new"}, plantest.NoRefresh())
		assert.Equal(t, "admin", s.Held["it"], "it may be the service's own rise, and no plan has shown a lowering")
		s.applies(plantest.Update, "this one does", values{"it": "pull", "note": "new"})
		assert.Equal(t, "pull", s.Held["it"])
	})
}

func TestAMinimumOnPlainElementsIsAMistake(t *testing.T) {
	for _, kind := range []served.Kind{served.List, served.Set} {
		single(served.Attribute{Kind: kind}, atLeast).quickly(t, func(t *testing.T, s scene) {
			assert.ErrorContains(t, s.Try().Plan(values{"it": list{"10"}}).Err(), needsAKey)
		})
	}
}

func TestAMinimumAmongOtherRules(t *testing.T) {
	single(text, planmodifiers.UseStateIfSatisfied(normalize.AnyOf[string]{roles, normalize.Masked{}})).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": "pull"})
		for held, sent := range map[string]string{"admin": "admin", "****": "pull"} {
			s.Held["it"] = held
			s.Apply(values{"it": "pull", "note": held})
			assert.Equal(t, sent, s.Sent["it"])
		}
	})
}

func TestARiseInsideARuleForAMapShows(t *testing.T) {
	rule := normalize.MapOf[normalize.CaseInsensitive, normalize.AnyOf[string]]{Value: normalize.AnyOf[string]{normalize.AtLeast{}, normalize.Masked{}}}
	single(served.Attribute{Kind: served.Map}, planmodifiers.UseStateIfSatisfied(rule)).story(t, func(_ *testing.T, s scene) {
		config := values{"it": values{"a": "10"}}
		s.Apply(config)
		s.Held["it"] = values{"a": "****"}
		s.quiet("a mask", config)
		s.Held["it"] = values{"A": "10.0"}
		s.quiet("the same number", config)
		s.Held["it"] = values{"a": "40"}
		s.updates("no update could send it back", config)
	})
}

func TestADefaultBelowWhatIsHeldDoesNotLower(t *testing.T) {
	single(whole, atLeast, planmodifiers.AbsentIs(15)).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": 10})
		s.Held["it"] = 40
		s.Apply(values{})
		assert.EqualValues(t, 40, s.Held["it"])
	})
}

var (
	atLeast     = planmodifiers.UseStateIfSatisfied(normalize.AtLeast{})
	keyedByName = planmodifiers.UseStateByKey("name")
)

const needsAKey = "must know which element is which"

func TestANewElementDoesNotGetWhatAnotherWasRaisedTo(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			resource{
				schema:   fields{"user": {Kind: kind, Of: fields{"name": text, "role": text}}},
				declared: table{"user": {keyedByName}, "user[*].role": {planmodifiers.UseStateIfSatisfied(roles)}},
			}.story(t, func(t *testing.T, s scene) {
				s.Apply(values{"user": list{values{"name": "ann", "role": "pull"}}})
				s.Held["user"].(list)[0].(values)["role"] = "admin"
				s.Apply(values{"user": list{values{"name": "bob", "role": "pull"}}})
				assert.Equal(t, values{"bob": "pull"}, byName(s.Held, "role"))
			})
		})
	}
}

func TestEachElementKeepsWhatItWasRaisedTo(t *testing.T) {
	resource{schema: fields{"size": whole}, declared: table{"size": {atLeast}}}.atEachExactPlace(t, values{"size": 10}, func(t *testing.T, s nested) {
		s.Apply(s.at(values{"size": 10}))
		s.drift("size", 40)
		s.staysQuiet("raised", values{"size": 10})
		sizes := byName(s.Held, "size")
		assert.EqualValues(t, 40, sizes["a"])
		assert.NotEqualValues(t, 40, sizes["b"])
		s.updates("an edit", s.at(values{"size": 20}))
		s.drift("size", 5)
		s.updates("lowered", s.at(values{"size": 10}))
	})
}

// disks is a collection of blocks with a minimum, and with no key unless one is declared.
func disks(kind served.Kind, declared ...planmodifiers.Declaration) resource {
	r := resource{
		schema:   fields{"note": text, "disk": {Kind: kind, Of: fields{"name": text, "type": text, "size": whole}}},
		declared: table{"disk[*].size": {atLeast}},
	}
	if declared != nil {
		r.declared["disk"] = declared
	}
	return r
}

func oneDisk(kind string) values {
	return values{"disk": list{values{"name": "a", "type": kind, "size": 10}}}
}

func anEditedDiskKeepsItsSize(t *testing.T, s scene) {
	s.Apply(oneDisk("hdd"))
	s.driftIn("a", "size", 40)
	s.Apply(oneDisk("ssd"))
	assert.EqualValues(t, 40, byName(s.Held, "size")["a"])
	s.quiet("as applied", oneDisk("ssd"))
}

func TestAnEditedElementIsNotLowered(t *testing.T) {
	t.Run("with a key", func(t *testing.T) { disks(served.ListBlock, keyedByName).story(t, anEditedDiskKeepsItsSize) })
	t.Run("the only block", func(t *testing.T) {
		disks(served.ListBlock).inSDK(t, func(attributes map[string]*schema.Schema) { attributes["disk"].MaxItems = 1 }, anEditedDiskKeepsItsSize)
	})
}

func TestASensitiveMinimumIsNeitherRecordedNorLowered(t *testing.T) {
	resource{
		schema: fields{"note": text, "size": {Kind: served.Int, Sensitive: true}}, declared: table{"size": {atLeast}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"size": 10})
		s.Held["size"] = 4711
		assert.NotContains(t, privateText(t, s.Refresh().State), "4711")
		s.failsToApply(values{"size": 10, "note": "new"})
		assert.NotContains(t, privateText(t, s.State()), "4711")
		s.Apply(values{"size": 10, "note": "newer"})
		assert.EqualValues(t, 4711, s.Held["size"])
		assert.NotContains(t, privateText(t, s.State()), "4711")
	})
}
