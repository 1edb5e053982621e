package stories

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const (
	cacheType = "example_elasticache_replication_group"
	flag      = "transit_encryption_enabled"

	firstToken  = "first-token-0123456789"
	secondToken = "second-token-0123456789"
)

// cache is on an engine that cannot change its encryption in place.
func cache(edits values) values {
	return plantest.With(values{"replication_group_id": "redis", "description": "sessions", "engine_version": "6.2.6", flag: true}, edits)
}

func (s *scene) cache() cloud.HeldReplicationGroup { return s.held().ReplicationGroups["redis"] }

func (s *scene) cacheWasKept() {
	s.t.Helper()
	assert.NotContains(s.t, s.held().Writes, "DeleteReplicationGroup")
}

func TestCacheUnknownFlagDoesNotReplace(t *testing.T) {
	tell(t, cacheType, bothSDKs, func(t *testing.T, s *scene) {
		s.Apply(cache(values{"auth_token": firstToken}))

		rotation := s.applies(plantest.Update, cache(values{"auth_token": plantest.Unknown(secondToken), flag: plantest.Unknown(true)}), "a new token makes the flag unknown")
		if s.kind == onSDK.name {
			assert.Empty(t, rotation.Warnings(), "SDKv2 cannot warn in a plan")
		} else if assert.Len(t, rotation.Warnings(), 1) {
			assert.Contains(t, rotation.Warnings()[0].Detail, "the apply will stop")
		}
		assert.Equal(t, []string{secondToken}, s.cache().Tokens, "only the new token works")
		s.cacheWasKept()
		s.plans(plantest.NoOp, cache(values{"auth_token": secondToken}), "the rotation is done")

		off := s.plans(plantest.Replace, cache(values{flag: false}), "the flag is known to differ")
		assert.Equal(t, []string{flag}, off.Replacing)
		s.plans(plantest.Replace, cache(values{flag: nil}), "without the flag it is false")
	})
}

func TestCacheUnknownFlagThatDiffersStopsTheApply(t *testing.T) {
	tell(t, cacheType, bothSDKs, func(t *testing.T, s *scene) {
		s.Apply(cache(nil))

		stopped := s.Try().Apply(cache(values{flag: plantest.Unknown(false)}))
		assert.Equal(t, plantest.InconsistentPlan, stopped.Failure(), "%s", stopped)
		assert.Equal(t, []string{"CreateReplicationGroup"}, s.held().Writes, "nothing was touched")

		s.converges(plantest.Replace, cache(values{flag: false}), "planning again shows the replacement")
		assert.False(t, s.cache().TransitEncryptionEnabled)
	})
}

func TestCacheFlagChangesInPlaceOnANewEngine(t *testing.T) {
	tell(t, cacheType, bothSDKs, func(t *testing.T, s *scene) {
		s.Apply(cache(values{"engine_version": "7.0.5", flag: false}))

		on := s.applies(plantest.Update, cache(values{"engine_version": "7.0.5", flag: plantest.Unknown(true)}), "it may change in place")
		assert.Empty(t, on.Warnings(), "no value could force a replacement")
		assert.Equal(t, "required", s.cache().TransitEncryptionMode)
		assert.Equal(t, "master.redis.cache.example", on.State.Values["primary_endpoint_address"])

		s.converges(plantest.Update, cache(values{"engine_version": "7.0.5", flag: false}), "a known change is in place too")
		assert.False(t, s.cache().TransitEncryptionEnabled)
		s.cacheWasKept()
	})
}

func TestCacheFailedRotationIsPlannedAgain(t *testing.T) {
	tell(t, cacheType, bothSDKs, func(t *testing.T, s *scene) {
		s.Apply(cache(values{"auth_token": firstToken}))
		require.NoError(t, s.console.FailNext("ModifyReplicationGroup"))
		s.refused(cache(values{"auth_token": secondToken}), "unavailable")
		assert.Equal(t, []string{firstToken}, s.cache().Tokens)

		s.converges(plantest.Update, cache(values{"auth_token": secondToken}), "the old token is still live")
		assert.Equal(t, []string{secondToken}, s.cache().Tokens)
	})
}

func TestCacheImportSendsTheTokenOnce(t *testing.T) {
	tell(t, cacheType, bothSDKs, func(t *testing.T, s *scene) {
		s.Apply(cache(values{"auth_token": firstToken}))
		s.Import("redis")
		s.plans(plantest.NoOp, cache(nil), "all but the token is read")
		s.converges(plantest.Update, cache(values{"auth_token": secondToken}), "no read gives the token")
		assert.Equal(t, []string{secondToken}, s.cache().Tokens)
	})
}

func TestCacheTokenChangedInTheConsole(t *testing.T) {
	tell(t, cacheType, frameworkOnly, tokenChangedInTheConsole("auth_token"))
}

func TestCacheWriteOnlyTokenChangedInTheConsole(t *testing.T) {
	tell(t, cacheType, frameworkOnly, tokenChangedInTheConsole("auth_token_wo"), runner.NeedsWriteOnly)
}

func tokenChangedInTheConsole(attribute string) func(*testing.T, *scene) {
	return func(t *testing.T, s *scene) {
		config := cache(values{attribute: firstToken})
		s.Apply(config)
		require.NoError(t, s.console.ModifyReplicationGroup("redis", cloud.ReplicationGroupChange{AuthToken: secondToken}))
		s.converges(plantest.Update, config, "the token's date has moved")
		assert.Equal(t, []string{firstToken}, s.cache().Tokens)
	}
}

func TestCacheKeyByIDOrARN(t *testing.T) {
	const id = "1234abcd-12ab-34cd-56ef-1234567890ab"
	arn := func(region, account string) string { return "arn:aws:kms:" + region + ":" + account + ":key/" + id }
	key := func(text string) values { return cache(values{"kms_key_id": text}) }

	tell(t, cacheType, frameworkOnly, func(t *testing.T, s *scene) {
		s.converges(plantest.Create, key(id), "the service answers the ARN")
		assert.Equal(t, arn(cloud.Region, cloud.Account), s.cache().KMSKeyID)
		assert.Equal(t, id, s.Refresh().State.Values["kms_key_id"], "a read keeps the spelling")
		s.stores(key(arn(cloud.Region, cloud.Account)), "the same key by ARN")
		s.plans(plantest.Replace, key(arn(cloud.Region, cloud.PeerAccount)), "another account")
		s.plans(plantest.Replace, key(arn("eu-west-1", cloud.Account)), "another region")

		s.Import("redis")
		s.converges(plantest.Update, cache(values{"kms_key_id": id, "description": "carts"}), "state has the ARN")
		s.plans(plantest.Replace, key(id[1:]), "a mere suffix")
	})
}

func TestCacheEndpointDoesNotReplaceItsDependent(t *testing.T) {
	tell(t, cacheType, []kind{onFramework, onSDK, onWrappedSDK, onStock}, func(t *testing.T, s *scene) {
		dependent := s.dependent("primary_endpoint_address")
		s.Apply(cache(values{"engine_version": "7.1"}))

		s.plans(plantest.Update, cache(values{"engine_version": "7.1", "description": "carts"}), "an unrelated edit")
		if s.kind == onStock.name {
			assert.Equal(t, plantest.Replace, s.ActionOf(dependent), "the stock framework makes the endpoint unknown")
		} else {
			assert.Equal(t, plantest.NoOp, s.ActionOf(dependent))
		}

		s.applies(plantest.Update, cache(values{"engine_version": "7.1", flag: false}), "this edit does move the endpoint")
		assert.Equal(t, plantest.Replace, s.ActionOf(dependent))
	}, runner.NeedsCLI)
}

func TestCacheEndpointStaysKnown(t *testing.T) {
	tell(t, cacheType, bothSDKs, func(t *testing.T, s *scene) {
		s.Apply(cache(values{"engine_version": "7.1"}))
		const endpoint = "primary_endpoint_address"
		assert.NotContains(t, s.Plan(cache(values{"engine_version": "7.1", "description": "carts"})).Unknown, endpoint)
		assert.Contains(t, s.Plan(cache(values{"engine_version": "7.1", flag: plantest.Unknown(true)})).Unknown, endpoint)
	})
}
