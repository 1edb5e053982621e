package lifecycle

import "fmt"

// Fault is a way to break a promise.
type Fault string

// The faults.
const (
	HiddenChange        Fault = "hidden change"
	NeedlessDiff        Fault = "needless diff"
	NeedlessReplacement Fault = "needless replacement"
	MissedReplacement   Fault = "missed replacement"
	WrongValueSent      Fault = "wrong value sent" // such as a neighbour's secret, or an ignored edit
	NotSent             Fault = "change stored and not sent"
	NeedlessRequest     Fault = "request for a spelling"
	InventedValue       Fault = "invented value" // in state or a plan
	Misread             Fault = "configured value reads otherwise"
	OldValueLost        Fault = "old value lost in a failed update"
	OthersOverwritten   Fault = "keys of others changed"
	ElementsChanged     Fault = "elements of others changed"
	ImpliedSent         Fault = "element of the service sent back"
	WrongMinimum        Fault = "minimum lowered or raised"
	ReplacesUnlikeBare  Fault = "replacement that the bare provider has not"
	SecretPrinted       Fault = "secret printed"
	MaskSent            Fault = "mask sent"
	MovedID             Fault = "moved ID"
	SecretInPrivate     Fault = "secret in private state"
	StopAfterDestroy    Fault = "stop after a destroy"
	DuplicateElement    Fault = "duplicate set element"
	DiffAfterApply      Fault = "diff after an apply"
	Panic               Fault = "panic"
	// Any other error is a Fault with the text of its plantest.Kind.
)

// like takes a needless diff for one fault, whichever plan shows it.
func (f Fault) like(other Fault) bool {
	isDiff := func(f Fault) bool { return f == NeedlessDiff || f == NeedlessRequest || f == DiffAfterApply }
	return f == other || isDiff(f) && isDiff(other)
}

// Breach is a broken promise.
type Breach struct {
	Fault  Fault
	Step   int // counted from 1
	Detail string
}

func (b *Breach) String() string { return fmt.Sprintf("%s in step %d\n%s", b.Fault, b.Step, b.Detail) }

// Counts says how often each thing happened.
type Counts map[string]int

// Outcome is how a story went.
type Outcome struct {
	Breach *Breach // nil if every promise was kept
	// Stock is true if the framework or the SDK has the same Breach with nothing of ours in the story.
	Stock  bool
	Counts Counts
}

// Failed reports whether the library broke a promise.
func (o Outcome) Failed() bool { return o.Breach != nil && !o.Stock }

// label is equal for outcomes with the same fault and the same culprit.
func (o Outcome) label() string {
	switch {
	case o.Breach == nil:
		return "promises kept"
	case o.Stock:
		return "stock: " + string(o.Breach.Fault)
	}
	return "BROKEN: " + string(o.Breach.Fault)
}
