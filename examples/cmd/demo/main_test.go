package main

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

const table = `
Redis cluster: an unknown value forces replacement
  a new token makes the TLS flag unknown             replace (wrong)      update, with a warning
  real change: TLS is turned off                     replace              replace

TLS policy: one name comes back as 94 entries
  nothing is edited                                  update (wrong)       no changes
  real change: a policy that allows TLS 1.0          update               update

Load balancer: removing an argument does nothing
  security_groups is removed                         no changes (wrong)   update
  real change: another group                         update               update

Security group rule: account/ID comes back as ID
  nothing is edited                                  replace (wrong)      no changes
  real change: another account                       replace              replace

Stack: a password comes back as ****
  nothing is edited                                  update (wrong)       no changes
  real change: a new password                        update               update

`

func TestEveryEnginePrintsTheSameTable(t *testing.T) {
	runner.EachEvenIfShort(t, func(t *testing.T, e runner.Engine) {
		var out strings.Builder
		require.NoError(t, run(&out, e.Path()))
		heading, rows, _ := strings.Cut(out.String(), "\n")
		assert.Contains(t, heading, "Plans by "+e.Name())
		assert.Equal(t, table, rows)
	})
}

func TestAWrongPlanIsAnError(t *testing.T) {
	err := compare(io.Discard, runner.Plantest(), withStock)
	for _, s := range stories {
		assert.ErrorContains(t, err, s.typeName+": "+s.questions[0].text)
	}
}

func TestAMissingCLIIsAnError(t *testing.T) {
	assert.ErrorContains(t, run(io.Discard, filepath.Join(t.TempDir(), "tofu")), runner.Variable)
}
