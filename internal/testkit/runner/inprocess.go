package runner

import (
	"encoding/json"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// Plantest returns the engine that needs no binary.
func Plantest() Engine { return inProcess{} }

type inProcess struct{}

func (inProcess) Name() string    { return "plantest" }
func (inProcess) IsCLI() bool     { return false }
func (inProcess) Path() string    { return "" }
func (inProcess) WriteOnly() bool { return true }

func (inProcess) Start(t T, target plantest.Target) *Session {
	return newSession(t, &harness{Harness: plantest.New(nil, target)})
}

type harness struct {
	*plantest.Harness
	last plantest.Result
}

func (h *harness) Plan(config plantest.Values, options ...plantest.Option) plantest.Result {
	h.last = h.Harness.Plan(config, options...)
	return h.last
}

func (h *harness) Apply(config plantest.Values, options ...plantest.Option) plantest.Result {
	h.last = h.Harness.Apply(config, options...)
	return h.last
}

func (h *harness) planText() (string, error)  { return h.last.String(), nil }
func (h *harness) stateFile() ([]byte, error) { return json.Marshal(h.State()) }
func (h *harness) close()                     {}
