package runner

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// logged6 sends the logs of every call that carries a value to a buffer.
type logged6 struct {
	tfprotov6.ProviderServer
	logs *logBuffer
}

func (l logged6) ValidateProviderConfig(ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return l.ProviderServer.ValidateProviderConfig(l.logs.attach(ctx), req)
}

func (l logged6) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return l.ProviderServer.ConfigureProvider(l.logs.attach(ctx), req)
}

func (l logged6) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return l.ProviderServer.ValidateResourceConfig(l.logs.attach(ctx), req)
}

func (l logged6) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return l.ProviderServer.UpgradeResourceState(l.logs.attach(ctx), req)
}

func (l logged6) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return l.ProviderServer.ReadResource(l.logs.attach(ctx), req)
}

func (l logged6) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	return l.ProviderServer.PlanResourceChange(l.logs.attach(ctx), req)
}

func (l logged6) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	return l.ProviderServer.ApplyResourceChange(l.logs.attach(ctx), req)
}

func (l logged6) ImportResourceState(ctx context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	return l.ProviderServer.ImportResourceState(l.logs.attach(ctx), req)
}
