package restore

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// unjudged returns what state stores at s while nothing says how to compare it. That is the answer,
// so that drift shows, and a record keeps what was applied for the next read. No record may hold a
// secret, so state keeps that, and no plan could show its drift.
func (r *restorer) unjudged(s *shape.Site) tftypes.Value {
	if s.Nested && tfvalue.Present(s.Have) { // Its parts have declarations of their own.
		s = s.With(s.Want, r.restoreParts(s))
	}
	switch {
	case r.isImporting() || tfvalue.Equal(s.Written, s.Have):
	case !r.isSame(s):
		r.next.Losses.Add(s)
	case r.isApply || r.isReadBack:
		return asApplied(s)
	case s.MayBeSecret() || !r.KeepsRecords:
		r.reportUnjudged(s)
		return asApplied(s)
	default:
		r.next.Losses.Add(s, s.Written)
	}
	return s.Have
}

// keepLoss carries the record of such an answer through a read that cannot put back what was applied: without
// a key, that may be another element's.
func (r *restorer) keepLoss(s *shape.Site) {
	if r.IsApply() || len(r.Records.Losses) == 0 || s.IsExact() {
		return
	}
	applied, _ := r.Records.Losses.Of(s)
	for _, value := range applied {
		r.next.Losses.Add(s, value)
	}
}

// reportUnjudged stops the run, unless it is this run that will make the provider's configuration known.
func (r *restorer) reportUnjudged(s *shape.Site) {
	const summary, differs = "Cannot tell whether a value has drifted", "is in the service otherwise than in state, and "
	if b := r.Behavior(s); pair.LookUpFailed(b) {
		r.Refuse(s, summary, differs+"the look-up that says whether that is only a spelling failed: "+b.Unresolved.Error()+". Try again, or use -refresh=false.")
	} else {
		r.Warn(s, summary, differs+"cannot be compared until the provider's configuration is known. Plan again after this apply.")
	}
}
