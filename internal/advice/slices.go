package advice

import "slices"

func every[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

func filter[T any](items []T, test func(T) bool) (passed []T) {
	for _, item := range items {
		if test(item) {
			passed = append(passed, item)
		}
	}
	return passed
}

// distinct returns each key of items once, in the order in which they come.
func distinct[T any, K comparable](items []T, key func(T) K) (keys []K) {
	seen := map[K]bool{}
	for _, item := range items {
		if k := key(item); !seen[k] {
			seen[k], keys = true, append(keys, k)
		}
	}
	return keys
}

// commonest returns the key that most items have, and those items. An item with the zero key does not count.
func commonest[T any, K comparable](items []T, key func(T) K) (best K, with []T) {
	var none K
	groups := map[K][]T{}
	for _, item := range items {
		if k := key(item); k != none {
			if groups[k] = append(groups[k], item); len(groups[k]) > len(groups[best]) {
				best = k
			}
		}
	}
	return best, groups[best]
}

func sortedSet(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }
