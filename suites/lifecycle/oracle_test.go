package lifecycle

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func TestTheOracleCatchesBrokenResources(t *testing.T) {
	const users = "  user list block by-key\n    name string required\n"
	const password = "  a string optional mask-rule\n"
	const members = "  a string-set optional managed-elements\n"
	const twins = "  a string optional answered-in\n  twin string computed is-twin\n"
	const disks = "  type string optional\n  disk list block\n    type string optional\n    a string optional counts-only-while outer-type\n"
	for _, test := range []struct {
		fault Fault
		story string
		how   sabotage
	}{
		{HiddenChange, "  a string optional\napply {a: aa}\napply {a: AA}", declaring("a", caseRule)},
		{HiddenChange, "  a string optional-computed reset\napply {a: aa}\napply {}", declaring("a")},
		{NeedlessDiff, "  a string optional case-rule\napply {a: AA}\napply {a: aa}", declaring("a")},
		{DiffAfterApply, "  a string optional case-rule\napply {a: aa}", declaring("a")},
		{NeedlessReplacement, "  a string optional replace-if-known\napply {a: aa}\napply {a: !unknown aa}", declaring("a", replace)},
		{MissedReplacement, "  a string optional replace-if-known\napply {a: aa}\napply {a: bb}", declaring("a")},
		{MaskSent, "  a string optional mask-rule handles-masks\n  b string optional\napply {a: secret-aa}\nimport\napply ignore=a {a: secret-aa, b: bb}",
			func(w Way, root *attribute, s *service) plantest.Target {
				// It says that it handles masks, and does not.
				target := serveFramework(w, root, s)
				root.child("a").traits = []Feature{maskRule}
				return target
			}},
		{MovedID, users + "    id string computed\napply {user: [{name: ann}]}\napply {user: [{name: bob}]}",
			func(w Way, root *attribute, s *service) plantest.Target {
				w.stock = true // The stock modifier keeps an ID by its index.
				root.child("user").child(idName).traits = []Feature{useState}
				return serveFramework(w, root, s)
			}},
		{WrongValueSent, "  a string optional\n  b string optional\napply {a: aa}\napply ignore=a {a: bb, b: bb}",
			func(w Way, root *attribute, s *service) plantest.Target {
				return meddling{before: func(req *tfprotov6.ApplyResourceChangeRequest) {
					if s.held != nil {
						req.PlannedState = req.Config
					}
				}, after: func(_ *tfprotov6.ApplyResourceChangeRequest, resp *tfprotov6.ApplyResourceChangeResponse) {
					resp.UnsafeToUseLegacyTypeSystem = true //nolint:staticcheck // So that Terraform does not catch it first.
				}}.serve(w, root, s)
			}},
		{SecretInPrivate, "  a string optional\napply {a: secret-aa}",
			meddling{after: func(_ *tfprotov6.ApplyResourceChangeRequest, resp *tfprotov6.ApplyResourceChangeResponse) {
				resp.Private, _ = json.Marshal(map[string][]byte{"last": []byte(`"secret-aa"`)})
			}}.serve},
		{StopAfterDestroy, "  a string optional replace\napply {a: aa}\napply {a: bb}",
			func(w Way, root *attribute, s *service) plantest.Target {
				return meddling{before: func(req *tfprotov6.ApplyResourceChangeRequest) {
					if s.held == nil && s.serial > 0 {
						req.TypeName = "another"
					}
				}}.serve(w, root, s)
			}},
		{NotSent, "  a string optional\napply {a: aa}\napply {a: bb}", storingOnly{}.serve},
		{NeedlessRequest, "  a string-list optional case-rule\napply {a: [aa, bb]}\napply {a: [AA, bb]}", withoutServer},
		{InventedValue, "  a string optional\n  b string optional\napply {}\napply {a: aa}", rewriting(func(state object) { state["b"] = mask })},
		{Misread, "  a string optional\napply {}\napply {a: aa}", rewriting(func(state object) { delete(state, "a") })},
		{Misread, "  a string optional\napply {a: aa}\napply {a: bb}", rewriting(func(state object) { state["a"] = "aa" })},
		{OldValueLost, password + "apply {a: secret-aa}\napply fail-before {a: secret-bb}", rewriting(func(state object) { state["a"] = mask })},
		{HiddenChange, password + "apply {a: secret-aa}\napply fail-after {a: secret-bb}\napply {a: secret-aa}", withoutServer},
		{HiddenChange, password + "apply fail-create {a: secret-aa}\napply {a: secret-aa}", withoutServer},
		{OthersOverwritten, "  a string-map optional managed-keys\napply {a: {x: aa}}\nothers-act\napply {a: {x: bb}}", declaring("a", ignoreAnswer)},
		{ElementsChanged, members + "apply {a: [aa]}\nothers-act\napply {a: [bb]}", declaring("a", ignoreAnswer)},
		{ElementsChanged, members + "  b string optional\napply {a: [aa]}\napply others-act {a: [aa], b: bb}", declaring("a")},
		{HiddenChange, members + "apply {a: [aa, bb]}\ndrift 0\napply {a: [aa, bb]}", declaring("a", ignoreAnswer)},
		{HiddenChange, "  a string-set optional service-adds\napply {a: [aa]}\ndrift 0\napply {a: [aa]}", declaring("a", ignoreAnswer)},
		{ImpliedSent, "  a string-set optional service-adds\napply {a: [aa]}\napply {a: [bb]}", declaring("a", managedElements)},
		{HiddenChange, twins + "apply {a: aa}\ndrift 0\napply {a: aa}", declaring("a", ignoreAnswer)},
		{HiddenChange, "  type string optional\n  a string optional counts-only-while unless-off\napply {a: aa}\ndrift 0\napply {a: aa}", declaring("a", countsOnlyWhile)},
		{HiddenChange, disks + "apply {type: on, disk: [{type: off, a: aa}]}\ndrift 0\napply {type: on, disk: [{type: off, a: aa}]}", declaring("a", countsOnlyWhile)},
		{MissedReplacement, "  a string optional unknown-replaces\napply {a: aa}\napply {a: !unknown aa}", declaring("a")},
		{NeedlessReplacement, "  a string optional only-at-creation replace\napply {a: aa}\napply {}", declaring("a", ignoreAnswer, replace)},
		{WrongMinimum, "  a number optional at-least\n  b string optional\napply {a: 10}\nothers-act\napply {a: 10, b: bb}", declaring("a", ignoreAnswer)},
		{ReplacesUnlikeBare, "  a list block\n    b string optional replace\napply {a: [{b: aa}, {b: bb}]}\napply {a: [{b: aa}]}", declaring("a", replace)},
		{SecretPrinted, "  a string optional case-rule sensitive\napply {a: secret-aa}", declaring("a", caseRule)},
		{Panic, "  a string optional\napply {}", meddling{before: func(*tfprotov6.ApplyResourceChangeRequest) { panic("broken") }}.serve},
	} {
		t.Run(string(test.fault), func(t *testing.T) {
			way := "server"
			if test.fault == DiffAfterApply {
				way = "sdkv2" // From the framework, Terraform would refuse the result first.
			}
			stories, err := Parse("way " + way + "\nschema\n  id string computed use-state\n" + test.story)
			require.NoError(t, err)
			story := stories[0]
			story.Way = broken(story.Way, test.how)
			outcome := Run(story, runner.Plantest(), nil)
			require.True(t, outcome.Failed())
			assert.Equal(t, test.fault, outcome.Breach.Fault, outcome.Breach)

			requireKept(t, stories[0], runner.Plantest())
		})
	}
}

func TestAModifierThatRecordsNeedsAnExactPlace(t *testing.T) {
	for _, inside := range []string{
		"a string optional-computed reset", "a string-map optional managed-keys", "a number optional at-least",
		"secret string write-only\n    a string computed on-secret-change",
	} {
		t.Run(inside, func(t *testing.T) {
			source := "way server\nschema\n  id string computed use-state\n  user list block by-key\n    name string required\n    " + inside + "\napply {user: [{name: ann}]}"
			_, err := Parse(strings.Replace(source, " by-key", "", 1))
			assert.ErrorContains(t, err, "cannot stand there")

			story := must(Parse(source))[0]
			requireKept(t, story, runner.Plantest())
			story.Way = broken(story.Way, declaring("user"))
			breach := Run(story, runner.Plantest(), nil).Breach
			require.NotNil(t, breach)
			assert.Equal(t, refused, breach.Fault)
			assert.Regexp(t, `\bkey\b|UseStateByKey`, breach.Detail)
		})
	}
}

func TestASearchFindsAndShrinksAForgottenModifier(t *testing.T) {
	way := broken(Ways()[0], func(w Way, root *attribute, s *service) plantest.Target {
		for a := range root.all() {
			a.traits = slices.DeleteFunc(a.traits, func(trait Feature) bool { return trait == replaceIfKnown })
		}
		return serveFramework(w, root, s)
	})
	findings, _ := Search{Way: way, From: 1, N: 30, Off: []Feature{writeOnly}}.Run()
	i := slices.IndexFunc(findings, func(f Finding) bool { return f.Failed() && f.Breach.Fault == MissedReplacement })
	require.GreaterOrEqual(t, i, 0)

	shrunk := findings[i].Shrunk()
	assert.Less(t, len(shrunk.Story.String()), len(findings[i].Story.String()))
	assert.Len(t, shrunk.Story.steps, 2, shrunk)
	assert.True(t, shrunk.Story.root.contains(replaceIfKnown), shrunk)
	_, err := Parse(shrunk.String())
	assert.NoError(t, err)
}

func TestAFaultOfTheStockFrameworkIsCountedApart(t *testing.T) {
	stories, err := Parse("way server\nschema\n  id string computed use-state\n  a string optional\napply {}")
	require.NoError(t, err)
	stories[0].Way.serve = meddling{before: func(*tfprotov6.ApplyResourceChangeRequest) { panic("broken") }}.serve
	outcome := Run(stories[0], runner.Plantest(), nil)
	require.NotNil(t, outcome.Breach)
	assert.True(t, outcome.Stock)
	assert.False(t, outcome.Failed())
}
