package pluginclient

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// GetMetadata forwards the call.
func (p *Provider) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	return call[tfprotov5.GetMetadataResponse](ctx, p, "GetMetadata", req)
}

// GetProviderSchema forwards the call.
func (p *Provider) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	return call[tfprotov5.GetProviderSchemaResponse](ctx, p, "GetSchema", req)
}

// GetResourceIdentitySchemas forwards the call.
func (p *Provider) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	return call[tfprotov5.GetResourceIdentitySchemasResponse](ctx, p, "GetResourceIdentitySchemas", req)
}

// PrepareProviderConfig forwards the call.
func (p *Provider) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return call[tfprotov5.PrepareProviderConfigResponse](ctx, p, "PrepareProviderConfig", req)
}

// ConfigureProvider forwards the call.
func (p *Provider) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return call[tfprotov5.ConfigureProviderResponse](ctx, p, "Configure", req)
}

// StopProvider forwards the call.
func (p *Provider) StopProvider(ctx context.Context, req *tfprotov5.StopProviderRequest) (*tfprotov5.StopProviderResponse, error) {
	return call[tfprotov5.StopProviderResponse](ctx, p, "Stop", req)
}

// ValidateResourceTypeConfig forwards the call.
func (p *Provider) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return call[tfprotov5.ValidateResourceTypeConfigResponse](ctx, p, "ValidateResourceTypeConfig", req)
}

// UpgradeResourceState forwards the call.
func (p *Provider) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return call[tfprotov5.UpgradeResourceStateResponse](ctx, p, "UpgradeResourceState", req)
}

// UpgradeResourceIdentity forwards the call.
func (p *Provider) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	return call[tfprotov5.UpgradeResourceIdentityResponse](ctx, p, "UpgradeResourceIdentity", req)
}

// ReadResource forwards the call.
func (p *Provider) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return call[tfprotov5.ReadResourceResponse](ctx, p, "ReadResource", req)
}

// PlanResourceChange forwards the call.
func (p *Provider) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return call[tfprotov5.PlanResourceChangeResponse](ctx, p, "PlanResourceChange", req)
}

// ApplyResourceChange forwards the call.
func (p *Provider) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return call[tfprotov5.ApplyResourceChangeResponse](ctx, p, "ApplyResourceChange", req)
}

// ImportResourceState forwards the call.
func (p *Provider) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	return call[tfprotov5.ImportResourceStateResponse](ctx, p, "ImportResourceState", req)
}

// MoveResourceState forwards the call.
func (p *Provider) MoveResourceState(ctx context.Context, req *tfprotov5.MoveResourceStateRequest) (*tfprotov5.MoveResourceStateResponse, error) {
	return call[tfprotov5.MoveResourceStateResponse](ctx, p, "MoveResourceState", req)
}

// GenerateResourceConfig forwards the call.
func (p *Provider) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	return call[tfprotov5.GenerateResourceConfigResponse](ctx, p, "GenerateResourceConfig", req)
}

// ValidateDataSourceConfig forwards the call.
func (p *Provider) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return call[tfprotov5.ValidateDataSourceConfigResponse](ctx, p, "ValidateDataSourceConfig", req)
}

// ReadDataSource forwards the call.
func (p *Provider) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	return call[tfprotov5.ReadDataSourceResponse](ctx, p, "ReadDataSource", req)
}

// GetFunctions forwards the call.
func (p *Provider) GetFunctions(ctx context.Context, req *tfprotov5.GetFunctionsRequest) (*tfprotov5.GetFunctionsResponse, error) {
	return call[tfprotov5.GetFunctionsResponse](ctx, p, "GetFunctions", req)
}

// CallFunction forwards the call.
func (p *Provider) CallFunction(ctx context.Context, req *tfprotov5.CallFunctionRequest) (*tfprotov5.CallFunctionResponse, error) {
	return call[tfprotov5.CallFunctionResponse](ctx, p, "CallFunction", req)
}

// ValidateEphemeralResourceConfig forwards the call.
func (p *Provider) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov5.ValidateEphemeralResourceConfigRequest) (*tfprotov5.ValidateEphemeralResourceConfigResponse, error) {
	return call[tfprotov5.ValidateEphemeralResourceConfigResponse](ctx, p, "ValidateEphemeralResourceConfig", req)
}

// OpenEphemeralResource forwards the call.
func (p *Provider) OpenEphemeralResource(ctx context.Context, req *tfprotov5.OpenEphemeralResourceRequest) (*tfprotov5.OpenEphemeralResourceResponse, error) {
	return call[tfprotov5.OpenEphemeralResourceResponse](ctx, p, "OpenEphemeralResource", req)
}

// RenewEphemeralResource forwards the call.
func (p *Provider) RenewEphemeralResource(ctx context.Context, req *tfprotov5.RenewEphemeralResourceRequest) (*tfprotov5.RenewEphemeralResourceResponse, error) {
	return call[tfprotov5.RenewEphemeralResourceResponse](ctx, p, "RenewEphemeralResource", req)
}

// CloseEphemeralResource forwards the call.
func (p *Provider) CloseEphemeralResource(ctx context.Context, req *tfprotov5.CloseEphemeralResourceRequest) (*tfprotov5.CloseEphemeralResourceResponse, error) {
	return call[tfprotov5.CloseEphemeralResourceResponse](ctx, p, "CloseEphemeralResource", req)
}

// ValidateListResourceConfig forwards the call.
func (p *Provider) ValidateListResourceConfig(ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	return call[tfprotov5.ValidateListResourceConfigResponse](ctx, p, "ValidateListResourceConfig", req)
}

// ValidateActionConfig forwards the call.
func (p *Provider) ValidateActionConfig(ctx context.Context, req *tfprotov5.ValidateActionConfigRequest) (*tfprotov5.ValidateActionConfigResponse, error) {
	return call[tfprotov5.ValidateActionConfigResponse](ctx, p, "ValidateActionConfig", req)
}

// PlanAction forwards the call.
func (p *Provider) PlanAction(ctx context.Context, req *tfprotov5.PlanActionRequest) (*tfprotov5.PlanActionResponse, error) {
	return call[tfprotov5.PlanActionResponse](ctx, p, "PlanAction", req)
}

// ListResource forwards the call when its results are first read.
func (p *Provider) ListResource(ctx context.Context, req *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	failed := func(diagnostics []*tfprotov5.Diagnostic) tfprotov5.ListResourceResult {
		return tfprotov5.ListResourceResult{Diagnostics: diagnostics}
	}
	return &tfprotov5.ListResourceServerStream{Results: stream(ctx, p, "ListResource", req, failed)}, nil
}

// InvokeAction forwards the call when its events are first read.
func (p *Provider) InvokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	failed := func(diagnostics []*tfprotov5.Diagnostic) tfprotov5.InvokeActionEvent {
		return tfprotov5.InvokeActionEvent{Type: tfprotov5.CompletedInvokeActionEventType{Diagnostics: diagnostics}}
	}
	return &tfprotov5.InvokeActionServerStream{Events: stream(ctx, p, "InvokeAction", req, failed)}, nil
}
