package graph_test

// Release 907fee1 wrote the state files in testdata, under Terraform 1.15.5. They never change.

import (
	"fmt"
	"maps"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

// appliance is the resource of the files named stand-ins. It was created with beforeFailure, or
// imported with those values. Then an update to failedUpdate reached the service, and failed.
var appliance = resource{
	schema: fields{
		"password": secret, "bundle": text, "image": replacing, "days": number, "keep": boolean, "pin": {Kind: served.Int, Sensitive: true},
		"seed": {Kind: served.ListBlock, Of: fields{"name": text, "size": number}}, "labels": textMap, "note": text,
	},
	declared: table{
		"password": {masked}, "bundle": {ignored}, "image": {ignored}, "days": {ignored}, "keep": {ignored}, "pin": {ignored},
		"seed": {ignored}, "labels": {planmodifiers.ManagedKeysOnly()},
	},
	answer:  hides("bundle", "image", "days", "keep", "pin", "seed"),
	patches: true,
}

var (
	beforeFailure = values{
		"password": "first", "bundle": "v1.zip", "image": "base", "days": 7, "keep": true, "pin": 1111,
		"seed": list{values{"name": "a", "size": 1}}, "labels": values{"team": "red"},
	}
	failedUpdate = values{
		"password": "second", "bundle": "v2.zip", "image": "base", "days": 30, "keep": false, "pin": 2222,
		"seed": list{values{"name": "b", "size": 2}}, "labels": values{"team": "red", "tier": "gold"},
	}
)

// standIn matches "****" and -9999999 in printed values, and not the service's longer mask.
const standIn = `[^*]\*{4}[^*]|-9999999`

func (s scene) restore(file string) {
	s.t.Helper()
	s.SetState(runner.ReadState(s.t, filepath.Join("testdata", file+".tfstate")))
}

// withStandIns plays a story from each state file that has stand-ins, over a service that holds held.
func withStandIns(t *testing.T, held values, play func(t *testing.T, s scene, wasImported bool)) {
	for _, origin := range []string{"created", "imported"} {
		t.Run(origin, func(t *testing.T) {
			appliance.story(t, func(t *testing.T, s scene) {
				sdk := "framework"
				if s.way == served.SDKTable {
					sdk = "sdkv2"
				}
				s.Held = with(held, values{"id": "thing"})
				s.restore("stand-ins-" + origin + "-" + sdk)
				require.Regexp(t, standIn, fmt.Sprint(s.State().Values))
				play(t, s, origin == "imported")
			})
		})
	}
}

// updatesTo applies config, which must be an update that leaves the service with all of it.
func (s scene) updatesTo(config values) {
	s.t.Helper()
	assert.Equal(s.t, plantest.Update, s.Apply(config).Action)
	// A key of the failed update may pass for someone else's, as after an import.
	assert.Subset(s.t, s.Held["labels"], config["labels"])
	arguments := maps.Clone(config)
	delete(arguments, "labels")
	s.holds(arguments)
	assert.NotRegexp(s.t, standIn, fmt.Sprint(s.Held))
	s.quiet("as applied", config)
}

func TestARefreshTakesOutStandInsAndARollbackIsSent(t *testing.T) {
	withStandIns(t, failedUpdate, func(t *testing.T, s scene, wasImported bool) {
		refreshed := s.Refresh().State.Values
		assert.NotRegexp(t, standIn, fmt.Sprint(refreshed))
		if wasImported {
			assert.Empty(t, refreshed["days"])
			assert.Empty(t, refreshed["seed"])
			if s.way != served.SDKTable {
				assert.Nil(t, refreshed["keep"], "false was its stand-in")
			}
		} else {
			for _, recorded := range []string{"days", "keep", "seed"} {
				assert.Equal(t, beforeFailure[recorded], refreshed[recorded], recorded)
			}
		}
		s.updatesTo(beforeFailure)
	})
}

func TestARetryOverStandInsIsSent(t *testing.T) {
	withStandIns(t, beforeFailure, func(_ *testing.T, s scene, wasImported bool) {
		retry := maps.Clone(failedUpdate)
		if wasImported && s.way == served.SDKTable {
			// SDKv2 imports the missing Boolean as false, so the failed update was not changing it.
			delete(retry, "keep")
		}
		s.updatesTo(retry)
	})
}

func TestDeleteIsGivenNoStandIn(t *testing.T) {
	withStandIns(t, failedUpdate, func(t *testing.T, s scene, wasImported bool) {
		s.Destroy()
		require.NotNil(t, s.Deleted)
		assert.NotRegexp(t, standIn, fmt.Sprint(s.Deleted))
		if !wasImported {
			assert.Subset(t, s.Deleted, values{"days": 7, "keep": true})
		}
	})
}

// The file is of a resource that called Settle and Remember, whose rotation from "first" to "second" failed.
func TestARotationThatFailedWithoutTheServerIsStillInDoubt(t *testing.T) {
	stamped := resource{schema: fields{"password": secret, "note": text}, declared: table{"password": {masked}}, answer: hides(), ways: onFramework}
	for name, r := range map[string]resource{"with a timestamp": stamped, "without": stamped.withoutTimestamp()} {
		t.Run(name, func(t *testing.T) {
			r.story(t, func(t *testing.T, s scene) {
				s.Held = values{"id": "thing", "password": "second"}
				s.restore("doubted")
				require.Contains(t, s.State().PrivateKeys(), "tfsettle.v1.doubted")
				s.rollsBack(values{"password": "first"})

				edited := values{"password": "first", "note": "edited"}
				s.Apply(edited)
				s.holds(edited)
				s.quiet("the update has ended the doubt", edited)
			})
		})
	}
}
