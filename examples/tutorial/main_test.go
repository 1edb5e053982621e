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

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

// TestTheBinary follows the tutorial's last step, and then makes drift as it suggests.
func TestTheBinary(t *testing.T) {
	bin := t.TempDir()
	built := sync.OnceValue(exec.Command("go", "build", "-o", filepath.Join(bin, "terraform-provider-tutorial"), ".").Run)
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		require.NoError(t, built())
		dir := t.TempDir()
		read := func(file string) string {
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			return string(text)
		}
		write := func(name, text string) {
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		}
		run := func(exitCode int, args ...string) {
			cli := exec.Command(e.Path(), args...)
			cli.Dir = dir
			cli.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "TF_") })
			cli.Env = append(cli.Env, "TF_CLI_CONFIG_FILE="+filepath.Join(dir, "dev.tfrc"), "CHECKPOINT_DISABLE=1")
			output, _ := cli.CombinedOutput()
			require.Equal(t, exitCode, cli.ProcessState.ExitCode(), "%s", output)
		}
		write("dev.tfrc", fmt.Sprintf("provider_installation {\n dev_overrides {\n \"example.com/tfsettle/tutorial\" = %q\n }\n}\n", bin))
		write("main.tf", read("main.tf"))

		run(0, "apply", "-auto-approve")
		run(0, "plan", "-detailed-exitcode")
		write("cloud.json", strings.Replace(read(filepath.Join(dir, "cloud.json")), "shop:Get", "shop:*", 1))
		run(2, "plan", "-detailed-exitcode")
	}, runner.NeedsCLI)
}
