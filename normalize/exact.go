package normalize

// Exact accepts only identical strings. It is the element rule for collections
// that differ only in order: Unordered[Exact].
type Exact struct{}

// Satisfied implements [Rule].
func (Exact) Satisfied(want, have string) bool { return want == have }

// Consistent implements [Rule].
func (Exact) Consistent(want, have string) bool { return want == have }

// Canonical returns s.
func (Exact) Canonical(s string) (string, error) { return s, nil }
