package planmodifiers_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

var ignoresCase = planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})

// withPassword has a masked password, and the other attributes.
func withPassword(others echo.Attributes, modifiers ...planmodifier.String) echo.Resource {
	others["password"] = schema.StringAttribute{Optional: true, Sensitive: true, CustomType: settletypes.StringType[normalize.Masked]{}, PlanModifiers: modifiers}
	return echo.Resource{Attributes: others, Answer: map[string]func(string) string{"password": func(string) string { return "****" }}}
}

func failToApply(t *testing.T, s *runner.Session, r *echo.Resource, config values) {
	t.Helper()
	r.Fail = true
	require.Equal(t, plantest.ProviderError, s.Try().Apply(config).Failure())
	r.Fail = false
}

func TestARollbackAfterAFailedUpdateIsAnUpdate(t *testing.T) {
	for name, tt := range map[string]struct {
		r             echo.Resource
		before, after values
	}{
		"a masked secret":          {withPassword(echo.Attributes{"updated_at": computed}), values{"password": "one"}, values{"password": "two"}},
		"a write-only secret":      {withSecrets, values{"token": "one"}, values{"token": "two"}},
		"a write-only secret, new": {withSecrets, values{}, values{"token": "two"}},
		"an argument that resets":  {echo.Resource{Attributes: echo.Attributes{"group": optionalComputedWith(reset)}}, values{}, values{"group": "mine"}},
	} {
		t.Run(name, func(t *testing.T) {
			story(t, tt.r, func(t *testing.T, s *runner.Session, r *echo.Resource) {
				s.Apply(tt.before)
				assertQuiet(t, s.Plan(tt.before))
				failToApply(t, s, r, tt.after)
				failToApply(t, s, r, tt.before)
				assert.Equal(t, plantest.Update, s.Apply(tt.before).Action)
				assertQuiet(t, s.Plan(tt.before))
			}, runner.NeedsWriteOnly)
		})
	}
}

func TestSecretChangedKnowsOfADoubtedMask(t *testing.T) {
	story(t, withPassword(echo.Attributes{"note": optional, "updated_at": computed}), func(t *testing.T, s *runner.Session, r *echo.Resource) {
		var changed bool
		r.OnUpdate = func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
			changed, resp.Diagnostics = planmodifiers.SecretChanged(ctx, req.Config, req.Private, path.Root("password"))
		}
		s.Apply(values{"password": "hunter-one"})
		failToApply(t, s, r, values{"password": "hunter-two"})
		assert.Contains(t, s.State().PrivateKeys()["tfsettle.v1.doubts"], "password")
		for key, record := range s.State().PrivateKeys() {
			assert.NotContains(t, record, "hunter", key)
		}
		s.Apply(values{"password": "hunter-one"})
		assert.True(t, changed)
		s.Apply(values{"password": "hunter-one", "note": "x"})
		assert.False(t, changed)
	})
}

func TestARollbackWithNothingToPlanWarnsUntilAnUpdateSendsTheSecret(t *testing.T) {
	story(t, withPassword(echo.Attributes{"id": stable, "note": optional}), func(t *testing.T, s *runner.Session, r *echo.Resource) {
		s.Apply(values{"password": "one"})
		failToApply(t, s, r, values{"password": "two"})
		for range 2 {
			rollback := s.Apply(values{"password": "one"})
			assertQuiet(t, rollback)
			assert.Equal(t, "one", rollback.State.Values["password"])
			require.NotEmpty(t, rollback.Warnings())
			assert.Equal(t, "The service may hold another value", rollback.Warnings()[0].Summary)
		}

		var prior string
		r.OnUpdate = func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
			resp.Diagnostics = req.State.GetAttribute(ctx, path.Root("password"), &prior)
		}
		edited := values{"password": "one", "note": "x"}
		assertUpdate(t, s.Apply(edited), "note")
		assert.Equal(t, "****", prior, "Update sees a change")
		assert.Equal(t, "one", sent[string](t, r, "password"))
		after := s.Plan(edited)
		assertQuiet(t, after)
		assert.Empty(t, after.Warnings())
	})
}

func TestAMaskIsSentOnlyWhereUpdateHandlesIt(t *testing.T) {
	for name, modifiers := range map[string]onText{"refused": nil, "handled": {planmodifiers.UpdateHandlesMasks()}} {
		t.Run(name, func(t *testing.T) {
			story(t, withPassword(echo.Attributes{"note": optional}, modifiers...), func(t *testing.T, s *runner.Session, r *echo.Resource) {
				s.Apply(values{"password": "one"})
				s.Import("any")
				err := s.Try().Apply(values{"password": "one", "note": "x"}, plantest.IgnoreChanges("password")).Err()
				if modifiers == nil {
					assert.ErrorContains(t, err, "The update would send a mask")
				} else {
					assert.NoError(t, err)
				}
				s.Apply(values{"password": "****", "note": "y"})
				assert.Equal(t, "****", sent[string](t, r, "password"), "asterisks that the user wrote")
			})
		})
	}
}

func TestAnImportedMaskNeverMeetsTheStockRequiresReplace(t *testing.T) {
	story(t, withPassword(echo.Attributes{}, stringplanmodifier.RequiresReplace()), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"password": "one"})
		edited := s.Plan(values{"password": "two"})
		assert.Equal(t, plantest.Replace, edited.Action)
		assert.Empty(t, edited.Warnings())
		s.Import("any")
		result := s.Plan(values{"password": "one"})
		assertUpdate(t, result, "password")
		require.Len(t, result.Warnings(), 1)
		assert.Contains(t, result.Warnings()[0].Summary, "Cannot tell whether the value changed")
	})
}

func TestPinningTheRunningVersionIsNoCertainChange(t *testing.T) {
	r := echo.Resource{Attributes: echo.Attributes{"version": optionalWith(fixed, planmodifiers.UseStateIfSatisfied(normalize.VersionPrefix{}))}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"version": "5.7"})
		pinned := s.Plan(values{"version": "5.7.44"})
		assertUpdate(t, pinned, "version")
		assert.Len(t, pinned.Warnings(), 1)
		assert.Equal(t, plantest.Replace, s.Plan(values{"version": "8.0.1"}).Action)
	})
}

func TestAnUpdateUnderIgnoreChangesKeepsTheRecordOfAnArgument(t *testing.T) {
	story(t, echo.Resource{Attributes: echo.Attributes{"note": optional, "group": optionalComputedWith(reset)}}, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"group": "mine"})
		assertUpdate(t, s.Apply(values{"note": "x"}, plantest.IgnoreChanges("group")), "note")
		assertUpdate(t, s.Apply(values{"note": "x"}), "group")
		assertQuiet(t, s.Plan(values{"note": "x"}))
	})
}

func TestAnIgnoredSecretNeverMeetsTheStockRequiresReplace(t *testing.T) {
	login := schema.SingleNestedAttribute{
		Optional: true, Attributes: echo.Attributes{"token": writeOnly, "token_at": rotatedAt("token")},
		PlanModifiers: []planmodifier.Object{objectplanmodifier.RequiresReplace()},
	}
	story(t, echo.Resource{Attributes: echo.Attributes{"login": login}}, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		config := values{"login": values{"token": "one"}}
		s.Apply(config)
		for _, token := range []string{"one", "two"} {
			assertQuiet(t, s.Plan(values{"login": values{"token": token}}, plantest.IgnoreChanges("login.token")), token)
		}
		assertQuiet(t, s.Plan(config))
		assert.Equal(t, plantest.Replace, s.Plan(values{"login": values{}}).Action)
		assert.Equal(t, plantest.Replace, s.Plan(values{"login": values{"token": "two"}}).Action)
	}, runner.NeedsWriteOnly)
}

func TestAnIgnoredSecretNeverReplaces(t *testing.T) {
	token := writeOnly
	token.PlanModifiers = onText{planmodifiers.RequiresReplaceOnSecretChange()}
	story(t, echo.Resource{Attributes: echo.Attributes{"token": token, "token_at": rotatedAt("token")}}, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"token": "one"})
		for _, token := range []string{"one", "two"} {
			assertQuiet(t, s.Plan(values{"token": token}, plantest.IgnoreChanges("token")), token)
		}
		assert.Equal(t, plantest.Replace, s.Plan(values{}).Action)
		s.Import("any")
		assertUpdate(t, s.Apply(values{"token": "one"}), "token_at")
		assert.Equal(t, plantest.Replace, s.Apply(values{"token": "two"}).Action)
	}, runner.NeedsWriteOnly)
}

func TestAReplacementWhoseUnknownRespellsANeighbourApplies(t *testing.T) {
	source := schema.StringAttribute{Optional: true, CustomType: settletypes.StringType[normalize.AccountPrefixedID]{}}
	r := setBlock.resource(echo.Attributes{"name": optionalWith(stringplanmodifier.RequiresReplace())}, echo.Attributes{"port": optional, "source": source})
	config := func(name string, source any) values {
		return values{"name": name, "rule": list{values{"port": "1", "source": "sg-0123abcd"}, values{"port": "2", "source": source}}}
	}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(config("one", unknown("sg-4567abcd")))
		result := s.Apply(config("two", unknown("111122223333/sg-0123abcd")))
		assert.Equal(t, plantest.Replace, result.Action)
		assert.ElementsMatch(t, list{"sg-0123abcd", "111122223333/sg-0123abcd"}, column(result.State.Values["rule"], "source"))
	})
}
