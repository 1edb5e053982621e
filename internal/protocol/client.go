// Package protocol lets plantest and the test kit call a provider of either protocol
// in the terms of protocol 6.
package protocol

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Method is one call of the protocol.
type Method[Request, Response any] func(context.Context, *Request) (*Response, error)

// Client holds the calls that a resource's life cycle needs.
type Client struct {
	GetProviderSchema          Method[tfprotov6.GetProviderSchemaRequest, ProviderSchema]
	GetResourceIdentitySchemas Method[tfprotov6.GetResourceIdentitySchemasRequest, tfprotov6.GetResourceIdentitySchemasResponse]
	ValidateProviderConfig     Method[tfprotov6.ValidateProviderConfigRequest, tfprotov6.ValidateProviderConfigResponse]
	ConfigureProvider          Method[tfprotov6.ConfigureProviderRequest, tfprotov6.ConfigureProviderResponse]
	ValidateResourceConfig     Method[tfprotov6.ValidateResourceConfigRequest, tfprotov6.ValidateResourceConfigResponse]
	UpgradeResourceState       Method[tfprotov6.UpgradeResourceStateRequest, tfprotov6.UpgradeResourceStateResponse]
	UpgradeResourceIdentity    Method[tfprotov6.UpgradeResourceIdentityRequest, tfprotov6.UpgradeResourceIdentityResponse]
	ReadResource               Method[tfprotov6.ReadResourceRequest, tfprotov6.ReadResourceResponse]
	PlanResourceChange         Method[tfprotov6.PlanResourceChangeRequest, tfprotov6.PlanResourceChangeResponse]
	ApplyResourceChange        Method[tfprotov6.ApplyResourceChangeRequest, tfprotov6.ApplyResourceChangeResponse]
	ImportResourceState        Method[tfprotov6.ImportResourceStateRequest, tfprotov6.ImportResourceStateResponse]
	ValidateDataResourceConfig Method[tfprotov6.ValidateDataResourceConfigRequest, tfprotov6.ValidateDataResourceConfigResponse]
	ReadDataSource             Method[tfprotov6.ReadDataSourceRequest, tfprotov6.ReadDataSourceResponse]
}

// ProviderSchema is the part of [tfprotov6.GetProviderSchemaResponse] that a life cycle needs.
type ProviderSchema struct {
	Provider                           *tfprotov6.Schema
	ResourceSchemas, DataSourceSchemas Schemas
	ServerCapabilities                 *tfprotov6.ServerCapabilities
	Diagnostics                        []*tfprotov6.Diagnostic
}

// Schemas holds a schema for each type name. A provider may have thousands, and a test
// needs one or two, so each is translated only when it is asked for.
type Schemas map[string]func() *tfprotov6.Schema

// Of returns the schema of a type, or nil if there is none.
func (s Schemas) Of(typeName string) *tfprotov6.Schema {
	if schema := s[typeName]; schema != nil {
		return schema()
	}
	return nil
}

// Connect returns a Client for whichever server is not nil. It reports false unless
// exactly one is.
func Connect(server5 tfprotov5.ProviderServer, server6 tfprotov6.ProviderServer) (Client, bool) {
	switch {
	case (server5 == nil) == (server6 == nil):
		return Client{}, false
	case server5 != nil:
		return connect5(server5), true
	}
	return connect6(server6), true
}

func connect6(server tfprotov6.ProviderServer) Client {
	c := Client{
		GetResourceIdentitySchemas: server.GetResourceIdentitySchemas,
		ValidateProviderConfig:     server.ValidateProviderConfig,
		ConfigureProvider:          server.ConfigureProvider,
		ValidateResourceConfig:     server.ValidateResourceConfig,
		UpgradeResourceState:       server.UpgradeResourceState,
		UpgradeResourceIdentity:    server.UpgradeResourceIdentity,
		ReadResource:               server.ReadResource,
		PlanResourceChange:         server.PlanResourceChange,
		ApplyResourceChange:        server.ApplyResourceChange,
		ImportResourceState:        server.ImportResourceState,
		ValidateDataResourceConfig: server.ValidateDataResourceConfig,
		ReadDataSource:             server.ReadDataSource,
	}
	translate(&c.GetProviderSchema, server.GetProviderSchema)
	return c
}

func connect5(server tfprotov5.ProviderServer) (c Client) {
	translate(&c.GetProviderSchema, server.GetProviderSchema)
	translate(&c.GetResourceIdentitySchemas, server.GetResourceIdentitySchemas)
	translate(&c.ValidateProviderConfig, server.PrepareProviderConfig)
	translate(&c.ConfigureProvider, server.ConfigureProvider)
	translate(&c.ValidateResourceConfig, server.ValidateResourceTypeConfig)
	translate(&c.UpgradeResourceState, server.UpgradeResourceState)
	translate(&c.UpgradeResourceIdentity, server.UpgradeResourceIdentity)
	translate(&c.ReadResource, server.ReadResource)
	translate(&c.PlanResourceChange, server.PlanResourceChange)
	translate(&c.ApplyResourceChange, server.ApplyResourceChange)
	translate(&c.ImportResourceState, server.ImportResourceState)
	translate(&c.ValidateDataResourceConfig, server.ValidateDataSourceConfig)
	translate(&c.ReadDataSource, server.ReadDataSource)
	return c
}
