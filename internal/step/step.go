// Package step holds the parts of a plantest step that are opaque to its users
// but that a real CLI must be told too.
package step

// Options says how to plan.
type Options struct {
	IgnoreChanges []string
	NoRefresh     bool
	Sensitive     []string // names of top-level attributes
	Meanwhile     func()   // runs between the plan and the apply; never nil after Collect
}

// Option changes Options.
type Option interface{ ApplyTo(*Options) }

// OptionFunc is a function as an [Option].
type OptionFunc func(*Options)

// ApplyTo implements [Option].
func (f OptionFunc) ApplyTo(options *Options) { f(options) }

// Collect applies options to the default Options.
func Collect[O Option](options []O) Options {
	collected := Options{Meanwhile: func() {}}
	for _, option := range options {
		option.ApplyTo(&collected)
	}
	return collected
}

// Later is a configured value that is unknown until the apply.
type Later struct{ Value any }
