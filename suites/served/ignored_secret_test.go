package served_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	framework "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	"github.com/tfsettle/tfsettle/suites/served"
)

var watchedKey = resource{
	schema:   fields{"key": {Kind: served.String, WriteOnly: true}, "key_set_at": readOnly, "note": text, "size": whole},
	declared: table{"key_set_at": {planmodifiers.UnknownOnSecretChange(path.MatchRoot("key"))}},
	store:    func(sent values) { sent["key_set_at"] = "today" },
}

func TestAnIgnoredSecretIsToldFromARemovedOne(t *testing.T) {
	replacingKey().story(t, func(_ *testing.T, s scene) {
		ignored := plantest.IgnoreChanges("key")
		s.Apply(values{"key": "one"})
		s.quiet("ignored", values{"key": "two"}, ignored)
		s.quiet("no longer ignored", values{"key": "one"})
		s.replaces("removed", values{})
		s.applies(plantest.Update, "another edit", values{"key": "two", "note": unknown("a")}, ignored)
		s.quiet("still ignored", values{"key": "two", "note": "a"}, ignored)
		s.applies(plantest.Update, "removed, when Update may have sent another", values{"note": "a"})
		s.quiet("as applied", values{"note": "a"})
	}, runner.NeedsWriteOnly)
}

func TestARemovalThatOnlyTheApplySeesIsConsistent(t *testing.T) {
	watchedKey.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"key": "one", "note": "a"})
		s.Apply(values{"key": "one", "note": "b"}, plantest.IgnoreChanges("key", "note"))
		assert.NoError(t, s.Try().Apply(values{"note": unknown("a"), "size": 1}, plantest.IgnoreChanges("note")).Err())
	}, runner.NeedsWriteOnly)
}

func TestARemovedSecretShowsInOtherCases(t *testing.T) {
	ignored := plantest.IgnoreChanges("key")
	start := func(s scene) {
		s.Apply(values{"key": "one"})
		s.Apply(values{"key": "one"}, ignored)
		s.quiet("ignored", values{"key": "one"}, ignored)
	}
	for name, play := range map[string]func(scene){
		"no refresh":    func(s scene) { s.applies(plantest.Update, "removed", values{}, plantest.NoRefresh()) },
		"still ignored": func(s scene) { s.applies(plantest.Update, "removed", values{}, ignored) },
		"failed":        func(s scene) { s.failsToApply(values{}); s.applies(plantest.Update, "the retry", values{}) },
		"sent again": func(s scene) {
			s.applies(plantest.Update, "no longer ignored", values{"key": "two"})
			s.applies(plantest.Update, "removed", values{})
		},
	} {
		t.Run(name, func(t *testing.T) {
			watchedKey.story(t, func(_ *testing.T, s scene) {
				start(s)
				play(s)
				s.quiet("as applied", values{})
			}, runner.NeedsWriteOnly)
		})
	}
}

func TestOneOfTwoIgnoredSecretsIsRemoved(t *testing.T) {
	writeOnly := served.Attribute{Kind: served.String, WriteOnly: true}
	resource{
		schema: fields{"key": writeOnly, "key_set_at": readOnly, "token": writeOnly, "token_set_at": readOnly},
		declared: table{
			"key_set_at": {planmodifiers.UnknownOnSecretChange(path.MatchRoot("key"))}, "token_set_at": {planmodifiers.UnknownOnSecretChange(path.MatchRoot("token"))},
		},
		store: func(sent values) { sent["key_set_at"], sent["token_set_at"] = "today", "today" },
	}.story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"key": "one", "token": "two"})
		s.Apply(values{"key": "one", "token": "two"}, plantest.IgnoreChanges("key", "token"))
		s.updates("the key is removed", values{"token": "two"}, plantest.IgnoreChanges("token"))
	}, runner.NeedsWriteOnly)
}

func TestASecretInABlockIsRemovedWithItsIgnoreChanges(t *testing.T) {
	resource{
		schema: fields{"in": {Kind: served.ListBlock, Of: fields{"name": text, "key": {Kind: served.String, WriteOnly: true}, "set_at": readOnly}}},
		declared: table{
			"in":           {planmodifiers.UseStateByKey("name")},
			"in[*].set_at": {planmodifiers.UnknownOnSecretChange(path.MatchRelative().AtParent().AtName("key"))},
		},
		store: fills("set_at", "today"),
	}.story(t, func(_ *testing.T, s scene) {
		config := values{"in": list{values{"name": "a", "key": "one"}, values{"name": "b", "key": "two"}}}
		s.Apply(config)
		s.Apply(config, plantest.IgnoreChanges("in[0].key"))
		s.quiet("ignored", config, plantest.IgnoreChanges("in[0].key"))
		removed := values{"in": list{values{"name": "a"}, values{"name": "b", "key": "two"}}}
		s.applies(plantest.Update, "removed", removed)
		s.quiet("as applied", removed)
	}, runner.NeedsWriteOnly)
}

// watching notes what SecretChanged says in each update.
type watching struct {
	remote.Resource
	changed *list
}

func (r watching) Update(ctx context.Context, req framework.UpdateRequest, resp *framework.UpdateResponse) {
	changed, diags := planmodifiers.SecretChanged(ctx, req.Config, req.Private, path.Root("key"))
	resp.Diagnostics.Append(diags...)
	*r.changed = append(*r.changed, changed)
	r.Resource.Update(ctx, req, resp)
}

func TestSecretChangedUnderIgnoreChanges(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		service, ignored := &remote.Service{Store: watchedKey.store}, plantest.IgnoreChanges("key")
		r := watching{watchedKey.schema.Framework(service, watchedKey.declared), new(list)}
		s := e.Start(t, plantest.Target{Server: settleserver.NewProtocol6(remote.Provider(service, r))(), TypeName: remote.TypeName})
		s.Apply(values{"key": "one"})
		s.Apply(values{"key": "two", "note": "ignored"}, ignored)
		s.Apply(values{"key": "two", "note": "ignored"})
		s.Apply(values{"note": "ignored"}, ignored)
		assert.Equal(t, list{false, true, true}, *r.changed, "ignored, no longer ignored, removed")
	}, runner.NeedsWriteOnly)
}

// unvalidated keeps Terraform's validations from a server while blind is set, so that it cannot
// tell what is ignored. Two instances that differ only in having the secret have that effect.
type unvalidated struct {
	tfprotov6.ProviderServer
	blind *bool
}

func (u unvalidated) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	if *u.blind {
		return new(tfprotov6.ValidateResourceConfigResponse), nil
	}
	return u.ProviderServer.ValidateResourceConfig(ctx, req)
}

func TestASecretThatPassedForRemovedIsNotForgotten(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s, blind := watchedKey.start(t, served.InSchema, e), true
		target := s.target()
		target.Server = unvalidated{target.Server, &blind}
		s.Switch(target)
		key, ignored := values{"key": "one"}, plantest.IgnoreChanges("key")
		s.Apply(key)
		s.applies(plantest.Update, "it may have been removed", key, ignored)
		s.quiet("it was not", key, ignored)
		s.quiet("its removal waits", values{})
		blind = false
		s.applies(plantest.Update, "until the server can tell", values{})
		s.quiet("as applied", values{})
	}, runner.NeedsWriteOnly)
}

func TestARemovedSecretShowsBesideAnIgnoredValueThatIsNotEdited(t *testing.T) {
	resource{
		schema:   fields{"key": watchedKey.schema["key"], "key_set_at": readOnly, "capacity": computed},
		declared: watchedKey.declared, store: func(sent values) { sent["key_set_at"], sent["capacity"] = "today", "5" },
	}.story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"key": "one"})
		s.Apply(values{"key": "one"}, plantest.IgnoreChanges("key", "capacity"))
		s.updates("the secret is removed", values{}, plantest.IgnoreChanges("capacity"))
	}, runner.NeedsWriteOnly)
}

func TestAnIgnoredSecretIsConsistentBesideATwinThatOnlyTheApplySees(t *testing.T) {
	watchedKey.onEachSDK(t, func(t *testing.T, s scene) {
		s.Apply(values{"key": "one", "note": "a"})
		s.AddHCL("resource \"test_thing\" \"twin\" {\nprovider = test\nnote = \"b\"\n}\n")
		assert.NoError(t, s.Try().Apply(values{"key": "one", "note": unknown("b")}, plantest.IgnoreChanges("key")).Err())
	}, runner.NeedsWriteOnly, runner.NeedsCLI)
}

func TestAnIgnoredSecretThatIsUnknownAndTurnsOutNull(t *testing.T) {
	watchedKey.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"key": "one"})
		assert.NoError(t, s.Try().Apply(values{"key": unknown(nil), "note": "a"}, plantest.IgnoreChanges("key")).Err())
	}, runner.NeedsWriteOnly)
}

func TestAnIgnoredSecretGoesThroughAReplacement(t *testing.T) {
	r := resource{
		schema:   fields{"key": watchedKey.schema["key"], "key_set_at": readOnly, "note": text, "zone": replacing},
		declared: table{"key": {planmodifiers.RequiresReplaceOnSecretChange()}, "key_set_at": watchedKey.declared["key_set_at"]}, store: watchedKey.store,
	}
	r.story(t, func(_ *testing.T, s scene) {
		ignored := plantest.IgnoreChanges("key")
		s.Apply(values{"key": "one", "zone": "a"}, ignored)
		s.applies(plantest.Replace, "another zone", values{"key": unknown("two"), "zone": "b"}, ignored)
		s.quiet("ignored", values{"key": "three", "zone": "b"}, ignored)
		s.quiet("as created", values{"key": "two", "zone": "b"})
		s.replaces("changed", values{"key": "three", "zone": "b"})
	}, runner.NeedsWriteOnly)
}

func TestAChangeOfASecretThatWasIgnoredThroughAnUpdateReplacesOrWarns(t *testing.T) {
	replacingKey().story(t, func(t *testing.T, s scene) {
		s.Apply(values{"key": "one"})
		s.Apply(values{"key": "one", "note": "a"}, plantest.IgnoreChanges("key"))
		s.replaces("Update can only have sent the same one", values{"key": "two", "note": "a"})
		s.Apply(values{"key": "two", "note": "b"}, plantest.IgnoreChanges("key"))
		assert.Contains(t, warnings(s.plans(plantest.Update, "it may have sent this one", values{"key": "two", "note": "b"})), "-replace")
	}, runner.NeedsWriteOnly)
}

func keyBeside(other served.Attribute) resource {
	r := watchedKey
	r.schema = fields{"key": r.schema["key"], "key_set_at": readOnly, "other": other}
	return r
}

func TestAnIgnoredSecretIsQuietBesideASuppressedDifference(t *testing.T) {
	keyBeside(served.Attribute{Kind: served.String, Suppress: strings.EqualFold}).onEachSDK(t, func(_ *testing.T, s scene) {
		ignored := plantest.IgnoreChanges("key")
		s.Apply(values{"key": "one", "other": "abc"}, ignored)
		s.quiet("another case", values{"key": "one", "other": "ABC"}, ignored)
		s.updates("another text", values{"key": "one", "other": "abd"}, ignored)
	}, runner.NeedsWriteOnly)
}

func TestAnIgnoredSecretIsQuietBesideAnSDKv2Default(t *testing.T) {
	keyBeside(whole).inSDK(t, func(in map[string]*schema.Schema) { in["other"].Default = 30 }, func(_ *testing.T, s scene) {
		ignored, config := plantest.IgnoreChanges("key"), values{"key": "one"}
		s.Apply(config, ignored)
		s.quiet("ignored", config, ignored)
		s.quiet("without a refresh", config, ignored, plantest.NoRefresh())
		s.updates("removed", values{})
	}, runner.NeedsWriteOnly)
}

func TestAnIgnoredSecretSettlesBesideAnInstanceWithoutOne(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := watchedKey.start(t, served.InSchema, e)
		s.AddHCL(fmt.Sprintf("resource \"test_thing\" \"keyed\" {\nprovider = test\ndepends_on = [%s]\nkey = \"one\"\nnote = uuid()\n"+
			"lifecycle {\nignore_changes = [key, note]\n}\n}\n", s.Address()))
		for _, want := range []plantest.Action{plantest.Create, plantest.Update, plantest.NoOp} {
			s.Apply(values{"note": "plain"}, plantest.NoRefresh()) // The two share one service.
			assert.Equal(t, want, s.ActionOf("test_thing.keyed"))
		}
	}, runner.NeedsWriteOnly, runner.NeedsCLI)
}

func replacingKey() resource {
	r := watchedKey
	r.declared = table{"key": {planmodifiers.RequiresReplaceOnSecretChange()}, "key_set_at": r.declared["key_set_at"]}
	return r
}

func TestAnIgnoredSecretThatReplacesIsQuietWithoutARefresh(t *testing.T) {
	replacingKey().story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"key": "one"})
		s.quiet("ignored", values{"key": "one"}, plantest.IgnoreChanges("key"), plantest.NoRefresh())
	}, runner.NeedsWriteOnly)
}

func TestAChangedSecretReplacesAfterAnUnknownThatTurnedOutTheSame(t *testing.T) {
	replacingKey().story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"key": "one", "note": "a"})
		s.Apply(values{"key": "one", "note": unknown("a")}, plantest.IgnoreChanges("key"))
		s.quiet("no longer ignored", values{"key": "one", "note": "a"})
		s.replaces("another secret", values{"key": "two", "note": "a"})
	}, runner.NeedsWriteOnly)
}

func TestAnIgnoredSecretIsConsistentBesideAValueInDoubt(t *testing.T) {
	resource{
		schema:   fields{"key": watchedKey.schema["key"], "key_set_at": readOnly, "it": {Kind: served.Int, Computed: true}},
		declared: table{"key_set_at": watchedKey.declared["key_set_at"], "it": {planmodifiers.IgnoreAnswer()}},
		store:    watchedKey.store, answer: omits("it"),
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"key": "one"})
		s.failsToApply(values{"key": "one", "it": 5})
		assert.NoError(t, s.Try().Apply(values{"key": "one"}, plantest.IgnoreChanges("key")).Err())
	}, runner.NeedsWriteOnly)
}

func TestAnIgnoredSecretIsConsistentWhenAValueBecomesSensitive(t *testing.T) {
	watchedKey.onEachSDK(t, func(t *testing.T, s scene) {
		config, flag := values{"key": "one", "note": "a"}, filepath.Join(t.TempDir(), "sensitive")
		s.AddHCL(fmt.Sprintf("resource \"test_thing\" \"keyed\" {\nprovider = test\ndepends_on = [%s]\nkey = \"one\"\n"+
			"note = [\"a\", sensitive(\"a\")][fileexists(%q) ? 1 : 0]\nlifecycle {\nignore_changes = [key]\n}\n}\n", s.Address(), flag))
		s.Apply(config)
		assert.NoError(t, os.WriteFile(flag, nil, 0o600))
		assert.NoError(t, s.Try().Apply(config).Err())
		assert.Equal(t, plantest.Update, s.ActionOf("test_thing.keyed"), "Terraform updates for the mark alone")
	}, runner.NeedsWriteOnly, runner.NeedsCLI)
}
