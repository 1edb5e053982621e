package planmodifiers_test

import (
	"context"
	"runtime"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// A session holds the configuration, secrets included.
func TestNothingOfAPlanOutlivesIt(t *testing.T) {
	during := 0
	count := authored(func(context.Context, planmodifier.StringRequest, *planmodifier.StringResponse) {
		during = planmodifiers.OpenSessions()
	})
	h := plantest.New(t, plantest.Resource(&echo.Resource{Attributes: echo.Attributes{"name": optionalWith(fixed, count)}}, nil))
	h.Apply(values{"name": "a"})
	h.Plan(values{"name": "b"})

	assert.Positive(t, during)
	assert.Eventually(t, func() bool {
		runtime.GC()
		return planmodifiers.OpenSessions() == 0
	}, time.Minute, 10*time.Millisecond)
}
