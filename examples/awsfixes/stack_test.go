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
	upstream.Story(t, "aws_cloudformation_stack", func(t *testing.T, s *scene) {
		config := stack(s.Name, "first", "a*")
		s.Apply(config)
		s.Plans(plantest.Update, config) // the fault, in every plan

		s.Wrap()
		s.Applies(plantest.Update, config)
		s.Plans(plantest.NoOp, config)
		s.Applies(plantest.Update, stack(s.Name, "second", "a*"))

		refused := stack(s.Name, "refused-once", "a*")
		assert.ErrorContains(t, s.Try().Apply(refused).Err(), "The update was refused.")
		s.Applies(plantest.Update, refused)
		s.Plans(plantest.NoOp, refused)
		assert.Equal(t, []string{"first", "second", "refused-once", "refused-once"}, sentValues(t, s.Name, "Password"))

		s.Unwrap()
		assert.Contains(t, s.Plans(plantest.Update, refused).Changed, `parameters["Password"]`, "the fault is back")
	})
}

func TestIgnoredNoEchoParameter(t *testing.T) {
	ignored := plantest.IgnoreChanges(`parameters["Password"]`)
	t.Run("upstream sends the mask", func(t *testing.T) {
		upstream.Story(t, "aws_cloudformation_stack", func(t *testing.T, s *scene) {
			s.Apply(stack(s.Name, "secret", "a*"))
			s.Applies(plantest.Update, stack(s.Name, "secret", "b*"), ignored)
			assert.Equal(t, []string{mask}, sentValues(t, s.Name, "Password"))
		})
	})
	t.Run("wrapped", func(t *testing.T) {
		upstream.Story(t, "aws_cloudformation_stack", func(t *testing.T, s *scene) {
			s.Apply(stack(s.Name, "secret", "a*"))

			s.Wrap()
			s.Plans(plantest.NoOp, stack(s.Name, "secret", "a*"), ignored)
			assert.ErrorContains(t, s.Try().Apply(stack(s.Name, "secret", "b*"), ignored).Err(), "ignore_changes")
			assert.Empty(t, sentValues(t, s.Name, "Password"))

			// One apply without ignore_changes puts the secret into state.
			s.Applies(plantest.Update, stack(s.Name, "secret", "b*"))
			s.Applies(plantest.Update, stack(s.Name, "unseen", "c*"), ignored)
			assert.Equal(t, []string{"secret", "secret"}, sentValues(t, s.Name, "Password"))

			s.Unwrap()
			s.Plans(plantest.NoOp, stack(s.Name, "unseen", "c*"), ignored)
		})
	})
}

func TestPlainParameterOfAsterisks(t *testing.T) {
	upstream.Story(t, "aws_cloudformation_stack", func(t *testing.T, s *scene) {
		s.Apply(stack(s.Name, "first", mask))

		s.Wrap()
		s.Applies(plantest.Update, stack(s.Name, "first", mask))
		s.Plans(plantest.NoOp, stack(s.Name, "first", mask))
		s.Applies(plantest.Update, stack(s.Name, "second", mask))
		s.Applies(plantest.Update, stack(s.Name, "second", "a*"))
		s.Applies(plantest.Update, stack(s.Name, "second", mask))
		s.Plans(plantest.NoOp, stack(s.Name, "second", mask))
		assert.Equal(t, []string{mask, mask, "a*", mask}, sentValues(t, s.Name, "Pattern"))

		s.Unwrap()
		assert.Equal(t, mask, plantest.At(s.Refresh().State.Values, "parameters", "Pattern"))
	})
}
