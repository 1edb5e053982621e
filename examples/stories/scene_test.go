package stories

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/examples/provider"
	"github.com/tfsettle/tfsettle/examples/sdkprovider"
	"github.com/tfsettle/tfsettle/examples/stock"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

type values = plantest.Values

// kind is one way of writing the resources.
type kind struct {
	name   string
	server func() (tfprotov6.ProviderServer, error)
}

var (
	onFramework = kind{"framework", providerserver.NewProtocol6WithError(provider.New())}
	onSDK       = kind{"sdkv2", func() (tfprotov6.ProviderServer, error) { return sdkprovider.Server(context.Background()) }}
	onStock     = kind{"stock", providerserver.NewProtocol6WithError(stock.New())}

	bothKinds     = []kind{onFramework, onSDK}
	frameworkOnly = []kind{onFramework}
)

// scene is one resource of one kind on one engine, with a service of its own.
type scene struct {
	*runner.Session
	t       *testing.T
	console *cloud.Client
	kind    string

	typeName, cloudFile string
}

// tell runs story for each kind on each engine.
func tell(t *testing.T, typeName string, kinds []kind, story func(*testing.T, *scene), needs ...runner.Need) {
	t.Parallel()
	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			runner.Each(t, func(t *testing.T, e runner.Engine) {
				file := filepath.Join(t.TempDir(), "cloud.json")
				s := &scene{t: t, console: cloud.Open(file), kind: k.name, typeName: typeName, cloudFile: file}
				s.Session = e.Start(t, s.target(k))
				story(t, s)
			}, needs...)
		})
	}
}

func (s *scene) target(k kind) plantest.Target {
	server, err := k.server()
	require.NoError(s.t, err)
	return plantest.Target{Server: server, TypeName: s.typeName, ProviderConfig: values{"cloud_file": s.cloudFile}}
}

func (s *scene) plans(want plantest.Action, config values, reason string, options ...plantest.Option) plantest.Result {
	s.t.Helper()
	result := s.Plan(config, options...)
	assert.Equal(s.t, want, result.Action, "%s\n%s", reason, result)
	return result
}

func (s *scene) applies(want plantest.Action, config values, reason string, options ...plantest.Option) plantest.Result {
	s.t.Helper()
	result := s.Apply(config, options...)
	require.Equal(s.t, want, result.Action, "%s\n%s", reason, result)
	return result
}

// converges applies config, and checks that the next plan is empty.
func (s *scene) converges(want plantest.Action, config values, reason string, options ...plantest.Option) plantest.Result {
	s.t.Helper()
	result := s.applies(want, config, reason, options...)
	s.plans(plantest.NoOp, config, "the plan after: "+reason, options...)
	return result
}

// refused applies config, and checks that the provider reports an error with this text.
func (s *scene) refused(config values, text string) plantest.Result {
	s.t.Helper()
	result := s.Try().Apply(config)
	require.Equal(s.t, plantest.ProviderError, result.Failure(), "%s", result)
	assert.Contains(s.t, strings.Join(strings.Fields(result.Err().Error()), " "), text)
	return result
}

func (s *scene) held() cloud.Holdings {
	s.t.Helper()
	holdings, err := s.console.Inspect()
	require.NoError(s.t, err)
	return holdings
}

// hides checks that text was really captured, by a word that it must hold, and has no secret.
func hides(t *testing.T, what, text, mustHold string, secrets ...string) {
	t.Helper()
	assert.True(t, strings.Contains(text, mustHold), "%s lacks %q", what, mustHold)
	for _, secret := range secrets {
		assert.False(t, strings.Contains(text, secret), "%s shows %q", what, secret)
	}
}

// dependent is HCL for a resource that any change to an attribute of the scene's resource replaces.
func (s *scene) dependent(attribute string) (address string) {
	s.AddHCL(fmt.Sprintf(`resource "terraform_data" "dependent" { triggers_replace = %s.%s }`, s.Address(), attribute))
	return "terraform_data.dependent"
}

func (s *scene) sdk() bool { return s.kind == onSDK.name }
