package adopting

import (
	"bufio"
	"context"
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

const (
	address = "example.com/acme/acme"
	// mainVariable makes the test binary run one of the mains below, as a provider of its own.
	mainVariable = "ACME_MAIN"
)

var debug = flag.Bool("debug", false, "serve until interrupted, and print how to attach")

var mains = map[string]func(objects *sync.Map){
	"sdk": func(objects *sync.Map) {
		p := sdkProvider(objects)
		plugin.Serve(&plugin.ServeOpts{
			Debug:            *debug,
			ProviderAddr:     address,
			GRPCProviderFunc: func() tfprotov5.ProviderServer { return Server(p) },
		})
	},
	"mux": func(objects *sync.Map) {
		server, err := MuxServer(context.Background(), sdkProvider(objects), &frameworkProvider{objects: objects})
		if err != nil {
			log.Fatal(err)
		}
		var options []tf5server.ServeOpt
		if *debug {
			options = append(options, tf5server.WithManagedDebug())
		}
		if err := tf5server.Serve(address, func() tfprotov5.ProviderServer { return server }, options...); err != nil {
			log.Fatal(err)
		}
	},
	"bare": func(objects *sync.Map) {
		plugin.Serve(&plugin.ServeOpts{Debug: *debug, ProviderAddr: address, GRPCProviderFunc: sdkProvider(objects).GRPCProvider})
	},
}

func TestMain(m *testing.M) {
	flag.Parse()
	if main := mains[os.Getenv(mainVariable)]; main != nil {
		main(new(sync.Map))
		return
	}
	m.Run()
}

// startDebugging returns the setting that a main prints under -debug.
func startDebugging(t *testing.T, main string) (setting string) {
	provider := exec.CommandContext(t.Context(), os.Args[0], "-debug")
	provider.Env = append(os.Environ(), mainVariable+"="+main)
	provider.Cancel = func() error { return provider.Process.Signal(os.Interrupt) }
	provider.WaitDelay = 5 * time.Second
	stdout, err := provider.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, provider.Start())
	t.Cleanup(func() { _ = provider.Wait() }) // It reports the interrupt.
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if line := strings.TrimSpace(lines.Text()); strings.HasPrefix(line, "TF_REATTACH_PROVIDERS=") {
			return strings.ReplaceAll(line, "'", "")
		}
	}
	require.FailNow(t, "the provider printed no TF_REATTACH_PROVIDERS")
	return ""
}

// terraform-plugin-testing sets TF_REATTACH_PROVIDERS itself, so this runs the CLI as a person would.
func TestDebuggingKeepsTheTable(t *testing.T) {
	const source = "terraform {\n required_providers {\n acme = { source = \"" + address + "\" }\n}\n}\n"
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		for main, plan := range map[string]string{"sdk": "No changes", "mux": "No changes", "bare": "must be replaced"} {
			dir, attach := t.TempDir(), startDebugging(t, main)
			run := func(name string, args ...string) string {
				require.NoError(t, os.WriteFile(filepath.Join(dir, "main.tf"), []byte(source+configured+block(topic, name, "jobs")), 0o644))
				cli := exec.CommandContext(t.Context(), e.Path(), append(args, "-no-color")...)
				cli.Dir, cli.Env = dir, append(os.Environ(), attach, "CHECKPOINT_DISABLE=1")
				output, err := cli.CombinedOutput()
				require.NoError(t, err, "%s", output)
				return string(output)
			}
			run("Web", "apply", "-auto-approve")
			assert.Contains(t, run("Web", "plan"), plan, main)
			assert.Contains(t, run("Shop", "plan"), "must be replaced", main)
		}
	}, runner.NeedsCLI)
}
