package lifecycle

import (
	"context"
	"encoding/json"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// sabotage breaks a resource. It has its own copy of the schema to change.
type sabotage func(w Way, root *attribute, s *service) plantest.Target

// broken returns way, with its resources sabotaged wherever they use the library.
func broken(way Way, how sabotage) Way {
	sound := way.serve
	way.serve = func(w Way, root *attribute, s *service) plantest.Target {
		if w.stock {
			return sound(w, root, s)
		}
		return how(w, root.clone(), s)
	}
	return way
}

// declaring gives the attribute of a name other traits than the service has.
func declaring(name string, traits ...Feature) sabotage {
	return func(w Way, root *attribute, s *service) plantest.Target {
		for a := range root.all() {
			if a.name == name {
				a.traits = traits
			}
		}
		if w.sdk {
			return serveSDK(w, root, s)
		}
		return serveFramework(w, root, s)
	}
}

// meddling changes each apply on its way to or from the resource.
type meddling struct {
	tfprotov6.ProviderServer
	before func(*tfprotov6.ApplyResourceChangeRequest)
	after  func(*tfprotov6.ApplyResourceChangeRequest, *tfprotov6.ApplyResourceChangeResponse)
}

func (m meddling) serve(w Way, root *attribute, s *service) plantest.Target {
	w.stock = true // The library would notice some of the meddling.
	target := serveFramework(w, root, s)
	m.ProviderServer = target.Server
	target.Server = m
	return target
}

func (m meddling) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	if m.before != nil {
		m.before(req)
	}
	resp, err := m.ProviderServer.ApplyResourceChange(ctx, req)
	if m.after != nil {
		m.after(req, resp)
	}
	return resp, err
}

func TestTheOracleCatchesBrokenResources(t *testing.T) {
	const users = "  user list block by-key\n    name string required\n"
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
		{MovedID, users + "    id string computed\napply {user: [{name: ann}]}\napply {user: [{name: bob}, {name: ann}]}", declaring("user")},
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
		{Panic, "  a string optional\napply {}", meddling{before: func(*tfprotov6.ApplyResourceChangeRequest) { panic("broken") }}.serve},
	} {
		t.Run(string(test.fault), func(t *testing.T) {
			way := "server"
			if test.fault == DiffAfterApply || test.fault == MovedID {
				way = "sdkv2" // From the framework, Terraform would refuse the result first.
			}
			stories, err := Parse("way " + way + "\nschema\n  id string computed use-state\n" + test.story)
			require.NoError(t, err)
			story := stories[0]
			requireKept(t, story, runner.Plantest())

			story.Way = broken(story.Way, test.how)
			outcome := Run(story, runner.Plantest(), nil)
			require.True(t, outcome.Failed())
			assert.Equal(t, test.fault, outcome.Breach.Fault, outcome.Breach)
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
