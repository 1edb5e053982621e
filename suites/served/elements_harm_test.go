package served_test

// What a shared list or set must not lose, hide or replace.

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

// sharedKinds has a collection under each of the two modifiers for what others add. with returns its value for some names.
var sharedKinds = map[string]struct {
	it       served.Attribute
	declared planmodifiers.Declaration
	with     func(names ...any) any
}{
	"elements": {stringSet, managedElements, func(names ...any) any { return names }},
	"keys": {served.Attribute{Kind: served.Map}, planmodifiers.ManagedKeysOnly(), func(names ...any) any {
		entries := values{}
		for _, name := range names {
			entries[name.(string)] = "1"
		}
		return entries
	}},
}

func eachSharedKind(t *testing.T, test func(t *testing.T, it served.Attribute, declared planmodifiers.Declaration, with func(...any) any)) {
	for name, kind := range sharedKinds {
		t.Run(name, func(t *testing.T) { test(t, kind.it, kind.declared, kind.with) })
	}
}

func TestAnElementThatTheServiceDidNotRemoveShowsAgain(t *testing.T) {
	single(stringSet, managedElements).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": list{"a", "admin"}})
		s.Store = serviceAdds("admin")
		s.Apply(values{"it": list{"a"}})
		s.Store = nil
		s.applies(plantest.Update, "it is still there", values{"it": list{"a"}})
		assert.Equal(t, list{"a"}, s.Held["it"])
		s.othersAdd("admin")
		s.quiet("now it is someone else's", values{"it": list{"a"}})
	})
}

func TestAKeyThatTheServiceDidNotRemoveIsNamed(t *testing.T) {
	single(served.Attribute{Kind: served.Map}, planmodifiers.ManagedKeysOnly()).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": values{"a": "1", "b": "1", "c": "1"}})
		assert.Empty(t, s.Apply(values{"it": values{"a": "1", "b": "1"}}).Warnings())
		s.Store = func(held values) { held["it"].(values)["b"] = "default" }
		assert.Contains(t, warnings(s.Apply(values{"it": values{"a": "1"}})), "did not take the removal")
		s.quiet("the service may have added it again", values{"it": values{"a": "1"}})
	})
}

func TestWhatOlderStateHeldOfTheServicesGoesOnce(t *testing.T) {
	eachSharedKind(t, func(t *testing.T, it served.Attribute, declared planmodifiers.Declaration, with func(...any) any) {
		single(it, declared).quickly(t, func(t *testing.T, s scene) {
			s.Held, s.Store = values{"id": "thing", "it": with("a", "theirs")}, func(held values) { held["it"] = with("a", "theirs") }
			s.SetState(plantest.State{Values: s.Held})
			assert.Empty(t, s.applies(plantest.Update, "state does not say whose it is", values{"it": with("a")}).Warnings())
			s.quiet("the service has added it again", values{"it": with("a")})
		})
	})
}

func TestARemovalIsSentWhileTheCollectionDoesNotCount(t *testing.T) {
	eachSharedKind(t, func(t *testing.T, it served.Attribute, declared planmodifiers.Declaration, with func(...any) any) {
		single(it, declared, planmodifiers.CountsUnless("note")).quickly(t, func(t *testing.T, s scene) {
			s.Apply(values{"it": with("a", "admin"), "note": "idle"})
			s.Apply(values{"it": with("a"), "note": "idle"})
			s.Apply(values{"it": with("a")})
			assert.Len(t, s.Held["it"], 1)
		})
	})
}

func TestWhatOthersPutIntoADefaultBlockSurvives(t *testing.T) {
	eachSharedKind(t, func(t *testing.T, it served.Attribute, declared planmodifiers.Declaration, with func(...any) any) {
		resource{
			schema:   fields{"note": text, "spec": {Kind: served.ListBlock, Of: fields{"name": text, "it": it}}},
			declared: table{"spec": {keyedByName, planmodifiers.AbsentIs(list{values{"name": "main"}})}, "spec[*].it": {declared}},
		}.story(t, func(t *testing.T, s scene) {
			s.Apply(values{})
			s.Held["spec"] = list{values{"name": "main", "it": with("theirs")}}
			s.quiet("the default, but for theirs", values{})
			s.Apply(values{"note": "new"})
			assert.Equal(t, with("theirs"), byName(s.Held, "it")["main"])
			s.Apply(values{"spec": list{values{"name": "main", "it": with("a")}}})
			assert.Len(t, byName(s.Held, "it")["main"], 2)
		})
	})
}

func TestTheServicesDefaultIsNotSentBackAsOthers(t *testing.T) {
	eachSharedKind(t, func(t *testing.T, it served.Attribute, declared planmodifiers.Declaration, with func(...any) any) {
		single(it, declared, planmodifiers.AbsentIs(with("default"))).quickly(t, func(t *testing.T, s scene) {
			s.Apply(values{})
			s.Held["it"] = with("default")
			s.Apply(values{"it": with("a")})
			assert.Equal(t, with("a"), s.Held["it"])
		})
	})
}

func TestTheServiceMayFillAComputedCollection(t *testing.T) {
	for _, declared := range []planmodifiers.Declaration{managedElements, planmodifiers.ServiceAdds("default")} {
		r := single(served.Attribute{Kind: served.List, Computed: true}, declared)
		r.store = serviceAdds("default")
		r.quickly(t, func(_ *testing.T, s scene) {
			s.Apply(values{})
			s.quiet("created", values{})
			s.Import("thing")
			s.quiet("imported", values{})
			s.applies(plantest.Update, "another edit", values{"note": "new"})
		})
	}
}

func TestAnElementThatHasGoneSinceThePlanIsAdded(t *testing.T) {
	single(stringSet, managedElements).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": list{"a"}})
		s.othersAdd("x")
		s.Patches = true
		s.Apply(values{"it": list{"a", "x"}}, plantest.Meanwhile(func() { s.Held["it"] = list{"a"} }))
		assert.ElementsMatch(t, list{"a", "x"}, s.Held["it"])
	})
}

func TestAMatchingElementThatAFailedUpdateAddedIsOurs(t *testing.T) {
	grants(served.SetBlock, planmodifiers.ServiceAdds(values{"level": "OWNER"})).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": list{grant("ann", "READ")}})
		s.failsToApply(values{"it": list{grant("ann", "READ"), grant("eve", "OWNER")}})
		s.applies(plantest.Update, "the rollback", values{"it": list{grant("ann", "READ")}})
		assert.Equal(t, values{"ann": "READ"}, byName(s.Held, "level"))
	})
}

func TestAnElementIsTakenOverWithItsDefault(t *testing.T) {
	port := func(protocol string) values { return values{"name": "dns", "protocol": protocol} }
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			it := served.Attribute{Kind: kind, Of: fields{"name": replacing, "protocol": replacing}}
			single(it, planmodifiers.UseStateByKeys([]string{"name", "protocol"}), managedElements).inSDK(t, func(attributes map[string]*schema.Schema) {
				attributes["it"].Elem.(*schema.Resource).Schema["protocol"].Default = "tcp"
			}, func(_ *testing.T, s scene) {
				s.Held = values{"id": "thing", "it": list{port("udp")}}
				s.Import("thing")
				s.replaces("another element", values{"it": list{values{"name": "dns"}}})
				s.othersAdd(port("tcp"))
				s.takesOver("the service has it", values{"it": list{values{"name": "dns"}}})
			})
		})
	}
}

func TestOthersElementInheritsNothingPastASuppressor(t *testing.T) {
	level := served.Attribute{Kind: served.String, Suppress: func(_, planned string) bool { return planned == "" }}
	r := single(served.Attribute{Kind: served.ListBlock, Of: fields{"name": text, "level": level}}, keyedByName, managedElements)
	r.inSDK(t, func(map[string]*schema.Schema) {}, func(t *testing.T, s scene) {
		s.Apply(values{"it": list{grant("ann", "admin")}})
		s.othersAdd(values{"name": "bob"})
		s.Apply(values{})
		assert.Equal(t, "[map[name:bob]]", fmt.Sprint(s.Held["it"]))
	})
}
