package served_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

var defaulted = resource{schema: fields{"it": text}, declared: table{"it": {planmodifiers.AbsentIs("Off")}}, store: fills("it", "Off")}

// Terraform plans again once unknowns are known, and the second plan must not contradict the first.
func TestAnUnknownAppliesWhateverItTurnsOutToBe(t *testing.T) {
	t.Parallel()
	ignored := resource{schema: fields{"it": text}, declared: table{"it": {planmodifiers.IgnoreAnswer()}}, answer: omits("it")}
	for why, c := range map[string]struct {
		resource
		before, after values
		late          string
		held          values
	}{
		"the default":            {defaulted, nil, values{"it": "Off"}, "it", values{"it": "Off"}},
		"null for a default":     {defaulted, values{"it": "Info"}, values{"it": nil}, "it", values{"it": "Off"}},
		"a respelling":           {lowered, values{"it": "Web"}, values{"it": "WEB"}, "it", values{"it": "web"}},
		"never returned":         {ignored, values{"it": "a"}, values{"it": "b"}, "it", values{"it": "b"}},
		"null for a reset":       {grouped, values{"it": "tuned"}, values{"it": nil}, "it", values{"it": "default"}},
		"the same type":          {dnsRecord, values{"type": "CNAME", "value": "a.com"}, values{"type": "CNAME", "value": "A.com"}, "type", values{"value": "a.com"}},
		"another type":           {dnsRecord, values{"type": "CNAME", "value": "a.com"}, values{"type": "TXT", "value": "A.com"}, "type", values{"value": "A.com"}},
		"what an alias follows":  {aliased(text), values{"new": "a"}, values{"new": "b"}, "new", values{"old": "b"}},
		"a suppressed change":    {ciphers, values{"it": "AES,RC4"}, values{"it": "AES"}, "it", values{"it": "AES"}},
		"a map of managed keys":  {labels, values{"labels": values{"a": "1"}}, values{"labels": values{"b": "2"}}, "labels", values{"labels": values{"b": "2"}}},
		"a value that is masked": {login, values{"password": "a"}, values{"password": "b"}, "password", values{"password": "b"}},
	} {
		t.Run(why, func(t *testing.T) {
			atPlaces := c.atPlaces
			if c.late == "labels" { // ManagedKeysOnly needs a key.
				atPlaces = c.atExactPlaces
			}
			atPlaces(t, []place{{}, {served.ListBlock}, {served.SetBlock}}, c.before, func(t *testing.T, s nested) {
				s.Apply(s.at(c.before))
				s.Apply(s.at(with(c.after, values{c.late: unknown(c.after[c.late])})))
				for attribute, want := range c.held {
					assert.Equal(t, want, s.held(attribute))
				}
				s.quiet("applied", s.at(c.after))
			})
		})
	}
}

func TestIgnoreChangesIsObeyed(t *testing.T) {
	for why, c := range map[string]struct {
		resource
		configured any
	}{"a default": {defaulted, nil}, "a reset": {grouped, nil}, "a rule": {lowered, "Web"}, "a suppressor": {ciphers, "drift"}} {
		t.Run(why, func(t *testing.T) {
			place{}.nest(c.resource).quickly(t, func(t *testing.T, s scene) {
				config, ignored := values{"name": "a", "it": c.configured}, plantest.IgnoreChanges("it")
				s.Apply(config)
				s.Held["it"] = "drifted"
				s.quiet("ignored", config, ignored)
				s.applies(plantest.Update, "something else", with(config, values{"note": "edited"}), ignored)
				assert.Equal(t, "drifted", s.Held["it"])
				assert.NotEqual(t, plantest.NoOp, s.Plan(with(config, values{"note": "edited"})).Action, "no longer ignored")
			})
		})
	}
}
