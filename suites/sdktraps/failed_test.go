package sdktraps

import (
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

var errTimeout = errors.New("timed out")

func TestPartialHidesARollbackAndItsLackHidesARetry(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		for partial, hidden := range map[bool]string{true: "old", false: "new"} {
			r := thing(schemas{"secret": text()})
			r.UpdateContext = step(func(d *schema.ResourceData) error {
				d.Partial(partial)
				return errTimeout
			})
			s := start(t, e, r, values{"secret": "old"})
			assert.Equal(t, plantest.ProviderError, s.Try().Apply(values{"secret": "new"}).Failure())
			assert.Equal(t, noOp, s.Plan(values{"secret": hidden}).Action, "after d.Partial(%t)", partial)
		}
	})
}

func TestPartialDoesNotKeepASetOutOfState(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := thing(schemas{"set": pairs(schema.TypeSet), "list": pairs(schema.TypeList)})
		r.UpdateContext = step(func(d *schema.ResourceData) error {
			d.Partial(true)
			return errTimeout
		})
		old, rotated := list{pair("a", "old")}, list{pair("a", "new")}
		s := start(t, e, r, values{"set": old, "list": old})
		stored := s.Try().Apply(values{"set": rotated, "list": rotated}).State.Values
		assert.Equal(t, old, stored["list"])
		assert.Equal(t, rotated, stored["set"])
	})
}
