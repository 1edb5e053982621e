// Code generated from protocol6.go by go generate. DO NOT EDIT.

package pluginclient

import (
	"context"
	"os/exec"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"

	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

var protocol5 = protocol{
	version: 5,
	service: "tfplugin5.Provider",
	plugin:  &tf5server.GRPCProviderPlugin{},
	events: map[string]reflect.Type{
		"Progress":  reflect.TypeFor[tfprotov5.ProgressInvokeActionEventType](),
		"Completed": reflect.TypeFor[tfprotov5.CompletedInvokeActionEventType](),
	},
}

// Provider5 is a running provider. It implements tfprotov5.ProviderServer, with list
// resources and actions, and is safe for concurrent use.
type Provider5 struct{ client }

// Start5 runs command, which must serve that protocol, and connects to it over mutual TLS.
// The provider's log goes to command.Stderr. On Linux the provider ends with this
// process even if that is killed; elsewhere only Close ends it.
func Start5(command *exec.Cmd) (*Provider5, error) {
	started, err := start(command, protocol5)
	if err != nil {
		return nil, err
	}
	return &Provider5{started}, nil
}

// Serve5 is the whole main of a proxy. It serves the binary that [UpstreamVariable] names
// with the fixes in table, under an address such as registry.terraform.io/hashicorp/aws.
func Serve5(address string, table settleserver.Resources) error {
	var upstream client
	defer func() { upstream.Close() }()
	// Serve calls this only if Terraform started us.
	return tf5server.Serve(address, func() tfprotov5.ProviderServer {
		upstream = startUpstream(address, protocol5)
		return settleserver.Wrap5(&Provider5{upstream}, table)
	})
}

// GetMetadata forwards the call.
func (p *Provider5) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	return call[tfprotov5.GetMetadataResponse](ctx, p.client, "GetMetadata", req)
}

// GetProviderSchema forwards the call.
func (p *Provider5) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	return call[tfprotov5.GetProviderSchemaResponse](ctx, p.client, "GetSchema", req)
}

// GetResourceIdentitySchemas forwards the call.
func (p *Provider5) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	return call[tfprotov5.GetResourceIdentitySchemasResponse](ctx, p.client, "GetResourceIdentitySchemas", req)
}

// PrepareProviderConfig forwards the call.
func (p *Provider5) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return call[tfprotov5.PrepareProviderConfigResponse](ctx, p.client, "PrepareProviderConfig", req)
}

// ConfigureProvider forwards the call.
func (p *Provider5) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return call[tfprotov5.ConfigureProviderResponse](ctx, p.client, "Configure", req)
}

// StopProvider forwards the call.
func (p *Provider5) StopProvider(ctx context.Context, req *tfprotov5.StopProviderRequest) (*tfprotov5.StopProviderResponse, error) {
	return call[tfprotov5.StopProviderResponse](ctx, p.client, "Stop", req)
}

// ValidateResourceTypeConfig forwards the call.
func (p *Provider5) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return call[tfprotov5.ValidateResourceTypeConfigResponse](ctx, p.client, "ValidateResourceTypeConfig", req)
}

// UpgradeResourceState forwards the call.
func (p *Provider5) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return call[tfprotov5.UpgradeResourceStateResponse](ctx, p.client, "UpgradeResourceState", req)
}

// UpgradeResourceIdentity forwards the call.
func (p *Provider5) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	return call[tfprotov5.UpgradeResourceIdentityResponse](ctx, p.client, "UpgradeResourceIdentity", req)
}

// ReadResource forwards the call.
func (p *Provider5) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return call[tfprotov5.ReadResourceResponse](ctx, p.client, "ReadResource", req)
}

// PlanResourceChange forwards the call.
func (p *Provider5) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return call[tfprotov5.PlanResourceChangeResponse](ctx, p.client, "PlanResourceChange", req)
}

// ApplyResourceChange forwards the call.
func (p *Provider5) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return call[tfprotov5.ApplyResourceChangeResponse](ctx, p.client, "ApplyResourceChange", req)
}

// ImportResourceState forwards the call.
func (p *Provider5) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	return call[tfprotov5.ImportResourceStateResponse](ctx, p.client, "ImportResourceState", req)
}

// MoveResourceState forwards the call.
func (p *Provider5) MoveResourceState(ctx context.Context, req *tfprotov5.MoveResourceStateRequest) (*tfprotov5.MoveResourceStateResponse, error) {
	return call[tfprotov5.MoveResourceStateResponse](ctx, p.client, "MoveResourceState", req)
}

// GenerateResourceConfig forwards the call.
func (p *Provider5) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	return call[tfprotov5.GenerateResourceConfigResponse](ctx, p.client, "GenerateResourceConfig", req)
}

// ValidateDataSourceConfig forwards the call.
func (p *Provider5) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return call[tfprotov5.ValidateDataSourceConfigResponse](ctx, p.client, "ValidateDataSourceConfig", req)
}

// ReadDataSource forwards the call.
func (p *Provider5) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	return call[tfprotov5.ReadDataSourceResponse](ctx, p.client, "ReadDataSource", req)
}

// GetFunctions forwards the call.
func (p *Provider5) GetFunctions(ctx context.Context, req *tfprotov5.GetFunctionsRequest) (*tfprotov5.GetFunctionsResponse, error) {
	return call[tfprotov5.GetFunctionsResponse](ctx, p.client, "GetFunctions", req)
}

// CallFunction forwards the call.
func (p *Provider5) CallFunction(ctx context.Context, req *tfprotov5.CallFunctionRequest) (*tfprotov5.CallFunctionResponse, error) {
	return call[tfprotov5.CallFunctionResponse](ctx, p.client, "CallFunction", req)
}

// ValidateEphemeralResourceConfig forwards the call.
func (p *Provider5) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov5.ValidateEphemeralResourceConfigRequest) (*tfprotov5.ValidateEphemeralResourceConfigResponse, error) {
	return call[tfprotov5.ValidateEphemeralResourceConfigResponse](ctx, p.client, "ValidateEphemeralResourceConfig", req)
}

// OpenEphemeralResource forwards the call.
func (p *Provider5) OpenEphemeralResource(ctx context.Context, req *tfprotov5.OpenEphemeralResourceRequest) (*tfprotov5.OpenEphemeralResourceResponse, error) {
	return call[tfprotov5.OpenEphemeralResourceResponse](ctx, p.client, "OpenEphemeralResource", req)
}

// RenewEphemeralResource forwards the call.
func (p *Provider5) RenewEphemeralResource(ctx context.Context, req *tfprotov5.RenewEphemeralResourceRequest) (*tfprotov5.RenewEphemeralResourceResponse, error) {
	return call[tfprotov5.RenewEphemeralResourceResponse](ctx, p.client, "RenewEphemeralResource", req)
}

// CloseEphemeralResource forwards the call.
func (p *Provider5) CloseEphemeralResource(ctx context.Context, req *tfprotov5.CloseEphemeralResourceRequest) (*tfprotov5.CloseEphemeralResourceResponse, error) {
	return call[tfprotov5.CloseEphemeralResourceResponse](ctx, p.client, "CloseEphemeralResource", req)
}

// ValidateListResourceConfig forwards the call.
func (p *Provider5) ValidateListResourceConfig(ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	return call[tfprotov5.ValidateListResourceConfigResponse](ctx, p.client, "ValidateListResourceConfig", req)
}

// ValidateActionConfig forwards the call.
func (p *Provider5) ValidateActionConfig(ctx context.Context, req *tfprotov5.ValidateActionConfigRequest) (*tfprotov5.ValidateActionConfigResponse, error) {
	return call[tfprotov5.ValidateActionConfigResponse](ctx, p.client, "ValidateActionConfig", req)
}

// PlanAction forwards the call.
func (p *Provider5) PlanAction(ctx context.Context, req *tfprotov5.PlanActionRequest) (*tfprotov5.PlanActionResponse, error) {
	return call[tfprotov5.PlanActionResponse](ctx, p.client, "PlanAction", req)
}

// ListResource forwards the call when its results are first read.
func (p *Provider5) ListResource(ctx context.Context, req *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	failed := func(err error) tfprotov5.ListResourceResult {
		return tfprotov5.ListResourceResult{Diagnostics: failure5("ListResource", err)}
	}
	return &tfprotov5.ListResourceServerStream{Results: stream(ctx, p.client, "ListResource", req, failed)}, nil
}

// InvokeAction forwards the call when its events are first read.
func (p *Provider5) InvokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	failed := func(err error) tfprotov5.InvokeActionEvent {
		return tfprotov5.InvokeActionEvent{Type: tfprotov5.CompletedInvokeActionEventType{Diagnostics: failure5("InvokeAction", err)}}
	}
	return &tfprotov5.InvokeActionServerStream{Events: stream(ctx, p.client, "InvokeAction", req, failed)}, nil
}

func failure5(name string, err error) []*tfprotov5.Diagnostic {
	return []*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError, Summary: name + " failed", Detail: err.Error()}}
}
