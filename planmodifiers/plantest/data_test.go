package plantest_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func TestReadData(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS(), &zoneData{}))
		applied := s.Apply(values{"name": "a", "ttl": 60})
		read := s.ReadData("test_zone", values{"name": plantest.Unknown("a")})
		assert.Equal(t, values{"name": "a", "ttl": 60}, read.Data)
		assert.Equal(t, applied.State, read.State)

		assert.Equal(t, plantest.ProviderError, s.Try().ReadData("test_zone", values{"name": "b"}).Failure())
		assert.Equal(t, plantest.InvalidConfig, s.Try().ReadData("test_zone", nil).Failure())
		assert.Equal(t, plantest.InvalidConfig, s.Try().ReadData("test_other", nil).Failure())
	})
}

// spoiledReads spoils what a data source and Read return, after the framework's own checks.
type spoiledReads struct {
	tfprotov6.ProviderServer
	spoil func(tftypes.Value) tftypes.Value
}

func (s spoiledReads) ReadDataSource(_ context.Context, req *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	state, err := s.spoiled(req.Config)
	return &tfprotov6.ReadDataSourceResponse{State: state}, err
}

func (s spoiledReads) ReadResource(_ context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	state, err := s.spoiled(req.CurrentState)
	return &tfprotov6.ReadResourceResponse{NewState: state}, err
}

func (s spoiledReads) spoiled(encoded *tfprotov6.DynamicValue) (*tfprotov6.DynamicValue, error) {
	typ := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"name": tftypes.String, "ttl": tftypes.Number}}
	value, err := encoded.Unmarshal(typ)
	if err != nil {
		return nil, err
	}
	spoiled, err := tfprotov6.NewDynamicValue(typ, s.spoil(value))
	return &spoiled, err
}

func spoiling(spoil func(tftypes.Value) tftypes.Value) plantest.Target {
	target := plantest.Resource(withAttributes(attributes{"ttl": schema.Int64Attribute{Computed: true}}), nil, &zoneData{})
	target.Server = spoiledReads{target.Server, spoil}
	return target
}

func unknownTTL(v tftypes.Value) tftypes.Value { return with(v, "ttl", plantest.Unknown(nil)) }

func TestADataSourceMustReturnKnownValues(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		for _, spoil := range []func(tftypes.Value) tftypes.Value{unknownTTL, func(v tftypes.Value) tftypes.Value { return tfvalue.Null(v.Type()) }} {
			target := spoiling(spoil)
			target.TypeName = ""
			result := e.Start(t, target).Try().ReadData("test_zone", named)
			assert.Equal(t, plantest.InvalidResult, result.Failure(), result)
			assert.Nil(t, result.Data)
		}
	})
}

func TestReadMustReturnKnownValues(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, spoiling(unknownTTL))
		applied := s.Apply(named)
		assert.Equal(t, plantest.NoOp, s.Plan(named, plantest.NoRefresh()).Action)
		assert.Equal(t, plantest.InvalidResult, s.Try().Plan(named).Failure())
		assert.Equal(t, applied.State, s.Try().Refresh().State)
		assert.Equal(t, plantest.InvalidResult, s.Try().Import("a").Failure())
	}, runner.NeedsCurrentTerraform)
}
