package plantest_test

import (
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func TestMeanwhileComesAfterTheRefreshAndBeforeTheSecondPlan(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		var (
			mutex sync.Mutex
			calls []string
		)
		note := func(call string) []string {
			mutex.Lock()
			defer mutex.Unlock()
			calls = append(calls, call)
			return slices.Clone(calls)
		}
		f := withAttributes(nil)
		f.read = func(context.Context, resource.ReadRequest, *resource.ReadResponse) { note("read") }
		f.modifyPlan = func(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse) { note("plan") }
		f.update = func(context.Context, resource.UpdateRequest, *resource.UpdateResponse) { note("update") }
		s := e.Start(t, f.target())
		s.Import("a")

		start := len(note("start"))
		s.Apply(values{"name": "b"}, plantest.Meanwhile(func() { note("meanwhile") }))
		assert.Equal(t, []string{"read", "plan", "meanwhile", "plan", "update", "end"}, note("end")[start:])
	})
}
