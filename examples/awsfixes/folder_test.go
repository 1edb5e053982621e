//go:build aws

package awsfixes_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// The two folders that dev_overrides can point at. Each holds a terraform-provider-aws.
var (
	upstreamFolder = sync.OnceValues(func() (string, error) {
		dir := filepath.Join(aws.dir, "upstream")
		if err := os.Mkdir(dir, 0o700); err != nil {
			return "", err
		}
		return dir, os.Symlink(os.Getenv(upstreamVariable), filepath.Join(dir, "terraform-provider-aws"))
	})
	commandFolder = sync.OnceValues(func() (string, error) {
		dir := filepath.Join(aws.dir, "wrapped")
		if output, err := exec.Command("go", "build", "-o", dir+"/", "../cmd/terraform-provider-aws").CombinedOutput(); err != nil {
			return "", fmt.Errorf("%w\n%s", err, output)
		}
		return dir, nil
	})
)

// folder is a user's working folder, in which a CLI starts the provider itself.
type folder struct {
	t        testing.TB
	cli      string
	dir      string
	upstream string // the value of TFSETTLE_UPSTREAM

	lastCPU time.Duration // of the last run, with the providers that it started
}

func newFolder(t testing.TB, cli string) *folder {
	f := &folder{t: t, cli: cli, dir: t.TempDir(), upstream: os.Getenv(upstreamVariable)}
	block := "terraform {\nrequired_providers {\naws = { source = \"hashicorp/aws\" }\n}\n}\nprovider \"aws\" {\n"
	for name, value := range providerConfig {
		block += fmt.Sprintf("%s = %#v\n", name, value)
	}
	f.write("provider.tf", block+"}\n")
	return f
}

func (f *folder) write(name, text string) {
	require.NoError(f.t, os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o600))
}

func (f *folder) use(provider func() (string, error)) {
	dir, err := provider()
	require.NoError(f.t, err)
	f.write("dev.tfrc", fmt.Sprintf("provider_installation {\ndev_overrides {\n\"hashicorp/aws\" = %q\n}\n}\n", dir))
}

// run returns what the CLI printed.
func (f *folder) run(args ...string) string {
	f.t.Helper()
	command := exec.Command(f.cli, append(args, "-no-color", "-input=false")...)
	command.Dir = f.dir
	command.Env = append(aws.environment(), "CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE=dev.tfrc", upstreamVariable+"="+f.upstream)
	output, err := command.CombinedOutput()
	require.NoError(f.t, err, "%s", output)
	f.lastCPU = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	return string(output)
}
