//go:build aws

package awsfixes_test

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/internal/realtest"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

// oneAlias has two types that the table lists.
const oneAlias = `
provider "aws" {
  alias = "a%[1]d"
  %[2]s
}

resource "aws_security_group_rule" "a%[1]d" {
  provider                 = aws.a%[1]d
  type                     = "ingress"
  protocol                 = "tcp"
  from_port                = 100%[1]d
  to_port                  = 100%[1]d
  security_group_id        = %[3]q
  source_security_group_id = %[4]q
}

resource "aws_vpc_security_group_ingress_rule" "a%[1]d" {
  provider                     = aws.a%[1]d
  ip_protocol                  = "tcp"
  from_port                    = 200%[1]d
  to_port                      = 200%[1]d
  security_group_id            = %[4]q
  referenced_security_group_id = %[3]q
}
`

func newFolderWithAliases(t testing.TB, cli string, aliases int) *realtest.Folder {
	var arguments, text strings.Builder
	for name, value := range providerConfig {
		fmt.Fprintf(&arguments, "%s = %#v\n", name, value)
	}
	network := newNetwork(t)
	first, second := network.newGroup(t), network.newGroup(t)
	for i := range aliases {
		fmt.Fprintf(&text, oneAlias, i, &arguments, first, second)
	}
	f := upstream.NewFolder(t, cli)
	f.Write("main.tf", text.String())
	return f
}

// debugLog runs the CLI, and returns the providers' log.
func debugLog(t *testing.T, f *realtest.Folder, arguments ...string) string {
	path := filepath.Join(t.TempDir(), "log")
	f.Env = []string{"TF_LOG_PROVIDER=debug", "TF_LOG_PROVIDER_AWS=debug", "TF_LOG_PATH=" + path}
	f.Run(arguments...)
	f.Env = nil
	log, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(log)
}

func TestNoAliasLoadsTheSchemasAgain(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		const asking = "tfsettle: asking for all schemas"
		f := newFolderWithAliases(t, e.Path(), 2)
		f.Wrap()
		assert.Zero(t, strings.Count(debugLog(t, f, "plan"), asking))

		// Near miss: a wrapper script stays the parent of each process, so they seem to be of different runs.
		script := filepath.Join(t.TempDir(), "terraform-provider-aws")
		require.NoError(t, os.WriteFile(script, fmt.Appendf(nil, "#!/bin/sh\n%q\nexit\n", upstream.Command(t)), 0o700))
		f.Use(filepath.Dir(script))
		assert.NotZero(t, strings.Count(debugLog(t, f, "plan"), asking))
	}, runner.NeedsCLI, runner.NeedsWriteOnly) // An old CLI asks every process for its schemas.
}

// BenchmarkFourAliases takes the CPU time of terraform plan, with all its processes. One proxy runs with
// an empty table, with ours, with a pattern for every type as well, and with ours and no handover, in turns.
func BenchmarkFourAliases(b *testing.B) {
	cli, err := runner.CLI(filepath.SplitList(cmp.Or(os.Getenv(runner.Variable), "terraform"))[0])
	require.NoError(b, err)
	proxy := b.TempDir()
	output, err := exec.Command("go", "build", "-o", filepath.Join(proxy, "terraform-provider-aws"), "./testdata/proxy").CombinedOutput()
	require.NoError(b, err, "%s", output)
	f := newFolderWithAliases(b, cli.Path(), 4)
	require.Contains(b, f.Run("apply", "-auto-approve"), "8 added")
	f.Use(proxy)

	blocked := filepath.Join(aws.dir, "blocked") // A file stands where the folder for the schemas would.
	require.NoError(b, os.MkdirAll(blocked, 0o700))
	require.NoError(b, os.WriteFile(filepath.Join(blocked, fmt.Sprint("tfsettle-", os.Geteuid())), nil, 0o600))
	variants := map[string][]string{
		"empty": {"TABLE=empty"}, "fixes": {"TABLE=fixes"}, "every-type": {"TABLE=every-type"}, "no-handover": {"TABLE=fixes", "TMPDIR=" + blocked},
	}

	seconds := map[string]float64{}
	for b.Loop() {
		for name, variables := range variants {
			f.Env = variables
			require.Contains(b, f.Run("plan"), "No changes.")
			seconds[name] += f.LastCPU.Seconds()
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(seconds["empty"]/float64(b.N), "CPU-s/empty")
	for name := range variants {
		if name != "empty" {
			b.ReportMetric(100*(seconds[name]/seconds["empty"]-1), "%more/"+name)
		}
	}
}
