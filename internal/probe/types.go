package probe

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Type is one of the library's attribute types.
type Type struct {
	Name string
	// Masks: its rule accepts an answer that hides the value.
	Masks bool
}

// Sighting is a type that was given a value with an unknown in it. A type is not told where in
// the schema it stands, so plantest finds that out by where it puts unknowns.
type Sighting struct {
	Type
	Of tftypes.Type
}

// NoteValue records that a type was given value. It calls describe only if ctx carries a Log.
func NoteValue(ctx context.Context, value tftypes.Value, describe func() Type) {
	Note(ctx, Typed, func() string { return describe().Name })
	if log, ok := ctx.Value(logKey{}).(*Log); ok && !value.IsFullyKnown() {
		typ := describe()
		log.subjects.Store(typ, Sighting{typ, value.Type()})
	}
}

// Sightings returns one sighting for each type that has had one.
func (l *Log) Sightings() (all []Sighting) {
	for _, value := range l.subjects.Range {
		if sighting, ok := value.(Sighting); ok {
			all = append(all, sighting)
		}
	}
	return all
}
