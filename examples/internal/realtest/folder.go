package realtest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/pluginclient"
)

func (p Provider) binaryName() string { return "terraform-provider-" + p.name() }

func (p Provider) buildCommand() (string, error) {
	dir := filepath.Join(p.Dir, "wrapped")
	return dir, p.build(dir, "../cmd/"+p.binaryName())
}

// build compiles a package, or files, as the provider in dir.
func (p Provider) build(dir string, sources ...string) error {
	args := append([]string{"build", "-o", filepath.Join(dir, p.binaryName())}, sources...)
	if output, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}

// Command returns the path of the provider's command from examples/cmd, which it builds once.
func (u *Upstream) Command(t testing.TB) string {
	dir, err := u.commandFolder()
	require.NoError(t, err)
	return filepath.Join(dir, u.binaryName())
}

// Folder is a user's working folder, in which a CLI starts the provider itself, by dev_overrides.
type Folder struct {
	Binary  string        // the value of TFSETTLE_UPSTREAM
	LastCPU time.Duration // of the last run, with the providers that it started
	Env     []string      // further variables for the CLI

	t        testing.TB
	upstream *Upstream
	cli, dir string
}

// NewFolder returns a folder with a provider block. It starts on upstream alone.
func (u *Upstream) NewFolder(t testing.TB, cli string) *Folder {
	f := &Folder{Binary: os.Getenv(pluginclient.UpstreamVariable), t: t, upstream: u, cli: cli, dir: t.TempDir()}
	block := fmt.Sprintf("terraform {\nrequired_providers {\n%[1]s = { source = %[2]q }\n}\n}\nprovider %[1]q {\n", u.name(), u.Source)
	for name, value := range u.Config {
		block += fmt.Sprintf("%s = %#v\n", name, value)
	}
	f.Write("provider.tf", block+"}\n")
	require.NoError(t, os.Symlink(f.Binary, filepath.Join(f.dir, u.binaryName())))
	f.Unwrap()
	return f
}

// Write writes a file into the folder, and returns its path.
func (f *Folder) Write(name, text string) string {
	path := filepath.Join(f.dir, name)
	require.NoError(f.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// Wrap makes later runs use the provider's command.
func (f *Folder) Wrap() { f.Use(filepath.Dir(f.upstream.Command(f.t))) }

// Unwrap makes later runs use upstream alone.
func (f *Folder) Unwrap() { f.Use(f.dir) }

// Use makes later runs use the provider in dir.
func (f *Folder) Use(dir string) {
	f.Write("dev.tfrc", fmt.Sprintf("provider_installation {\ndev_overrides {\n%q = %q\n}\n}\n", f.upstream.Source, dir))
}

// Run returns what the CLI printed.
func (f *Folder) Run(args ...string) string {
	f.t.Helper()
	var failure bytes.Buffer
	command := exec.Command(f.cli, args...)
	command.Dir, command.Stderr = f.dir, &failure
	command.Env = slices.Concat(f.upstream.Env, []string{
		"CHECKPOINT_DISABLE=1", "TF_INPUT=0", "TF_CLI_ARGS=-no-color", "TF_CLI_CONFIG_FILE=dev.tfrc", pluginclient.UpstreamVariable + "=" + f.Binary,
	}, f.Env)
	output, err := command.Output()
	require.NoError(f.t, err, "%s%s", output, &failure)
	f.LastCPU = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	return string(output)
}
