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

// noteLingering finds each key or element that the update has removed, and that the service still holds.
// The next read would take it for someone else's. It calls read only if there was such a removal, since
// the answer of an apply may only echo the plan.
//
// An element stays the user's, unless ServiceAdds names it. Nothing names the keys that the service
// adds again by itself, so a key could only come back in every plan, and gets a warning.
func noteLingering(c *pair.Call, read func() tftypes.Value, next *records.Records) {
	isOlderThanLibrary := c.Records.Origin == "" // What such a state loses may never have been the user's.
	if !c.MayHoldMore || c.Prior.IsNull() || isOlderThanLibrary {
		return
	}
	answer := sync.OnceValue(func() *shape.Site { return c.Lay(pair.Answering, c.Prior, c.Prior, read()) })
	c.CompareKnown(c.Planned, c.Prior).Walk(func(s *shape.Site) {
		held := func() tftypes.Value { return s.TwinOfHave(answer()).Have }
		switch b := c.Behavior(s); {
		case !b.ManagedKeys && !b.WithOthers, s.Open, s.Holds(shape.Satisfied):
		case b.ManagedKeys:
			if slices.ContainsFunc(s.Removed(), func(entry *shape.Site) bool { return !entry.In(held(), entry.Member).IsNull() }) {
				warnOfLingering(c, s)
			}
		case records.CanHoldElements(s.Node) && c.KeepsRecords:
			records.Elements(next.Tried).Add(s, lingeringElements(c, s, held))
		case len(lingeringElements(c, s, held)) > 0:
			warnOfLingering(c, s)
		}
	})
}

func lingeringElements(c *pair.Call, s *shape.Site, held func() tftypes.Value) []tftypes.Value {
	removed := c.Without(s, tfvalue.Elements(s.Have), tfvalue.Elements(s.Want))
	if removed = slices.DeleteFunc(removed, func(element tftypes.Value) bool { return c.IsAddedByService(s, element) }); len(removed) == 0 {
		return nil
	}
	return c.Among(s, tfvalue.Elements(held()), removed)
}

func warnOfLingering(c *pair.Call, s *shape.Site) {
	c.Warn(s, "The service did not take the removal", "still has something that this update has removed. From now on that counts as someone else's.")
}
