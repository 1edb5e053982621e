package declare

import "github.com/tfsettle/tfsettle/internal/shape"

// Behavior is what was declared on one node, but for its rule and its key, which the node holds.
type Behavior struct {
	Replace  *Replace
	Reset    *Reset
	Absent   *Absence
	Triggers []shape.Path
	Choosers []Chooser
	// MayChooseMore: a chooser may return something other than a rule.
	MayChooseMore bool
	// Secret is the write-only attribute that this computed one follows. That one is Watched.
	Secret                   *shape.Path
	Watched, ReplaceOnSecret bool
	// FilledBy is the sibling whose being set makes the service fill this attribute.
	FilledBy *shape.Path
	// CountsWhile is nil if the attribute always counts.
	CountsWhile *Condition
	// AnsweredIn is the twin in which the service reports this attribute. AnswersFor holds the siblings whose twin this is.
	AnsweredIn *shape.Path
	AnswersFor []shape.Path
	Sharing
	// Merge is on tags_all, and MergedInto on tags.
	Merge, MergedInto *Merge
	// IsSource: a reset takes its default from this attribute, or asks it whether to act.
	IsSource bool

	FollowsKey, UnknownDoesNotReplace, HandlesMasks, ShowSuppressed bool
	IgnoreAnswer, ManagedKeys, OnlyAtCreation, UnknownReplaces      bool

	// The rest is only set by a chooser, for one site.

	// Idle: the attribute does not count at present.
	Idle bool
	// Provisional: the chooser may choose otherwise in the apply, since it read an unknown.
	Provisional bool
	// Unresolved is why the chooser gave no answer: its own error, or [ErrProviderUnknown].
	Unresolved error
}

// Undeclared is the behavior of most nodes.
var Undeclared = new(Behavior)

// IsLeftToDefault reports whether Want asks for the default of AbsentIs at s, by leaving it out.
func (b *Behavior) IsLeftToDefault(s *shape.Site) bool {
	return b.Absent != nil && !s.Open && s.IsAbsent(s.Want)
}
