package settleserver_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// underATable gives the attribute "name" of target a rule.
func underATable(target plantest.Target) plantest.Target {
	target.Server = settleserver.Wrap6(target.Server, settleserver.Resources{"test_echo": {"name": {caseless}}})
	return target
}

func TestATableAndASchemaDeclareOnOneAttribute(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, underATable(served(&echo.Resource{Attributes: echo.Attributes{
			"name": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval()}},
		}})))
		s.Apply(values{"name": "a"})
		assertAction(t, plantest.NoOp, s.Plan(values{"name": "A"}))
		assertAction(t, plantest.Update, s.Plan(values{}))
	})
}

func TestDoubtEndsUnderATable(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := &echo.Resource{Attributes: echo.Attributes{
			"name": optional(), "updated_at": schema.StringAttribute{Computed: true},
			"password": schema.StringAttribute{Optional: true, CustomType: settletypes.StringType[normalize.Masked]{}},
		}, Answer: map[string]func(string) string{"password": func(string) string { return "****" }}}
		s := e.Start(t, underATable(served(r)))
		s.Apply(values{"password": "one"})
		r.Fail = true
		assert.Error(t, s.Try().Apply(values{"password": "two"}).Err())
		r.Fail = false
		assertAction(t, plantest.Update, s.Apply(values{"password": "one"}))
		assertAction(t, plantest.NoOp, s.Plan(values{"password": "one"}))
	})
}
