package restore

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/send"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Applied returns the state and the records to store after an apply that has ended well. If the
// answer does not tell enough, it calls read with the state so far, which returns a fresh answer or null.
func Applied(c *pair.Call, config tftypes.Value, request send.Request, answered tftypes.Value, read func(state tftypes.Value) tftypes.Value) (tftypes.Value, *records.Records) {
	r := &restorer{Call: c, isApply: true, next: records.New()}
	state := r.restoreAll(c.Planned, request.Sent, answered)
	if r.lostComputed || lacksWhatServiceAdds(c) {
		if fresh := read(state); !fresh.IsNull() {
			r.fresh = c.Lay(pair.Answering, c.Planned, request.Sent, fresh) // Only that is taken from it: it may mask a new secret.
			state = r.restoreAll(c.Planned, request.Sent, answered)
			(&restorer{Call: c, isReadBack: true, next: r.next}).restoreAll(state, state, fresh) // The records are best taken from the read throughout.
		}
	}
	r.next.Doubts = request.Unsent
	remember(c, config, state, r.next)
	noteLingering(c, func() tftypes.Value { return read(state) }, r.next)
	return state, r.next
}

// Stored returns the records of an update that only stores c.Planned, and calls nothing.
func Stored(c *pair.Call, config tftypes.Value) *records.Records {
	next, before := records.New(), c.Records.Clone()
	next.Answers, next.Doubts, next.Losses = before.Answers, before.Doubts, before.Losses // The service is as it was.
	var carryAnswers func(*shape.Site) tftypes.Value
	carryAnswers = func(s *shape.Site) tftypes.Value {
		if s.Rule == nil {
			return s.MapDeclared(carryAnswers)
		}
		if tfvalue.Present(s.Have) && !tfvalue.Equal(s.Want, s.Have) && saysMore(s.Node) {
			answers := c.Records.Answers.Of(s.Original, s.Have)
			if len(answers) == 0 && s.Rule.Satisfied(s.Want, s.Have) { // State had the answer itself.
				answers = []tftypes.Value{s.Have}
			}
			for _, answer := range answers {
				next.Answers.Add(s.Original, s.Want, answer)
			}
		}
		return s.Have
	}
	carryAnswers(c.Compare(c.Planned, c.Prior))
	remember(c, config, c.Planned, next)
	return next
}

// Verify warns of each change that the service may silently not take, and that read, the state
// after a fresh read, does not show. It reports whether there was none. The answer of an apply
// does not tell, since many only echo the plan.
func Verify(c *pair.Call, read tftypes.Value) (taken bool) {
	taken = true
	before := c.Compare(c.Planned, c.Prior)
	c.Compare(c.Planned, read).Walk(func(s *shape.Site) {
		switch {
		case !records.Lists(c.Records.Pending.Verify, s):
		case s.IsFullyKnown() && !s.Holds(shape.Satisfied) && !c.IsDefault(s.Node, s.Want, s.Have):
			taken = false
			c.Warn(s, "The service did not take the change", "is not as planned after the apply, so the next plan will show the change again.")
		case !s.Want.IsKnown() && s.IsExact() && tfvalue.Equal(s.Have, s.Twin(before).Have):
			c.Warn(s, "The reset changed nothing", "has the same value as before it was removed from the configuration. "+
				"Unless that is the service's default, the service did not take the change.")
		}
	})
	return taken
}
