package served_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

var (
	managedElements = planmodifiers.ManagedElementsOnly()
	stringSet       = served.Attribute{Kind: served.Set}
)

func grant(name, level string) values { return values{"name": name, "level": level} }

func grants(kind served.Kind, declared ...planmodifiers.Declaration) resource {
	return single(served.Attribute{Kind: kind, Of: fields{"name": text, "level": text}}, declared...)
}

// othersAdd adds elements to "it" in the service.
func (s scene) othersAdd(elements ...any) {
	held, _ := s.Held["it"].(list)
	s.Held["it"] = slices.Concat(held, elements)
}

// serviceAdds makes the service put element into "it" at each write.
func serviceAdds(element any) func(values) {
	return func(object values) {
		held, _ := object["it"].(list)
		if !slices.ContainsFunc(held, func(other any) bool { return fmt.Sprint(other) == fmt.Sprint(element) }) {
			object["it"] = append(held, element)
		}
	}
}

func TestOthersElementsAreQuietAndSurvive(t *testing.T) {
	single(stringSet, managedElements).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": list{"a", "b"}})
		s.othersAdd("theirs")
		s.quiet("someone else's", values{"it": list{"a", "b"}})
		s.applies(plantest.Update, "a removal of ours", values{"it": list{"a"}})
		assert.ElementsMatch(t, list{"a", "theirs"}, s.Held["it"])
		s.othersAdd("late")
		s.Apply(values{"note": "new"}, plantest.NoRefresh())
		assert.ElementsMatch(t, list{"theirs", "late"}, s.Held["it"], "from a read, and from no record")
		s.Apply(values{"it": list{"a"}})
		s.Held["it"] = list{"theirs"}
		s.updates("ours is gone", values{"it": list{"a"}})
	})
}

func TestOthersElementsKeepTheirPlaceInAList(t *testing.T) {
	for _, c := range []struct{ config, held list }{
		{list{"a", "b"}, list{"x", "a", "y", "b"}},
		{list{"b"}, list{"x", "y", "b"}},
		{list{"c", "b"}, list{"x", "c", "y", "b"}},
		{list{"a", "y"}, list{"x", "a", "y"}},
		{list{"a", "b", "c"}, list{"x", "a", "y", "b", "c"}},
	} {
		single(served.Attribute{Kind: served.List}, managedElements).quickly(t, func(t *testing.T, s scene) {
			s.Apply(values{"it": list{"a", "b"}})
			s.Held["it"] = list{"x", "a", "y", "b"}
			s.Apply(values{"it": c.config, "note": "new"})
			assert.Equal(t, c.held, s.Held["it"])
			s.quiet("as applied", values{"it": c.config, "note": "new"})
			slices.Reverse(s.Held["it"].(list))
			assert.Equal(t, len(c.config) > 1, s.Plan(values{"it": c.config, "note": "new"}).Action == plantest.Update, "the order of ours counts")
		})
	}
}

func TestOthersBlocksAreToldByTheirKey(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock, served.SetNested} {
		t.Run(string(kind), func(t *testing.T) {
			grants(kind, keyedByName, managedElements).story(t, func(t *testing.T, s scene) {
				s.Apply(values{"it": list{grant("ann", "read")}})
				s.Held["it"] = list{grant("bob", "read"), grant("ann", "admin")}
				s.applies(plantest.Update, "drift in ours", values{"it": list{grant("ann", "read")}})
				assert.Equal(t, values{"ann": "read", "bob": "read"}, byName(s.Held, "level"))
				s.quiet("someone else's", values{"it": list{grant("ann", "read")}})
				s.applies(plantest.Update, "another in place of ours", values{"it": list{grant("cy", "read")}})
				assert.Equal(t, values{"bob": "read", "cy": "read"}, byName(s.Held, "level"))
			})
		})
	}
}

func TestElementsAreToldByTheirRule(t *testing.T) {
	unordered := planmodifiers.UseStateIfSatisfied(normalize.Unordered[normalize.CaseInsensitive]{})
	for _, rule := range []planmodifiers.Declaration{caseless, unordered} {
		r := single(served.Attribute{Kind: served.List}, rule, managedElements)
		r.answer = func(object values) { object["it"] = list{"theirs", "a"} }
		r.quickly(t, func(t *testing.T, s scene) {
			s.Apply(values{"it": list{"A"}})
			s.quiet("respelled", values{"it": list{"A"}})
			s.Apply(values{"it": list{"A"}, "note": "new"})
			assert.Equal(t, list{"theirs", "A"}, s.Sent["it"])
			s.updates("another", values{"it": list{"B"}, "note": "new"})
		})
	}
}

func TestAnElementThatIsTakenOverIsNotAddedAgain(t *testing.T) {
	single(stringSet, managedElements).story(t, func(t *testing.T, s scene) {
		s.Held = values{"id": "thing", "it": list{"a", "b", "theirs"}}
		s.Import("thing")
		s.quiet("an import claims nothing", values{})
		s.takesOver("the service has it", values{"it": list{"a"}})
		s.Admit = func(prior, _ values) error {
			assert.ElementsMatch(t, list{"a", "b", "theirs"}, prior["it"])
			return nil
		}
		s.Apply(values{"it": list{"b", "new"}})
		assert.ElementsMatch(t, list{"b", "new", "theirs"}, s.Held["it"])
	})
}

func TestTakingOverABlockReplacesOnlyWhereTheBareProviderWould(t *testing.T) {
	disk := func(name string, size int) values { return values{"name": name, "size": size} }
	r := single(served.Attribute{Kind: served.SetBlock, Of: fields{"name": text, "size": whole, "id": readOnly, "keep": boolean}}, keyedByName, managedElements)
	r.store = everywhere("name", func(disk values) { disk["id"] = "vol-" + disk["name"].(string) })
	r.inSDK(t, func(attributes map[string]*schema.Schema) {
		attributes["it"].ForceNew = true
		members := attributes["it"].Elem.(*schema.Resource).Schema
		members["name"].ForceNew, members["size"].ForceNew, members["keep"].ForceNew, members["keep"].Default = true, true, true, true
	}, func(t *testing.T, s scene) {
		s.Held = values{"id": "thing", "it": list{values{"name": "sdg", "size": 10, "id": "vol-sdg", "keep": true}, values{"name": "image", "size": 8, "id": "vol-image", "keep": true}}}
		s.Import("thing")
		s.replaces("another size", values{"it": list{disk("sdg", 20), disk("image", 8)}})
		s.replaces("a disk that is not there", values{"it": list{disk("sdh", 10)}})
		s.takesOver("as it is", values{"it": list{disk("sdg", 10)}})
		assert.Equal(t, values{"sdg": "vol-sdg"}, byName(s.State().Values, "id"))
	})
}

func TestOthersKeysSurviveInAnElementThatIsTakenOver(t *testing.T) {
	resource{
		schema:   fields{"note": text, "it": {Kind: served.ListBlock, Of: fields{"name": text, "members": stringSet}}},
		declared: table{"it": {keyedByName, managedElements}, "it[*].members": {managedElements}},
	}.quickly(t, func(t *testing.T, s scene) {
		s.Held = values{"id": "thing", "it": list{values{"name": "team", "members": list{"a", "theirs"}}}}
		s.Import("thing")
		s.Apply(values{"note": "new", "it": list{values{"name": "team", "members": list{"a", "b"}}}})
		assert.ElementsMatch(t, list{"a", "b", "theirs"}, byName(s.Held, "members")["team"])
	})
}

func TestAnElementThatAFailedUpdateAddedIsOurs(t *testing.T) {
	single(stringSet, caseless, managedElements).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": list{"a"}})
		s.othersAdd("theirs")
		s.failsToApply(values{"it": list{"a", "NEW", "theirs"}})
		s.Held["it"] = list{"a", "new", "theirs"}
		s.applies(plantest.Update, "the rollback", values{"it": list{"a"}})
		assert.ElementsMatch(t, list{"a", "theirs"}, s.Held["it"])
		s.othersAdd("new")
		s.quiet("now it is someone else's", values{"it": list{"a"}})
	})
}

func TestAComputedSetThatIsLeftOutKeepsOthersElements(t *testing.T) {
	single(served.Attribute{Kind: served.Set, Computed: true}, managedElements).quickly(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": list{"a"}})
		s.othersAdd("theirs")
		s.Apply(values{"note": "new"})
		assert.ElementsMatch(t, list{"a", "theirs"}, s.Held["it"])
		s.Apply(values{"it": list{"b"}})
		assert.ElementsMatch(t, list{"b", "theirs"}, s.Held["it"])
	})
}

func TestNoRecordHoldsASecretOfOthers(t *testing.T) {
	user := func(name, password string) values { return values{"name": name, "password": password} }
	resource{
		schema:   fields{"note": text, "keys": {Kind: served.Set, Sensitive: true}, "it": {Kind: served.ListBlock, Of: fields{"name": text, "password": secret}}},
		declared: table{"keys": {managedElements}, "it": {keyedByName, managedElements}},
	}.story(t, func(t *testing.T, s scene) {
		config := values{"keys": list{"a"}, "it": list{user("ann", "one")}}
		s.Apply(config)
		s.Held["keys"] = list{"a", "hunter2"}
		s.othersAdd(user("bob", "hunter2"))
		s.Apply(with(config, values{"note": "new"}))
		assert.Equal(t, "hunter2", byName(s.Held, "password")["bob"])
		assert.ElementsMatch(t, list{"a", "hunter2"}, s.Held["keys"])
		assert.NotContains(t, fmt.Sprintf("%v %s", s.State().Values, s.State().Private), "hunter2")
		assert.NotContains(t, string(s.State().Private), "aHVudGVyMg")
	})
}

func TestAnUpdateNeverSendsTheMaskOfOthers(t *testing.T) {
	for _, untold := range []struct {
		declared planmodifiers.Declaration
		answer   func(values)
	}{{masked, masks("password")}, {planmodifiers.IgnoreAnswer(), omits("password")}} {
		resource{
			schema:   fields{"note": text, "it": {Kind: served.ListBlock, Of: fields{"name": text, "password": secret}}},
			declared: table{"it": {keyedByName, managedElements}, "it[*].password": {untold.declared}}, answer: untold.answer,
		}.quickly(t, func(t *testing.T, s scene) {
			config := values{"it": list{values{"name": "ann", "password": "one"}}}
			s.Apply(config)
			s.Apply(with(config, values{"note": "alone"}))
			s.othersAdd(values{"name": "bob", "password": "two"})
			assert.ErrorContains(t, s.Try().Apply(config).Err(), "The update would send a mask")
			assert.Equal(t, "two", byName(s.Held, "password")["bob"])
		})
	}
}

func TestWhatTheServiceAddsIsQuietAndNotSentBack(t *testing.T) {
	r := single(stringSet, planmodifiers.ServiceAdds("read"))
	r.store = serviceAdds("read")
	r.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": list{"write"}})
		s.quiet("implied", values{"it": list{"write"}})
		s.othersAdd("admin")
		s.applies(plantest.Update, "any other element", values{"it": list{"write"}})
		assert.Equal(t, list{"write"}, s.Sent["it"])
		s.takesOver("spelled out", values{"it": list{"write", "read"}})
		s.Held["it"] = list{"write"}
		s.updates("once configured, it is missed", values{"it": list{"write", "read"}})
	})
}

func TestAnOwnersGrantIsQuietAfterAnImport(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			r := grants(kind, planmodifiers.ServiceAdds(values{"level": "OWNER"}))
			r.store = serviceAdds(grant("creator", "OWNER"))
			r.story(t, func(t *testing.T, s scene) {
				config := values{"it": list{grant("ann", "READ")}}
				s.Held = values{"id": "thing", "it": list{grant("creator", "OWNER"), grant("ann", "READ")}}
				s.Import("thing")
				s.quiet("the owner", config)
				s.othersAdd(grant("eve", "ADMIN"))
				s.applies(plantest.Update, "an admin", config)
				assert.Equal(t, values{"ann": "READ"}, byName(s.Sent, "level"))
				s.Held["it"] = list{grant("creator", "OWNER"), grant("ann", "OWNER")}
				s.updates("ours has come to match", config)
				s.applies(plantest.Update, "an owner of our own", values{"it": list{grant("bob", "OWNER")}})
				s.quiet("both owners", values{"it": list{grant("bob", "OWNER")}})
			})
		})
	}
}

func TestServiceAddsInAnElementWithoutAKey(t *testing.T) {
	r := resource{
		schema:   fields{"statement": {Kind: served.SetBlock, Of: fields{"name": text, "it": stringSet}}},
		declared: table{"statement[*].it": {planmodifiers.ServiceAdds("read")}}, store: everywhere("name", serviceAdds("read")),
	}
	r.quickly(t, func(_ *testing.T, s scene) {
		config := values{"statement": list{values{"name": "a", "it": list{"write"}}, values{"name": "b"}}}
		s.Apply(config)
		s.quiet("implied", config)
		everywhere("name", serviceAdds("admin"))(s.Held)
		s.updates("any other", config)
	})
}

func TestOnlyOthersElementsAreSentBack(t *testing.T) {
	r := single(stringSet, planmodifiers.ServiceAdds("read"), managedElements)
	r.store = serviceAdds("read")
	s := r.start(t, served.SDKTable, runner.Plantest())
	s.Apply(values{"it": list{"write"}})
	s.othersAdd("theirs")
	s.Apply(values{"it": list{"write"}, "note": "new"})
	require.ElementsMatch(t, list{"write", "theirs"}, s.Sent["it"])
}

func TestWhatTheServiceAddedToOlderStateReplacesNothing(t *testing.T) {
	r := single(served.Attribute{Kind: served.ListBlock, Replaces: true, Of: fields{"name": replacing, "level": text}}, planmodifiers.ServiceAdds(values{"level": "OWNER"}))
	r.store = serviceAdds(grant("creator", "OWNER"))
	r.story(t, func(_ *testing.T, s scene) {
		config := values{"it": list{grant("ann", "READ")}}
		s.Held = values{"id": "thing", "it": list{grant("ann", "READ"), grant("creator", "OWNER")}}
		s.SetState(plantest.State{Values: s.Held})
		s.replaces("a removal of the user's", values{})
		s.applies(plantest.Update, "only the service's", config)
		s.quiet("from then on", config)
	})
}

func TestATakeoverSendsTheRemovalOfASecret(t *testing.T) {
	for name, declared := range map[string]declarations{"no key": nil, "key": {planmodifiers.UseStateByKey("name")}} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"grant": {Kind: served.ListBlock, Of: fields{"name": text, "password": secret}}},
				declared: table{"grant": append(declared, planmodifiers.ServiceAdds(map[string]any{"name": "owner"}))},
			}.story(t, func(t *testing.T, s scene) {
				s.Patches = true
				s.Held = values{"id": "thing", "grant": list{values{"name": "owner", "password": "one"}}}
				s.Import("thing")
				config := values{"grant": list{values{"name": "owner"}}}
				assert.NoError(t, s.Try().Apply(config).Err())
				assert.Nil(t, byName(s.Held, "password")["owner"])
				s.quiet("applied", config)
			})
		})
	}
}
