package records

import (
	"maps"
	"slices"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Set is a set of sites.
type Set map[Address]bool

// Has reports whether s is in the set.
func (set Set) Has(s *shape.Site) bool {
	if len(set) == 0 {
		return false
	}
	return slices.ContainsFunc(everyAddress(s), func(address Address) bool {
		return set[address] || s.MayMove() && set[address.narrowed(s)]
	})
}

// Add puts members in the set, and none of others. Where two elements repeat a key,
// and so share an address, it is narrowed.
func (set Set) Add(members, others []*shape.Site) {
	taken := Set{}
	for _, s := range others {
		taken.add(Addresses(s))
	}
	for _, s := range members {
		for _, address := range Addresses(s) {
			if taken[address] {
				address = address.narrowed(s)
			}
			set[address] = true
		}
	}
}

func (set Set) add(addresses []Address) {
	for _, address := range addresses {
		set[address] = true
	}
}

func (set Set) sorted() []Address { return slices.Sorted(maps.Keys(set)) }
