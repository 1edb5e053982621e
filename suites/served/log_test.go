package served_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

var hiddenLine = regexp.MustCompile(`tfsettle: test_thing \[id=\\"[^"]+\\"\]: the (plan|read) hides a difference at ([^:]+):`)

// hidden plans config, and returns where the log says that a difference was hidden.
func (s scene) hidden(config values) (places []string) {
	before := len(s.Logs())
	s.Plan(config)
	for _, match := range hiddenLine.FindAllStringSubmatch(s.Logs()[before:], -1) {
		places = append(places, match[1]+" "+match[2])
	}
	slices.Sort(places)
	return slices.Compact(places)
}

func TestTheLogSaysWhatAReadAndAPlanHide(t *testing.T) {
	resource{
		schema:   fields{"name": text, "mode": text, "rule": {Kind: served.ListBlock, Of: fields{"name": text}}},
		declared: table{"name": {caseless}, "mode": {planmodifiers.AbsentIs("fast")}, "rule[*].name": {caseless}},
	}.onEachSDK(t, func(t *testing.T, s scene) {
		config := values{"name": "web", "rule": list{values{"name": "a"}, values{"name": "b"}}}
		s.Apply(config)
		s.Trace()
		assert.Empty(t, s.hidden(config))
		assert.Equal(t, []string{"plan name"}, s.hidden(with(config, values{"name": "WEB"})))
		assert.Empty(t, s.hidden(with(config, values{"name": "db"})), "a real edit")

		s.Held["mode"], s.Held["rule"] = "fast", list{values{"name": "a"}, values{"name": "B"}}
		assert.Equal(t, []string{"read mode", "read rule[1].name"}, s.hidden(config))
		s.Held["mode"] = "slow"
		assert.Equal(t, []string{"read rule[1].name"}, s.hidden(config), "real drift")
	}, runner.NeedsCLI)
}

func TestOnlyTheAuthorIsWarnedOfASuppressorThatHidesMoreThanTheRule(t *testing.T) {
	const advice = "it differs from state by its rule, and the provider's own suppressor or StateFunc plans no change. If the rule is right, add ShowSuppressedChange"
	overruled := resource{schema: ciphers.schema, declared: table{"it": {caseless}}}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := overruled.start(t, served.SDKTable, e)
		s.Apply(values{"it": "AES,RC4"})
		assert.Empty(t, s.plans(plantest.NoOp, "respelled", values{"it": "aes,rc4"}).Warnings())
		assert.Empty(t, s.plans(plantest.Update, "an edit that shows", values{"it": "DES"}).Warnings())
		if !e.IsCLI() {
			warned := warnings(s.plans(plantest.NoOp, "suppressed", values{"it": "AES"}))
			assert.Contains(t, warned, advice)
			assert.NotContains(t, warned, "AES")
			return
		}
		s.Trace()
		assert.Empty(t, s.plans(plantest.NoOp, "suppressed", values{"it": "AES"}).Warnings())
		assert.Contains(t, s.Logs(), advice)
	})
}
