package settleserver_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

const (
	address = "tfsettle.invalid/tfsettle/test"
	// protocolVariable turns the test binary into a provider of that protocol.
	protocolVariable = "SETTLESERVER_TEST_PROTOCOL"
)

func TestMain(m *testing.M) {
	protocol, err := strconv.Atoi(os.Getenv(protocolVariable))
	if err != nil {
		os.Exit(m.Run())
	}
	if err := settleserver.Serve(context.Background(), servedProvider, providerserver.ServeOpts{Address: address, ProtocolVersion: protocol}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// servedProvider has a modifier that is an error without the server.
func servedProvider() provider.Provider {
	name := optional(caseless, stringplanmodifier.RequiresReplace(), planmodifiers.UnknownDoesNotReplace())
	return providerOf(stateless{thing("test_bucket", attributes{"name": name})})
}

func TestServeIsAProviderProcess(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		dir := t.TempDir()
		self, err := os.Executable()
		require.NoError(t, err)
		require.NoError(t, os.Symlink(self, filepath.Join(dir, "terraform-provider-test")))
		for name, text := range map[string]string{
			"cli.tfrc": fmt.Sprintf("provider_installation {\ndev_overrides {\n%q = %q\n}\n}\n", address, dir),
			"main.tf": fmt.Sprintf("terraform {\nrequired_providers {\ntest = { source = %q }\n}\n}\n", address) +
				"variable \"name\" {}\nresource \"test_bucket\" \"b\" {\nname = var.name\n}\n",
		} {
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		}
		apply := func(protocol, name string) string {
			command := exec.Command(e.Path(), "apply", "-auto-approve", "-no-color", "-var=name="+name)
			command.Dir = dir
			command.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE="+filepath.Join(dir, "cli.tfrc"), protocolVariable+"="+protocol)
			output, err := command.CombinedOutput()
			require.NoError(t, err, "%s", output)
			return string(output)
		}
		assert.Contains(t, apply("6", "web"), "1 added")
		assert.Contains(t, apply("5", "WEB"), "No changes")
		assert.Contains(t, apply("0", "Web"), "No changes")
		assert.Contains(t, apply("5", "db"), "1 destroyed")
	}, runner.NeedsCLI)
}

func TestServeRefusesWhatTheFrameworkRefuses(t *testing.T) {
	for says, opts := range map[string]providerserver.ServeOpts{
		"hostname/namespace/type": {Address: "tfsettle/test"},
		"must be 5 or 6":          {Address: address, ProtocolVersion: 4},
	} {
		assert.Error(t, providerserver.Serve(t.Context(), servedProvider, opts))
		assert.ErrorContains(t, settleserver.Serve(t.Context(), servedProvider, opts), says)
	}
}
