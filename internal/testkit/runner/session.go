package runner

import (
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// driver takes the steps of a Session, and never fails a test.
type driver interface {
	Validate(plantest.Values) plantest.Result
	Plan(plantest.Values, ...plantest.Option) plantest.Result
	Apply(plantest.Values, ...plantest.Option) plantest.Result
	Refresh() plantest.Result
	Import(id string) plantest.Result
	Destroy() plantest.Result
	ReadData(typeName string, config plantest.Values) plantest.Result
	State() plantest.State
	SetState(plantest.State) plantest.Result
	Switch(plantest.Target)

	planText() (string, error)
	stateFile() ([]byte, error)
	close()
}

// Session is one resource instance on one engine. Its steps are those of [plantest.Harness].
type Session struct {
	t      T // nil if errors are only returned
	driver driver
}

func newSession(t T, d driver) *Session {
	captureStandardLog()
	if t != nil {
		t.Cleanup(d.close)
	}
	return &Session{t, d}
}

// Try returns a Session for the same resource whose steps return errors without failing the test.
func (s *Session) Try() *Session { return &Session{driver: s.driver} }

// Validate is [plantest.Harness.Validate].
func (s *Session) Validate(config plantest.Values) plantest.Result {
	s.helper()()
	return s.check("Validate", s.driver.Validate(config))
}

// Plan is [plantest.Harness.Plan].
func (s *Session) Plan(config plantest.Values, options ...plantest.Option) plantest.Result {
	s.helper()()
	return s.check("Plan", s.driver.Plan(config, options...))
}

// Apply is [plantest.Harness.Apply].
func (s *Session) Apply(config plantest.Values, options ...plantest.Option) plantest.Result {
	s.helper()()
	return s.check("Apply", s.driver.Apply(config, options...))
}

// Refresh is [plantest.Harness.Refresh].
func (s *Session) Refresh() plantest.Result {
	s.helper()()
	return s.check("Refresh", s.driver.Refresh())
}

// Import is [plantest.Harness.Import].
func (s *Session) Import(id string) plantest.Result {
	s.helper()()
	return s.check("Import", s.driver.Import(id))
}

// Destroy is [plantest.Harness.Destroy].
func (s *Session) Destroy() plantest.Result {
	s.helper()()
	return s.check("Destroy", s.driver.Destroy())
}

// ReadData is [plantest.Harness.ReadData].
func (s *Session) ReadData(typeName string, config plantest.Values) plantest.Result {
	s.helper()()
	return s.check("ReadData", s.driver.ReadData(typeName, config))
}

// SetState is [plantest.Harness.SetState].
func (s *Session) SetState(state plantest.State) plantest.Result {
	s.helper()()
	return s.check("SetState", s.driver.SetState(state))
}

// State is [plantest.Harness.State].
func (s *Session) State() plantest.State { return s.driver.State() }

// Switch is [plantest.Harness.Switch]. The type name must stay the same.
func (s *Session) Switch(target plantest.Target) { s.driver.Switch(target) }

// Close stops the server and removes the working folder.
func (s *Session) Close() { s.driver.close() }

// PlanText returns the last plan as the engine prints it.
func (s *Session) PlanText() string { return must(s.driver.planText()) }

// StateFile returns the state as the engine stores it.
func (s *Session) StateFile() []byte { return must(s.driver.stateFile()) }

// Trace starts recording the CLI's and the provider's logs at trace level. It needs a CLI.
func (s *Session) Trace() { s.workspace().logs.start() }

// Logs returns what has been logged since Trace. It needs a CLI.
func (s *Session) Logs() string { return s.workspace().logs.String() }

// AddHCL adds text to the configuration of later plans and applies. It needs a CLI.
func (s *Session) AddHCL(text string) { s.workspace().extraHCL += text + "\n" }

// Address returns the name by which added HCL refers to the resource. It needs a CLI.
func (s *Session) Address() string { return s.workspace().address() }

// ActionOf returns what the last plan does to the resource at address, or "" if it has
// no such resource. It needs a CLI.
func (s *Session) ActionOf(address string) plantest.Action {
	return find(s.workspace().lastPlan.ResourceChanges, address).action()
}

func (s *Session) workspace() *workspace {
	w, ok := s.driver.(*workspace)
	if !ok {
		panic("engine: this needs a CLI: pass NeedsCLI to Each, or ask IsCLI")
	}
	return w
}

func (s *Session) check(name string, result plantest.Result) plantest.Result {
	if s.t != nil && result.Failure() != "" {
		s.t.Helper()
		s.t.Fatalf("%s failed:\n%s", name, result)
	}
	return result
}

// helper returns t.Helper, which marks its caller, for the step to call.
func (s *Session) helper() func() {
	if s.t == nil {
		return func() {}
	}
	return s.t.Helper
}

// must panics rather than return empty text, in which a test would find no leak.
func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}
