package served_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

var login = resource{schema: fields{"password": secret, "note": text}, declared: table{"password": {masked}}, answer: masks("password")}

func TestAnImportedMaskNeverReplaces(t *testing.T) {
	r := login
	r.schema = fields{"password": {Kind: served.String, Sensitive: true, Replaces: true}}
	r.story(t, func(t *testing.T, s scene) {
		s.Held = values{"id": "thing", "password": "hunter2"}
		s.Import("thing")
		assert.NotEmpty(t, s.applies(plantest.Update, "after the import", values{"password": "hunter2"}).Warnings())
		s.quiet("stored", values{"password": "hunter2"})
		s.replaces("rotated", values{"password": "hunter3"})
	})
}

func TestAMaskAtEveryDepth(t *testing.T) {
	r := login
	r.schema = fields{"password": {Kind: served.String, Sensitive: true, Replaces: true}}
	r.atEachPlace(t, values{"password": "other"}, func(t *testing.T, s nested) {
		config := values{"password": "hunter2"}
		s.Apply(s.at(config))
		s.staysQuiet("as applied", config)
		s.Import("thing")
		s.applies(plantest.Update, "after an import", s.at(config))
		s.staysQuiet("stored", config)
		assert.Equal(t, "hunter2", s.held("password"))
		s.replaces("rotated", s.at(values{"password": "hunter3"}))
		assert.NotContains(t, privateText(t, s.State()), "hunter2")
	})
}

func TestEachElementKeepsItsOwnSecret(t *testing.T) {
	r := place{served.ListBlock}.nest(login)
	r.declared["in"] = []planmodifiers.Declaration{planmodifiers.UseStateByKey("name")}
	r.answer = all(r.answer, func(held values) { slices.Reverse(held["in"].(list)) })
	r.story(t, func(t *testing.T, s scene) {
		users := func(ann, bob string) values {
			return values{"in": list{values{"name": "ann", "password": ann}, values{"name": "bob", "password": bob}}}
		}
		s.Apply(users("one", "two"))
		assert.Equal(t, values{"ann": "one", "bob": "two"}, byName(s.Refresh().State.Values, "password"))
		s.updates("swapped", users("two", "one"))
	})
}

func TestTheProviderIsNeverGivenAMask(t *testing.T) {
	login.story(t, func(t *testing.T, s scene) {
		s.Held = values{"id": "thing", "password": "hunter2"}
		s.Import("thing")
		config, ignored := values{"password": "hunter2", "note": "edited"}, plantest.IgnoreChanges("password")
		assert.ErrorContains(t, s.Try().Apply(config, ignored).Err(), "out of ignore_changes")
		assert.Zero(t, s.Writes)

		s.resource.declared = table{"password": {masked, planmodifiers.UpdateHandlesMasks()}}
		s.Switch(s.target())
		s.Apply(config, ignored)
		assert.Equal(t, "****", s.Sent["password"])
	})
}

func TestAReplacementIsNeverGivenAMask(t *testing.T) {
	r := login
	r.schema, r.declared = fields{"password": secret, "zone": replacing}, table{"password": {masked, planmodifiers.UpdateHandlesMasks()}}
	r.story(t, func(t *testing.T, s scene) {
		s.Held = values{"id": "thing", "password": "hunter2", "zone": "a"}
		s.Import("thing")
		s.applies(plantest.Replace, "another zone", values{"password": "hunter2", "zone": "b"}, plantest.IgnoreChanges("password"))
		assert.Equal(t, "hunter2", s.Sent["password"])
	})
}

var errTimeout = errors.New("the request timed out")

func TestAFailedApplyLeavesDoubtAtEveryDepth(t *testing.T) {
	neverReturned := resource{schema: login.schema, declared: table{"password": {planmodifiers.IgnoreAnswer()}}, answer: omits("password")}
	for why, r := range map[string]resource{"masked": login, "never returned": neverReturned} {
		t.Run(why, func(t *testing.T) {
			r.atEachPlace(t, values{"password": "other"}, func(_ *testing.T, s nested) {
				old := s.at(values{"password": "old"})
				s.Apply(old)
				s.failsToApply(with(old, values{"note": "edited"}))
				s.quiet("a failed update of something else leaves no doubt", with(old, values{"note": "edited"}))

				s.Refresh()
				s.timesOut(s.at(values{"password": "new"}))
				s.updates("the new secret may not have arrived", s.at(values{"password": "new"}))
				s.sends(with(old, values{"note": "edited"}))
			})
		})
	}
}

func TestDoubtDoesNotReplace(t *testing.T) {
	r := login
	r.schema = fields{"password": {Kind: served.String, Sensitive: true, Replaces: true}, "note": text}
	r.quickly(t, func(_ *testing.T, s scene) {
		s.Held = values{"id": "thing", "password": "hunter2"}
		s.Import("thing")
		s.timesOut(values{"password": "hunter2"})
		s.updates("the update that follows an import is tried again", values{"password": "hunter2"})
	})
}

func TestAWriteOnlySecretReplacesButNotAfterAnImport(t *testing.T) {
	resource{
		schema: fields{"key": {Kind: served.String, WriteOnly: true}, "key_set_at": readOnly, "note": text},
		declared: table{
			"key":        {planmodifiers.RequiresReplaceOnSecretChange()},
			"key_set_at": {planmodifiers.UnknownOnSecretChange(path.MatchRoot("key"))},
		},
		store: func(sent values) { sent["key_set_at"] = sent["updated_at"] },
	}.story(t, func(t *testing.T, s scene) {
		s.Held = values{"id": "thing", "key_set_at": "long ago"}
		s.Import("thing")
		s.applies(plantest.Update, "after the import", values{"key": "hunter2"})
		s.quiet("the same secret", values{"key": "hunter2"})
		s.replaces("another", values{"key": "hunter3"})
		assert.NotEmpty(t, privateText(t, s.State()))
		assert.NotContains(t, privateText(t, s.State())+string(s.StateFile()), "hunter2")
	}, runner.NeedsWriteOnly)
}

func TestAMaskInABlockThatTheServiceAddedIsNotSent(t *testing.T) {
	resource{
		schema:   fields{"note": text, "in": {Kind: served.ListBlock, Computed: true, Of: fields{"name": text, "password": secret}}},
		declared: table{"in[*].password": {masked}},
		store:    func(held values) { held["in"] = list{values{"name": "admin", "password": "generated"}} },
		answer:   masks("password"),
	}.inSDK(t, func(map[string]*schema.Schema) {}, func(t *testing.T, s scene) {
		s.Apply(values{})
		assert.ErrorContains(t, s.Try().Apply(values{"note": "new"}).Err(), "Configure it")
		s.Apply(values{"note": "new", "in": list{values{"name": "admin", "password": "mine"}}})
		assert.NotContains(t, fmt.Sprint(s.Sent), "****")
	})
}

func TestAnImportedComputedMaskIsNotSent(t *testing.T) {
	resource{
		schema:   fields{"note": text, "password": {Kind: served.String, Computed: true, Sensitive: true}},
		declared: table{"password": {masked}}, answer: masks("password"),
	}.story(t, func(t *testing.T, s scene) {
		s.Held = values{"id": "thing", "password": "one"}
		s.Import("thing")
		s.Apply(values{"note": "new"})
		assert.NotEqual(t, "****", s.Held["password"])
	})
}

func TestAnUpdateThatHandlesMasksIsGivenAComputedOne(t *testing.T) {
	resource{
		schema:   fields{"note": text, "password": computed},
		declared: table{"password": {masked, planmodifiers.UpdateHandlesMasks()}}, answer: masks("password"),
		store: func(held values) {
			if held["note"] == "a" {
				held["password"] = "generated"
			}
		},
	}.inSDK(t, func(map[string]*schema.Schema) {}, func(t *testing.T, s scene) {
		s.Apply(values{"note": "a"})
		s.Apply(values{"note": "b"})
		assert.Equal(t, "****", s.Held["password"], "the mask asks the service to keep its value")
	})
}

func TestSetsInAReorderedList(t *testing.T) {
	resource{
		schema:   fields{"in": {Kind: served.ListBlock, Of: fields{"name": text, "to": {Kind: served.SetBlock, Of: fields{"name": text, "password": secret, "arn": readOnly}}}}},
		declared: table{"in": {planmodifiers.UseStateByKey("name")}, "in[*].to[*].name": {caseless}, "in[*].to[*].password": {masked}},
		store:    everywhere("password", func(o values) { o["arn"] = "arn:" + o["password"].(string) }), answer: masks("password"),
	}.story(t, func(t *testing.T, s scene) {
		el := func(n string) values {
			return values{"name": n, "to": list{values{"name": "T" + n, "password": "p" + n}}}
		}
		for _, in := range []list{{el("a"), el("b")}, {el("b"), el("a")}, {el("c"), el("b"), el("a")}, {el("a"), el("d")}} {
			s.Apply(values{"in": in})
			s.quiet("applied", values{"in": in})
			for _, e := range in {
				n := e.(values)["name"].(string)
				assert.Equal(t, "p"+n, byName(s.Held, "password")["T"+n])
				assert.Equal(t, "arn:p"+n, byName(s.State().Values, "arn")["T"+n])
			}
		}
	})
}
