package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// placeholder is what state holds for a string that the service may or may not have taken.
var placeholder = tftypes.NewValue(tftypes.String, semantic.Placeholder)

// These are tests for [shape.Node.HoldsMask]. The empty mask is a secret that the service leaves out.
func anyMask(string) bool           { return true }
func isWrittenOut(mask string) bool { return mask != "" }

func holdsPlaceholder(n *shape.Node, value tftypes.Value) bool {
	return tfvalue.Equal(value, placeholder) || !n.Nested && n.AnyPart(value, holdsPlaceholder)
}

// ignoresAnswer reports whether IgnoreAnswer is on s, or on a block that holds it.
func (c *Call) ignoresAnswer(s *shape.Site) bool {
	return s.Within(func(s *shape.Site) bool { return c.behavior(s).ignoreAnswer })
}

// withDoubt returns the state at s without the values that the update was changing and that
// no read can find out. Whatever the configuration says next then differs from state.
// If mayHaveMoved, an equal secret at s may have been sent for another element.
func (a *Apply) withDoubt(s *shape.Site, mayHaveMoved bool) tftypes.Value {
	b, holdsStrings := a.behavior(s), s.Element != nil && tftypes.String.Is(s.Element.Type)
	isSent := !s.Open && (s.Optional || !s.Computed)
	isUnchanged := s.Holds(shape.Satisfied) && (!mayHaveMoved || tfvalue.NullOrEmpty(s.Have) || !s.HasMask && !b.ignoreAnswer)
	switch {
	case !s.Declared || s.WriteOnly || !isSent || isUnchanged:
		return s.Have
	case s.Nested && s.Rule == nil, !s.HasMask && (!a.ignoresAnswer(s) || !s.IsFullyKnown()):
	case tftypes.String.Is(s.Type):
		return placeholder
	case holdsStrings && s.IsSequence() && (s.Rule != nil || !s.HasMask):
		return tftypes.NewValue(s.Type, []tftypes.Value{placeholder})
	case holdsStrings && !s.IsSequence():
		return maskEntries(s, mayHaveMoved)
	case !s.HasMask:
		return a.neitherOf(s, b)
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
	case s.IsSet() && tfvalue.Repeats(tfvalue.Elements(value)):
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
	seen := map[string]bool{}
	return tftypes.NewValue(s.Type, slices.DeleteFunc(slices.Clone(elements), func(element tftypes.Value) (isTwin bool) {
		key := tfvalue.Key(element)
		isTwin, seen[key] = s.IsSet() && seen[key], true
		return isTwin
	}))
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

// neitherOf returns null if that is neither Want nor Have. Otherwise only a retry can show.
func (a *Apply) neitherOf(s *shape.Site, b *behavior) tftypes.Value {
	meansAbsent := func(value tftypes.Value) bool {
		return a.mayBeUnset(s.Node, value) || a.standsForAbsent(s.Node, b, value)
	}
	if meansAbsent(s.Want) || meansAbsent(s.Have) {
		return s.Have
	}
	return s.Absent()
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
