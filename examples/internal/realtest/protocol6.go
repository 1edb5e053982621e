package realtest

import (
	"context"
	"errors"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsettle/tfsettle/examples/pluginclient"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Start6 starts a provider of protocol 6.
func Start6(p Provider) (*Upstream, error) {
	started, err := pluginclient.Start6(p.command())
	if err != nil {
		return nil, err
	}
	return newUpstream(p, &shared6{Provider6: started}), nil
}

// Server6 returns the server of an Upstream that [Start6] made.
func (u *Upstream) Server6() tfprotov6.ProviderServer { return u.process.(*shared6) }

type shared6 struct {
	*pluginclient.Provider6

	schemas    firstAnswer[tfprotov6.GetProviderSchemaResponse]
	identities firstAnswer[tfprotov6.GetResourceIdentitySchemasResponse]
	validated  firstAnswer[tfprotov6.ValidateProviderConfigResponse]
	configured firstAnswer[tfprotov6.ConfigureProviderResponse]
}

func (p *shared6) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return once(ctx, &p.schemas, p.Provider6.GetProviderSchema, req)
}

func (p *shared6) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return once(ctx, &p.identities, p.Provider6.GetResourceIdentitySchemas, req)
}

func (p *shared6) ValidateProviderConfig(ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return once(ctx, &p.validated, p.Provider6.ValidateProviderConfig, req)
}

func (p *shared6) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return once(ctx, &p.configured, p.Provider6.ConfigureProvider, req)
}

func (p *shared6) Check(ctx context.Context, table settleserver.Resources) error {
	return settleserver.Check6(ctx, p, table)
}

func (*shared6) serveFunction() string { return "Serve6" }

func (p *shared6) bare(typeName string) plantest.Target { return target6(p, typeName) }

func (p *shared6) wrapped(typeName string, table settleserver.Resources) plantest.Target {
	return target6(settleserver.Wrap6(p, table), typeName)
}

func (p *shared6) storing(typeName string, table settleserver.Resources) plantest.Target {
	return target6(settleserver.Wrap6(refusesToApply6{p}, table), typeName)
}

type refusesToApply6 struct{ *shared6 }

func (refusesToApply6) ApplyResourceChange(context.Context, *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	return nil, errors.New("upstream was asked to apply an update that should only be stored")
}

func target6(server tfprotov6.ProviderServer, typeName string) plantest.Target {
	return plantest.Target{Server: oneResource6{server, typeName}, TypeName: typeName}
}

// oneResource6 shows an engine only the schema that a story needs. All of them cost a CLI seconds in every command.
type oneResource6 struct {
	tfprotov6.ProviderServer
	typeName string
}

func (o oneResource6) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	all, err := o.ProviderServer.GetProviderSchema(ctx, req)
	if err != nil {
		return nil, err
	}
	return &tfprotov6.GetProviderSchemaResponse{
		ServerCapabilities: all.ServerCapabilities, Provider: all.Provider, ProviderMeta: all.ProviderMeta, Diagnostics: all.Diagnostics,
		ResourceSchemas: map[string]*tfprotov6.Schema{o.typeName: all.ResourceSchemas[o.typeName]},
	}, nil
}

func (o oneResource6) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	all, err := o.ProviderServer.GetResourceIdentitySchemas(ctx, req)
	if err != nil {
		return nil, err
	}
	one := maps.Clone(all.IdentitySchemas)
	maps.DeleteFunc(one, func(name string, _ *tfprotov6.ResourceIdentitySchema) bool { return name != o.typeName })
	return &tfprotov6.GetResourceIdentitySchemasResponse{IdentitySchemas: one, Diagnostics: all.Diagnostics}, nil
}
