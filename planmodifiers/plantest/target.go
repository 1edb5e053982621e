package plantest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Target is the resource type under test. Set either Server or Server5.
type Target struct {
	Server         tfprotov6.ProviderServer
	TypeName       string
	ProviderConfig Values
	Server5        tfprotov5.ProviderServer // a server of protocol 5, such as an SDKv2 provider's GRPCProvider()
}

// Resource returns a Target that serves r, and any data sources that it reads, in a
// provider named "test". providerData, which may be nil, is what their Configure methods get.
func Resource(r resource.Resource, providerData any, dataSources ...datasource.DataSource) Target {
	return Served(providerserver.NewProtocol6, r, providerData, dataSources...)
}

// Served is [Resource] under the server that newServer makes, as in
//
//	plantest.Served(settleserver.NewProtocol6, r, client)
func Served(
	newServer func(provider.Provider) func() tfprotov6.ProviderServer,
	r resource.Resource, providerData any, dataSources ...datasource.DataSource,
) Target {
	var metadata resource.MetadataResponse
	r.Metadata(context.Background(), resource.MetadataRequest{ProviderTypeName: providerName}, &metadata)
	return Target{
		Server:   newServer(soleProvider{r, dataSources, providerData})(),
		TypeName: metadata.TypeName,
	}
}

const providerName = "test"

type soleProvider struct {
	resource    resource.Resource
	dataSources []datasource.DataSource
	data        any
}

func (soleProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = providerName
}

func (soleProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (p soleProvider) Configure(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	resp.ResourceData, resp.DataSourceData = p.data, p.data
}

func (p soleProvider) DataSources(context.Context) (constructors []func() datasource.DataSource) {
	for _, source := range p.dataSources {
		constructors = append(constructors, func() datasource.DataSource { return source })
	}
	return constructors
}

func (p soleProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.resource }}
}
