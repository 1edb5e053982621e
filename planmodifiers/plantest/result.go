package plantest

import (
	"errors"
	"strings"
)

// Action is what a plan does to the resource.
type Action string

// The actions.
const (
	NoOp    Action = "no-op"
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Delete  Action = "delete"
)

// Kind classifies a diagnostic. Every kind but Warning is an error.
type Kind string

// The kinds.
const (
	Warning            Kind = "warning"
	ProviderError      Kind = "provider error"      // an error that the provider reported, a validator's included
	InvalidConfig      Kind = "invalid config"      // the configuration does not fit the schema
	InvalidState       Kind = "invalid state"       // the stored state cannot be given to this provider
	InvalidPlan        Kind = "invalid plan"        // the plan contradicts the configuration
	InconsistentPlan   Kind = "inconsistent plan"   // the second plan contradicts the first
	InconsistentResult Kind = "inconsistent result" // the new state contradicts the plan
	InvalidResult      Kind = "invalid result"      // the new state holds an unknown or write-only value, or exists when it should not
	NotFound           Kind = "not found"           // there is nothing to import
	SetupMistake       Kind = "set-up mistake"      // a type stands where it needs the server; Terraform would not say so
	BrokenPromise      Kind = "broken promise"      // see [Harness.Check]
)

// Diagnostic is an error or a warning, from the provider or about it.
type Diagnostic struct {
	Kind    Kind
	Summary string
	Detail  string
}

// String returns the diagnostic as a failed test prints it.
func (d Diagnostic) String() string {
	return strings.TrimSpace(string(d.Kind) + ": " + d.Summary + "\n" + d.Detail)
}

// Result is the outcome of a step. For an apply, it describes the first plan, the one
// that a user approves.
//
// Paths are sorted and written as in a configuration: name, tags["a"], rule[0].port.
// They go as deep as they can, but end at a set, whose elements have no address.
type Result struct {
	Action    Action   // empty if the step made no plan
	Changed   []string // paths that an Update or Replace changes or may change
	Replacing []string // paths that force the Replace
	Unknown   []string // paths that are known after apply
	Planned   Values   // nil for a Delete and a refresh
	Diff      string   // a line for each change, with sensitive values hidden; a rule's explanation stands in for the values

	Data Values // what [Harness.ReadData] read

	State       State        // what is stored after the step
	Diagnostics []Diagnostic // equal ones appear once
}

// Failure returns the kind of the first error, or "" if there is none.
func (r Result) Failure() Kind {
	for _, diagnostic := range r.Diagnostics {
		if diagnostic.Kind != Warning {
			return diagnostic.Kind
		}
	}
	return ""
}

// Err returns the errors among the diagnostics, or nil.
func (r Result) Err() error {
	var errs []error
	for _, diagnostic := range r.Diagnostics {
		if diagnostic.Kind != Warning {
			errs = append(errs, errors.New(diagnostic.String()))
		}
	}
	return errors.Join(errs...)
}

// Warnings returns the warnings among the diagnostics.
func (r Result) Warnings() []Diagnostic {
	var warnings []Diagnostic
	for _, diagnostic := range r.Diagnostics {
		if diagnostic.Kind == Warning {
			warnings = append(warnings, diagnostic)
		}
	}
	return warnings
}

// String returns the action, the diff and the diagnostics.
func (r Result) String() string {
	text := string(r.Action) + "\n" + r.Diff
	for _, diagnostic := range r.Diagnostics {
		text += diagnostic.String() + "\n"
	}
	return strings.TrimSpace(text)
}
