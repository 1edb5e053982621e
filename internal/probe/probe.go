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
	// Served: the server has read the resource's schema, and made the plan.
	Served Event = iota
	// Typed: one of our types was given a value.
	Typed
	// StoredOnly: the server has answered an update itself, without calling the provider.
	StoredOnly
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
	if log, ok := ctx.Value(logKey{}).(*Log); ok {
		if _, seen := log.Saw(event); !seen {
			log.subjects.LoadOrStore(event, subject())
		}
	}
}

// Saw reports whether event was noted, and its subject.
func (l *Log) Saw(event Event) (subject string, ok bool) {
	stored, ok := l.subjects.Load(event)
	subject, _ = stored.(string)
	return subject, ok
}
