package records

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Address is the name of a site in private state, such as rule[#9f86d081884c7d65].port.
type Address string

// AddressOf returns the address of s as Want spells its keys. The elements of a list or set
// without a key share one address, such as rule[*].port.
func AddressOf(s *shape.Site) Address { return address(s, want) }

// PlaceOf returns the address of n in every element.
func PlaceOf(n *shape.Node) Address { return Address(n.String()) }

// Addresses returns [AddressOf] s and, if it differs, the address as Have spells the keys.
func Addresses(s *shape.Site) []Address {
	if s.Within(func(s *shape.Site) bool { return s.Bond == shape.Unpaired }) {
		return []Address{address(s, want)}
	}
	return slices.Compact([]Address{address(s, want), address(s, have)})
}

// addressOnEachSide leaves out a side that lacks the enclosing element, and so its key.
func addressOnEachSide(s *shape.Site) (addresses []Address) {
	for _, side := range []func(*shape.Site) tftypes.Value{have, want} {
		if !s.Within(func(item *shape.Site) bool { return item.IsItem() && side(item).IsNull() }) {
			addresses = append(addresses, address(s, side))
		}
	}
	return slices.Compact(addresses)
}

// Lists reports whether one of the addresses of s is among addresses.
func Lists(addresses []Address, s *shape.Site) bool {
	return len(addresses) > 0 && s.Up != nil && slices.ContainsFunc(Addresses(s), func(a Address) bool { return slices.Contains(addresses, a) })
}

// everyAddress adds those that earlier releases gave an element without a key. The author may have added the key since.
func everyAddress(s *shape.Site) []Address {
	addresses := Addresses(s)
	if s.Up.Up == nil {
		return addresses
	}
	for _, keysCount := range []bool{true, false} {
		addresses = append(addresses, addressBy(s, func(item *shape.Site) string {
			switch {
			case keysCount && item.Up.IsKeyed():
				return keyOf(item, item.Have)
			case item.Up.IsSet():
				return fingerprint(encodeIdentity(item.Node, item.Have))
			}
			return strconv.Itoa(item.HaveIndex)
		}))
	}
	return addresses
}

func want(s *shape.Site) tftypes.Value { return s.Want }
func have(s *shape.Site) tftypes.Value { return s.Have }

func address(s *shape.Site, valueOf func(*shape.Site) tftypes.Value) Address {
	return addressBy(s, func(item *shape.Site) string {
		if item.Up.IsKeyed() {
			return keyOf(item, valueOf(item))
		}
		return "*"
	})
}

// addressBy returns the address of s in which name names each element of a list or set.
func addressBy(s *shape.Site, name func(item *shape.Site) string) Address {
	switch {
	case s.Up.Up == nil:
		return Address(s.Member)
	case s.Name != "":
		return addressBy(s.Up, name) + Address("."+s.Name)
	case s.IsItem():
		return addressBy(s.Up, name) + Address("["+name(s)+"]")
	}
	return addressBy(s.Up, name) + Address("["+fingerprint(s.Member)+"]")
}

func keyOf(item *shape.Site, element tftypes.Value) string {
	var identity strings.Builder
	for _, name := range item.Up.Key {
		identity.WriteString(encode(item.Fields[name], item.Fields[name].In(element, name)))
	}
	return fingerprint(identity.String())
}

// holding narrows a to the sites where state has value.
func (a Address) holding(n *shape.Node, value tftypes.Value) Address {
	return a + "=" + Address(fingerprint(encode(n, value)))
}

// narrowed tells a, the address of s, from the same one in an element that repeats its key, by all
// that Have holds in its own.
func (a Address) narrowed(s *shape.Site) Address {
	for ; s.Up != nil; s = s.Up {
		if s.IsItem() && s.Up.PairsByIdentity() {
			return a.holding(s.Node, s.Have)
		}
	}
	return a
}

// Place returns the node that a belongs to, as [shape.Node.String] names it.
func (a Address) Place() string {
	path, _, _ := strings.Cut(string(a), "=")
	steps := strings.Split(path, "[")
	for i := 1; i < len(steps); i++ {
		_, steps[i], _ = strings.Cut(steps[i], "]")
	}
	return strings.Join(steps, "[*]")
}
