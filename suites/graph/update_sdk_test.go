package graph_test

// What an SDKv2 Update is given where a StateFunc, a suppressor or a zero value stands in the way.

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func hash(value any) string { return fmt.Sprintf("%08x", schema.HashString(value)) }

// hashedScript has a script of which state and the service's answer hold only a hash.
func hashedScript(declared planmodifiers.Declaration) resource {
	return resource{
		schema:   fields{"mode": text, "script": text, "note": text},
		declared: table{"script": {declared}},
		answer:   func(held values) { held["script"] = hash(held["script"]) },
		patches:  true,
		ways:     onSDK,
		editSDK:  func(r *schema.Resource) { r.Schema["script"].StateFunc = hash },
	}
}

func TestAHashIsNotSentForAValueThatDoesNotCountOrStartsTo(t *testing.T) {
	hashedScript(planmodifiers.CountsOnlyWhile("mode", "on")).story(t, func(_ *testing.T, s scene) {
		config := values{"mode": "off", "script": "boot"}
		s.created(config)
		s.quiet("as created", config)
		s.Apply(with(config, values{"note": "edited"}))
		s.holds(values{"script": "boot"})

		s.Held["script"] = "lost while it did not count"
		s.Apply(with(config, values{"mode": "on"}))
		s.holds(values{"script": "boot"})
		s.plans(plantest.Update, "another script", values{"mode": "on", "script": "halt"})
	})
}

func TestAHashInDoubtIsNotSentForAnIgnoredArgumentThatIsDeleted(t *testing.T) {
	hashedScript(ignored).story(t, func(_ *testing.T, s scene) {
		s.created(values{"script": "boot"})
		s.timesOut(values{"script": "halt"})
		s.Apply(values{"note": "edited"}, plantest.IgnoreChanges("script"))
		s.holds(values{"script": "halt", "note": "edited"})

		s.Apply(values{"script": "boot"})
		s.holds(values{"script": "boot"})
	})
}

func TestAStringSentPastASuppressorIsStoredThoughNothingSetsIt(t *testing.T) {
	var sent any
	resource{
		schema:   fields{"ciphers": {Kind: served.String, Suppress: strings.Contains}},
		declared: table{"ciphers": {planmodifiers.ShowSuppressedChange()}},
		ways:     onSDK,
		editSDK: func(r *schema.Resource) {
			r.ReadContext = schema.NoopContext
			r.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
				sent = d.Get("ciphers")
				return nil
			}
		},
	}.story(t, func(t *testing.T, s scene) {
		s.created(values{"ciphers": "AES,RC4"})
		assert.Equal(t, "AES", s.Apply(values{"ciphers": "AES"}).State.Values["ciphers"])
		assert.Equal(t, "AES", sent)
		s.quiet("as applied", values{"ciphers": "AES"})
		s.plans(plantest.Update, "another part of it", values{"ciphers": "ES"})
	})
}

func TestADefaultThatIsLeftOutReachesUpdateAsTheServiceHoldsIt(t *testing.T) {
	defaults := values{"enabled": true, "days": 30}
	resource{
		schema:   fields{"enabled": boolean, "days": number, "note": text},
		declared: table{"enabled": {planmodifiers.AbsentIs(true)}, "days": {planmodifiers.AbsentIs(30)}},
		store: func(held values) {
			for name, value := range defaults {
				if held[name] == nil {
					held[name] = value
				}
			}
		},
		ways: onSDK,
	}.story(t, func(t *testing.T, s scene) {
		s.created(values{})
		assert.Nil(t, s.Apply(values{"note": "edited"}).State.Values["days"])
		assert.Equal(t, with(defaults, values{"note": "edited"}), s.Sent, "d.Get would give false and 0")

		s.Apply(values{"enabled": false, "days": 7})
		s.holds(values{"enabled": false, "days": 7})
	})
}

// afterCreation is a suppressor that hides every change of a resource that exists.
func afterCreation(_, _, _ string, d *schema.ResourceData) bool { return d.Id() != "" }

func TestAChangeInABlockThatUpdateCannotBeShownIsRefused(t *testing.T) {
	block := values{"name": "web", "labels": values{"team": "red"}, "zones": list{"a"}}
	config := func(edit values) values { return values{"rule": list{with(block, edit)}} }
	resource{
		schema:   fields{"rule": {Kind: served.ListBlock, Of: fields{"name": text, "labels": textMap, "zones": {Kind: served.Set}}}},
		declared: table{"rule": {planmodifiers.ShowSuppressedChange()}},
		patches:  true,
		ways:     onSDK,
		editSDK:  func(r *schema.Resource) { r.Schema["rule"].DiffSuppressFunc = afterCreation },
	}.story(t, func(t *testing.T, s scene) {
		s.created(config(nil))
		for _, edit := range []values{{"labels": values{"team": "blue"}}, {"zones": list{"b"}}} {
			assert.ErrorContains(t, s.Try().Plan(config(edit)).Err(), "The provider cannot send this change")
		}
		s.Apply(config(values{"name": "db"}))
		s.holds(config(values{"name": "db"}))
	})
}

func TestASuppressedRemovalReplacesWhereAnEditWould(t *testing.T) {
	isRemoval := func(_, planned string) bool { return planned == "" }
	shown := planmodifiers.ShowSuppressedChange()
	resource{
		schema:   fields{"zone": {Kind: served.String, Replaces: true, Suppress: isRemoval}, "note": {Kind: served.String, Suppress: isRemoval}},
		declared: table{"zone": {shown}, "note": {shown}},
		ways:     onSDK,
	}.story(t, func(_ *testing.T, s scene) {
		s.created(values{"zone": "a", "note": "first"})
		s.plans(plantest.Replace, "the zone is removed", values{"note": "first"})
		s.plans(plantest.Update, "the note is removed", values{"zone": "a"})
	})
}

func TestAListInDoubtIsSentPastASuppressor(t *testing.T) {
	var hides bool
	resource{
		schema:   fields{"hosts": {Kind: served.List, Suppress: func(_, _ string) bool { return hides }}, "note": text},
		declared: table{"hosts": {ignored}},
		patches:  true,
		ways:     onSDK,
	}.story(t, func(_ *testing.T, s scene) {
		first := values{"hosts": list{"a"}}
		hides = false
		s.created(first)
		s.timesOut(values{"hosts": list{"b"}})
		hides = true
		s.Apply(with(first, values{"note": "edited"}))
		s.holds(first)

		s.Held["hosts"] = list{"c"}
		s.Apply(first)
		s.holds(values{"hosts": list{"c"}}) // No longer in doubt, so not sent.
	})
}

func TestANewBlockWhoseUnknownTurnsOutToBeTheDefaultApplies(t *testing.T) {
	config := func(level any) values { return values{"log": list{values{"level": level}}} }
	resource{
		schema:   fields{"log": {Kind: served.ListBlock, Of: fields{"level": text}}},
		declared: table{"log": {planmodifiers.AbsentIs(config("Off")["log"])}},
		ways:     onSDK,
	}.story(t, func(_ *testing.T, s scene) {
		s.created(values{})
		s.Apply(config(plantest.Unknown("Off")))
		s.quiet("the default", config("Off"))
		s.plans(plantest.Update, "another level", config("Debug"))
	})
}
