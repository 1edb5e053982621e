package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// withGrownValues puts in, on both sides, what the service has raised an unchanged minimum to.
func (c *Call) withGrownValues(sent, prior tftypes.Value) (grownSent, grownPrior tftypes.Value) {
	// An element is unchanged even if its computed values are unknown.
	root := c.layMoved(withoutUnknowns(c.Root, sent), prior)
	root.Written = sent
	var inSent, inPrior func(*shape.Site) tftypes.Value
	inSent = func(s *shape.Site) tftypes.Value {
		if grown, isFinal := c.grown(s, s.Written); isFinal {
			return grown
		}
		value := tfvalue.MapFields(s.Written, func(name string, _ tftypes.Value) tftypes.Value { return inSent(s.Field(name)) })
		return tfvalue.MapElements(value, func(i int, _ tftypes.Value) tftypes.Value { return inSent(s.Items()[i]) })
	}
	inPrior = func(s *shape.Site) tftypes.Value {
		if grown, isFinal := c.grown(s, s.Have); isFinal {
			return grown
		}
		return s.MapDeclared(inPrior)
	}
	return inSent(root), inPrior(root)
}

// grown returns what stands for value at s, unless that depends on its parts.
func (c *Call) grown(s *shape.Site, value tftypes.Value) (grown tftypes.Value, isFinal bool) {
	switch {
	case !s.Declared || s.Open || s.Bond >= shape.Guessed: // What another element was raised to is not this one's.
	case s.Rule == nil:
		return value, false
	case s.Rule.IsMinimum() && tfvalue.Equal(s.Want, s.Have):
		if answers := c.Records.Answers.Of(s.Original, s.Have); len(answers) == 1 {
			return answers[0], true
		}
	}
	return value, true
}
