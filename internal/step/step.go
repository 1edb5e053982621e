// Package step holds the parts of a plantest step that are opaque to its users
// but that a real CLI must be told too.
package step

// Options says how to plan.
type Options struct {
	IgnoreChanges []string
	NoRefresh     bool
}

// Collect applies options to the zero Options.
func Collect[O ~func(*Options)](options []O) Options {
	var collected Options
	for _, option := range options {
		option(&collected)
	}
	return collected
}

// Later is a configured value that is unknown until the apply.
type Later struct{ Value any }
