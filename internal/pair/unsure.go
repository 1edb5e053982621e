package pair

import (
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Cause says why a value that differs from state may be what the service holds all the same. Such
// a difference is an update, and no replacement. It follows the attribute's name in a warning.
type Cause string

// The causes.
const (
	Imported      Cause = "was imported, and an import cannot tell what it was set to"
	TakenOver     Cause = "is in an element that was someone else's, and no read tells what it was set to"
	MayBeTheirs   Cause = "has an element that is not known yet, and may be one that the service has"
	OlderState    Cause = "is missing from a state that is older than this version of the provider"
	ServicesOwn   Cause = "only loses elements that the service adds by itself, from a state that is older than this version of the provider"
	Masked        Cause = "is masked in state"
	Withheld      Cause = "has a longer spelling in the service, which state does not keep"
	LastAnswer    Cause = "is what the service last answered in place of the value in state"
	NotTaken      Cause = "starts to count, and the service holds another value, but a plan cannot tell whether ignore_changes allows that"
	InTwin        Cause = "only moves from one to the other of two attributes that the service reports alike"
	Unjudged      Cause = "is in state as the service answered it, since the last read could not tell what that stands for"
	AwaitProvider Cause = "cannot be compared until the provider's configuration is known"
	Unrecorded    Cause = "is write-only, and there is no record of the value last applied"
)

// WhyUnsure returns why s, whose Want is known and not satisfied, may be unchanged. It is "" if the
// difference must be taken at face value.
func (c *Call) WhyUnsure(s *shape.Site) Cause {
	if cause := c.whyStateMisleads(s, c.Behavior(s)); cause != "" {
		return cause
	}
	switch origin := c.Records.Origin; {
	case s.WriteOnly:
		return Unrecorded
	case !s.HasRule || !s.IsWhole():
		return ""
	case s.HoldsMask(s.Have, shape.WrittenOut):
		return Masked
	case c.withholdsAnswer(s):
		return Withheld
	case origin == records.Imported:
		return Imported
	case origin == "" && s.HasMask: // An empty secret may be one that the service leaves out.
		return OlderState
	case s.Rule == nil && slices.ContainsFunc(s.Parts(), func(part *shape.Site) bool { return c.WhyUnsure(part) == LastAnswer }):
		return LastAnswer
	}
	return ""
}

// whyStateMisleads returns a cause under which no rule can tell from state whether s changes.
func (c *Call) whyStateMisleads(s *shape.Site, b *declare.Behavior) Cause {
	switch {
	case s.Up == nil || s.Up.Have.IsNull():
		return ""
	case errors.Is(b.Unresolved, declare.ErrProviderUnknown):
		return AwaitProvider
	case c.IsUnjudged(s):
		return Unjudged
	case c.MayTakeOver(s):
		return MayBeTheirs
	case c.isLastAnswer(s):
		return LastAnswer
	case c.IsHeldOtherwise(s):
		return NotTaken
	case c.movesBetweenTwins(s, shape.Satisfied):
		return InTwin
	case b.IgnoreAnswer && !s.HasRule && c.HoldsMask(s, s.Have, shape.WrittenOut):
		return Masked
	}
	return c.ImportMayHaveLost(s)
}

// IsUnjudged reports whether state has, at s, an answer that a read stored in place of what may be Want.
func (c *Call) IsUnjudged(s *shape.Site) bool {
	applied, found := c.Records.Losses.Of(s)
	return found && (len(applied) == 0 || slices.ContainsFunc(applied, func(value tftypes.Value) bool { return s.Satisfies(s.Want, value) }))
}

// isLastAnswer reports whether Want is what the service answered where state keeps Have. The bare
// provider has that answer in state, and sees no change.
func (c *Call) isLastAnswer(s *shape.Site) bool {
	return !s.Open && s.IsFullyKnown() && c.Records.Answers.MayHaveBeen(s)
}

// ImportMayHaveLost returns why state may not be, at s, what the resource was created with. An element
// that is taken over is as good as imported. The first update ends that.
func (c *Call) ImportMayHaveLost(s *shape.Site) Cause {
	b, lacksIt := c.Behavior(s), c.MayBeUnset(s.Node, s.Have)
	isNotInAnswer := lacksIt && (b.IgnoreAnswer || b.FilledBy != nil)
	mayLack := func() bool {
		return isNotInAnswer || b.OnlyAtCreation || b.ManagedKeys || c.mayBeUnclaimed(s) || lacksIt && c.mayBeTheDefault(s)
	}
	switch origin := c.Records.Origin; {
	case origin == records.Imported && mayLack():
		return Imported
	case c.MayShare && mayLack() && s.Within(c.isTakenOver):
		return TakenOver
	case origin == "" && lacksIt && b.OnlyAtCreation:
		return OlderState
	case origin == "" && c.losesOnlyWhatServiceAdds(s):
		return ServicesOwn
	}
	return ""
}
