package send

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// withTakenOver returns the prior state with the elements that the plan takes over. No record says whether
// one has a secret, so Update is shown one wherever it may have to remove it.
func withTakenOver(c *pair.Call) tftypes.Value {
	prior := c.WithTakenOver(c.CompareKnown(c.Planned, c.Prior))
	if tfvalue.Shared(prior, c.Prior) {
		return prior
	}
	var withSecrets func(*shape.Site) tftypes.Value
	withSecrets = func(s *shape.Site) tftypes.Value {
		switch {
		case c.MayRemoveASecret(s):
			return anotherValue(s.Node, s.Want)
		case s.IsWhole():
			return s.Have
		}
		return s.MapDeclared(withSecrets)
	}
	return withSecrets(c.CompareKnown(c.Planned, prior))
}

// ConfirmTakeOver is for a plan that takes over elements which the service had at the last read. One may
// have gone since, as when the same apply destroys the resource that had added it. It is then struck from
// the record, so that the update adds it, and the result is false. read is as for [Prepare].
func ConfirmTakeOver(c *pair.Call, read func() tftypes.Value) (allAreThere bool) {
	if !c.MayShare || len(c.Records.Answers) == 0 {
		return true
	}
	prior := c.WithTakenOver(c.CompareKnown(c.Planned, c.Prior))
	if tfvalue.Shared(prior, c.Prior) {
		return true
	}
	fresh := read()
	if fresh.IsNull() {
		c.Report(cannotRead)
		return false
	}
	allAreThere = true
	answer, recorded := c.Lay(pair.Answering, prior, prior, fresh), records.Elements(c.Records.Answers)
	c.CompareKnown(c.Planned, prior).Walk(func(s *shape.Site) {
		if !c.Behavior(s).IsShared() {
			return
		}
		missing := c.Without(s, tfvalue.Elements(s.Have), tfvalue.Elements(s.TwinOfHave(answer).Have))
		if gone := c.Among(s, recorded.Of(s), missing); len(gone) > 0 {
			recorded.Strike(s, gone)
			allAreThere = false
		}
	})
	return allAreThere
}
