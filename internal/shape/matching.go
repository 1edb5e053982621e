package shape

import "slices"

// None is the index of an element that is not there.
const None = -1

// Matching pairs wanted elements with held ones, one to one, by index.
type Matching struct{ HaveOf, WantOf []int }

// NewMatching returns a Matching with no pair yet.
func NewMatching(wants, haves int) Matching {
	return Matching{slices.Repeat([]int{None}, wants), slices.Repeat([]int{None}, haves)}
}

// Join pairs want with have.
func (m Matching) Join(want, have int) { m.HaveOf[want], m.WantOf[have] = have, want }

// Assign finds want a partner among its candidates that fit, if need be by moving other
// wants to partners that also fit them. No want that had a partner ends without one.
func (m Matching) Assign(want int, candidates func(want int) []int, fits func(want, have int) bool) bool {
	return m.assign(want, candidates, fits, map[int]bool{})
}

func (m Matching) assign(want int, candidates func(want int) []int, fits func(want, have int) bool, tried map[int]bool) bool {
	options := candidates(want)
	for _, have := range options {
		if m.WantOf[have] == None && fits(want, have) {
			m.Join(want, have)
			return true
		}
	}
	for _, have := range options {
		if m.WantOf[have] == None || m.WantOf[have] == want || tried[have] || !fits(want, have) {
			continue
		}
		tried[have] = true
		if m.assign(m.WantOf[have], candidates, fits, tried) {
			m.Join(want, have)
			return true
		}
	}
	return false
}

// unpaired returns the indexes in partners, which is HaveOf or WantOf, that have none.
func unpaired(partners []int) (indexes []int) {
	for i, partner := range partners {
		if partner == None {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
