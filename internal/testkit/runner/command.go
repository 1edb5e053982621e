package runner

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// Outcome is what one command of a CLI did.
type Outcome struct {
	// Result has the diagnostics and the state of the Session's resource, and no plan.
	plantest.Result
	// Changes holds, by address, each resource that was planned to be created, updated, replaced or deleted.
	Changes map[string]plantest.Action
	// Outputs holds the outputs after an apply, as encoding/json decodes them.
	Outputs plantest.Values
	// Text is what the command printed.
	Text string
}

// Configure makes text the whole configuration of later calls of Run. In it the provider is
// named test, and has only the provider block that text gives it. It needs a CLI.
func (s *Session) Configure(text string) {
	s.helper()()
	w := s.workspace()
	s.check("Configure", w.step(func(*plantest.Result) error { return w.write("main.tf", []byte(requirementHCL+text)) }))
}

// Run runs one command, such as "plan", "-out=saved". An apply needs no approval. It needs a CLI.
func (s *Session) Run(command string, args ...string) Outcome {
	s.helper()()
	w := s.workspace()
	flags, diagnostics := []string{command, "-no-color"}, textDiagnostics
	switch command {
	case "plan":
		flags, diagnostics = []string{command, "-json"}, streamDiagnostics
	case "apply":
		flags, diagnostics = []string{command, "-json", "-auto-approve"}, streamDiagnostics
	case "state", "providers": // Its flags follow a subcommand.
		flags = []string{command}
	}
	outcome := Outcome{Changes: map[string]plantest.Action{}, Outputs: plantest.Values{}}
	parse := func(output []byte) []diagnosticJSON {
		outcome.read(output)
		return diagnostics(output)
	}
	outcome.Result = w.step(func(result *plantest.Result) error { return w.run(result, parse, append(flags, args...)...) })
	s.check(command, outcome.Result)
	return outcome
}

// StatePath returns the state file's path, for another workspace to read. It needs a CLI that has taken a step.
func (s *Session) StatePath() string { return filepath.Join(s.workspace().dir, stateFileName) }

var changing = []plantest.Action{plantest.Create, plantest.Update, plantest.Replace, plantest.Delete}

func (o *Outcome) read(output []byte) {
	o.Text = string(output)
	for line := range bytes.Lines(output) {
		var message struct {
			Type   string
			Change struct {
				Resource struct{ Addr string }
				Action   plantest.Action
			}
			Outputs map[string]struct{ Value any }
		}
		if json.Unmarshal(line, &message) != nil {
			continue
		}
		if message.Type == "planned_change" && slices.Contains(changing, message.Change.Action) {
			o.Changes[message.Change.Resource.Addr] = message.Change.Action
		}
		for name, output := range message.Outputs {
			o.Outputs[name] = output.Value
		}
	}
}
