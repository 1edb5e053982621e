package served_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

var lowered = resource{schema: fields{"it": replacing}, declared: table{"it": {caseless}}, store: lowers("it")}

// onlyStores checks that config is an update that makes no request to the service, and is then quiet.
func (s scene) onlyStores(why string, config values) {
	s.t.Helper()
	s.writesNothing(why, config, func(values) { s.t.Errorf("%s: the service was read", why) })
}

// takesOver is onlyStores for elements that the service has, which a read must confirm.
func (s scene) takesOver(why string, config values) {
	s.t.Helper()
	s.writesNothing(why, config, s.Answer)
}

func (s scene) writesNothing(why string, config values, answerMeanwhile func(values)) {
	s.t.Helper()
	before, writes, answer := s.Refresh().State.Values["updated_at"], s.Writes, s.Answer
	s.Answer = answerMeanwhile
	result := s.applies(plantest.Update, why, config, plantest.NoRefresh())
	s.Answer = answer
	assert.Equal(s.t, writes, s.Writes, "%s: the service was written to", why)
	assert.Equal(s.t, before, result.Planned["updated_at"], "%s: computed values stay known", why)
	assert.Empty(s.t, result.Warnings(), why)
	s.quiet(why+": once it is stored", config)
}

// respells checks a respelling that only SDKv2 can keep out of the plan.
func (s scene) respells(why string, config values) {
	s.t.Helper()
	if s.way == served.SDKTable {
		s.quiet(why, config)
	} else {
		s.onlyStores(why, config)
	}
}

func TestARespellingNeverReplaces(t *testing.T) {
	place{served.SetBlock}.nest(lowered).story(t, func(t *testing.T, s scene) {
		config := func(it string) values { return place{served.SetBlock}.config(values{"it": it}, values{"it": "Other"}) }
		s.Apply(config("Web"))
		s.Import("thing")
		s.quiet("respelled, after an import", config("WEB"))
		s.applies(plantest.Update, "respelled beside a real change", with(config("WEB"), values{"note": "edited"}))
		assert.Equal(t, values{"a": "WEB", "b": "Other"}, byName(s.Sent, "it"), "the provider is given the configured spelling")
		s.replaces("edited", config("db"))
	})
}

func TestARuleAtEveryDepth(t *testing.T) {
	// The neighbour has the same value in another spelling, which the framework would swap.
	lowered.atEachPlace(t, values{"it": "wEb"}, func(t *testing.T, s nested) {
		s.Apply(s.at(values{"it": "Web"}))
		s.staysQuiet("as applied", values{"it": "Web"})
		s.staysQuiet("respelled", values{"it": "WEB"})
		assert.Equal(t, "WEB", byName(s.Sent, "it")["a"])
		s.Import("thing")
		s.staysQuiet("after an import", values{"it": "Web"})
		s.replaces("edited", s.at(values{"it": "db"}))
		s.drift("it", "db")
		s.replaces("drift", s.at(values{"it": "Web"}))
	})
}

func TestAStringRuleOnNumbersAndCollections(t *testing.T) {
	for _, c := range []struct {
		kind                         served.Kind
		rule                         normalize.Rule[string]
		configured, answered, edited any
	}{
		{served.Float, normalize.Float32{}, 0.1, 0.10000000149011612, 0.2},
		{served.Int, normalize.Rounded{Step: 64, Direction: normalize.RoundUp}, 100, 128, 200},
		{served.List, normalize.CaseInsensitive{}, list{"A", "B"}, list{"a", "b"}, list{"B", "A"}},
		{served.Set, normalize.CaseInsensitive{}, list{"a", "B"}, list{"b", "A"}, list{"B"}},
		{served.Map, normalize.CaseInsensitive{}, values{"k": "A"}, values{"k": "a"}, values{"K": "A"}},
		{served.Dynamic, normalize.JSON{IgnoredKeys: []string{"at"}}, values{"k": 1}, values{"k": 1, "at": "noon"}, values{"k": 2}},
	} {
		t.Run(string(c.kind), func(t *testing.T) {
			resource{
				schema:   fields{"it": {Kind: c.kind}},
				declared: table{"it": {planmodifiers.UseStateIfSatisfied(c.rule)}},
				store:    everywhere("it", func(object values) { object["it"] = c.answered }),
			}.atEachPlace(t, values{"it": c.configured}, func(_ *testing.T, s nested) {
				config := values{"it": c.configured}
				s.Apply(s.at(config))
				s.staysQuiet("as applied", config)
				s.updates("edited", s.at(values{"it": c.edited}))
				s.Import("thing")
				if isCollection := slices.Contains([]served.Kind{served.List, served.Set, served.Map}, c.kind); isCollection && !s.isInSet {
					s.respells("after an import", s.at(config))
				} else {
					s.quiet("after an import", s.at(config))
				}
				s.drift("it", c.edited)
				s.updates("drift", s.at(config))
			})
		})
	}
}

func TestARespelledCollectionBesideAnUnknownApplies(t *testing.T) {
	resource{schema: fields{"it": {Kind: served.Map}}, declared: table{"it": {caseless}}}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": values{"a": "web", "b": "db"}})
		s.Apply(values{"it": values{"a": "WEB", "b": unknown("db")}})
		s.respells("once it is known", values{"it": values{"a": "Web", "b": "db"}})
		s.Apply(values{"it": values{"a": "wEb", "b": unknown("cache")}})
		assert.Equal(t, values{"a": "wEb", "b": "cache"}, s.Held["it"])
	})
}

func TestARespellingWithoutARefreshNeverReplaces(t *testing.T) {
	resource{
		schema:   fields{"tags": {Kind: served.Map, Replaces: true}, "it": replacing, "note": text},
		declared: table{"tags": {caseless}, "it": {caseless}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"tags": values{"a": "web"}, "it": "web"})
		assert.NotEqual(t, plantest.Replace, s.Apply(values{"tags": values{"a": "WEB"}, "it": "WEB"}, plantest.NoRefresh()).Action)
		s.replaces("edited", values{"tags": values{"a": "db"}, "it": "web"}, plantest.NoRefresh())
	})
}

// expanding has a service that answers short with long.
func expanding(rule normalize.Rule[string], short, long string) resource {
	return resource{
		schema:   fields{"it": text},
		declared: table{"it": {planmodifiers.UseStateIfSatisfied(rule)}},
		store:    everywhere("it", func(object values) { object["it"] = values{short: long, long: long}[object["it"].(string)] }),
	}
}

func TestPinningTheRunningVersionIsNoChange(t *testing.T) {
	expanding(normalize.VersionPrefix{}, "5.7", "5.7.44").story(t, func(t *testing.T, s scene) {
		assert.Equal(t, "5.7", s.Apply(values{"it": "5.7"}).State.Values["it"])
		s.quiet("the running version", values{"it": "5.7.44"})
		s.updates("another", values{"it": "5.7.43"})
	})
}

func TestTheLastAnswerIsKeptBesideAShortSpelling(t *testing.T) {
	const queue, topic = "arn:aws:sqs:us-east-1:111122223333:jobs", "arn:aws:sns:us-east-1:111122223333:jobs"
	for _, c := range []struct {
		rule               normalize.Rule[string]
		short, long, other string
	}{
		{normalize.VersionPrefix{}, "5.7", "5.7.44", "5.7.43"},
		{normalize.AccountPrefixedID{}, "sg-0123abcd", "111122223333/sg-0123abcd", "444455556666/sg-0123abcd"},
		{normalize.NameOrARN{Account: "111122223333", Region: "us-east-1"}, "jobs", queue, topic},
	} {
		t.Run(c.short, func(t *testing.T) {
			expanding(c.rule, c.short, c.long).atEachPlace(t, values{"it": c.short}, func(_ *testing.T, s nested) {
				s.Apply(s.at(values{"it": c.short}))
				for _, options := range [][]plantest.Option{nil, {plantest.NoRefresh()}} {
					s.quiet("what the service answered", s.at(values{"it": c.long}), options...)
					s.updates("another that the short one would also fit", s.at(values{"it": c.other}), options...)
					if s.way == served.SDKTable {
						s.Refresh() // An apply of SDKv2's answers a set as it was planned, so only a read tells.
					}
				}
				s.drift("it", c.other)
				s.updates("the answer is no longer that", s.at(values{"it": c.long}))
			})
		})
	}
}

// privateText returns our records, decoded.
func privateText(t *testing.T, state plantest.State) (text string) {
	var keys map[string]json.RawMessage
	if len(state.Private) > 0 {
		require.NoError(t, json.Unmarshal(state.Private, &keys))
	}
	for key, value := range keys {
		if strings.HasPrefix(key, "tfsettle") {
			var record []byte
			require.NoError(t, json.Unmarshal(value, &record))
			text += string(record)
		}
	}
	return text
}

func TestASensitiveAnswerStaysOutOfPrivateState(t *testing.T) {
	for _, isSensitive := range []bool{false, true} {
		r := expanding(normalize.VersionPrefix{}, "5.7", "5.7.44")
		r.schema = fields{"it": {Kind: served.String, Sensitive: isSensitive}}
		r.quickly(t, func(t *testing.T, s scene) {
			s.Apply(values{"it": "5.7"})
			assert.Equal(t, !isSensitive, strings.Contains(privateText(t, s.Refresh().State), "5.7"))
		})
	}
}

func TestASensitiveShortSpellingDoesNotPassForAnyLongOne(t *testing.T) {
	r := expanding(normalize.AccountPrefixedID{}, "sg-0123abcd", "111122223333/sg-0123abcd")
	r.schema = fields{"it": {Kind: served.String, Sensitive: true, Replaces: true}, "note": text}
	r.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": "sg-0123abcd"})
		s.quiet("as applied", values{"it": "sg-0123abcd"})
		assert.NotEmpty(t, s.plans(plantest.Update, "perhaps another owner", values{"it": "444455556666/sg-0123abcd"}).Warnings())
		s.replaces("another group", values{"it": "sg-0123abce"})
		s.applies(plantest.Update, "the true owner", values{"it": "111122223333/sg-0123abcd"})
		s.quiet("now state has the answer", values{"it": "sg-0123abcd"})
	})
}

// records is a keyed collection whose service numbers new elements, and answers in reverse.
func records(kind served.Kind) resource {
	return resource{
		schema:   fields{"in": {Kind: kind, Of: fields{"name": replacing, "type": text, "ttl": {Kind: served.Int}, "serial": readOnly}}, "note": text},
		declared: table{"in": {planmodifiers.UseStateByKeys([]string{"name", "type"}, "serial")}},
		store:    everywhere("name", func(object values) { object["serial"] = fmt.Sprint(object["name"], "/", object["type"]) }),
		answer:   func(held values) { slices.Reverse(held["in"].(list)) },
	}
}

var (
	wwwA   = values{"name": "www", "type": "A", "ttl": 60}
	wwwTXT = values{"name": "www", "type": "TXT", "ttl": 300}
	apiA   = values{"name": "api", "type": "A", "ttl": 30}
)

func TestAReorderingByKeyNeverReplaces(t *testing.T) {
	records(served.ListBlock).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"in": list{wwwA, wwwTXT, apiA}})
		s.quiet("the answer is in another order", values{"in": list{wwwA, wwwTXT, apiA}})
		reordered := values{"in": list{apiA, wwwA, wwwTXT}}
		result := s.Apply(reordered)
		assert.NotEqual(t, plantest.Replace, result.Action)
		assert.Equal(t, plantest.At(result.Planned, "in", 0, "name").(string)+"/A", plantest.At(result.Planned, "in", 0, "serial"))
		s.quiet("reordered", reordered)
		s.replaces("renamed", values{"in": list{with(apiA, values{"name": "ftp"}), wwwA, wwwTXT}})
	})
}

func TestAKeyOfSeveralAttributes(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock, served.ListNested, served.SetNested} {
		t.Run(string(kind), func(t *testing.T) {
			r := records(kind)
			r.schema["in"].Of["name"] = text
			r.quickly(t, func(t *testing.T, s scene) {
				s.Apply(values{"in": list{wwwA, apiA}})
				edited := values{"in": list{wwwTXT, with(wwwA, values{"ttl": 61}), apiA}}
				serials := values{}
				everywhere("name", func(object values) { serials[fmt.Sprint(object["ttl"])] = object["serial"] })(s.Apply(edited).Planned)
				assert.Equal(t, values{"300": plantest.KnownAfterApply, "61": "www/A", "30": "api/A"}, serials)
				s.quiet("applied", edited)

				s.Import("thing")
				assert.NotEqual(t, plantest.Replace, s.Apply(edited).Action)
				s.quiet("after an import", edited)
				s.Held["in"] = s.Held["in"].(list)[1:]
				s.updates("an element is gone", edited)
			})
		})
	}
}
