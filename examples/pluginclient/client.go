// Package pluginclient starts a provider's binary and presents it as a provider server
// of protocol 5, so that a provider which cannot be rebuilt can still be wrapped.
package pluginclient

import (
	"fmt"
	"os/exec"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"google.golang.org/grpc"
)

// handshake is what a provider expects of Terraform. The cookie is no secret.
var handshake = plugin.HandshakeConfig{
	ProtocolVersion:  5,
	MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
	MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}

// Provider is a running provider. It implements tfprotov5.ProviderServer, with list
// resources and actions, and is safe for concurrent use.
type Provider struct {
	process    *plugin.Client
	connection grpc.ClientConnInterface
}

// Start runs command, which must serve protocol 5, and connects to it over mutual TLS.
// The provider's log goes to command.Stderr. On Linux the provider ends with this
// process even if that is killed; elsewhere only Close ends it.
func Start(command *exec.Cmd) (*Provider, error) {
	log := command.Stderr
	command.Stderr, command.Env = nil, command.Environ()
	endWithParent(command)
	process := plugin.NewClient(&plugin.ClientConfig{
		Cmd:              command,
		SkipHostEnv:      true,
		HandshakeConfig:  handshake,
		Plugins:          plugin.PluginSet{"provider": &tf5server.GRPCProviderPlugin{}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		AutoMTLS:         true,
		Logger:           hclog.New(&hclog.LoggerOptions{Level: hclog.Off}),
		Stderr:           log,
		SyncStderr:       log,
	})
	client, err := process.Client()
	if err != nil {
		process.Kill()
		return nil, fmt.Errorf("starting the provider %s: %w", command.Path, err)
	}
	return &Provider{process: process, connection: client.(*plugin.GRPCClient).Conn}, nil
}

// Connect presents a provider that is served already. Its connection is the caller's to close.
func Connect(connection grpc.ClientConnInterface) tfprotov5.ProviderServer {
	return &Provider{connection: connection}
}

// Close ends the provider's process and waits for it.
func (p *Provider) Close() { p.process.Kill() }
