package restore

import (
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/send"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Failed returns the state and the records to store after an apply that failed, and may have
// reached the service. An update leaves the old values in state, since other resources read
// them. What the plan recorded stays, and what no read can tell is put in doubt. read is as for [Applied].
func Failed(c *pair.Call, config tftypes.Value, request send.Request, answered tftypes.Value, read func(state tftypes.Value) tftypes.Value) (tftypes.Value, *records.Records) {
	next := c.Records.Clone()
	held := sync.OnceValue(func() *shape.Site { return c.Lay(pair.Answering, c.Planned, c.Planned, request.Fresh) })
	d := doubter{c, request, next, c.Records.Answers.WereUnlike(), held}
	d.note(c.CompareKnown(c.Planned, c.Prior))
	r := &restorer{Call: c, isApply: c.Prior.IsNull(), next: records.New()}
	if c.Prior.IsNull() { // The resource is tainted, and the user may untaint it.
		state := r.restoreAll(c.Planned, request.Sent, answered)
		remember(c, config, state, next)
		for address := range next.Secrets {
			next.Secrets[address] = records.Forgotten()
		}
		return state, next
	}
	state := c.Prior
	if answered = withoutWhatWasShown(c.Root, answered, request.ShownPrior, c.Prior); c.AnswersPlanOnFailure {
		state = priorWithWhatUpdateSet(c, config, request.Sent, answered)
	} else if !tfvalue.Equal(answered, c.Prior) {
		state = r.restoreAll(c.Prior, c.Prior, answered)
	}
	return d.withWhatArrived(state, read), next
}

// withoutWhatWasShown puts prior back wherever the provider has answered with the prior state that we
// made up for it. A failed update answers with that, but for what Update has stored.
func withoutWhatWasShown(n *shape.Node, answered, shown, prior tftypes.Value) tftypes.Value {
	switch hasOthersElements := len(tfvalue.Elements(shown)) > len(tfvalue.Elements(prior)); {
	case tfvalue.Equal(shown, prior):
		return answered
	case tfvalue.Equal(answered, shown), n.Element != nil && (!n.Nested || n.IsSet() || hasOthersElements): // Nothing tells which of its elements are ours.
		return prior
	}
	answered = tfvalue.MapFields(answered, func(name string, field tftypes.Value) tftypes.Value {
		part := n.Member(name)
		return withoutWhatWasShown(part, field, part.In(shown, name), part.In(prior, name))
	})
	return tfvalue.MapElements(answered, func(i int, element tftypes.Value) tftypes.Value {
		if i >= len(tfvalue.Elements(prior)) {
			return element
		}
		return withoutWhatWasShown(n.Elements(), element, n.Elements().At(shown, i), n.Elements().At(prior, i))
	})
}

// priorWithWhatUpdateSet undoes SDKv2's answer to a failed update, which is the plan unless
// Update called d.Partial. The computed values that Update set stay: it may have been told a
// new key only once.
func priorWithWhatUpdateSet(c *pair.Call, config, sent, answered tftypes.Value) tftypes.Value {
	told := c.Compare(sent, answered)
	var keep func(*shape.Site) tftypes.Value
	keep = func(s *shape.Site) tftypes.Value {
		isTop := s.Up.Up == nil
		mayBeAnotherElement := s.IsItem() && s.Bond != shape.ByKey && (s.Bond >= shape.Guessed || !s.Holds(shape.Satisfied))
		isTheProviders := s.IsReadOnly() || s.Computed && isTop && s.In(config, s.Name).IsNull()
		switch {
		case mayBeAnotherElement:
		case isTop && s.Name == "id":
			return s.In(answered, "id")
		case isTheProviders && !c.Behavior(s).ManagedKeys:
			value := s.Twin(told).Have
			if isNews := !tfvalue.IsZero(value) && !tfvalue.Equal(value, s.Want); isNews && value.IsFullyKnown() && !s.HoldsMask(value, shape.AnyMask) {
				return value
			}
		case s.Nested && !s.IsSet():
			return s.MapHave(keep)
		}
		return s.Have
	}
	return c.Compare(sent, c.Prior).MapHave(keep)
}
