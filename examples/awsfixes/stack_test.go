//go:build aws

package awsfixes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const (
	mask     = "****"
	template = `{"Parameters":{"Password":{"NoEcho":true,"Type":"String"},"Pattern":{"Type":"String"}},"Resources":{}}`
)

func stack(name, password, pattern string) values {
	return values{"name": name, "template_body": template, "parameters": values{"Password": password, "Pattern": pattern}}
}

// sentValues returns what each update of the stack sent for a parameter.
func sentValues(t *testing.T, name, parameter string) (sent []string) {
	for _, c := range aws.received(t, "UpdateStack", name) {
		sent = append(sent, c.pairs("Parameters", "ParameterKey", "ParameterValue")[parameter])
	}
	return sent
}

func TestNoEchoParameter(t *testing.T) {
	story(t, "aws_cloudformation_stack", func(t *testing.T, s *scene) {
		config := stack(s.name, "first", "a*")
		s.Apply(config)
		s.plans(plantest.Update, config) // the fault, in every plan

		s.wrap()
		s.applies(plantest.Update, config)
		s.plans(plantest.NoOp, config)
		s.applies(plantest.Update, stack(s.name, "second", "a*"))

		refused := stack(s.name, "refused-once", "a*")
		assert.ErrorContains(t, s.Try().Apply(refused).Err(), "The update was refused.")
		s.applies(plantest.Update, refused)
		s.plans(plantest.NoOp, refused)
		assert.Equal(t, []string{"first", "second", "refused-once", "refused-once"}, sentValues(t, s.name, "Password"))

		s.unwrap()
		assert.Contains(t, s.plans(plantest.Update, refused).Changed, `parameters["Password"]`, "the fault is back")
	})
}

func TestIgnoredNoEchoParameter(t *testing.T) {
	ignored := plantest.IgnoreChanges(`parameters["Password"]`)
	t.Run("upstream sends the mask", func(t *testing.T) {
		story(t, "aws_cloudformation_stack", func(t *testing.T, s *scene) {
			s.Apply(stack(s.name, "secret", "a*"))
			s.applies(plantest.Update, stack(s.name, "secret", "b*"), ignored)
			assert.Equal(t, []string{mask}, sentValues(t, s.name, "Password"))
		})
	})
	t.Run("wrapped", func(t *testing.T) {
		story(t, "aws_cloudformation_stack", func(t *testing.T, s *scene) {
			s.Apply(stack(s.name, "secret", "a*"))

			s.wrap()
			s.plans(plantest.NoOp, stack(s.name, "secret", "a*"), ignored)
			assert.ErrorContains(t, s.Try().Apply(stack(s.name, "secret", "b*"), ignored).Err(), "ignore_changes")
			assert.Empty(t, sentValues(t, s.name, "Password"))

			// One apply without ignore_changes puts the secret into state.
			s.applies(plantest.Update, stack(s.name, "secret", "b*"))
			s.applies(plantest.Update, stack(s.name, "unseen", "c*"), ignored)
			assert.Equal(t, []string{"secret", "secret"}, sentValues(t, s.name, "Password"))

			s.unwrap()
			s.plans(plantest.NoOp, stack(s.name, "unseen", "c*"), ignored)
		})
	})
}

func TestPlainParameterOfAsterisks(t *testing.T) {
	story(t, "aws_cloudformation_stack", func(t *testing.T, s *scene) {
		s.Apply(stack(s.name, "first", mask))

		s.wrap()
		s.applies(plantest.Update, stack(s.name, "first", mask))
		s.plans(plantest.NoOp, stack(s.name, "first", mask))
		s.applies(plantest.Update, stack(s.name, "second", mask))
		s.applies(plantest.Update, stack(s.name, "second", "a*"))
		s.applies(plantest.Update, stack(s.name, "second", mask))
		s.plans(plantest.NoOp, stack(s.name, "second", mask))
		assert.Equal(t, []string{mask, mask, "a*", mask}, sentValues(t, s.name, "Pattern"))

		s.unwrap()
		assert.Equal(t, mask, plantest.At(s.Refresh().State.Values, "parameters", "Pattern"))
	})
}
