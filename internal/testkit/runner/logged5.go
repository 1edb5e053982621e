package runner

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// logged5 sends the logs of every call that carries a value to a buffer.
type logged5 struct {
	tfprotov5.ProviderServer
	logs *logBuffer
}

func (l logged5) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return l.ProviderServer.PrepareProviderConfig(l.logs.attach(ctx), req)
}

func (l logged5) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return l.ProviderServer.ConfigureProvider(l.logs.attach(ctx), req)
}

func (l logged5) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return l.ProviderServer.ValidateResourceTypeConfig(l.logs.attach(ctx), req)
}

func (l logged5) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return l.ProviderServer.UpgradeResourceState(l.logs.attach(ctx), req)
}

func (l logged5) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return l.ProviderServer.ReadResource(l.logs.attach(ctx), req)
}

func (l logged5) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return l.ProviderServer.PlanResourceChange(l.logs.attach(ctx), req)
}

func (l logged5) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return l.ProviderServer.ApplyResourceChange(l.logs.attach(ctx), req)
}

func (l logged5) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	return l.ProviderServer.ImportResourceState(l.logs.attach(ctx), req)
}
