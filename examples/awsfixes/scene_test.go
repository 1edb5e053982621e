//go:build aws

package awsfixes_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/awsfixes"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

type values = plantest.Values

var with = plantest.With

// scene is one resource on one engine. It starts on upstream alone.
type scene struct {
	*runner.Session
	t        *testing.T
	provider *sharedProvider
	typeName string
	name     string // no other scene has it
}

// story runs on every engine, beside the other stories.
func story(t *testing.T, typeName string, tell func(t *testing.T, s *scene)) {
	t.Parallel()
	storyOn(t, upstream, typeName, tell)
}

func storyOn(t *testing.T, provider *sharedProvider, typeName string, tell func(t *testing.T, s *scene)) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		t.Parallel()
		s := &scene{t: t, provider: provider, typeName: typeName, name: newName()}
		s.Session = e.Start(t, s.target(provider))
		tell(t, s)

		s.unwrap()
		s.Refresh() // Upstream opens whatever state the story has left.
	})
}

var names atomic.Int32

func newName() string { return fmt.Sprintf("story%04d", names.Add(1)) }

func (s *scene) target(server tfprotov5.ProviderServer) plantest.Target {
	return s.provider.target(server, s.typeName)
}

// wrap hands the state to the provider with the fixes.
func (s *scene) wrap() { s.Switch(s.target(settleserver.Wrap5(s.provider, awsfixes.Table))) }

// unwrap hands the state back to upstream alone.
func (s *scene) unwrap() { s.Switch(s.target(s.provider)) }

func (s *scene) plans(want plantest.Action, config values, options ...plantest.Option) plantest.Result {
	s.t.Helper()
	result := s.Plan(config, options...)
	require.Equal(s.t, want, result.Action, "%s", result)
	return result
}

func (s *scene) applies(want plantest.Action, config values, options ...plantest.Option) plantest.Result {
	s.t.Helper()
	result := s.Apply(config, options...)
	require.Equal(s.t, want, result.Action, "%s", result)
	return result
}

// stores applies config with the fixes, and checks that upstream is not asked to, and that the next plan is empty.
func (s *scene) stores(config values) {
	s.t.Helper()
	s.Switch(s.target(settleserver.Wrap5(refusesToApply{s.provider}, awsfixes.Table)))
	s.applies(plantest.Update, config)
	s.wrap()
	s.plans(plantest.NoOp, config)
}

type refusesToApply struct{ *sharedProvider }

func (refusesToApply) ApplyResourceChange(context.Context, *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return nil, errors.New("upstream was asked to apply an update that should only be stored")
}

func (s *scene) id() string { return s.State().Values["id"].(string) }

// create makes, on upstream alone, a resource that a story needs beside its own, and returns its state.
func create(t testing.TB, typeName string, config values) values {
	t.Helper()
	return plantest.New(t, upstream.target(upstream, typeName)).Apply(config).State.Values
}

// network is a new VPC with one subnet.
type network struct{ vpc, subnet, defaultGroup string }

func newNetwork(t testing.TB) network {
	t.Helper()
	vpc := create(t, "aws_vpc", values{"cidr_block": "10.0.0.0/16"})
	subnet := create(t, "aws_subnet", values{"vpc_id": vpc["id"], "cidr_block": "10.0.1.0/24"})
	return network{vpc["id"].(string), subnet["id"].(string), vpc["default_security_group_id"].(string)}
}

func (n network) newGroup(t testing.TB) string {
	t.Helper()
	return aws.do(t, "ec2", call{"Action": "CreateSecurityGroup", "GroupName": newName(), "GroupDescription": "test", "VpcId": n.vpc}).all("groupId")[0]
}
