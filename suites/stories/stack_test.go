package stories

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const (
	stackType    = "example_cloudformation_stack"
	stackSetType = "example_cloudformation_stack_set"

	firstPassword  = "first-correct-horse"
	secondPassword = "second-correct-horse"

	template = `
Parameters:
  Password: {Type: String, NoEcho: true}
  Salt: {Type: String, NoEcho: true, Default: pepper}
  Size: {Type: String, Default: small}
  Tier: {Type: String, Default: basic}
Resources:
  Database:
    Type: AWS::RDS::DBInstance
    Properties:
      MasterUserPassword: !Ref Password
`
)

type parameters = map[string]string

func stack(edits values) values {
	return plantest.With(values{"name": "db", "template_body": template}, edits)
}

func stackWith(password string) values {
	return stack(values{"parameters": parameters{"Password": password, "Size": "large"}})
}

// deployed is what the service should hold for stackWith(password).
func deployed(password string) parameters {
	return parameters{"Password": password, "Size": "large", "Salt": "pepper", "Tier": "basic"}
}

func tagged(config values) values {
	return plantest.With(config, values{"tags": values{"team": "data"}})
}

func (s *scene) stack() cloud.HeldStack { return s.held().Stacks["db"] }

func (s *scene) setParameterInTheConsole(key, value string) {
	in := cloud.StackInput{Name: "db", TemplateBody: template, Parameters: map[string]cloud.Parameter{}}
	for kept := range s.stack().Parameters {
		in.Parameters[kept] = cloud.Parameter{UsePreviousValue: true}
	}
	in.Parameters[key] = cloud.Parameter{Value: value}
	require.NoError(s.t, s.console.UpdateStack(in))
}

func TestStackSecretPlansOnlyWhenRotated(t *testing.T) {
	tell(t, stackType, bothSDKs, func(t *testing.T, s *scene) {
		s.converges(plantest.Create, stackWith(firstPassword), "the answer has masks and the template's defaults")

		s.applies(plantest.Update, tagged(stackWith(firstPassword)), "an unrelated edit")
		assert.Equal(t, deployed(firstPassword), s.stack().Parameters)

		s.applies(plantest.Update, tagged(stackWith(secondPassword)), "a rotation")
		hides(t, "the plan", s.PlanText(), "parameters", firstPassword, secondPassword)
		assert.Equal(t, deployed(secondPassword), s.stack().Parameters)
		s.plans(plantest.NoOp, tagged(stackWith(secondPassword)), "the rotation is done")
	})
}

func TestStackFailedRotationIsPlannedAgain(t *testing.T) {
	tell(t, stackType, bothSDKs, func(t *testing.T, s *scene) {
		s.Apply(stackWith(firstPassword))
		require.NoError(t, s.console.FailNext("UpdateStack"))
		failure := s.refused(stackWith(secondPassword), "unavailable")
		hides(t, "the error", failure.String(), "UpdateStack", firstPassword, secondPassword)
		assert.Equal(t, deployed(firstPassword), s.stack().Parameters)

		s.converges(plantest.Update, stackWith(secondPassword), "the old password is still live")
		assert.Equal(t, deployed(secondPassword), s.stack().Parameters)
	})
}

func TestStackDriftInAPlainKeyShowsAlone(t *testing.T) {
	for _, row := range []struct{ reason, key string }{
		{"a configured parameter", "Size"},
		{"a parameter left to its default", "Tier"},
	} {
		t.Run(row.reason, func(t *testing.T) {
			tell(t, stackType, bothSDKs, func(t *testing.T, s *scene) {
				s.Apply(stackWith(firstPassword))
				s.setParameterInTheConsole(row.key, "huge")

				repair := s.converges(plantest.Update, stackWith(firstPassword), row.reason)
				changed := slices.DeleteFunc(repair.Changed, func(at string) bool { return at == "last_updated_time" })
				assert.Equal(t, []string{`parameters["` + row.key + `"]`}, changed)
				assert.Equal(t, deployed(firstPassword), s.stack().Parameters)
			})
		})
	}
}

func TestStackImportPlansOneUpdate(t *testing.T) {
	for _, row := range []struct{ reason, configured string }{
		{"the password is the same, so the service refuses the update as empty", firstPassword},
		{"the password differs", secondPassword},
	} {
		t.Run(row.reason, func(t *testing.T) {
			tell(t, stackType, bothSDKs, func(t *testing.T, s *scene) {
				s.Apply(stackWith(firstPassword))
				s.Import("db")
				s.converges(plantest.Update, stackWith(row.configured), "a mask satisfies no secret")
				assert.Equal(t, deployed(row.configured), s.stack().Parameters)
			})
		})
	}
}

func TestStackNeverSendsAMask(t *testing.T) {
	tell(t, stackType, edited, func(t *testing.T, s *scene) {
		s.Apply(stackWith(firstPassword))
		s.setParameterInTheConsole("Salt", "sea")
		before := s.stack().Parameters
		s.Import("db")

		edit := s.converges(plantest.Update, tagged(stackWith(secondPassword)), "an edit under ignore_changes", plantest.IgnoreChanges("parameters"))
		assert.Equal(t, cloud.Mask, plantest.At(edit.Planned, "parameters", "Password"))
		assert.Equal(t, "data", s.stack().Tags["team"])
		assert.Equal(t, before, s.stack().Parameters, "neither the mask nor the ignored password was sent, and no secret was reset")
	})
}

func TestStackThatWouldSendAMaskIsStopped(t *testing.T) {
	tell(t, stackType, tableOnly, func(t *testing.T, s *scene) {
		s.Apply(stackWith(firstPassword))
		s.Import("db")
		s.refused(tagged(stackWith(firstPassword)), "out of ignore_changes", plantest.IgnoreChanges("parameters"))
		assert.Equal(t, []string{"CreateStack"}, s.held().Writes)

		s.converges(plantest.Update, stackWith(firstPassword), "one apply without ignore_changes")
		s.converges(plantest.Update, tagged(stackWith(secondPassword)), "the same edit", plantest.IgnoreChanges("parameters"))
		assert.Equal(t, deployed(firstPassword), s.stack().Parameters)
	})
}

func TestStackRemovedSecretReturnsToItsDefault(t *testing.T) {
	tell(t, stackType, bothSDKs, func(t *testing.T, s *scene) {
		s.Apply(stack(values{"parameters": parameters{"Password": firstPassword, "Size": "large", "Salt": "sea"}}))
		s.converges(plantest.Update, stackWith(firstPassword), "Salt is removed, and still answered as a mask")
		assert.Equal(t, deployed(firstPassword), s.stack().Parameters)
	})
}

func TestStackTemplateRespelled(t *testing.T) {
	tell(t, stackType, bothSDKs, func(t *testing.T, s *scene) {
		s.Apply(stackWith(firstPassword))
		body := func(secret string) values {
			return plantest.With(stackWith(firstPassword), values{"template_body": strings.Replace(template, "!Ref Password", secret, 1)})
		}
		s.plans(plantest.NoOp, body("{Ref: Password}"), "the long form of the function")
		s.plans(plantest.Update, body("Password"), "a literal")
		s.converges(plantest.Update, tagged(body("{Ref: Password}")), "an edit beside the long form")
		assert.Contains(t, s.stack().TemplateBody, "{Ref: Password}", "the configured spelling is sent")
	})
}

func TestStackSecretIsInNoLog(t *testing.T) {
	tell(t, stackType, bothSDKs, func(t *testing.T, s *scene) {
		s.Trace()
		s.Apply(stackWith(firstPassword))
		s.applies(plantest.Update, stackWith(secondPassword), "a rotation")
		hides(t, "the trace log", s.Logs(), `"@module":"sdk.`, firstPassword, secondPassword)
	}, runner.NeedsCLI)
}

func TestStackSetGivesANewAccountTheRealSecret(t *testing.T) {
	set := func(password string, accounts ...string) values {
		return plantest.With(stackWith(password), values{"accounts": accounts})
	}
	tell(t, stackSetType, bothSDKs, func(t *testing.T, s *scene) {
		instances := func() map[string]parameters { return s.held().StackSets["db"].Instances }
		s.converges(plantest.Create, set(firstPassword, cloud.Account), "the answer has masks and the template's defaults")

		s.converges(plantest.Update, set(firstPassword, cloud.Account, cloud.PeerAccount), "a second account")
		assert.Equal(t, map[string]parameters{cloud.Account: deployed(firstPassword), cloud.PeerAccount: deployed(firstPassword)}, instances())

		s.Import("db")
		if ignored := plantest.IgnoreChanges("parameters"); s.kind == onWrappedSDK.name {
			s.refused(set(secondPassword, "777788889999"), "would send a mask", ignored)
			assert.Equal(t, map[string]parameters{cloud.Account: deployed(firstPassword), cloud.PeerAccount: deployed(firstPassword)}, instances())
		} else {
			s.applies(plantest.Update, set(secondPassword, "777788889999"), "state has only a mask", ignored)
			assert.Equal(t, map[string]parameters{"777788889999": deployed(firstPassword)}, instances())
		}

		s.converges(plantest.Update, set(secondPassword, "777788889999"), "a rotation")
		assert.Equal(t, map[string]parameters{"777788889999": deployed(secondPassword)}, instances())

		s.Destroy()
		assert.Empty(t, s.held().StackSets)
	})
}
