package runner

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/tfsettle/tfsettle/internal/step"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const (
	planFile      = "plan.out"
	cliConfigFile = "cli.tfrc"
	refreshOnly   = "-refresh-only"
)

// workspace drives a CLI in a temporary folder.
type workspace struct {
	binary   string
	target   plantest.Target
	extraHCL string
	logs     logBuffer

	dir      string  // empty until a step needs it
	server   *server // nil until a step needs it
	serial   int
	lastPlan planJSON
	state    plantest.State
}

func (w *workspace) address() string { return w.target.TypeName + ".test" }

func (w *workspace) State() plantest.State { return w.state }

func (w *workspace) Validate(config plantest.Values) plantest.Result {
	return w.step(func(result *plantest.Result) error {
		if err := w.configure(config, step.Options{}); err != nil {
			return err
		}
		return w.run(result, validateDiagnostics, "validate", "-json")
	})
}

func (w *workspace) Plan(config plantest.Values, options ...plantest.Option) plantest.Result {
	return w.step(func(result *plantest.Result) error { return w.planConfig(result, config, step.Collect(options)) })
}

func (w *workspace) Apply(config plantest.Values, options ...plantest.Option) plantest.Result {
	return w.step(func(result *plantest.Result) error {
		collected := step.Collect(options)
		if err := w.planConfig(result, config, collected); err != nil || result.Failure() != "" {
			return err
		}
		collected.Meanwhile()
		return w.applyAfter(result, nil)
	})
}

func (w *workspace) Refresh() plantest.Result {
	return w.step(func(result *plantest.Result) error {
		return w.applyAfter(result, w.planUnconfigured(result, refreshOnly))
	})
}

func (w *workspace) Destroy() plantest.Result {
	return w.step(func(result *plantest.Result) error {
		return w.applyAfter(result, w.planUnconfigured(result, "-destroy"))
	})
}

func (w *workspace) Import(id string) plantest.Result {
	return w.step(func(result *plantest.Result) error {
		block := fmt.Sprintf("resource %q \"test\" {\nprovider = test\n}\n", w.target.TypeName)
		if err := errors.Join(w.writeState(plantest.State{}), w.writeHCL(block)); err != nil {
			return err
		}
		return w.run(result, textDiagnostics, "import", "-no-color", w.address(), id)
	})
}

// ReadData works in a folder of its own, where the resource is not.
func (w *workspace) ReadData(typeName string, config plantest.Values) plantest.Result {
	apart := &workspace{binary: w.binary, target: w.target}
	defer apart.close()
	result := apart.step(func(result *plantest.Result) (err error) {
		schema := tfschema.New(apart.server.dataSources.Of(typeName))
		if err := apart.writeHCL(dataHCL(typeName, schema, config)); err != nil {
			return err
		}
		if err := apart.run(result, streamDiagnostics, "apply", "-json", "-auto-approve"); err != nil || result.Failure() != "" {
			return err
		}
		result.Data, err = apart.storedData(schema)
		return err
	})
	result.State = w.state
	return result
}

func (w *workspace) SetState(state plantest.State) plantest.Result {
	return w.step(func(*plantest.Result) error { return w.writeState(state) })
}

func (w *workspace) Switch(target plantest.Target) {
	w.stopServer()
	w.target = target
}

func (w *workspace) planText() (string, error) {
	output, err := w.command("show", "-no-color", planFile)
	return string(output), err
}

func (w *workspace) close() {
	w.stopServer()
	w.logs.stop()
	_ = os.RemoveAll(w.dir)
}

func (w *workspace) stopServer() {
	if w.server != nil {
		w.server.stop()
		w.server = nil
	}
}

// Broken is the kind of an error in running the CLI, as opposed to one that it reports.
const Broken plantest.Kind = "engine failure"

func (w *workspace) step(body func(*plantest.Result) error) plantest.Result {
	var result plantest.Result
	err := w.prepare()
	if err == nil {
		err = errors.Join(body(&result), w.readState())
	}
	if err != nil {
		result.Diagnostics = slices.Insert(result.Diagnostics, 0, plantest.Diagnostic{Kind: Broken, Summary: err.Error()})
	}
	result.State = w.state
	return result
}

func (w *workspace) prepare() (err error) {
	if w.dir == "" {
		if w.dir, err = os.MkdirTemp("", "tfsettle-"); err != nil {
			return err
		}
		if err = w.write(cliConfigFile, []byte("disable_checkpoint = true\n")); err != nil {
			return err
		}
	}
	if w.server == nil {
		w.server, err = serve(w.target, &w.logs)
	}
	return err
}

func (w *workspace) configure(config plantest.Values, options step.Options) error {
	w.serial++
	return w.writeHCL(resourceHCL(w.target.TypeName, w.server.resource, config, options, w.serial) + w.extraHCL)
}

func (w *workspace) writeHCL(resources string) error {
	return w.write("main.tf", []byte(providerHCL(w.server.provider, w.target.ProviderConfig)+resources))
}

func (w *workspace) write(name string, content []byte) error {
	return os.WriteFile(filepath.Join(w.dir, name), content, 0o600)
}

func (w *workspace) planConfig(result *plantest.Result, config plantest.Values, options step.Options) error {
	if err := w.configure(config, options); err != nil {
		return err
	}
	return w.plan(result, fmt.Sprintf("-refresh=%t", !options.NoRefresh))
}

// planUnconfigured plans from the state alone, as there may be no configuration after an import.
func (w *workspace) planUnconfigured(result *plantest.Result, mode string) error {
	if err := w.writeHCL(""); err != nil {
		return err
	}
	return w.plan(result, mode)
}

func (w *workspace) plan(result *plantest.Result, mode string) error {
	w.lastPlan = planJSON{}
	if err := w.run(result, streamDiagnostics, "plan", "-json", "-out="+planFile, mode); err != nil || result.Failure() != "" {
		return err
	}
	output, err := w.command("show", "-json", planFile)
	if err != nil {
		return err
	}
	if err := decodeJSON(output, &w.lastPlan); err != nil {
		return err
	}
	if mode != refreshOnly {
		return find(w.lastPlan.ResourceChanges, w.address()).describe(w.server.resource, result)
	}
	err = find(w.lastPlan.ResourceDrift, w.address()).describe(w.server.resource, result)
	result.Planned = nil
	return err
}

func (w *workspace) applyAfter(result *plantest.Result, planErr error) error {
	if planErr != nil || result.Failure() != "" {
		return planErr
	}
	return w.run(result, streamDiagnostics, "apply", "-json", planFile)
}

// run adds a command's diagnostics to result. Its error is a failure that they do not explain.
func (w *workspace) run(result *plantest.Result, parse func([]byte) []diagnosticJSON, args ...string) error {
	output, err := w.command(args...)
	for _, found := range parse(output) {
		if diagnostic := found.classify(); !slices.Contains(result.Diagnostics, diagnostic) {
			result.Diagnostics = append(result.Diagnostics, diagnostic)
		}
	}
	if result.Failure() != "" {
		return nil
	}
	return err
}

// command returns what the CLI printed: after a failure, its standard error too.
func (w *workspace) command(args ...string) ([]byte, error) {
	logFile := filepath.Join(w.dir, "trace.log")
	command := exec.Command(w.binary, args...)
	command.Dir = w.dir
	command.Env = append(environment(),
		"TF_CLI_CONFIG_FILE="+filepath.Join(w.dir, cliConfigFile), "TF_REATTACH_PROVIDERS="+w.server.reattach)
	if w.logs.started() {
		command.Env = append(command.Env, "TF_LOG=trace", "TF_LOG_PATH="+logFile)
	}
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		output = append(output, stderr.Bytes()...)
		err = fmt.Errorf("%s %s: %w\n%s", filepath.Base(w.binary), args[0], err, output)
	}
	if w.logs.started() {
		trace, readErr := os.ReadFile(logFile)
		_, _ = w.logs.Write(trace)
		err = errors.Join(err, readErr, os.Remove(logFile))
	}
	return output, err
}
