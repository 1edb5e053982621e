// Code generated from protocol6.go by go generate. DO NOT EDIT.

package realtest

import (
	"context"
	"errors"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfsettle/tfsettle/examples/pluginclient"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Start5 starts a provider of protocol 5.
func Start5(p Provider) (*Upstream, error) {
	started, err := pluginclient.Start5(p.command())
	if err != nil {
		return nil, err
	}
	return newUpstream(p, &shared5{Provider5: started}), nil
}

// Server5 returns the server of an Upstream that [Start5] made.
func (u *Upstream) Server5() tfprotov5.ProviderServer { return u.process.(*shared5) }

type shared5 struct {
	*pluginclient.Provider5

	schemas    firstAnswer[tfprotov5.GetProviderSchemaResponse]
	identities firstAnswer[tfprotov5.GetResourceIdentitySchemasResponse]
	validated  firstAnswer[tfprotov5.PrepareProviderConfigResponse]
	configured firstAnswer[tfprotov5.ConfigureProviderResponse]
}

func (p *shared5) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	return once(ctx, &p.schemas, p.Provider5.GetProviderSchema, req)
}

func (p *shared5) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	return once(ctx, &p.identities, p.Provider5.GetResourceIdentitySchemas, req)
}

func (p *shared5) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return once(ctx, &p.validated, p.Provider5.PrepareProviderConfig, req)
}

func (p *shared5) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return once(ctx, &p.configured, p.Provider5.ConfigureProvider, req)
}

func (p *shared5) Check(ctx context.Context, table settleserver.Resources) error {
	return settleserver.Check5(ctx, p, table)
}

func (*shared5) serveFunction() string { return "Serve5" }

func (p *shared5) bare(typeName string) plantest.Target { return target5(p, typeName) }

func (p *shared5) wrapped(typeName string, table settleserver.Resources) plantest.Target {
	return target5(settleserver.Wrap5(p, table), typeName)
}

func (p *shared5) storing(typeName string, table settleserver.Resources) plantest.Target {
	return target5(settleserver.Wrap5(refusesToApply5{p}, table), typeName)
}

type refusesToApply5 struct{ *shared5 }

func (refusesToApply5) ApplyResourceChange(context.Context, *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return nil, errors.New("upstream was asked to apply an update that should only be stored")
}

func target5(server tfprotov5.ProviderServer, typeName string) plantest.Target {
	return plantest.Target{Server5: oneResource5{server, typeName}, TypeName: typeName}
}

// oneResource5 shows an engine only the schema that a story needs. All of them cost a CLI seconds in every command.
type oneResource5 struct {
	tfprotov5.ProviderServer
	typeName string
}

func (o oneResource5) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	all, err := o.ProviderServer.GetProviderSchema(ctx, req)
	if err != nil {
		return nil, err
	}
	return &tfprotov5.GetProviderSchemaResponse{
		ServerCapabilities: all.ServerCapabilities, Provider: all.Provider, ProviderMeta: all.ProviderMeta, Diagnostics: all.Diagnostics,
		ResourceSchemas: map[string]*tfprotov5.Schema{o.typeName: all.ResourceSchemas[o.typeName]},
	}, nil
}

func (o oneResource5) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	all, err := o.ProviderServer.GetResourceIdentitySchemas(ctx, req)
	if err != nil {
		return nil, err
	}
	one := maps.Clone(all.IdentitySchemas)
	maps.DeleteFunc(one, func(name string, _ *tfprotov5.ResourceIdentitySchema) bool { return name != o.typeName })
	return &tfprotov5.GetResourceIdentitySchemasResponse{IdentitySchemas: one, Diagnostics: all.Diagnostics}, nil
}
