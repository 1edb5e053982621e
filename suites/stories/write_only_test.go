package stories

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// keeper is a resource with a write-only secret. SDKv2 has no private state for the
// digest, so these stories are the framework's alone.
type keeper struct {
	typeName, id      string
	attribute, update string // The secret, and the call that sends it.
	first, second     string
	// config takes the secret as a string or an unknown.
	config    func(secret any) values
	unrelated values
	live      func(*scene) string
}

var keepers = []keeper{
	{
		typeName: cacheType, id: "redis", attribute: "auth_token_wo", update: "ModifyReplicationGroup",
		first: firstToken, second: secondToken,
		config:    func(secret any) values { return cache(values{"auth_token_wo": secret}) },
		unrelated: values{"description": "carts"},
		live:      func(s *scene) string { return strings.Join(s.cache().Tokens, " and ") },
	},
	{
		typeName: stackType, id: "db", attribute: "parameters_wo", update: "UpdateStack",
		first: firstPassword, second: secondPassword,
		config: func(secret any) values {
			return stack(values{"parameters": parameters{"Size": "large"}, "parameters_wo": values{"Password": secret}})
		},
		unrelated: tagged(nil),
		live:      func(s *scene) string { return s.stack().Parameters["Password"] },
	},
}

func tellOfKeepers(t *testing.T, story func(*testing.T, *scene, keeper), needs ...runner.Need) {
	t.Parallel()
	for _, k := range keepers {
		t.Run(k.attribute, func(t *testing.T) {
			tell(t, k.typeName, frameworkOnly, func(t *testing.T, s *scene) { story(t, s, k) }, append(needs, runner.NeedsWriteOnly)...)
		})
	}
}

func TestWriteOnlySecretRotates(t *testing.T) {
	tellOfKeepers(t, func(t *testing.T, s *scene, k keeper) {
		s.converges(plantest.Create, k.config(k.first), "the same secret plans nothing")
		s.applies(plantest.Update, plantest.With(k.config(k.first), k.unrelated), "an unrelated edit")
		assert.Equal(t, k.first, k.live(s))

		rotated := plantest.With(k.config(k.second), k.unrelated)
		require.NoError(t, s.console.FailNext(k.update))
		s.refused(rotated, "unavailable")
		s.converges(plantest.Update, rotated, "the rotation failed")
		assert.Equal(t, k.second, k.live(s))
	})
}

func TestWriteOnlySecretUnknown(t *testing.T) {
	tellOfKeepers(t, func(t *testing.T, s *scene, k keeper) {
		s.Apply(k.config(k.first))
		s.applies(plantest.Update, k.config(plantest.Unknown(k.first)), "it turns out the same")
		assert.Len(t, s.held().Writes, 1)
		s.applies(plantest.Update, k.config(plantest.Unknown(k.second)), "it turns out different")
		assert.Equal(t, k.second, k.live(s))
		s.plans(plantest.NoOp, k.config(k.second), "the rotation is done")
	})
}

func TestWriteOnlySecretAfterImport(t *testing.T) {
	tellOfKeepers(t, func(t *testing.T, s *scene, k keeper) {
		s.Apply(k.config(k.first))
		s.Import(k.id)
		s.converges(plantest.Update, k.config(k.second), "there is no record")
		assert.Equal(t, k.second, k.live(s))
	})
}

func TestWriteOnlySecretUnderIgnoreChanges(t *testing.T) {
	tellOfKeepers(t, func(t *testing.T, s *scene, k keeper) {
		ignored := plantest.IgnoreChanges(k.attribute)
		s.Apply(k.config(k.first), ignored)
		s.Apply(k.config(k.second), ignored)
		s.plans(plantest.NoOp, k.config(k.second), "quiet after at most one update", ignored)
		s.converges(plantest.Update, plantest.With(k.config(k.second), k.unrelated), "an unrelated edit", ignored)
		assert.Equal(t, k.first, k.live(s), "the ignored secret was neither sent nor removed")

		s.converges(plantest.Update, plantest.With(k.config(k.second), k.unrelated), "no longer ignored")
		assert.Equal(t, k.second, k.live(s))
	})
}

func TestWriteOnlySecretIsNotStored(t *testing.T) {
	tellOfKeepers(t, func(t *testing.T, s *scene, k keeper) {
		s.Apply(k.config(k.first))
		rotation := s.applies(plantest.Update, k.config(k.second), "a rotation")
		hides(t, "the plan", s.PlanText(), "updated_", k.first, k.second)
		hides(t, "the state file", string(s.StateFile()), k.attribute, k.first, k.second)
		hides(t, "the private state", fmt.Sprint(rotation.State.PrivateKeys()), "digest", k.second, base64.RawStdEncoding.EncodeToString([]byte(k.second)))
	})
}

func TestWriteOnlySecretIsInNoLog(t *testing.T) {
	tellOfKeepers(t, func(t *testing.T, s *scene, k keeper) {
		s.Trace()
		s.Apply(k.config(k.first))
		s.applies(plantest.Update, k.config(k.second), "a rotation")
		hides(t, "the trace log", s.Logs(), `"@module":"sdk.`, k.first, k.second)
	}, runner.NeedsCLI)
}

func TestWriteOnlyTokenAddedAndRemoved(t *testing.T) {
	tell(t, cacheType, frameworkOnly, func(t *testing.T, s *scene) {
		users := values{"user_group_ids": []string{"readers"}}
		s.converges(plantest.Create, cache(nil), "no secret")
		s.converges(plantest.Update, cache(values{"auth_token_wo": firstToken}), "added")
		assert.Equal(t, []string{firstToken}, s.cache().Tokens)

		s.refused(cache(nil), "only while moving to user groups")
		s.converges(plantest.Update, cache(users), "removed")
		assert.Equal(t, []string{""}, s.cache().Tokens)
	}, runner.NeedsWriteOnly)
}

func TestWriteOnlyParameterAddedAndRemoved(t *testing.T) {
	tell(t, stackType, frameworkOnly, func(t *testing.T, s *scene) {
		s.Apply(stackWith(firstPassword))
		s.converges(plantest.Update, plantest.With(stackWith(firstPassword), values{"parameters_wo": parameters{"Salt": "sea"}}), "added")
		assert.Equal(t, "sea", s.stack().Parameters["Salt"])

		s.converges(plantest.Update, stackWith(firstPassword), "removed")
		assert.Equal(t, deployed(firstPassword), s.stack().Parameters)

		s.refused(plantest.With(stackWith(firstPassword), values{"parameters_wo": parameters{"Tier": "gold"}}), "Tier must be marked NoEcho")
	}, runner.NeedsWriteOnly)
}

func TestSecretMovesToWriteOnly(t *testing.T) {
	tell(t, cacheType, frameworkOnly, func(t *testing.T, s *scene) {
		s.Apply(cache(values{"auth_token": firstToken}))
		require.Contains(t, string(s.StateFile()), firstToken)
		s.refused(cache(values{"auth_token": firstToken, "auth_token_wo": firstToken}), "not both")

		s.converges(plantest.Update, cache(values{"auth_token_wo": firstToken}), "the same token, out of state")
		assert.Equal(t, []string{firstToken}, s.cache().Tokens)
		assert.NotContains(t, string(s.StateFile()), firstToken)
	}, runner.NeedsWriteOnly)
}
