package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

const configuration = `
terraform {
  required_providers {
    example = { source = "example.com/tfsettle/example" }
  }
}
provider "example" { cloud_file = "cloud.json" }
variable "source_group" {}
resource "example_security_group_rule" "test" {
  type                     = "ingress"
  security_group_id        = "sg-12345678"
  protocol                 = "6"
  from_port                = 443
  to_port                  = 443
  source_security_group_id = var.source_group
}
`

func TestTheBinaryServes(t *testing.T) {
	bin := t.TempDir()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		output, err := exec.Command("go", "build", "-o", filepath.Join(bin, "terraform-provider-example"), ".").CombinedOutput()
		require.NoError(t, err, "%s", output)
		dir := t.TempDir()
		overrides := fmt.Sprintf("provider_installation {\n dev_overrides {\n \"example.com/tfsettle/example\" = %q\n }\n}\n", bin)
		require.NoError(t, os.WriteFile(filepath.Join(dir, "dev.tfrc"), []byte(overrides), 0o600))
		require.NoError(t, os.WriteFile(filepath.Join(dir, "main.tf"), []byte(configuration), 0o600))

		for _, step := range []struct {
			command, flag, source string
			exitCode              int
		}{
			{"apply", "-auto-approve", "111122223333/sg-87654321", 0},
			{"plan", "-detailed-exitcode", "sg-87654321", 0},
			{"plan", "-detailed-exitcode", "sg-87654322", 2},
		} {
			cli := exec.Command(e.Path(), step.command, step.flag, "-var=source_group="+step.source)
			cli.Dir, cli.Env = dir, append(os.Environ(), "TF_CLI_CONFIG_FILE="+filepath.Join(dir, "dev.tfrc"), "CHECKPOINT_DISABLE=1")
			output, _ := cli.CombinedOutput()
			require.Equal(t, step.exitCode, cli.ProcessState.ExitCode(), "%s", output)
		}
	}, runner.NeedsCLI)
}
