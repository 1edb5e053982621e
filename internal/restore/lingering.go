package restore

import (
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// noteLingering records each key or element that the update has removed, and that the service still
// holds. The next read would take it for someone else's, and the removal would be lost. It calls read
// only if there was such a removal, since the answer of an apply may only echo the plan.
func noteLingering(c *pair.Call, read func() tftypes.Value, next *records.Records) {
	if !c.MayHoldMore || c.Prior.IsNull() {
		return
	}
	answer := sync.OnceValue(func() *shape.Site { return c.Lay(pair.Answering, c.Prior, c.Prior, read()) })
	c.CompareKnown(c.Planned, c.Prior).Walk(func(s *shape.Site) {
		b := c.Behavior(s)
		if !b.ManagedKeys && !b.WithOthers || s.Open || !s.IsExact() || s.Holds(shape.Satisfied) {
			return
		}
		held := func() tftypes.Value { return s.TwinOfHave(answer()).Have }
		if b.ManagedKeys {
			noteLingeringKeys(s, held, next)
		} else if records.CanHoldElements(s.Node) {
			records.Elements(next.Tried).Add(s, lingeringElements(c, s, held))
		}
	})
}

func noteLingeringKeys(s *shape.Site, held func() tftypes.Value, next *records.Records) {
	removed := s.Removed()
	if len(removed) == 0 {
		return
	}
	entries := tfvalue.Fields(held())
	for _, entry := range removed {
		if _, lingers := entries[entry.Member]; lingers {
			next.Doubts.Add(entry)
		}
	}
}

func lingeringElements(c *pair.Call, s *shape.Site, held func() tftypes.Value) []tftypes.Value {
	removed := c.Without(s, tfvalue.Elements(s.Have), tfvalue.Elements(s.Want))
	if removed = slices.DeleteFunc(removed, func(element tftypes.Value) bool { return c.IsAddedByService(s, element) }); len(removed) == 0 {
		return nil
	}
	return c.Among(s, tfvalue.Elements(held()), removed)
}
