package graph_test

// The service's own answer is no change, whichever declaration kept it out of state.

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func TestWritingWhatTheServiceFilledInReplacesNothing(t *testing.T) {
	resource{
		schema:   fields{"policies": text, "policy": replacing},
		declared: table{"policy": {planmodifiers.FilledWhileSet("policies")}},
		store:    func(held values) { held["policy"] = held["policies"] },
	}.story(t, func(t *testing.T, s scene) {
		s.created(values{"policies": "read"})
		s.plans(plantest.Replace, "another policy", values{"policies": "read", "policy": "write"})
		s.Apply(values{"policies": "read", "policy": "read"})
		assert.Nil(t, s.Deleted)
	})
}

func TestWritingTheAnswerForAKeyReplacesNothing(t *testing.T) {
	config := func(image string) values { return values{"disk": list{values{"image": image}}} }
	resource{
		schema: fields{"disk": {Kind: served.ListBlock, Of: fields{"image": replacing}}, "note": text},
		declared: table{
			"disk":          {planmodifiers.UseStateByKey("image")},
			"disk[*].image": {planmodifiers.UseStateIfSatisfied(normalize.Reference{Prefix: "resolve:"})},
		},
		store: func(held values) { held["disk"] = config("ami-1")["disk"] },
	}.story(t, func(t *testing.T, s scene) {
		s.created(config("resolve:latest"))
		s.plans(plantest.Replace, "another image", config("ami-2"))
		s.Apply(config("ami-1"))
		assert.Nil(t, s.Deleted)
	})
}

func TestASiblingIsReadInNFC(t *testing.T) {
	resource{
		schema:   fields{"tier": {Kind: served.String, Computed: true}, "iops": number},
		declared: table{"iops": {planmodifiers.CountsOnlyWhile("tier", "\u00e9lite")}},
		store:    func(held values) { held["tier"] = "e\u0301lite" },
	}.story(t, func(_ *testing.T, s scene) {
		config := values{"iops": 3000}
		s.created(config)
		s.Held["iops"] = 100
		s.plans(plantest.Update, "drift while it counts", config)
		s.Held["tier"] = "elite"
		s.quiet("in another tier it does not count", config)
	})
}

func TestWritingASensitiveAnswerReplacesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		kind                     served.Kind
		declared                 planmodifiers.Declaration
		applied, answered, other any
	}{
		"IgnoreAnswer":    {served.String, ignored, "mine", "hunter2", "other"},
		"OnlyAtCreation":  {served.String, planmodifiers.OnlyAtCreation(), "mine", "hunter2", "other"},
		"FilledWhileSet":  {served.String, planmodifiers.FilledWhileSet("note"), nil, "hunter2", "other"},
		"Reference":       {served.String, planmodifiers.UseStateIfSatisfied(normalize.Reference{Prefix: "ref:"}), "ref:mine", "hunter2", "other"},
		"ManagedKeysOnly": {served.Map, planmodifiers.ManagedKeysOnly(), values{"a": "1"}, values{"a": "1", "b": "hunter2"}, values{"a": "1", "b": "other"}},
	} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"key": {Kind: c.kind, Sensitive: true, Replaces: true}, "note": text},
				declared: table{"key": {c.declared}},
				store:    func(held values) { held["key"] = c.answered },
			}.story(t, func(t *testing.T, s scene) {
				s.created(values{"key": c.applied, "note": "set"})
				assert.NotContains(t, fmt.Sprint(s.State().PrivateKeys()), "hunter2")
				s.plans(plantest.Replace, "another value", values{"key": c.other, "note": "set"})
				s.Apply(values{"key": c.answered, "note": "set"})
				assert.Equal(t, 1, s.Writes, "only the create")
			})
		})
	}
}
