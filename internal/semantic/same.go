package semantic

import "reflect"

// Same reports whether a and b are one rule with the same options. A rule that holds a function is
// the same as no other, since Go cannot compare functions.
func Same(a, b Rule) bool {
	type adapted interface{ adapted() any }
	first, isFirstAdapted := a.(adapted)
	second, isSecondAdapted := b.(adapted)
	return isFirstAdapted && isSecondAdapted && reflect.DeepEqual(first.adapted(), second.adapted())
}

func (a adapter[T]) adapted() any { return a.rule }
