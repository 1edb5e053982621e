//go:build aws

package awsfixes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const encryption = "transit_encryption_enabled"

func replicationGroup(name, version string) values {
	return values{"replication_group_id": name, "description": "sessions", "node_type": "cache.t3.micro", "engine_version": version, encryption: true}
}

func TestUnknownEncryptionOnRedis6(t *testing.T) {
	upstream.Story(t, "aws_elasticache_replication_group", func(t *testing.T, s *scene) {
		config := replicationGroup(s.Name, "6.2")
		same := with(config, values{encryption: plantest.Unknown(true), "description": "edited"})
		different := with(same, values{encryption: plantest.Unknown(false)})
		s.Apply(config)
		s.Plans(plantest.NoOp, config)
		assert.Equal(t, []string{encryption}, s.Plans(plantest.Replace, same).Replacing, "the fault")

		s.Wrap()
		s.Plans(plantest.NoOp, config)
		updated := s.Applies(plantest.Update, same)
		assert.Len(t, updated.Warnings(), 1)
		assert.NotContains(t, updated.Unknown, "primary_endpoint_address")
		assert.Equal(t, "edited", updated.State.Values["description"])

		assert.Equal(t, plantest.InconsistentPlan, s.Try().Apply(different).Failure())
		assert.Empty(t, aws.received(t, "DeleteReplicationGroup", s.Name))
		known := with(same, values{encryption: false})
		assert.Equal(t, []string{encryption}, s.Applies(plantest.Replace, known).Replacing)
		assert.Len(t, aws.received(t, "DeleteReplicationGroup", s.Name), 1)

		s.Unwrap()
		s.Plans(plantest.NoOp, known)
	})
}

func TestUnknownEncryptionOnRedis7(t *testing.T) {
	upstream.Story(t, "aws_elasticache_replication_group", func(t *testing.T, s *scene) {
		config := replicationGroup(s.Name, "7.1")
		unknown := with(config, values{encryption: plantest.Unknown(false)})
		off := with(config, values{encryption: false})
		s.Apply(config)
		ofUnknown, ofOff := s.Plans(plantest.Update, unknown), s.Plans(plantest.Update, off)

		s.Wrap()
		assertSamePlan(t, ofOff, s.Plan(off))
		assertSamePlan(t, ofUnknown, s.Apply(unknown))
		assert.Equal(t, false, s.State().Values[encryption])

		s.Unwrap()
		s.Plans(plantest.NoOp, off)
	})
}

func assertSamePlan(t *testing.T, want, got plantest.Result) {
	t.Helper()
	want.State, got.State = plantest.State{}, plantest.State{}
	assert.Equal(t, want, got)
}
