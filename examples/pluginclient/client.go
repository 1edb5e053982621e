// Package pluginclient starts a provider's binary and presents it as a provider server
// of protocol 5 or 6, so that a provider which cannot be rebuilt can still be wrapped.
// State stores, which are experimental, are not forwarded.
package pluginclient

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"reflect"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"google.golang.org/grpc"
)

//go:generate sh -c "sed -E -f protocol5.sed protocol6.go > protocol5.go"

// UpstreamVariable names the binary that a proxy serves.
const UpstreamVariable = "TFSETTLE_UPSTREAM"

// protocol is what differs between the two protocols, beside their Go types.
type protocol struct {
	version uint
	service string
	plugin  plugin.Plugin
	events  map[string]reflect.Type // the events of an action, by their names on the wire
}

// client is a connection to a provider, and its process if we started it.
type client struct {
	protocol   protocol
	process    *plugin.Client
	connection grpc.ClientConnInterface
}

func start(command *exec.Cmd, protocol protocol) (client, error) {
	providerLog := command.Stderr
	command.Stderr, command.Env = nil, command.Environ()
	endWithParent(command)
	process := plugin.NewClient(&plugin.ClientConfig{
		Cmd:         command,
		SkipHostEnv: true,
		// This is what a provider expects of Terraform. The cookie is no secret.
		HandshakeConfig: plugin.HandshakeConfig{
			ProtocolVersion:  protocol.version,
			MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
			MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		},
		Plugins:          plugin.PluginSet{"provider": protocol.plugin},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		AutoMTLS:         true,
		Logger:           hclog.New(&hclog.LoggerOptions{Level: hclog.Off}),
		Stderr:           providerLog,
		SyncStderr:       providerLog,
	})
	connected, err := process.Client()
	if err != nil {
		process.Kill()
		return client{}, fmt.Errorf("starting the provider %s: %w", command.Path, err)
	}
	return client{protocol, process, connected.(*plugin.GRPCClient).Conn}, nil
}

// startUpstream ends this process if it fails, since a server's factory can return no error.
func startUpstream(address string, protocol protocol) client {
	binary := os.Getenv(UpstreamVariable)
	if binary == "" {
		log.Fatalf("Set %s to the path of the released binary of %s.", UpstreamVariable, address)
	}
	command := exec.Command(binary)
	// Without the variable, a path that leads back to this program cannot start it without end.
	command.Env = append(os.Environ(), UpstreamVariable+"=")
	command.Stderr = os.Stderr
	upstream, err := start(command, protocol)
	if err != nil {
		log.Fatalf("%s: %v", UpstreamVariable, err)
	}
	// Upstream's server logs each call already, and Terraform would parse every line twice.
	_ = os.Setenv("TF_LOG_SDK", "off")
	return upstream
}

// Connect presents a provider that is served already. Its connection is the caller's to close.
func Connect(connection grpc.ClientConnInterface) tfprotov5.ProviderServer {
	return &Provider5{client{protocol: protocol5, connection: connection}}
}

// Close ends the provider's process and waits for it.
func (c client) Close() {
	if c.process != nil {
		c.process.Kill()
	}
}
