//go:build aws

package awsfixes_test

import (
	"bytes"
	"context"
	"maps"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfsettle/tfsettle/examples/pluginclient"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// sharedProvider is one upstream process for many stories at once. Terraform would start
// one for each run, which takes seconds. The calls that begin a run reach it only once,
// so every story must give it config.
type sharedProvider struct {
	*pluginclient.Provider
	config values

	schemas    firstAnswer[tfprotov5.GetProviderSchemaResponse]
	identities firstAnswer[tfprotov5.GetResourceIdentitySchemasResponse]
	prepared   firstAnswer[tfprotov5.PrepareProviderConfigResponse]
	configured firstAnswer[tfprotov5.ConfigureProviderResponse]
}

func startUpstream(config values) (*sharedProvider, error) {
	command := exec.Command(os.Getenv(upstreamVariable))
	command.Env = append(aws.environment(), "TF_LOG_SDK=off", "TF_LOG_PROVIDER_AWS=off", "GOGC=300")
	command.Stderr = &crashLog{}
	provider, err := pluginclient.Start(command)
	return &sharedProvider{Provider: provider, config: config}, err
}

func (p *sharedProvider) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	return once(ctx, &p.schemas, p.Provider.GetProviderSchema, req)
}

func (p *sharedProvider) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	return once(ctx, &p.identities, p.Provider.GetResourceIdentitySchemas, req)
}

func (p *sharedProvider) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return once(ctx, &p.prepared, p.Provider.PrepareProviderConfig, req)
}

func (p *sharedProvider) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return once(ctx, &p.configured, p.Provider.ConfigureProvider, req)
}

type firstAnswer[Response any] struct {
	sync.Once
	response *Response
	err      error
}

func once[Request, Response any](ctx context.Context, first *firstAnswer[Response], ask func(context.Context, *Request) (*Response, error), req *Request) (*Response, error) {
	first.Do(func() { first.response, first.err = ask(ctx, req) })
	if first.err != nil {
		return nil, first.err
	}
	return new(*first.response), nil
}

// target is a resource type of server, which is p or a wrapper around it.
func (p *sharedProvider) target(server tfprotov5.ProviderServer, typeName string) plantest.Target {
	return plantest.Target{Server5: oneResource{server, typeName}, TypeName: typeName, ProviderConfig: p.config}
}

// oneResource shows an engine only the schema that a story needs. All of them cost a CLI seconds in every command.
type oneResource struct {
	tfprotov5.ProviderServer
	typeName string
}

func (o oneResource) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	all, err := o.ProviderServer.GetProviderSchema(ctx, req)
	if err != nil {
		return nil, err
	}
	return &tfprotov5.GetProviderSchemaResponse{
		ServerCapabilities: all.ServerCapabilities, Provider: all.Provider, ProviderMeta: all.ProviderMeta, Diagnostics: all.Diagnostics,
		ResourceSchemas: map[string]*tfprotov5.Schema{o.typeName: all.ResourceSchemas[o.typeName]},
	}, nil
}

func (o oneResource) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	all, err := o.ProviderServer.GetResourceIdentitySchemas(ctx, req)
	if err != nil {
		return nil, err
	}
	one := maps.Clone(all.IdentitySchemas)
	maps.DeleteFunc(one, func(name string, _ *tfprotov5.ResourceIdentitySchema) bool { return name != o.typeName })
	return &tfprotov5.GetResourceIdentitySchemasResponse{IdentitySchemas: one, Diagnostics: all.Diagnostics}, nil
}

// crashLog drops the provider's log, and prints the panic that an answer of moto's can cause.
type crashLog struct{ crashed atomic.Bool }

func (c *crashLog) Write(line []byte) (int, error) {
	if bytes.HasPrefix(line, []byte("panic: ")) {
		c.crashed.Store(true)
	}
	if c.crashed.Load() {
		return os.Stderr.Write(line)
	}
	return len(line), nil
}
