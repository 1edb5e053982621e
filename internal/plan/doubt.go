package plan

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// These are tests for [shape.Node.HoldsMask]. The empty mask is a secret that the service leaves out.
func anyMask(string) bool           { return true }
func isWrittenOut(mask string) bool { return mask != "" }

// ignoresAnswer reports whether IgnoreAnswer is on s, or on a block that holds it.
func (c *Call) ignoresAnswer(s *shape.Site) bool {
	return s.Within(func(s *shape.Site) bool { return c.behavior(s).ignoreAnswer })
}

// withDoubt returns the state at s without the values that the update was changing and that
// no read can find out. Whatever the configuration says next then differs from state.
// If mayHaveMoved, an equal secret at s may have been sent for another element.
func (a *Apply) withDoubt(s *shape.Site, mayHaveMoved bool) tftypes.Value {
	b := a.behavior(s)
	isSent := !s.Open && (s.Optional || !s.Computed)
	isUnchanged := s.Holds(shape.Satisfied) && (!mayHaveMoved || tfvalue.NullOrEmpty(s.Have) || !s.HasMask && !b.ignoreAnswer)
	switch attempt, _ := a.attempt(s); {
	case attempt.Old != nil: // An earlier failure has left its stand-in.
		a.attempts.Set(s, a.withAnotherTry(s, attempt))
		return s.Have
	case !s.Declared || s.WriteOnly || isUnchanged:
		return s.Have
	case b.managedKeys && !s.HasMask && !a.ignoresAnswer(s):
		return a.withAddedKeys(s)
	case !isSent:
		return s.Have
	}
	value := a.standIn(s, mayHaveMoved)
	isText := tftypes.String.Is(s.Type) || holdsStrings(s)
	if a.ignoresAnswer(s) && !isText && s.Want.IsKnown() {
		a.attempts.Set(s, attemptAt(s))
	}
	return value
}

func holdsStrings(s *shape.Site) bool { return s.Element != nil && tftypes.String.Is(s.Element.Type) }

// standIn returns the state at s, which the update was changing.
func (a *Apply) standIn(s *shape.Site, mayHaveMoved bool) tftypes.Value {
	switch {
	case s.Nested && a.ignoresAnswer(s) && s.IsAbsent(s.Have) && s.Want.IsKnown():
		return a.neitherOf(s)
	case s.Nested && s.Rule == nil, !s.HasMask && (!a.ignoresAnswer(s) || !s.IsFullyKnown()):
	case tftypes.String.Is(s.Type):
		return placeholder
	case holdsStrings(s) && s.IsSequence() && (s.Rule != nil || !s.HasMask):
		return tftypes.NewValue(s.Type, []tftypes.Value{placeholder})
	case holdsStrings(s) && !s.IsSequence():
		return maskEntries(s, mayHaveMoved)
	case !s.HasMask:
		return a.neitherOf(s)
	case s.Rule != nil || s.Type.Is(tftypes.Map{}):
		return s.Absent()
	}
	isShuffled := s.Nested && s.IsSequence() && !s.PairsByIdentity() && countChanges(s) > 1
	value := s.MapDeclared(func(part *shape.Site) tftypes.Value {
		return a.withDoubt(part, mayHaveMoved || isShuffled && !part.Holds(shape.Satisfied))
	})
	switch {
	case s.Nested && s.IsSequence() && tfvalue.Present(value) && a.ignoresAnswer(s):
		return withDoubtAboutElements(s, tfvalue.Elements(value))
	case s.HasTwins(value):
		return s.Have
	}
	return value
}

// withDoubtAboutElements returns the list or set at s, with elements whose parts are in doubt.
// Where blocks were added or removed and no part shows that, an empty block does. Taking one
// away could replace the resource.
func withDoubtAboutElements(s *shape.Site, elements []tftypes.Value) tftypes.Value {
	if len(elements) != len(tfvalue.Elements(s.Want)) && tfvalue.Equal(tftypes.NewValue(s.Type, elements), s.Have) {
		elements = append(slices.Clip(elements), emptyObject(s.Element))
	}
	if s.IsSet() {
		elements = withoutTwins(elements)
	}
	return tftypes.NewValue(s.Type, elements)
}

func withoutTwins(elements []tftypes.Value) []tftypes.Value {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(elements), func(element tftypes.Value) (isTwin bool) {
		key := tfvalue.Key(element)
		isTwin, seen[key] = seen[key], true
		return isTwin
	})
}

func countChanges(list *shape.Site) int {
	count := len(list.Removed())
	for _, item := range list.Items() {
		if !item.Holds(shape.Satisfied) {
			count++
		}
	}
	return count
}

// maskEntries masks the entries of a map of strings that the update was changing, or all.
func maskEntries(s *shape.Site, all bool) tftypes.Value {
	entries := map[string]tftypes.Value{}
	for _, side := range []tftypes.Value{s.Want, s.Have} {
		for key := range tfvalue.Fields(side) {
			if entries[key] = placeholder; !all && s.Field(key).Holds(shape.Satisfied) {
				entries[key] = s.Field(key).Have
			}
		}
	}
	return tftypes.NewValue(s.Type, entries)
}

// withAddedKeys gives the map at s the keys that the update was adding. The next read then keeps
// those that the service has, and does not take them for someone else's.
func (a *Apply) withAddedKeys(s *shape.Site) tftypes.Value {
	entries, others := map[string]tftypes.Value{}, a.othersKeys(s)
	for key := range tfvalue.Fields(s.Want) {
		if _, wasThere := others[key]; !wasThere {
			entries[key] = filled(s.Element)
		}
	}
	maps.Copy(entries, tfvalue.Fields(s.MapDeclared(func(entry *shape.Site) tftypes.Value { return a.withDoubt(entry, false) })))
	if len(entries) == 0 {
		return s.Have
	}
	if len(entries) > len(tfvalue.Fields(s.Have)) {
		a.attempts.Set(s, records.Attempt{})
	}
	return tftypes.NewValue(s.Type, entries)
}
