package graph_test

// State holds only what the user wrote or the service answered.

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

const dependent = "terraform_data.dependent"

func TestAFailedUpdateLeavesDependentsAlone(t *testing.T) {
	// Without create_before_destroy, Terraform would destroy the dependent ahead of the update that fails.
	const config = `
resource "test_thing" "test" {
  password = %q
  bundle   = %q
  lifecycle { ignore_changes = [%s] }
}
resource "terraform_data" "dependent" {
  input            = test_thing.test.password
  triggers_replace = test_thing.test.bundle
  lifecycle { create_before_destroy = true }
}
output "password" { value = terraform_data.dependent.output }`
	function.underCLIs(t, func(t *testing.T, s scene) {
		s.configuref(config, "first", "v1.zip", "")
		s.Run("apply")
		s.configuref(config, "second", "v2.zip", "")
		s.refusing(func(try *runner.Session) plantest.Result {
			failed := try.Run("apply")
			assert.Equal(t, plantest.Replace, failed.Changes[dependent], "another bundle replaces the dependent")
			return failed.Result
		})

		// Under ignore_changes, a reference gets what state has.
		s.configuref(config, "first", "v1.zip", "password, bundle")
		reverted := s.Run("apply")
		assert.NotEqual(t, plantest.Replace, reverted.Changes[dependent])
		assert.Equal(t, "first", reverted.Outputs["password"])
	})
}

func TestAnotherWorkspaceReadsTheOldValuesAfterAFailedUpdate(t *testing.T) {
	const config = `
resource "test_thing" "test" {
  password = "second"
  bundle   = "v2.zip"
  days     = 30
}
output "release" { value = [test_thing.test.password, test_thing.test.bundle, tostring(test_thing.test.days)] }`
	const reader = `
data "terraform_remote_state" "upstream" {
  backend = "local"
  config  = { path = %q }
}
output "seen" { value = data.terraform_remote_state.upstream.outputs.release }`
	function.underCLIs(t, func(t *testing.T, s scene) {
		s.created(firstRelease)
		s.Configure(config)
		s.refusing(applyHCL)
		s.Run("apply", "-refresh-only")

		downstream := s.engine.Start(t, s.target)
		downstream.Configure(fmt.Sprintf(reader, s.StatePath()))
		assert.Equal(t, list{"first", "v1.zip", "7"}, downstream.Run("apply").Outputs["seen"])
	})
}

func TestARetryIsGivenTheOldPassword(t *testing.T) {
	r := resource{schema: fields{"password": secret}, declared: table{"password": {masked}}, answer: hides()}
	r.story(t, func(_ *testing.T, s scene) {
		rotated := values{"password": "second"}
		s.created(values{"password": "first"})
		s.refusing(func(try *runner.Session) plantest.Result { return try.Apply(rotated) })

		s.Admit = func(prior, _ values) error {
			if prior["password"] != s.Held["password"] {
				return errors.New("a new password needs the current one")
			}
			return nil
		}
		s.Apply(rotated)
		s.holds(rotated)
	})
}

func TestAPasswordInDoubtGetsPastTheProvidersSuppressor(t *testing.T) {
	isMasked := func(prior, _ string) bool { return normalize.Masked{}.IsMask(prior) }
	r := function
	r.ways = onSDK
	r.schema = fields{"password": {Kind: served.String, Suppress: isMasked}, "note": text}
	r.declared = table{"password": {masked}}

	t.Run("a retry", func(t *testing.T) {
		r.story(t, func(t *testing.T, s scene) {
			rotated := values{"password": "second"}
			s.created(values{"password": "first"})
			s.refusing(func(try *runner.Session) plantest.Result { return try.Apply(rotated) })
			assert.Equal(t, "second", s.Apply(rotated).State.Values["password"], "what dependents read")
			s.holds(rotated)
		})
	})
	t.Run("a rollback beside another edit", func(t *testing.T) {
		r.story(t, func(t *testing.T, s scene) {
			s.created(values{"password": "first"})
			s.timesOut(values{"password": "second"})
			rolledBack := values{"password": "first", "note": "edited"}
			assert.Equal(t, "first", s.Apply(rolledBack).State.Values["password"], "what dependents read")
			s.holds(rolledBack)
		})
	})
}

func TestARollbackIsPlannedThroughAComputedAttribute(t *testing.T) {
	r := function
	r.ways = onFramework
	r.story(t, func(t *testing.T, s scene) {
		s.created(firstRelease)
		s.timesOut(secondRelease)
		assert.Subset(t, s.State().Values, firstRelease)

		rollback := s.Apply(firstRelease)
		assert.Equal(t, plantest.Update, rollback.Action)
		assert.Equal(t, []string{"updated_at"}, rollback.Unknown)
		s.holds(firstRelease)
		s.quiet("the update has ended the doubt", firstRelease)
	})
}

func TestConfiguredDefaultsKeepTheirDependentsAfterAnImport(t *testing.T) {
	const config = `
resource "test_thing" "test" {
  public = true
  port   = %d
  tier   = "basic"
}
resource "terraform_data" "dependent" { triggers_replace = [test_thing.test.port, test_thing.test.tier] }
resource "terraform_data" "firewall" { count = test_thing.test.public == true ? 1 : 0 }`
	resource{
		schema: fields{"public": boolean, "port": number, "tier": text},
		declared: table{
			"public": {planmodifiers.AbsentIs(true)}, "port": {planmodifiers.AbsentIs(5432)}, "tier": {planmodifiers.AbsentIs("basic")},
		},
	}.underCLIs(t, func(t *testing.T, s scene) {
		s.configuref(config, 5432)
		s.Run("apply")
		s.Run("state", "rm", thing)
		s.Run("import", thing, "thing")

		applied := s.Run("apply")
		assert.NotEqual(t, plantest.Replace, applied.Changes[thing])
		delete(applied.Changes, thing)
		assert.Empty(t, applied.Changes)

		s.configuref(config, 5433)
		assert.Equal(t, changes{thing: plantest.Update, dependent: plantest.Replace}, s.Run("plan").Changes)
	})
}

func TestAValueThatDoesNotCountReadsAsConfigured(t *testing.T) {
	const config = `
resource "test_thing" "test" {
  type = %q
  iops = %d
}
resource "terraform_data" "dependent" { triggers_replace = test_thing.test.iops }`
	volume(number).underCLIs(t, func(t *testing.T, s scene) {
		s.configuref(config, "slow", 3000)
		s.Run("apply")
		assert.Empty(t, s.Run("plan").Changes)

		s.configuref(config, "fast", 4000)
		assert.Equal(t, changes{thing: plantest.Update, dependent: plantest.Replace}, s.Run("plan").Changes)
	})
}

func TestAComputedBlockStillEvaluatesAfterAnImport(t *testing.T) {
	const config = `
import {
  to = test_thing.test
  id = "thing"
}
resource "test_thing" "test" {}
output "enabled" { value = test_thing.test.backup[0].enabled }`
	enabled := list{values{"enabled": true}}
	// The framework has no Computed block, so a nested attribute takes its place.
	for way, kind := range map[served.Way]served.Kind{served.InSchema: served.ListNested, served.SDKTable: served.ListBlock} {
		t.Run(string(kind), func(t *testing.T) {
			resource{
				schema:   fields{"backup": {Kind: kind, Computed: true, Of: fields{"enabled": boolean}}},
				declared: table{"backup": {planmodifiers.AbsentIs(enabled)}},
				ways:     []served.Way{way},
			}.underCLIs(t, func(t *testing.T, s scene) {
				s.Held = values{"id": "thing", "backup": enabled}
				s.Configure(config)
				assert.Equal(t, true, s.Run("apply").Outputs["enabled"])
			})
		})
	}
}

// Terraform knows a sensitive element of a list by its index in the configuration.
func TestReorderingAListPrintsNoSecret(t *testing.T) {
	const config = `
variable "hidden" {
  default   = "vault.internal"
  sensitive = true
}
resource "test_thing" "test" { hosts = [%s] }`
	allowList.underCLIs(t, func(t *testing.T, s scene) {
		s.configuref(config, `var.hidden, "www.example"`)
		s.Run("apply")
		s.configuref(config, `"www.example", var.hidden`)
		s.Run("apply")

		shown := s.Run("show").Text
		assert.NotContains(t, shown, "vault.internal")
		assert.Contains(t, shown, "www.example")
	})
}

// SDKv2's planned private state has the raw value of an attribute with a StateFunc.
func TestARefusedApplyStoresNothingOfThePlan(t *testing.T) {
	resource{
		schema:   fields{"password": text, "token": secret},
		declared: table{"password": {masked}},
		answer:   hides("token"),
		ways:     onSDK,
		editSDK: func(r *schema.Resource) {
			r.Schema["token"].StateFunc = func(token any) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(token.(string)))) }
		},
	}.story(t, func(t *testing.T, s scene) {
		s.imported(values{"password": "first"})
		refused := s.Try().Apply(values{"password": "first", "token": "raw-token"}, plantest.IgnoreChanges("password"))
		require.Error(t, refused.Err(), "the update would send the mask")
		require.Equal(t, plantest.Update, refused.Action, "the plan must pass, and the apply be refused")

		assert.Zero(t, s.Writes)
		assert.Equal(t, "thing", refused.State.Values["id"])
		assert.NotContains(t, string(refused.State.Private), "raw-token")
		assert.Empty(t, refused.State.Values["token"])
	})
}
