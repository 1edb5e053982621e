// Package realtest tells stories on a provider's released binary: first on upstream alone,
// then with a table of fixes, over one state.
package realtest

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tfsettle/tfsettle/examples/pluginclient"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

//go:generate sh -c "sed -E -f ../../pluginclient/protocol5.sed protocol6.go > protocol5.go"

// Main is the body of a TestMain. run starts the service and upstream in a temporary folder,
// runs the tests, and stops both.
func Main(run func(dir string) error) {
	if err := inTemporaryFolder(run); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func inTemporaryFolder(run func(dir string) error) error {
	if os.Getenv(pluginclient.UpstreamVariable) == "" {
		return fmt.Errorf("set %s to the provider's released binary: see CONTRIBUTING.md", pluginclient.UpstreamVariable)
	}
	dir, err := os.MkdirTemp("", "tfsettle-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	return run(dir)
}

// Provider is the binary that TFSETTLE_UPSTREAM names, as the tests use it.
type Provider struct {
	Source string // such as hashicorp/aws
	Table  settleserver.Resources
	Config plantest.Values // the provider block
	Env    []string        // all that its process is given, so that it finds no real credentials
	Dir    string          // outlives the tests
}

func (p Provider) name() string { return path.Base(p.Source) }

func (p Provider) command() *exec.Cmd {
	command := exec.Command(os.Getenv(pluginclient.UpstreamVariable))
	command.Env = append([]string{"TF_LOG_SDK=off", "GOGC=300"}, p.Env...)
	command.Stderr = &crashLog{}
	return command
}

// Upstream is one process of a provider for many stories at once. Terraform would start one
// for each run, which takes seconds. The calls that begin a run reach it only once.
type Upstream struct {
	Provider
	process

	commandFolder func() (string, error)
}

// process is a running provider of either protocol. Its targets have no provider configuration.
type process interface {
	bare(typeName string) plantest.Target
	wrapped(typeName string, table settleserver.Resources) plantest.Target
	// storing is wrapped, and fails if upstream is asked to apply.
	storing(typeName string, table settleserver.Resources) plantest.Target
	// serveFunction is the one in pluginclient for this protocol.
	serveFunction() string

	// Check returns the mistakes in a table.
	Check(ctx context.Context, table settleserver.Resources) error
	// Close ends the process.
	Close()
}

func newUpstream(p Provider, running process) *Upstream {
	return &Upstream{Provider: p, process: running, commandFolder: sync.OnceValues(p.buildCommand)}
}

func (u *Upstream) configured(target plantest.Target) plantest.Target {
	target.ProviderConfig = u.Config
	return target
}

// Create makes, on upstream alone, a resource that a story needs beside its own, and returns its state.
func (u *Upstream) Create(t testing.TB, typeName string, config plantest.Values) plantest.Values {
	t.Helper()
	return plantest.New(t, u.configured(u.bare(typeName))).Apply(config).State.Values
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

// crashLog drops the provider's log, and prints a panic.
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
