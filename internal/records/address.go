package records

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Address is the name of a site in private state, such as rule[0].port or
// rule[#9f86d081884c7d65].port.
type Address string

// AddressOf returns the address of s as Want spells its elements.
func AddressOf(s *shape.Site) Address { return address(s, want) }

// PlaceOf returns the address of n in every element, such as rule[*].port.
func PlaceOf(n *shape.Node) Address { return Address(n.String()) }

// Addresses returns [AddressOf] s and, if it differs, the address as Have spells the elements.
func Addresses(s *shape.Site) []Address {
	return slices.Compact([]Address{address(s, want), address(s, have)})
}

func want(s *shape.Site) tftypes.Value { return s.Want }
func have(s *shape.Site) tftypes.Value { return s.Have }

func address(s *shape.Site, valueOf func(*shape.Site) tftypes.Value) Address {
	if s.Up.Up == nil {
		return Address(s.Member)
	}
	container := address(s.Up, valueOf)
	var identity string
	switch {
	case s.Name != "":
		return container + Address("."+s.Name)
	case !s.IsItem():
		identity = s.Member
	case s.Up.IsKeyed():
		for _, name := range s.Up.Key {
			identity += encode(s.Fields[name], s.Fields[name].In(valueOf(s), name))
		}
	case s.Up.IsSet():
		identity = encodeIdentity(s.Node, valueOf(s))
	default:
		return container + Address("["+strconv.Itoa(s.Index)+"]")
	}
	return container + Address("["+fingerprint(identity)+"]")
}

// narrowed tells a, the address of s, from the same one in a neighbouring element, by all
// that Have holds in its own. It is a itself where no two can be the same.
func (a Address) narrowed(s *shape.Site) Address {
	for ; s.Up != nil; s = s.Up {
		if s.IsItem() && s.Up.PairsByIdentity() {
			return a + Address("="+fingerprint(encode(s.Node, s.Have)))
		}
	}
	return a
}

// place returns the node that a belongs to, as [shape.Node.String] names it.
func (a Address) place() string {
	path, _, _ := strings.Cut(string(a), "=")
	steps := strings.Split(path, "[")
	for i := 1; i < len(steps); i++ {
		_, steps[i], _ = strings.Cut(steps[i], "]")
	}
	return strings.Join(steps, "[*]")
}
