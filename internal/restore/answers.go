package restore

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// noteDifference records what a later plan must know of s, where state stores value.
func (r *restorer) noteDifference(s *shape.Site, value tftypes.Value) {
	b := r.Behavior(s)
	if s.Rule == nil && !b.IgnoreAnswer && !b.ManagedKeys && b.FilledBy == nil || r.HoldsMask(s, s.Have, shape.WrittenOut) {
		return
	}
	switch isAnswer := tfvalue.Equal(value, s.Have); {
	case isAnswer && r.IsUntold(s) && !tfvalue.NullOrEmpty(s.Written) && !r.isSame(s):
		// We cannot tell which prior element this is, so we cannot restore what the service leaves
		// out. Against "" the next plan would see a definite change, and might replace the resource.
		r.next.Losses.Add(s)
	case isAnswer || tfvalue.NullOrEmpty(s.Have):
	case s.Rule == nil || !s.Rule.Satisfied(value, s.Have):
		r.next.Answers.AddUnlike(s, value)
	}
}

// noteNotTaken records what the service holds otherwise than it was applied, at s that does not count.
func (r *restorer) noteNotTaken(s *shape.Site) {
	asIfItCounted := s.Under(*s.Comparison)
	asIfItCounted.Node = s.Original
	asIfItCounted.Walk(func(part *shape.Site) {
		if part.IsWhole() && tfvalue.Present(part.Written) && !part.Holds(shape.Consistent) {
			r.next.Answers.AddNotTaken(part, part.Written)
			if r.IsUnset(part.Node, part.Have) {
				part = part.With(part.Want, part.Absent())
			}
			r.next.Answers.AddUnlike(part, part.Written) // Writing that answer then replaces nothing.
		}
	})
}

func (r *restorer) wasNotTaken(s *shape.Site) bool {
	mayCountNow := func(s *shape.Site) bool { return r.Behavior(s).CountsWhile != nil }
	return s.IsWhole() && s.Within(mayCountNow) && r.Records.Answers.WasNotTaken(s, s.Written)
}
