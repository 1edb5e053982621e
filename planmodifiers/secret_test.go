package planmodifiers_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

var writeOnly = schema.StringAttribute{Optional: true, WriteOnly: true, Sensitive: true}

// rotatedAt has UseStateForUnknown last, where it would undo the unknown.
func rotatedAt(secret string) schema.StringAttribute {
	return computedWith(planmodifiers.UnknownOnSecretChange(sibling(secret)), stringplanmodifier.UseStateForUnknown())
}

var withSecrets = echo.Resource{Attributes: echo.Attributes{
	"note": optional, "updated_at": computed,
	"token": writeOnly, "token_at": rotatedAt("token"), "url": follows(path.MatchRoot("token_at")),
	"keys": schema.MapAttribute{Optional: true, WriteOnly: true, Sensitive: true, ElementType: types.StringType}, "keys_at": rotatedAt("keys"),
}}

// watchToken makes each Update say whether SecretChanged found the token changed.
func watchToken(r *echo.Resource) *bool {
	changed := new(bool)
	r.OnUpdate = func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
		*changed, resp.Diagnostics = planmodifiers.SecretChanged(ctx, req.Config, req.Private, path.Root("token"))
	}
	return changed
}

func TestSecretChanges(t *testing.T) {
	story(t, withSecrets, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		changed := watchToken(r)
		config := values{"token": "one", "keys": values{"a": "bc"}}
		s.Apply(config)
		assertQuiet(t, s.Plan(config))
		assertUpdate(t, s.Plan(with(config, values{"keys": values{"ab": "c"}})), "keys_at", "updated_at")

		config["note"] = "x"
		assertUpdate(t, s.Apply(config), "note", "updated_at")
		assert.False(t, *changed)

		for _, token := range []any{"two", nil, "three", unknown("four")} {
			assertUpdate(t, s.Apply(with(config, values{"token": token})), "token_at", "url", "updated_at")
			assert.True(t, *changed)
			if token == nil {
				assertQuiet(t, s.Plan(with(config, values{"token": nil})))
			}
		}
		assert.Equal(t, "four", tfschema.Plain(r.Configured.Raw)["token"])
		assertQuiet(t, s.Plan(with(config, values{"token": "four"})))
	}, runner.NeedsWriteOnly)
}

func TestSecretAfterAFailureOrAnImport(t *testing.T) {
	story(t, withSecrets, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		s.Apply(values{"token": "one"})
		r.Fail = true
		for _, config := range []values{{}, {"token": "two"}} {
			assert.Equal(t, plantest.ProviderError, s.Try().Apply(config).Failure())
			assert.Equal(t, plantest.Update, s.Plan(config).Action)
		}
		r.Fail = false
		s.Apply(values{"token": "two"})
		assertQuiet(t, s.Plan(values{"token": "two"}))

		s.Import("any")
		assertQuiet(t, s.Plan(values{}), "no secret and no record")
		assertUpdate(t, s.Apply(values{"token": "two"}), "token_at", "url", "updated_at")
		assertQuiet(t, s.Plan(values{"token": "two"}))
	}, runner.NeedsWriteOnly)
}

func TestForgottenSecret(t *testing.T) {
	story(t, withSecrets, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		config := values{"token": "one", "keys": values{"a": "b"}}
		s.Apply(config)
		r.OnRead = func(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
			resp.Diagnostics = planmodifiers.ForgetSecret(ctx, req.State, resp.Private, path.Root("token"))
		}
		s.Refresh()
		r.OnRead = nil
		assertUpdate(t, s.Plan(with(config, values{"token": nil})), "token_at", "url", "updated_at")
		assertUpdate(t, s.Apply(config), "token_at", "url", "updated_at")
		assertQuiet(t, s.Plan(config))
	}, runner.NeedsWriteOnly)
}

func TestIgnoredSecretGoesQuiet(t *testing.T) {
	story(t, withSecrets, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		changed, ignore := watchToken(r), plantest.IgnoreChanges("token")
		s.Apply(values{"token": "one"}, ignore)
		s.Apply(values{"token": "two"}, ignore)
		assert.False(t, *changed)
		assertQuiet(t, s.Plan(values{"token": "three"}, ignore))

		assert.Equal(t, plantest.Update, s.Apply(values{"token": "three"}).Action, "no longer ignored")
		assert.True(t, *changed)
		assertQuiet(t, s.Plan(values{"token": "three"}))
	}, runner.NeedsWriteOnly)
}

func TestSecretsFollowAKey(t *testing.T) {
	inner := echo.Attributes{"name": optionalCaseless, "password": writeOnly, "password_at": rotatedAt("password")}
	user := func(name, password string) values { return values{"name": name, "password": password} }
	story(t, listBlock.resource(nil, inner, planmodifiers.UseStateByKey("name", "password_at")), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		before := byName(t, s.Apply(listBlock.config(user("a", "one"), user("b", "two"))).State.Values["rule"], "password_at")
		assertQuiet(t, s.Plan(listBlock.config(user("A", "one"), user("b", "two"))))
		planned := s.Apply(listBlock.config(user("b", "two"), user("a", "two"))).Planned["rule"]
		assert.Equal(t, with(before, values{"a": plantest.KnownAfterApply}), byName(t, planned, "password_at"))
	}, runner.NeedsWriteOnly)
}

func TestSecretIsStoredAndShownNowhere(t *testing.T) {
	story(t, withSecrets, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Trace()
		s.Apply(values{"token": "hunter-one", "keys": values{"k": "hunter-two"}})
		s.Apply(values{"token": "hunter-three", "note": "visible"})
		assert.Contains(t, s.Logs(), "The value changes when")
		assert.Contains(t, s.PlanText(), "visible")
		assert.Contains(t, string(s.State().Private), "tfsettle.v1.secrets")
		for _, text := range []string{s.Logs(), s.PlanText(), string(s.StateFile()), s.State().PrivateKeys()["tfsettle.v1.secrets"]} {
			assert.NotContains(t, text, "hunter")
		}
	}, runner.NeedsWriteOnly, runner.NeedsCLI)
}

func TestSecretUnderARespelledKey(t *testing.T) {
	inner := echo.Attributes{"name": optionalCaseless, "password": writeOnly, "password_at": rotatedAt("password")}
	r := listBlock.resource(nil, inner, planmodifiers.UseStateByKey("name", "password_at"))
	at := path.Root("rule").AtListIndex(0).AtName("password")
	story(t, r, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		var changed bool
		r.OnUpdate = func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
			changed, resp.Diagnostics = planmodifiers.SecretChanged(ctx, req.Config, req.Private, at)
		}
		s.Apply(listBlock.config(values{"name": "a", "password": "one"}))
		respelled := with(listBlock.config(values{"name": "A", "password": "one"}), values{"note": "x"})
		assertUpdate(t, s.Apply(respelled), "note", "updated_at")
		assert.False(t, changed, "SecretChanged")

		assert.Equal(t, plantest.Update, s.Plan(with(respelled, listBlock.config(values{"name": "a"}))).Action, "removed")

		r.OnRead = func(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
			resp.Diagnostics = planmodifiers.ForgetSecret(ctx, req.State, resp.Private, at)
		}
		assert.Equal(t, plantest.Update, s.Plan(respelled).Action, "forgotten")
	}, runner.NeedsWriteOnly)
}

func TestSecretInAnIgnoredObjectGoesQuiet(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{
		"note":     optional,
		"login":    schema.SingleNestedAttribute{Optional: true, Attributes: echo.Attributes{"user": optional, "password": writeOnly}},
		"login_at": computedWith(planmodifiers.UnknownOnSecretChange(path.MatchRoot("login").AtName("password"))),
	}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{})
		config, ignore := values{"note": "x", "login": values{"user": "u", "password": "one"}}, plantest.IgnoreChanges("login")
		s.Apply(config, ignore)
		assertQuiet(t, s.Plan(config, ignore))
	}, runner.NeedsWriteOnly)
}
