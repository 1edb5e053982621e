package pluginclient

import (
	"context"
	"os/exec"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

var protocol6 = protocol{
	version: 6,
	service: "tfplugin6.Provider",
	plugin:  &tf6server.GRPCProviderPlugin{},
	events: map[string]reflect.Type{
		"Progress":  reflect.TypeFor[tfprotov6.ProgressInvokeActionEventType](),
		"Completed": reflect.TypeFor[tfprotov6.CompletedInvokeActionEventType](),
	},
}

// Provider6 is a running provider. It implements tfprotov6.ProviderServer, with list
// resources and actions, and is safe for concurrent use.
type Provider6 struct{ client }

// Start6 runs command, which must serve that protocol, and connects to it over mutual TLS.
// The provider's log goes to command.Stderr. On Linux the provider ends with this
// process even if that is killed; elsewhere only Close ends it.
func Start6(command *exec.Cmd) (*Provider6, error) {
	started, err := start(command, protocol6)
	if err != nil {
		return nil, err
	}
	return &Provider6{started}, nil
}

// Serve6 is the whole main of a proxy. It serves the binary that [UpstreamVariable] names
// with the fixes in table, under an address such as registry.terraform.io/hashicorp/aws.
func Serve6(address string, table settleserver.Resources) error {
	var upstream client
	defer func() { upstream.Close() }()
	// Serve calls this only if Terraform started us.
	return tf6server.Serve(address, func() tfprotov6.ProviderServer {
		upstream = startUpstream(address, protocol6)
		return settleserver.Wrap6(&Provider6{upstream}, table)
	})
}

// GetMetadata forwards the call.
func (p *Provider6) GetMetadata(ctx context.Context, req *tfprotov6.GetMetadataRequest) (*tfprotov6.GetMetadataResponse, error) {
	return call[tfprotov6.GetMetadataResponse](ctx, p.client, "GetMetadata", req)
}

// GetProviderSchema forwards the call.
func (p *Provider6) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return call[tfprotov6.GetProviderSchemaResponse](ctx, p.client, "GetProviderSchema", req)
}

// GetResourceIdentitySchemas forwards the call.
func (p *Provider6) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return call[tfprotov6.GetResourceIdentitySchemasResponse](ctx, p.client, "GetResourceIdentitySchemas", req)
}

// ValidateProviderConfig forwards the call.
func (p *Provider6) ValidateProviderConfig(ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return call[tfprotov6.ValidateProviderConfigResponse](ctx, p.client, "ValidateProviderConfig", req)
}

// ConfigureProvider forwards the call.
func (p *Provider6) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return call[tfprotov6.ConfigureProviderResponse](ctx, p.client, "ConfigureProvider", req)
}

// StopProvider forwards the call.
func (p *Provider6) StopProvider(ctx context.Context, req *tfprotov6.StopProviderRequest) (*tfprotov6.StopProviderResponse, error) {
	return call[tfprotov6.StopProviderResponse](ctx, p.client, "StopProvider", req)
}

// ValidateResourceConfig forwards the call.
func (p *Provider6) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return call[tfprotov6.ValidateResourceConfigResponse](ctx, p.client, "ValidateResourceConfig", req)
}

// UpgradeResourceState forwards the call.
func (p *Provider6) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return call[tfprotov6.UpgradeResourceStateResponse](ctx, p.client, "UpgradeResourceState", req)
}

// UpgradeResourceIdentity forwards the call.
func (p *Provider6) UpgradeResourceIdentity(ctx context.Context, req *tfprotov6.UpgradeResourceIdentityRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
	return call[tfprotov6.UpgradeResourceIdentityResponse](ctx, p.client, "UpgradeResourceIdentity", req)
}

// ReadResource forwards the call.
func (p *Provider6) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return call[tfprotov6.ReadResourceResponse](ctx, p.client, "ReadResource", req)
}

// PlanResourceChange forwards the call.
func (p *Provider6) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	return call[tfprotov6.PlanResourceChangeResponse](ctx, p.client, "PlanResourceChange", req)
}

// ApplyResourceChange forwards the call.
func (p *Provider6) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	return call[tfprotov6.ApplyResourceChangeResponse](ctx, p.client, "ApplyResourceChange", req)
}

// ImportResourceState forwards the call.
func (p *Provider6) ImportResourceState(ctx context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	return call[tfprotov6.ImportResourceStateResponse](ctx, p.client, "ImportResourceState", req)
}

// MoveResourceState forwards the call.
func (p *Provider6) MoveResourceState(ctx context.Context, req *tfprotov6.MoveResourceStateRequest) (*tfprotov6.MoveResourceStateResponse, error) {
	return call[tfprotov6.MoveResourceStateResponse](ctx, p.client, "MoveResourceState", req)
}

// GenerateResourceConfig forwards the call.
func (p *Provider6) GenerateResourceConfig(ctx context.Context, req *tfprotov6.GenerateResourceConfigRequest) (*tfprotov6.GenerateResourceConfigResponse, error) {
	return call[tfprotov6.GenerateResourceConfigResponse](ctx, p.client, "GenerateResourceConfig", req)
}

// ValidateDataResourceConfig forwards the call.
func (p *Provider6) ValidateDataResourceConfig(ctx context.Context, req *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	return call[tfprotov6.ValidateDataResourceConfigResponse](ctx, p.client, "ValidateDataResourceConfig", req)
}

// ReadDataSource forwards the call.
func (p *Provider6) ReadDataSource(ctx context.Context, req *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	return call[tfprotov6.ReadDataSourceResponse](ctx, p.client, "ReadDataSource", req)
}

// GetFunctions forwards the call.
func (p *Provider6) GetFunctions(ctx context.Context, req *tfprotov6.GetFunctionsRequest) (*tfprotov6.GetFunctionsResponse, error) {
	return call[tfprotov6.GetFunctionsResponse](ctx, p.client, "GetFunctions", req)
}

// CallFunction forwards the call.
func (p *Provider6) CallFunction(ctx context.Context, req *tfprotov6.CallFunctionRequest) (*tfprotov6.CallFunctionResponse, error) {
	return call[tfprotov6.CallFunctionResponse](ctx, p.client, "CallFunction", req)
}

// ValidateEphemeralResourceConfig forwards the call.
func (p *Provider6) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov6.ValidateEphemeralResourceConfigRequest) (*tfprotov6.ValidateEphemeralResourceConfigResponse, error) {
	return call[tfprotov6.ValidateEphemeralResourceConfigResponse](ctx, p.client, "ValidateEphemeralResourceConfig", req)
}

// OpenEphemeralResource forwards the call.
func (p *Provider6) OpenEphemeralResource(ctx context.Context, req *tfprotov6.OpenEphemeralResourceRequest) (*tfprotov6.OpenEphemeralResourceResponse, error) {
	return call[tfprotov6.OpenEphemeralResourceResponse](ctx, p.client, "OpenEphemeralResource", req)
}

// RenewEphemeralResource forwards the call.
func (p *Provider6) RenewEphemeralResource(ctx context.Context, req *tfprotov6.RenewEphemeralResourceRequest) (*tfprotov6.RenewEphemeralResourceResponse, error) {
	return call[tfprotov6.RenewEphemeralResourceResponse](ctx, p.client, "RenewEphemeralResource", req)
}

// CloseEphemeralResource forwards the call.
func (p *Provider6) CloseEphemeralResource(ctx context.Context, req *tfprotov6.CloseEphemeralResourceRequest) (*tfprotov6.CloseEphemeralResourceResponse, error) {
	return call[tfprotov6.CloseEphemeralResourceResponse](ctx, p.client, "CloseEphemeralResource", req)
}

// ValidateListResourceConfig forwards the call.
func (p *Provider6) ValidateListResourceConfig(ctx context.Context, req *tfprotov6.ValidateListResourceConfigRequest) (*tfprotov6.ValidateListResourceConfigResponse, error) {
	return call[tfprotov6.ValidateListResourceConfigResponse](ctx, p.client, "ValidateListResourceConfig", req)
}

// ValidateActionConfig forwards the call.
func (p *Provider6) ValidateActionConfig(ctx context.Context, req *tfprotov6.ValidateActionConfigRequest) (*tfprotov6.ValidateActionConfigResponse, error) {
	return call[tfprotov6.ValidateActionConfigResponse](ctx, p.client, "ValidateActionConfig", req)
}

// PlanAction forwards the call.
func (p *Provider6) PlanAction(ctx context.Context, req *tfprotov6.PlanActionRequest) (*tfprotov6.PlanActionResponse, error) {
	return call[tfprotov6.PlanActionResponse](ctx, p.client, "PlanAction", req)
}

// ListResource forwards the call when its results are first read.
func (p *Provider6) ListResource(ctx context.Context, req *tfprotov6.ListResourceRequest) (*tfprotov6.ListResourceServerStream, error) {
	failed := func(err error) tfprotov6.ListResourceResult {
		return tfprotov6.ListResourceResult{Diagnostics: failure6("ListResource", err)}
	}
	return &tfprotov6.ListResourceServerStream{Results: stream(ctx, p.client, "ListResource", req, failed)}, nil
}

// InvokeAction forwards the call when its events are first read.
func (p *Provider6) InvokeAction(ctx context.Context, req *tfprotov6.InvokeActionRequest) (*tfprotov6.InvokeActionServerStream, error) {
	failed := func(err error) tfprotov6.InvokeActionEvent {
		return tfprotov6.InvokeActionEvent{Type: tfprotov6.CompletedInvokeActionEventType{Diagnostics: failure6("InvokeAction", err)}}
	}
	return &tfprotov6.InvokeActionServerStream{Events: stream(ctx, p.client, "InvokeAction", req, failed)}, nil
}

func failure6(name string, err error) []*tfprotov6.Diagnostic {
	return []*tfprotov6.Diagnostic{{Severity: tfprotov6.DiagnosticSeverityError, Summary: name + " failed", Detail: err.Error()}}
}
