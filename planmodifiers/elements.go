package planmodifiers

import (
	"slices"

	"github.com/tfsettle/tfsettle/internal/declare"
)

// ManagedElementsOnly goes on a list or set to which others add elements. A read keeps only the
// elements that were applied, so the others are no diff, while a removal or drift of the user's
// still shows. The resource is read just before each update, and Update is given the others
// too, so that it does not erase them. Blocks need a key: see [UseStateByKey]. It needs the server.
//
// Configuring an element that the service has already takes it over, and does not add it again.
// That is also how the elements come into state after an import.
func ManagedElementsOnly() Modifier { return modifier{declaration: declare.ManagedElementsOnly()} }

// ServiceAdds goes on a list or set to which the service itself adds elements. Those that match
// are no diff unless they were applied, also after an import, and are not sent back. Any other
// element that appears is drift. It needs the server.
//
// An element is a string, a number or a Boolean, compared by the attribute's rule. For blocks
// it is a map, such as map[string]any{"level": "OWNER"}, and matches any block with those members.
func ServiceAdds(elements ...any) Modifier {
	return modifier{declaration: declare.ServiceAdds(slices.Clone(elements))}
}
