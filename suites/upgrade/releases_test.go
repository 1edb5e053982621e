package upgrade

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/examples/provider"
	"github.com/tfsettle/tfsettle/examples/sdkprovider"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

type values = plantest.Values

const (
	groupA = "sg-0123456789abcdef0"
	groupB = "sg-0aaaaaaaaaaaaaaaa"
	vpc    = "vpc-0123456789abcdef0"
	secret = "correct-horse-battery"

	template = `
Parameters:
  Password: {Type: String, NoEcho: true}
  Size: {Type: String, Default: small}
  Zone: {Type: String, Default: a}
Resources:
  Topic: {Type: "AWS::SNS::Topic"}
`
)

var (
	cacheConfig = values{
		"replication_group_id": "cache", "description": "d", "engine_version": "6.2.6",
		"transit_encryption_enabled": true, "auth_token": secret,
	}
	elbConfig   = values{"name": "web", "vpc_id": vpc}
	stackConfig = values{"name": "app", "template_body": template, "parameters": values{"Password": secret, "Size": "large"}}
)

// releases is one resource type in each release of the provider, over one service.
type releases struct {
	t                                  *testing.T
	console                            *cloud.Client
	cloudFile                          string
	unfixed, wrapped, fixed, framework plantest.Target
}

func newReleases(t *testing.T, typeName string) releases {
	file := filepath.Join(t.TempDir(), "cloud.json")
	target := func(server tfprotov6.ProviderServer, err error) plantest.Target {
		require.NoError(t, err)
		return plantest.Target{Server: server, TypeName: "example_" + typeName, ProviderConfig: values{"cloud_file": file}}
	}
	return releases{
		t:         t,
		console:   cloud.Open(file),
		cloudFile: file,
		unfixed:   target(tf5to6server.UpgradeServer(t.Context(), unfixedProvider().GRPCProvider)),
		wrapped:   target(tf5to6server.UpgradeServer(t.Context(), sdkprovider.Wrapped)),
		fixed:     target(sdkprovider.Server(t.Context())),
		framework: target(settleserver.NewProtocol6(provider.New())(), nil),
	}
}

func (r releases) holdings() cloud.Holdings {
	holdings, err := r.console.Inspect()
	require.NoError(r.t, err)
	return holdings
}

// oldState applies config with the unfixed release, and refreshes.
func (r releases) oldState(e runner.Engine, config values) *runner.Session {
	s := e.Start(r.t, r.unfixed)
	s.Apply(config)
	s.Refresh()
	return s
}
