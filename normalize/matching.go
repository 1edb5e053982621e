package normalize

import "slices"

const unpaired = -1

// matching pairs the elements of two lists of one length. It takes the cheap pairs
// first, identical elements and then those with one hash, and searches only for the rest.
type matching struct {
	want, have []string
	partner    []int // for each element of have, its index in want, or unpaired
	single     []int // the indexes in want that have no partner
}

func pairIdentical(want, have []string) *matching {
	m := &matching{want: want, have: have, partner: make([]int, len(have)), single: make([]int, len(want))}
	for i := range want {
		m.partner[i], m.single[i] = unpaired, i
	}
	m.pairByKey(func(s string) string { return s }, func(_, _ string) bool { return true })
	return m
}

// complete reports whether every element can have a partner that accepts allows.
func (m *matching) complete(rule Rule[string], accepts func(want, have string) bool) bool {
	if len(m.single) > 0 {
		m.pairByKey(func(s string) string { return Hash(rule, s) }, accepts)
	}
	for _, i := range m.single {
		if !m.augment(i, accepts) {
			return false
		}
	}
	return true
}

// pairByKey gives each single the first free element that has its key and is accepted.
func (m *matching) pairByKey(key func(string) string, accepts func(want, have string) bool) {
	// Each key's free elements form a chain through next. Links count from 1, so 0 ends it.
	first := make(map[string]int, len(m.single))
	next := make([]int, len(m.have))
	for j, held := range slices.Backward(m.have) {
		if m.partner[j] == unpaired {
			k := key(held)
			next[j], first[k] = first[k], j+1
		}
	}
	m.single = slices.DeleteFunc(m.single, func(i int) bool {
		k := key(m.want[i])
		for previous, link := 0, first[k]; link != 0; previous, link = link, next[link-1] {
			if !accepts(m.want[i], m.have[link-1]) {
				continue
			}
			m.partner[link-1] = i
			if previous == 0 {
				first[k] = next[link-1]
			} else {
				next[previous-1] = next[link-1]
			}
			return true
		}
		return false
	})
}

// augment finds a partner for want[start], if need be by moving others to new ones: a
// rule that is no equivalence can make an early pair the wrong one. It is a
// breadth-first search for an augmenting path.
func (m *matching) augment(start int, accepts func(want, have string) bool) bool {
	type step struct{ seeker, leaves, from int } // want[seeker] would leave have[leaves] to queue[from]
	queue := []step{{seeker: start, leaves: unpaired}}
	reached := make([]bool, len(m.have))
	searched := map[string]bool{}
	for at := 0; at < len(queue); at++ {
		wanted := m.want[queue[at].seeker]
		if searched[wanted] {
			continue
		}
		searched[wanted] = true
		for j, held := range m.have {
			if reached[j] || !accepts(wanted, held) {
				continue
			}
			if m.partner[j] == unpaired {
				for s := queue[at]; j != unpaired; j, s = s.leaves, queue[s.from] {
					m.partner[j] = s.seeker
				}
				return true
			}
			reached[j] = true
			queue = append(queue, step{seeker: m.partner[j], leaves: j, from: at})
		}
	}
	return false
}

// isAmbiguous reports whether a free element could hide two different singles.
func (m *matching) isAmbiguous(rule Rule[string]) bool {
	for j, held := range m.have {
		if m.partner[j] != unpaired {
			continue
		}
		hidden := unpaired
		for _, i := range m.single {
			if !rule.Consistent(m.want[i], held) || rule.Satisfied(m.want[i], held) {
				continue
			}
			if hidden != unpaired && m.want[hidden] != m.want[i] {
				return true
			}
			hidden = i
		}
	}
	return false
}
