package normalize

import (
	"slices"
	"strings"
)

const unpaired = -1

// matching pairs the elements of two lists. It takes the cheap pairs
// first, identical elements and then those with one hash, and searches only for the rest.
type matching struct {
	want, have   []string
	partner      []int // for each element of have, its index in want, or unpaired
	single, free []int // the indexes in want and in have of the elements with no identical partner
}

func pairIdentical(want, have []string) *matching {
	m := &matching{want: want, have: have, partner: slices.Repeat([]int{unpaired}, len(have)), free: make([]int, len(have))}
	for j := range have {
		m.free[j] = j
	}
	identical := m.index(func(s string) string { return s })
	for i, wanted := range want {
		if j, found := identical.take(wanted, func(int) bool { return true }); found {
			m.partner[j] = i
		} else {
			m.single = append(m.single, i)
		}
	}
	m.free = slices.DeleteFunc(m.free, func(j int) bool { return m.partner[j] != unpaired })
	return m
}

// complete reports whether every element can have a partner that accepts allows.
func (m *matching) complete(rule Rule[string], accepts func(want, have string) bool) bool {
	return m.pairSimilar(rule, accepts, func(i int) bool { return m.augment(i, accepts) })
}

// pairSatisfied takes the pairs that need no mask, and leaves the rest single and free.
func (m *matching) pairSatisfied(rule Rule[string]) {
	var single []int
	m.pairSimilar(rule, rule.Satisfied, func(i int) bool {
		single = append(single, i)
		return true
	})
	m.single, m.free = single, slices.DeleteFunc(m.free, func(j int) bool { return m.partner[j] != unpaired })
}

// pairSimilar pairs elements with one hash. It hands each single that finds no partner
// so to otherwise, and gives up if that fails.
func (m *matching) pairSimilar(rule Rule[string], accepts func(want, have string) bool, otherwise func(i int) bool) bool {
	// Where nothing has moved, no hash is needed.
	for len(m.single) > 0 && len(m.free) > 0 && rule.Satisfied(m.want[m.single[0]], m.have[m.free[0]]) {
		m.partner[m.free[0]], m.single, m.free = m.single[0], m.single[1:], m.free[1:]
	}
	hash := func(s string) string { return Hash(rule, s) }
	similar := m.index(hash)
	if len(similar.first) < len(m.free) {
		// Where hashes collide, partners mostly sort alike, and the first try is then the right one.
		slices.SortFunc(m.single, func(a, b int) int { return strings.Compare(m.want[a], m.want[b]) })
		slices.SortFunc(m.free, func(a, b int) int { return strings.Compare(m.have[a], m.have[b]) })
		similar = m.index(hash)
	}
	for _, i := range m.single {
		fits := func(j int) bool { return m.partner[j] == unpaired && accepts(m.want[i], m.have[j]) }
		if j, found := similar.take(hash(m.want[i]), fits); found {
			m.partner[j] = i
		} else if !otherwise(i) {
			return false
		}
	}
	return true
}

// chains holds indexes by key, without a slice for each. A link is an index plus one, so 0 ends a chain.
type chains struct {
	first map[string]int
	next  []int
}

func (m *matching) index(key func(string) string) chains {
	c := chains{make(map[string]int, len(m.free)), make([]int, len(m.have))}
	for _, j := range slices.Backward(m.free) {
		k := key(m.have[j])
		c.next[j], c.first[k] = c.first[k], j+1
	}
	return c
}

// take removes and returns the first index under key that fits.
func (c chains) take(key string, fits func(int) bool) (index int, found bool) {
	for previous, link := 0, c.first[key]; link != 0; previous, link = link, c.next[link-1] {
		if !fits(link - 1) {
			continue
		}
		if previous == 0 {
			c.first[key] = c.next[link-1]
		} else {
			c.next[previous-1] = c.next[link-1]
		}
		return link - 1, true
	}
	return 0, false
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

// isDoubtful reports whether a free element could hide two different singles, or none.
func (m *matching) isDoubtful(rule Rule[string]) bool {
	for _, j := range m.free {
		held, hidden := m.have[j], unpaired
		for _, i := range m.single {
			if !rule.Consistent(m.want[i], held) {
				continue
			}
			if hidden != unpaired && m.want[hidden] != m.want[i] {
				return true
			}
			hidden = i
		}
		if hidden == unpaired {
			return true
		}
	}
	return false
}
