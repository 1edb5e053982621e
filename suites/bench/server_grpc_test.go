package bench

import (
	"context"
	"fmt"
	"net"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"

	"github.com/tfsettle/tfsettle/examples/pluginclient"
)

// overGRPC serves a provider as Terraform calls it, but in memory, with no TLS and no log.
func overGRPC(b *testing.B, newServer func(*thing) tfprotov5.ProviderServer) func(*thing) tfprotov5.ProviderServer {
	b.Setenv("TF_LOG_SDK", "off")
	b.Setenv("TF_LOG_PROVIDER_BENCH", "off")
	return func(th *thing) tfprotov5.ProviderServer {
		listener, server := bufconn.Listen(1<<16), grpc.NewServer()
		plugin := tf5server.GRPCProviderPlugin{Name: "example.com/test/bench", GRPCProvider: func() tfprotov5.ProviderServer { return newServer(th) }}
		require.NoError(b, plugin.GRPCServer(nil, server))
		go func() { _ = server.Serve(listener) }() // It ends with Stop.
		dial := func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) }
		connection, err := grpc.NewClient("passthrough:///bench", grpc.WithContextDialer(dial), grpc.WithTransportCredentials(insecure.NewCredentials()))
		require.NoError(b, err)
		b.Cleanup(func() {
			server.Stop()
			_ = connection.Close()
		})
		return pluginclient.Connect(connection)
	}
}

// BenchmarkServerOverGRPC times the calls on a small resource, where a fixed cost weighs most.
func BenchmarkServerOverGRPC(b *testing.B) {
	for _, c := range collections {
		for _, w := range []way{bySchema, byTableSDK} {
			for _, at := range stages {
				for _, e := range []edit{respelled, oneEdited} {
					name := fmt.Sprintf("%s, %s, %s of 10, %s", w.name, at.name, c.name, e.name)
					served := way{w.name, overGRPC(b, w.ours), overGRPC(b, w.bare)}
					race(b, name, served, func() scenario { return c.scenario(at, e, 10) }, at.call)
				}
			}
		}
	}
}
