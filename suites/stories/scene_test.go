package stories

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/examples/provider"
	"github.com/tfsettle/tfsettle/examples/sdkprovider"
	"github.com/tfsettle/tfsettle/examples/stock"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

type values = plantest.Values

// kind is one way of writing the resources.
type kind struct {
	name   string
	server func() plantest.Target
}

var (
	onFramework = kind{"framework", func() plantest.Target {
		return plantest.Target{Server: settleserver.NewProtocol6(provider.New())()}
	}}
	onSDK = kind{"sdkv2", func() plantest.Target {
		return plantest.Target{Server5: sdkprovider.New().GRPCProvider()}
	}}
	onWrappedSDK = kind{"sdkv2 under a table", func() plantest.Target {
		return plantest.Target{Server5: sdkprovider.Wrapped()}
	}}
	onStock = kind{"stock", func() plantest.Target {
		return plantest.Target{Server: providerserver.NewProtocol6(stock.New())()}
	}}

	bothSDKs      = []kind{onFramework, onSDK, onWrappedSDK}
	frameworkOnly = []kind{onFramework}
	// edited are the resources that were written for the library. A table adds no attribute,
	// no validator and no way to leave a secret as it is.
	edited    = []kind{onFramework, onSDK}
	tableOnly = []kind{onWrappedSDK}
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
	target := k.server()
	target.TypeName, target.ProviderConfig = s.typeName, values{"cloud_file": s.cloudFile}
	return target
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

// stores applies config, and checks that the update makes no request to the service and that the next plan is empty.
func (s *scene) stores(config values, reason string) {
	s.t.Helper()
	before := s.held()
	s.converges(plantest.Update, config, reason)
	assert.Equal(s.t, before, s.held(), reason)
}

// respellsCollection checks a configuration that spells a collection in another way. Only SDKv2 may plan to keep the old spelling.
func (s *scene) respellsCollection(config values, reason string) {
	s.t.Helper()
	if s.kind == onFramework.name {
		s.stores(config, reason)
	} else {
		s.plans(plantest.NoOp, config, reason)
	}
}

// refused applies config, and checks that the provider reports an error with this text.
func (s *scene) refused(config values, text string, options ...plantest.Option) plantest.Result {
	s.t.Helper()
	result := s.Try().Apply(config, options...)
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
