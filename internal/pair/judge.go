package pair

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// judge brings the declarations and the records into a comparison. It only reads, and it
// may be asked about two elements that end up not being paired.
type judge struct {
	*Call
	pass Pass
}

func (j judge) Verdict(s *shape.Site, q shape.Question) (holds, decided bool) {
	b := j.Behavior(s)
	switch {
	case j.IsExcused(s), q == shape.Possible && (j.isOfNoAccount(s, b) || j.MayTurnOutAbsent(s)):
		return true, true
	case j.zeroMeetsAbsent(s, b):
		return false, true
	case j.pass == Answering:
		return j.verdictOnAnswer(s, b, q)
	case j.pass != Planning:
	case b.Watched:
		finding, certain := j.FindSecret(s)
		return !finding.NeedsSending() || q == shape.Possible && !certain, true
	case s.Open:
		reset := j.ResetAt(s, (*shape.Site).WantOrHave)
		return q == shape.Possible && !reset.Certain, reset.Due
	case q == shape.Possible && (mayYetBeExcused(s, b) || j.whyStateMisleads(s, b) != "" || j.movesBetweenTwins(s, q)):
		return true, true
	case j.IsHeldOtherwise(s):
		return false, true
	}
	return j.byAnswers(s, q)
}

// IsExcused reports whether Want and Have may differ without that being a change. What a new
// object sets is always one, or it would not be sent.
func (c *Call) IsExcused(s *shape.Site) bool {
	return s.Loose && !s.Up.Have.IsNull() && c.isOfNoAccount(s, c.Behavior(s))
}

func (c *Call) isOfNoAccount(s *shape.Site, b *declare.Behavior) bool {
	switch {
	case !s.Loose || s.Open:
		return false
	case b.Idle && !c.editsUntold(s), c.IsFilled(s), c.IsRemovedAfterCreation(s) && isInSameElement(s):
		return true
	}
	hasNoElementOfOurs := b.IsShared() && tfvalue.NullOrEmpty(s.Want) && tfvalue.NullOrEmpty(s.Have)
	return hasNoElementOfOurs || c.StandsForAbsent(s, s.Want) && c.StandsForAbsent(s, s.Have)
}

// IsRemovedAfterCreation reports whether a plan leaves the OnlyAtCreation argument s out of an object that stays.
func (c *Call) IsRemovedAfterCreation(s *shape.Site) bool {
	return c.Behavior(s).OnlyAtCreation && passOf(s) == Planning && s.IsAbsent(s.Written) && !s.Up.Want.IsNull()
}

// isInSameElement reports whether each element that holds s has a key, or is otherwise unchanged.
func isInSameElement(s *shape.Site) bool {
	return !s.Within(func(at *shape.Site) bool {
		isEdited := func(part *shape.Site) bool { return part.IsWhole() && !part.Loose && !part.Holds(shape.Satisfied) }
		return at.Name != "" && !at.IsExact() && slices.ContainsFunc(at.Up.Parts(), isEdited)
	})
}

// editsUntold reports whether the block at s has an edit that no later read could find.
func (c *Call) editsUntold(s *shape.Site) bool {
	if passOf(s) == Answering || !s.Nested || !tfvalue.Present(s.Have) {
		return false
	}
	return slices.ContainsFunc(s.Parts(), func(part *shape.Site) bool {
		return mustSendEdits(part.Node, c.Behavior(part)) && !part.Holds(shape.Satisfied) || c.editsUntold(part)
	})
}

// IsFilled reports whether s is absent from Want, and is the service's to set for now.
func (c *Call) IsFilled(s *shape.Site) bool {
	path := c.Behavior(s).FilledBy
	if path == nil || !c.IsUnset(s.Node, s.Want) {
		return false
	}
	sibling, pass := s.Find(*path), passOf(s)
	declared := c.Of(sibling.Node)
	switch {
	case pass == Answering && c.MayBeUnset(sibling.Node, sibling.Have) && !declared.IgnoreAnswer:
		return false
	case c.IsUnset(sibling.Node, sibling.Want):
		// Where each of two aliases fills the other, an import cannot tell which the user writes.
		return pass == Answering && c.Records.Origin == records.Importing && declared.FilledBy == nil
	case pass == Planning:
		// What the service fills in is never stored. So a value in state was configured, and its
		// removal is a change. Nor may a Computed one outlive the sibling's old value.
		return sibling.Holds(shape.Satisfied) && (s.Open || c.MayBeUnset(s.Node, s.Have))
	}
	return true
}

// IsUnset reports whether value is null, or what SDKv2 stores for null where that is no real value.
func (c *Call) IsUnset(n *shape.Node, value tftypes.Value) bool {
	return n.IsAbsent(value) || c.ZeroIsNull && tfvalue.NullOrEmpty(value)
}

// MayBeUnset also counts the false and 0 that SDKv2 stores for null.
func (c *Call) MayBeUnset(n *shape.Node, value tftypes.Value) bool {
	return n.IsAbsent(value) || c.ZeroIsNull && tfvalue.IsZero(value)
}

// byAnswers judges by what the service answered, where state keeps the user's shorter spelling.
//
//	state   answer                       configuration                result
//	5.7     5.7.44                       5.7.44                       no change
//	sg-1    111122223333/sg-1            444455556666/sg-1            a change
//	sg-1    a secret, which is not kept  444455556666/sg-1            perhaps a change
func (c *Call) byAnswers(s *shape.Site, q shape.Question) (holds, decided bool) {
	if s.Rule == nil || s.IsMinimum() || !tfvalue.Present(s.Want) || !s.IsFullyKnown() || tfvalue.Equal(s.Want, s.Have) {
		return false, false
	}
	answers, isWithheld := c.Records.Answers.Of(s.Original, s.Have), c.withholdsAnswer(s)
	if len(answers) == 0 && !isWithheld {
		return false, false
	}
	isRelated := s.Rule.Satisfied(s.Want, s.Have) || s.Rule.Satisfied(s.Have, s.Want) || s.Rule.Consistent(s.Want, s.Have)
	switch {
	case !isRelated: // The answer may say less than state does.
		return false, true
	case isWithheld:
		return q != shape.Satisfied, true
	case q == shape.Satisfied:
		return !slices.ContainsFunc(answers, func(answer tftypes.Value) bool { return !s.Rule.Satisfied(s.Want, answer) }), true
	}
	return slices.ContainsFunc(answers, func(answer tftypes.Value) bool { return s.Rule.Consistent(s.Want, answer) }), true
}

// withholdsAnswer reports whether the service may have answered s with more than state says, and no record has that.
func (c *Call) withholdsAnswer(s *shape.Site) bool {
	return c.Records.Answers.Withholds(s.Original) || !c.KeepsRecords && s.Rule != nil && !s.Rule.Lossless()
}
