package realtest

import (
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Scene is one resource on one engine. It starts on upstream alone.
type Scene struct {
	*runner.Session
	Upstream *Upstream
	TypeName string
	Name     string // no other scene has it

	t *testing.T
}

// Story runs on every engine, beside the other stories.
func (u *Upstream) Story(t *testing.T, typeName string, tell func(t *testing.T, s *Scene), needs ...runner.Need) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		t.Parallel()
		s := &Scene{Session: e.Start(t, u.configured(u.bare(typeName))), Upstream: u, TypeName: typeName, Name: NewName(), t: t}
		tell(t, s)

		s.Unwrap()
		s.Refresh() // Upstream opens whatever state the story has left.
	}, needs...)
}

var names atomic.Int32

// NewName returns a name that keeps a story's resource apart from all others in the shared service.
func NewName() string { return fmt.Sprintf("story%04d", names.Add(1)) }

// Wrap hands the state to the provider with the fixes.
func (s *Scene) Wrap() { s.WrapIn(s.Upstream.Table) }

// WrapIn is Wrap with another table.
func (s *Scene) WrapIn(table settleserver.Resources) { s.use(s.Upstream.wrapped(s.TypeName, table)) }

// Unwrap hands the state back to upstream alone.
func (s *Scene) Unwrap() { s.use(s.Upstream.bare(s.TypeName)) }

func (s *Scene) use(target plantest.Target) { s.Switch(s.Upstream.configured(target)) }

// Plans plans config, and requires the action.
func (s *Scene) Plans(want plantest.Action, config plantest.Values, options ...plantest.Option) plantest.Result {
	s.t.Helper()
	result := s.Plan(config, options...)
	require.Equal(s.t, want, result.Action, "%s", result)
	return result
}

// Applies applies config, and requires the action.
func (s *Scene) Applies(want plantest.Action, config plantest.Values, options ...plantest.Option) plantest.Result {
	s.t.Helper()
	result := s.Apply(config, options...)
	require.Equal(s.t, want, result.Action, "%s", result)
	return result
}

// Stores applies config with the fixes, and checks that upstream is not asked to, and that the next plan is empty.
func (s *Scene) Stores(config plantest.Values) {
	s.t.Helper()
	s.use(s.Upstream.storing(s.TypeName, s.Upstream.Table))
	s.Applies(plantest.Update, config)
	s.Wrap()
	s.Plans(plantest.NoOp, config)
}

// ID returns the resource's id in state.
func (s *Scene) ID() string { return s.State().Values["id"].(string) }
