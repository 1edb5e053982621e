// Package probe lets plantest see which parts of this library a provider ran
// during one call, so that it can name set-up mistakes that are otherwise silent.
// The log travels in the context; under Terraform there is none.
package probe

import (
	"context"
	"sync"
)

// Event is something that a provider call did.
type Event int

// The events. A subject names the type or attribute concerned.
const (
	// NeedsSettle: a plan met a type or modifier that is incomplete without Settle.
	NeedsSettle Event = iota
	// Settled: Settle was called.
	Settled
	// NeedsRemember: a plan met a modifier that is incomplete without Remember.
	NeedsRemember
	// Remembered: Remember was called.
	Remembered
)

// Log holds the first subject noted for each event.
type Log struct{ subjects sync.Map }

type logKey struct{}

// Attach returns a context that carries a new Log.
func Attach(ctx context.Context) (context.Context, *Log) {
	log := new(Log)
	return context.WithValue(ctx, logKey{}, log), log
}

// Note records event if ctx carries a Log that lacks it. Only then does it call subject.
func Note(ctx context.Context, event Event, subject func() string) {
	NoteIf(ctx, event, func() (string, bool) { return subject(), true })
}

// NoteIf is [Note] for an event that has only happened if find returns a subject.
func NoteIf(ctx context.Context, event Event, find func() (subject string, found bool)) {
	log, ok := ctx.Value(logKey{}).(*Log)
	if !ok {
		return
	}
	if _, seen := log.Saw(event); !seen {
		if subject, found := find(); found {
			log.subjects.LoadOrStore(event, subject)
		}
	}
}

// Saw reports whether event was noted, and its subject.
func (l *Log) Saw(event Event) (subject string, ok bool) {
	stored, ok := l.subjects.Load(event)
	subject, _ = stored.(string)
	return subject, ok
}
