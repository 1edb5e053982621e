package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// withoutBlankBlocks returns a prior state that the provider can make a diff from.
//
// Inside a set SDKv2 stores zeros for what is left out, where we may have stored null. It takes a
// block of nulls for no block, and so gives the element a wrong hash. Removing that element
// would then leave an empty one in the plan.
func (sc *Schema) withoutBlankBlocks(prior tftypes.Value) tftypes.Value {
	if !sc.mayStoreBlankBlocks {
		return prior
	}
	return fillBlankBlocks(sc.Root, prior)
}

func fillBlankBlocks(n *shape.Node, value tftypes.Value) tftypes.Value {
	saysSomething := func(part *shape.Node, value tftypes.Value) bool { return !part.IsAbsent(value) }
	switch {
	case !n.Nested || !n.Declared:
		return value
	case n.AnyPart(value, saysSomething):
		return n.MapParts(value, fillBlankBlocks)
	}
	return n.MapParts(value, func(part *shape.Node, value tftypes.Value) tftypes.Value {
		if mayHoldOurNull(part) {
			return zeroOf(part)
		}
		return value
	})
}

// mayHoldOurNull reports whether n is an argument in a set whose zero a plan turns back into null.
func mayHoldOurNull(n *shape.Node) bool {
	return !n.Nested && !n.Computed && n.Name != "" && (n.Loose || n.HasRule) && n.InsideSet()
}
