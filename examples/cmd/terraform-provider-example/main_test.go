package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

const (
	firstPassword  = "first-correct-horse"
	secondPassword = "second-correct-horse"
	rotate         = "-var=password=" + secondPassword
)

// TestSamples runs the real binary on the sample configurations, as the README says to.
func TestSamples(t *testing.T) {
	bin := t.TempDir()
	built := sync.OnceValue(func() error { return exec.Command("go", "build", "-o", bin, ".").Run() })
	start := func(t *testing.T, e runner.Engine, folder string) *user {
		require.NoError(t, built())
		return newUser(t, e, bin, folder)
	}

	t.Run("ordinary", func(t *testing.T) {
		runner.Each(t, func(t *testing.T, e runner.Engine) {
			u := start(t, e, ".")
			u.run("get")
			u.run("apply", "-auto-approve")
			u.run("plan", "-detailed-exitcode")
			before := u.held()

			output := u.run("apply", "-auto-approve", "-var=token_version=2", rotate)
			assert.Contains(t, output, "Replacement may turn out to be needed", "the flag was unknown")
			u.run("plan", "-detailed-exitcode", "-var=token_version=2", rotate)
			after := u.held()
			assert.NotContains(t, after.Writes, "DeleteReplicationGroup")
			assert.NotEqual(t, before.ReplicationGroups["sessions"].Tokens, after.ReplicationGroups["sessions"].Tokens)
			assert.Equal(t, secondPassword, after.Stacks["database"].Parameters["Password"])
			assert.Equal(t, secondPassword, after.StackSets["databases"].Instances[cloud.PeerAccount]["Password"])

			u.run("destroy", "-auto-approve")
			left := u.held()
			assert.Zero(t, len(left.ReplicationGroups)+len(left.LoadBalancers)+len(left.Policies)+len(left.Rules)+len(left.Stacks)+len(left.StackSets))
		}, runner.NeedsCLI)
	})

	t.Run("write-only", func(t *testing.T) {
		runner.Each(t, func(t *testing.T, e runner.Engine) {
			u := start(t, e, "write-only")
			u.run("apply", "-auto-approve")
			u.run("plan", "-detailed-exitcode")
			u.run("apply", "-auto-approve", rotate)
			u.run("plan", "-detailed-exitcode", rotate)
			assert.Equal(t, []string{secondPassword}, u.held().ReplicationGroups["sessions"].Tokens)
			assert.Equal(t, secondPassword, u.held().Stacks["database"].Parameters["Password"])

			state, err := os.ReadFile(filepath.Join(u.dir, "terraform.tfstate"))
			require.NoError(t, err)
			assert.NotContains(t, string(state), secondPassword)
		}, runner.NeedsCLI, runner.NeedsWriteOnly)
	})
}

// user runs a CLI in a copy of the samples.
type user struct {
	t                    *testing.T
	cli, dir, configFile string
}

func newUser(t *testing.T, e runner.Engine, bin, folder string) *user {
	root := t.TempDir()
	require.NoError(t, os.CopyFS(root, os.DirFS("../../tf")))
	u := &user{t, e.Path(), filepath.Join(root, folder), filepath.Join(root, "dev.tfrc")}
	// Whoever ran the samples by hand has left these behind.
	for _, name := range []string{"cloud.json", "terraform.tfstate", ".terraform"} {
		require.NoError(t, os.RemoveAll(filepath.Join(u.dir, name)))
	}
	config := fmt.Sprintf("provider_installation {\n  dev_overrides {\n    %q = %q\n  }\n}\n", address, bin)
	require.NoError(t, os.WriteFile(u.configFile, []byte(config), 0o600))
	return u
}

// run fails the test unless the command succeeds and prints no password.
func (u *user) run(command string, args ...string) string {
	u.t.Helper()
	cmd := exec.Command(u.cli, append([]string{command, "-no-color"}, args...)...)
	cmd.Dir = u.dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "TF_") })
	cmd.Env = append(cmd.Env, "TF_CLI_CONFIG_FILE="+u.configFile, "CHECKPOINT_DISABLE=1")
	output, err := cmd.CombinedOutput()
	require.NoError(u.t, err, "%s", output)
	assert.NotContains(u.t, string(output), firstPassword)
	assert.NotContains(u.t, string(output), secondPassword)
	return string(output)
}

func (u *user) held() cloud.Holdings {
	holdings, err := cloud.Open(filepath.Join(u.dir, "cloud.json")).Inspect()
	require.NoError(u.t, err)
	return holdings
}
