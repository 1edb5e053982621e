package served_test

import (
	"context"
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/examples/served"
	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

var (
	whole   = served.Attribute{Kind: served.Int}
	boolean = served.Attribute{Kind: served.Bool}
)

// chosen is declaration, as From gives it.
func chosen(declaration planmodifiers.Declaration) planmodifiers.Modifier {
	return planmodifiers.From(func(context.Context, planmodifiers.Scope) (planmodifiers.Declaration, error) { return declaration, nil })
}

// inSDK plays a story on the SDKv2 resource, after edit has changed its schema.
func (r resource) inSDK(t *testing.T, edit func(map[string]*schema.Schema), play func(*testing.T, scene)) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := scene{t: t, way: served.SDKTable, resource: r, Service: &remote.Service{Store: r.store, Answer: r.answer}}
		thing := r.schema.SDK(s.Service)
		edit(thing.Schema)
		server := served.SDKProvider(s.Service, map[string]*schema.Resource{remote.TypeName: thing}).GRPCProvider()
		s.Session = e.Start(t, plantest.Target{Server5: settleserver.Wrap5(server, settleserver.Resources{remote.TypeName: r.declared}), TypeName: remote.TypeName})
		play(t, s)
	})
}

func TestASiblingCountsInAnySpelling(t *testing.T) {
	resource{
		schema:   fields{"type": text, "iops": whole},
		declared: table{"type": {caseless}, "iops": {planmodifiers.CountsOnlyWhile("type", "io1")}},
		store:    lowers("type"),
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"type": "IO1", "iops": 3000})
		s.updates("iops is edited", values{"type": "IO1", "iops": 4000})
	})
}

func TestAnAbsentSiblingCountsAsWhatItStandsFor(t *testing.T) {
	resource{
		schema:   fields{"name": text, "enabled": boolean, "days": whole},
		declared: table{"enabled": {planmodifiers.AbsentIs(true)}, "days": {planmodifiers.CountsOnlyWhile("enabled")}},
		store:    fills("enabled", true),
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"name": "a", "days": 7})
		s.updates("days is edited", values{"name": "a", "days": 30})
	})
}

func TestASiblingThatIsResetCountsAsItsDefault(t *testing.T) {
	resource{
		schema: fields{"name": text, "type": computed, "iops": whole},
		declared: table{
			"type": {planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs("io1"))}, "iops": {planmodifiers.CountsOnlyWhile("type", "io1")},
		},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"name": "a", "type": "gp2", "iops": 100})
		s.Apply(values{"name": "a", "iops": 4000})
		assert.EqualValues(t, 4000, s.Held["iops"])
	})
}

func TestRuleByASiblingThatTheServiceRespells(t *testing.T) {
	resource{
		schema: fields{"type": text, "value": secret},
		declared: table{
			"type": {caseless}, "value": {planmodifiers.RuleBy("type", map[string]normalize.Rule[string]{"Secure": normalize.Masked{}})},
		},
		answer: all(lowers("type"), masks("value")),
	}.story(t, func(t *testing.T, s scene) {
		config := values{"type": "Secure", "value": "hunter2"}
		s.Apply(config)
		s.quiet("as applied", config)
	})
}

func TestTheAnswerIsKeptForEachElementUnderFrom(t *testing.T) {
	resource{
		schema:   fields{"groups": {Kind: served.Set}},
		declared: table{"groups": {chosen(planmodifiers.UseStateIfSatisfied(normalize.AccountPrefixedID{}))}},
		answer:   func(held values) { held["groups"] = list{"111122223333/sg-1"} },
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"groups": list{"sg-1"}})
		s.quiet("its owner", values{"groups": list{"111122223333/sg-1"}})
		s.updates("another owner", values{"groups": list{"444455556666/sg-1"}})
	})
}

func TestASuppressedEditIsNotTakenForARemoval(t *testing.T) {
	resource{
		schema:   fields{"ciphers": {Kind: served.String, Suppress: func(prior, planned string) bool { return prior == "AES,RC4" }}},
		declared: table{"ciphers": {planmodifiers.AbsentIs("ALL"), planmodifiers.ShowSuppressedChange()}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"ciphers": "AES,RC4"})
		s.Apply(values{"ciphers": "AES"})
		assert.Equal(t, "AES", s.Held["ciphers"])
	})
}

func TestADefaultOfSDKv2IsNoSuppressedChange(t *testing.T) {
	resource{
		schema:   fields{"note": text, "in": {Kind: served.ListBlock, Replaces: true, Of: fields{"name": replacing, "mode": replacing}}},
		declared: table{"in": {planmodifiers.ShowSuppressedChange()}},
	}.inSDK(t, func(s map[string]*schema.Schema) { s["in"].Elem.(*schema.Resource).Schema["mode"].Default = "fast" }, func(t *testing.T, s scene) {
		config := values{"in": list{values{"name": "a"}}}
		s.Apply(config)
		s.quiet("as applied", config)
		s.updates("another edit", with(config, values{"note": "new"}))
	})
}

func TestAnImportThatLosesADefaultDoesNotReplace(t *testing.T) {
	resource{
		schema: fields{"name": text, "mode": replacing}, declared: table{"mode": {planmodifiers.IgnoreAnswer()}}, answer: omits("mode"),
	}.inSDK(t, func(s map[string]*schema.Schema) { s["mode"].Default = "fast" }, func(t *testing.T, s scene) {
		s.Apply(values{"name": "a"})
		s.Import("thing")
		s.updates("after the import", values{"name": "a"})
	})
}

func TestDriftBesideAValueThatIsNeverReturnedDoesNotReplace(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			resource{
				schema:   fields{"disk": {Kind: kind, Of: fields{"name": text, "size": whole, "snapshot": text}}},
				declared: table{"disk[*].snapshot": {planmodifiers.OnlyAtCreation(), planmodifiers.RequiresReplaceIfKnownChange()}},
				answer:   omits("snapshot"),
			}.story(t, func(t *testing.T, s scene) {
				config := values{"disk": list{values{"name": "a", "size": 1, "snapshot": "s1"}, values{"name": "b", "size": 2, "snapshot": "s2"}}}
				s.Apply(config)
				s.Held["disk"].(list)[0].(values)["size"] = 9
				s.updates("a disk was resized outside Terraform", config)
			})
		})
	}
}

func TestAFailedUpdateToFalseIsTriedAgain(t *testing.T) {
	resource{
		schema: fields{"public": boolean}, declared: table{"public": {planmodifiers.IgnoreAnswer()}}, answer: omits("public"),
	}.quickly(t, func(t *testing.T, s scene) {
		s.Apply(values{"public": true})
		s.failsToApply(values{"public": false})
		s.updates("the retry", values{"public": false})
	})
}

// failsToApply is an update that the service answers with an error.
func (s scene) failsToApply(config values) {
	state := s.State()
	lenient := runner.Plantest().Start(nil, s.target())
	defer lenient.Close()
	lenient.SetState(state)
	s.Service.Err = errors.New("timed out")
	assert.Error(s.t, lenient.Apply(config).Err())
	s.Service.Err = nil
	s.SetState(lenient.State())
}

func TestOthersSecretsStayOutOfPrivateState(t *testing.T) {
	resource{
		schema:   fields{"users": {Kind: served.MapNested, Of: fields{"token": secret}}},
		declared: table{"users": {planmodifiers.ManagedKeysOnly()}},
		store:    func(held values) { held["users"].(values)["root"] = values{"token": "hunter2"} },
	}.quickly(t, func(t *testing.T, s scene) {
		s.Apply(values{"users": values{"ann": values{"token": "one"}}})
		assert.NotContains(t, privateText(t, s.State()), "hunter2")
	})
}

func TestOthersKeysStayWithTheirElementOfAList(t *testing.T) {
	resource{
		schema:   fields{"in": {Kind: served.ListBlock, Of: fields{"name": text, "labels": {Kind: served.Map}}}},
		declared: table{"in[*].labels": {planmodifiers.ManagedKeysOnly()}},
	}.story(t, func(t *testing.T, s scene) {
		a, b := values{"name": "a", "labels": values{"team": "x"}}, values{"name": "b", "labels": values{"team": "y"}}
		s.Apply(values{"in": list{a, b}})
		everywhere("name", func(object values) { object["labels"].(values)["owner"] = object["name"] })(s.Held)
		s.Apply(values{"in": list{b}})
		assert.Equal(t, values{"b": values{"team": "y", "owner": "b"}}, byName(s.Held, "labels"))
	})
}

func TestManagedKeysOnlyBesideARule(t *testing.T) {
	for name, rule := range map[string]planmodifiers.Declaration{
		"for each": caseless, "masks": masked,
		"for the map": planmodifiers.UseStateIfSatisfied(normalize.MapOf[normalize.Exact, normalize.CaseInsensitive]{}),
	} {
		t.Run(name, func(t *testing.T) {
			r := resource{schema: fields{"note": text, "labels": {Kind: served.Map}}, declared: table{"labels": {planmodifiers.ManagedKeysOnly(), rule}}}
			if r.answer = lowers("team"); name == "masks" {
				r.answer = masks("team")
			}
			r.story(t, func(t *testing.T, s scene) {
				config := values{"labels": values{"team": "Web"}}
				s.Apply(config)
				s.Held["labels"].(values)["scanned"] = "yes"
				s.quiet("another's key", config)
				s.Apply(with(config, values{"note": "new"}))
				assert.Equal(t, values{"team": "Web", "scanned": "yes"}, s.Held["labels"])
			})
		})
	}
}

func TestAnAttributeThatDoesNotCountIsNotReset(t *testing.T) {
	for name, declaration := range map[string]planmodifiers.Declaration{
		"reset": planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs(3000)), "absent": planmodifiers.AbsentIs(3000),
	} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"type": text, "iops": {Kind: served.Int, Computed: true}},
				declared: table{"iops": {declaration, planmodifiers.CountsOnlyWhile("type", "io1")}},
				store:    func(held values) { held["iops"] = 100 },
			}.story(t, func(t *testing.T, s scene) {
				s.Apply(values{"type": "gp2"})
				s.quiet("as applied", values{"type": "gp2"})
			})
		})
	}
}
