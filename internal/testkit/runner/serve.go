package runner

import (
	"context"
	"encoding/json"
	"errors"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/tfsettle/tfsettle/internal/protocol"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// providerSource is under a reserved domain, so that no CLI could download it.
const providerSource = "tfsettle.invalid/tfsettle/test"

// server is a target that a CLI can attach to.
type server struct {
	reattach string // the value of TF_REATTACH_PROVIDERS
	stop     func()

	provider, resource *tfschema.Node
	version            int64
	dataSources        protocol.Schemas
}

func serve(target plantest.Target, logs *logBuffer) (*server, error) {
	client, ok := protocol.Connect(target.Server5, target.Server)
	if !ok {
		return nil, errors.New("the target needs either Server or Server5")
	}
	schemas, err := client.GetProviderSchema(context.Background(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		return nil, err
	}
	schema := schemas.ResourceSchemas.Of(target.TypeName)
	if schema == nil {
		schema = &tfprotov6.Schema{} // The CLI says what is wrong.
	}

	ctx, cancel := context.WithCancel(context.Background())
	ready, closed := make(chan *plugin.ReattachConfig), make(chan struct{})
	go func() {
		// Serve fails only on options that exclude each other.
		if target.Server5 != nil {
			_ = tf5server.Serve(providerSource, func() tfprotov5.ProviderServer { return logged5{target.Server5, logs} },
				tf5server.WithDebug(ctx, ready, closed),
				tf5server.WithGoPluginLogger(hclog.NewNullLogger()),
				tf5server.WithLoggingSink(sinkName{}))
			return
		}
		_ = tf6server.Serve(providerSource, func() tfprotov6.ProviderServer { return logged6{target.Server, logs} },
			tf6server.WithDebug(ctx, ready, closed),
			tf6server.WithGoPluginLogger(hclog.NewNullLogger()),
			tf6server.WithLoggingSink(sinkName{}))
	}()
	select {
	case config := <-ready:
		reattach, err := json.Marshal(map[string]any{providerSource: map[string]any{
			"Protocol": config.Protocol, "ProtocolVersion": config.ProtocolVersion, "Pid": config.Pid, "Test": true,
			"Addr": map[string]string{"Network": config.Addr.Network(), "String": config.Addr.String()},
		}})
		return &server{
			reattach:    string(reattach),
			stop:        func() { cancel(); <-closed },
			provider:    tfschema.New(schemas.Provider),
			resource:    tfschema.New(schema),
			version:     schema.Version,
			dataSources: schemas.DataSourceSchemas,
		}, err
	case <-closed:
		cancel()
		return nil, errors.New("the provider server could not listen")
	}
}

// sinkName is all that the test log sink asks of a test. That sink is silent unless TF_LOG is set.
type sinkName struct{ testing.TB }

func (sinkName) Name() string { return "engine" }
func (sinkName) Parallel()    {}
