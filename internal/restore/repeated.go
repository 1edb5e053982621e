package restore

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// DoubtWhatReadRepeats finds the arguments without a declaration that a failed update was changing, and
// that Read does not set. The bare SDKv2 would store their new values, and so plan a rollback. We keep
// the old ones, and must put them in doubt. read returns the answer for a state, or null.
func DoubtWhatReadRepeats(c *pair.Call, answered tftypes.Value, read func(state tftypes.Value) tftypes.Value, next *records.Records) {
	if !c.AnswersPlanOnFailure || c.Prior.IsNull() {
		return
	}
	tried := tfvalue.Edit(c.Prior)
	changing := slices.DeleteFunc(c.CompareKnown(c.Planned, c.Prior).Parts(), func(s *shape.Site) bool {
		return !differsUndeclared(s) || tfvalue.Equal(s.In(answered, s.Name), s.Have)
	})
	if len(changing) == 0 {
		return
	}
	for _, s := range changing {
		tried.Replace(s.Name, s.WithoutUnknowns(s.In(answered, s.Name)))
	}
	fromTried, fromPrior := read(tried.Value()), read(c.Prior)
	answers := c.Compare(fromTried, fromPrior)
	for _, s := range changing {
		if fromTried.IsNull() || fromPrior.IsNull() || differsUndeclared(answers.Field(s.Name)) {
			next.Doubts.Add(s, s.Have, s.Want)
		}
	}
}

// differsUndeclared reports whether the two sides of s differ in an argument that has no declaration.
func differsUndeclared(s *shape.Site) bool {
	if !s.Declared {
		return !s.IsReadOnly() && !s.Holds(shape.Satisfied)
	}
	return !s.IsWhole() && !s.Loose && slices.ContainsFunc(s.Parts(), differsUndeclared)
}
