package types_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

func TestValid(t *testing.T) {
	valid := settletypes.Valid()
	r := &echo.Resource{
		Attributes: echo.Attributes{
			"one":  schema.StringAttribute{Optional: true, CustomType: settletypes.StringType[cidr]{}, Validators: []validator.String{valid}},
			"set":  schema.SetAttribute{Optional: true, CustomType: settletypes.SetType[networks]{}, Validators: []validator.Set{valid}},
			"list": schema.ListAttribute{Optional: true, ElementType: settletypes.StringType[cidr]{}, Validators: []validator.List{valid}},
			"map":  schema.MapAttribute{Optional: true, ElementType: settletypes.ListType[networks]{}, Validators: []validator.Map{valid}},
		},
		Blocks: echo.Blocks{"pairs": schema.SetNestedBlock{
			CustomType: settletypes.PairsType[masked]{}, Validators: []validator.Set{valid},
			NestedObject: schema.NestedBlockObject{Attributes: echo.Attributes{"name": schema.StringAttribute{Required: true}, "value": schema.StringAttribute{Required: true}}},
		}},
	}
	pair := func(name, value string) plantest.Values { return plantest.Values{"name": name, "value": value} }
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, echo.Served(r))
		s.Plan(plantest.Values{
			"one": plantest.Unknown("::/0"), "set": []any{"::/0", plantest.Unknown("::/1")}, "list": []any{"::/0", nil},
			"map": plantest.Values{"k": []string{"::/0"}}, "pairs": []any{pair("a", "1"), pair("b", "1")},
		})
		for cause, config := range map[string]plantest.Values{
			"The value is not valid": {"one": "hunter"},
			"holds a null":           {"set": []any{"::/0", nil}},
			"index 1":                {"list": []any{"::/0", "hunter"}},
			`key "k"`:                {"map": plantest.Values{"k": []string{"hunter"}}},
			"the same name":          {"pairs": []any{pair("a", "1"), pair("a", "hunter")}},
		} {
			err := s.Try().Plan(config).Err()
			require.ErrorContains(t, err, cause)
			assert.NotContains(t, err.Error(), "hunter")
		}
	})
}

func TestValidOnAPlainTypeIsAMistake(t *testing.T) {
	r := &echo.Resource{Attributes: echo.Attributes{"one": schema.StringAttribute{Optional: true, Validators: []validator.String{settletypes.Valid()}}}}
	assert.ErrorContains(t, plantest.New(t, plantest.Resource(r, nil)).Try().Validate(plantest.Values{}).Err(), "no rule")
}

func TestValidFor(t *testing.T) {
	each, whole := settletypes.ValidFor(cidr{}), settletypes.ValidFor(networks{})
	r := &echo.Resource{Attributes: echo.Attributes{
		"one":  schema.StringAttribute{Optional: true, Validators: []validator.String{each}},
		"list": schema.ListAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.List{each}},
		"map":  schema.MapAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.Map{each}},
		"set":  schema.SetAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.Set{whole}},
	}}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, plantest.Resource(r, nil))
		s.Plan(plantest.Values{"one": "::/0", "list": []any{"::/0", nil, plantest.Unknown("::/1")}, "set": []string{"::/0"}})
		for cause, config := range map[string]plantest.Values{
			"CIDR block": {"one": "hunter"},
			"index 1":    {"list": []string{"::/0", "hunter"}},
			`key "k"`:    {"map": plantest.Values{"k": "hunter"}},
			"element 1":  {"set": []string{"hunter"}},
		} {
			err := s.Try().Plan(config).Err()
			require.ErrorContains(t, err, cause)
			assert.NotContains(t, err.Error(), "hunter")
		}
	})
}

func TestValidForARuleThatDoesNotFitIsAMistake(t *testing.T) {
	r := &echo.Resource{Attributes: echo.Attributes{"one": schema.StringAttribute{Optional: true, Validators: []validator.String{settletypes.ValidFor(networks{})}}}}
	assert.ErrorContains(t, plantest.New(t, plantest.Resource(r, nil)).Try().Validate(plantest.Values{}).Err(), "a rule that fits")
}

// lookup is a provider with one data source, which answers with the canonical network.
type lookup struct{ provider.Provider }

func (lookup) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (lookup) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)       {}
func (lookup) Resources(context.Context) []func() resource.Resource                           { return nil }
func (lookup) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return network{} }}
}

type network struct{}

func (network) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "test_network"
}

func (network) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{
		"cidr": dataschema.StringAttribute{Required: true, CustomType: settletypes.StringType[cidr]{}, Validators: []validator.String{settletypes.Valid()}},
	}
}

func (network) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("cidr"), types.StringValue("10.0.0.0/8"))...)
}

func TestDataSource(t *testing.T) {
	server := providerserver.NewProtocol6(lookup{})()
	typ := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"cidr": tftypes.String}}
	encode := func(text string) *tfprotov6.DynamicValue {
		value, err := tfprotov6.NewDynamicValue(typ, tftypes.NewValue(typ, map[string]tftypes.Value{"cidr": tftypes.NewValue(tftypes.String, text)}))
		require.NoError(t, err)
		return &value
	}
	for configured, stored := range map[string]string{"10.1.0.0/8": "10.1.0.0/8", "10.1.0.0/16": "10.0.0.0/8"} {
		read, err := server.ReadDataSource(ctx, &tfprotov6.ReadDataSourceRequest{TypeName: "test_network", Config: encode(configured)})
		require.NoError(t, err)
		require.Empty(t, read.Diagnostics)
		assert.Equal(t, encode(stored), read.State)
	}
	validated, err := server.ValidateDataResourceConfig(ctx, &tfprotov6.ValidateDataResourceConfigRequest{TypeName: "test_network", Config: encode("10")})
	require.NoError(t, err)
	assert.Len(t, validated.Diagnostics, 1)
}
