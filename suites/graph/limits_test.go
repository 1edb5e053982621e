package graph_test

// Each test here shows a claim of docs/limits.md that takes a second resource or a variable.

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func TestARealEditUnderAnUnknownRegionStopsTheApplyOnce(t *testing.T) {
	consumer.underCLIs(t, func(t *testing.T, s scene) {
		s.configuref(consumerInRegionHCL, 1, "jobs")
		s.Run("apply")
		s.configuref(consumerInRegionHCL, 2, "mail")
		assert.Equal(t, plantest.InconsistentPlan, s.Try().Run("apply").Failure())
		assert.Equal(t, 1, s.Writes, "only the create")
		assert.Equal(t, changes{thing: plantest.Replace}, s.Run("plan").Changes)
	})
}

func TestAnUpdateThatOnlyStoresFiresReplaceTriggeredBy(t *testing.T) {
	const config = `
resource "test_thing" "test" { hosts = %s }
resource "terraform_data" "dependent" {
  lifecycle { replace_triggered_by = [%s] }
}`
	allowList.underCLIs(t, func(t *testing.T, s scene) {
		s.configuref(config, `["b", "a"]`, thing)
		s.Run("apply")
		s.configuref(config, `["a", "b"]`, thing)
		assert.Equal(t, plantest.Replace, s.Run("plan").Changes["terraform_data.dependent"])
		s.configuref(config, `["a", "b"]`, thing+".id")
		assert.Equal(t, changes{thing: plantest.Update}, s.Run("plan").Changes)
	})
}

// Terraform stores the sensitivity of the failed plan beside the old value.
func TestAFailedRemovalPrintsASecretThatIsNotSensitiveInTheSchema(t *testing.T) {
	for name, password := range map[string]served.Attribute{"plain": text, "Sensitive": secret} {
		t.Run(name, func(t *testing.T) {
			resource{schema: fields{"password": password}, declared: table{"password": {masked}}, answer: hides()}.underCLIs(t, func(t *testing.T, s scene) {
				s.Apply(values{"password": "hunter2"}, plantest.MarkSensitive("password"))
				s.refusing(func(s *runner.Session) plantest.Result { return s.Apply(values{}) })
				s.Plan(values{})
				assert.Equal(t, !password.Sensitive, strings.Contains(s.PlanText(), "hunter2"))
			})
		})
	}
}
