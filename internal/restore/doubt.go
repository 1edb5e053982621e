package restore

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/send"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// doubter records what a failed apply was changing, where the next read would not show it. In its
// sites Want is the plan, and Have the state before it.
type doubter struct {
	*pair.Call
	request send.Request
	next    *records.Records
	// answeredUnlike is [records.Answers.WereUnlike].
	answeredUnlike func(*shape.Site) bool
	// held lays the plan beside what the service held just before the update.
	held func() *shape.Site
}

func (d doubter) note(s *shape.Site) {
	if !d.mayHaveChanged(s) {
		return
	}
	if b := d.Behavior(s); b.ManagedKeys || b.Unresolved != nil && !s.Nested && s.Type.Is(tftypes.Map{}) {
		d.noteNewKeys(s)
	}
	if d.mayBeShared(s) {
		d.noteNewElements(s)
	}
	switch {
	case d.IsUntold(s) && !partsTellAll(s), s.IsWhole() && d.readMayHide(s), d.IsOnlyInTwin(s):
		if d.doubt(s); s.IsWhole() || s.IsSet() {
			return
		}
	case s.IsMinimum() || d.Behavior(s).Unresolved != nil && s.IsWhole(): // A read would take this rise for the service's own.
		if tried := d.SpelledOut(s, s.Want); tfvalue.Present(tried) {
			d.next.Tried.Add(s.Node, tried)
		}
	}
	if s.Rule == nil {
		for _, part := range s.Parts() {
			d.note(part)
		}
	}
}

// mayHaveChanged reports whether the apply was sending s a value that it may not have had. In an
// edited element without a key that is every value, since the element may be another one.
func (d doubter) mayHaveChanged(s *shape.Site) bool {
	isNeverSent := s.WriteOnly || s.Open || s.IsReadOnly() && d.Behavior(s).Merge == nil
	if !s.Declared || isNeverSent {
		return false
	}
	mayBeAnother := func(item *shape.Site) bool { return item.IsItem() && !item.IsExact() && !item.Holds(shape.Satisfied) }
	return s.Up == nil || !s.Holds(shape.Satisfied) || !s.IsAbsent(s.Want) && s.Within(mayBeAnother)
}

// readMayHide reports whether the rule of s may take the service's answer to Want for one to Have,
// as Reference takes any image for the one that it stands for.
func (d doubter) readMayHide(s *shape.Site) bool {
	if s.Rule == nil {
		return s.HasRule && slices.ContainsFunc(s.Parts(), d.readMayHide)
	}
	if s.IsMinimum() || s.Holds(shape.Satisfied) {
		return false
	}
	return d.answeredUnlike(s) || s.Rule.Consistent(s.Have, s.Want) && !s.Rule.Satisfied(s.Have, s.Want)
}

// partsTellAll reports whether the block s has the same parts on both sides, and each can have a record of its own.
func partsTellAll(s *shape.Site) bool {
	isOnBothSides := tfvalue.Present(s.Want) && tfvalue.Present(s.Have)
	isFromAChooser := s.Node != s.Original
	if s.IsWhole() || s.IsSet() || isFromAChooser || !isOnBothSides {
		return false
	}
	return len(s.Removed()) == 0 && len(tfvalue.Elements(s.Want)) == len(tfvalue.Elements(s.Have)) && len(tfvalue.Fields(s.Want)) == len(tfvalue.Fields(s.Have))
}

func (d doubter) doubt(s *shape.Site) {
	if d.next.Doubts.Add(s, s.Have, s.Want); !d.KeepsRecords {
		d.warnOfNoRecord(s)
	}
}

func (d doubter) warnOfNoRecord(s *shape.Site) {
	d.Warn(s, "The service may hold another value", "was being set, no read can tell what became of it, and no record can hold that. "+
		"Apply this value again before you go back to another.")
}

// noteNewKeys records the keys that the update was adding. A read would take them for others'.
func (d doubter) noteNewKeys(s *shape.Site) {
	for _, entry := range s.Parts() {
		if entry.Have.IsNull() && !d.request.TakenOver[records.AddressOf(entry)] {
			d.next.Doubts.Add(entry)
		}
	}
}

// isRiseOfAFailedUpdate reports whether the answer at s is above the minimum in state, and may be
// what a failed update sent. Of a secret no record says what that was.
func (r *restorer) isRiseOfAFailedUpdate(s *shape.Site) bool {
	if len(r.Records.Tried) == 0 || !s.IsMinimum() {
		return false
	}
	if r.tried == nil {
		r.tried = map[*shape.Node]map[string]bool{}
	}
	if r.tried[s.Original] == nil {
		r.tried[s.Original] = map[string]bool{}
		for _, value := range r.Records.Tried.Of(s.Node) {
			r.tried[s.Original][semantic.Level(value)] = true
		}
	}
	tried := r.tried[s.Original]
	isAbove := s.Rule.Consistent(s.Written, s.Have) && !s.Rule.Satisfied(s.Written, s.Have) && !s.HoldsMask(s.Have, shape.AnyMask)
	return isAbove && (tried[semantic.Level(s.Have)] || s.MayBeSecret() && len(tried) > 0)
}
