package plan

import (
	"slices"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// What a plan writes to private state is stored even if the update fails. So the plan writes
// doubt, and only an apply that ends well writes what the service holds.

// plannedRecords returns the records as they must stand if the update fails, with what the
// apply needs to know of this plan.
func (p *planner) plannedRecords() *records.Records {
	next := p.Records.Clone()
	next.Pending = &records.Pending{Current: true, Secrets: map[records.Address]records.Finding{}, Resent: map[records.Address]bool{}}
	var set, leftOut []*shape.Site
	p.walkIf(p.TracksChanges, func(s *shape.Site) {
		switch b := p.Behavior(s); {
		case b.Watched:
			p.noteSecret(s, next)
		case b.Reset == nil || !s.IsExact():
		case s.Open:
			leftOut = append(leftOut, s)
		case !tfvalue.Equal(s.Want, s.Have):
			set = append(set, s)
		case p.Records.Configured.Has(s): // It may only look configured, under ignore_changes.
			next.Pending.Configured = append(next.Pending.Configured, records.AddressOf(s))
		}
		p.noteChange(s, next.Pending)
		if p.RewritesConfig && p.StartsToCount(s) {
			s.Walk(func(part *shape.Site) { p.noteResent(part, next.Pending) })
		}
	})
	next.Configured.Add(set, leftOut)
	for _, s := range p.resent {
		p.noteResent(s, next.Pending)
	}
	p.noteSecretsThatReplace(next.Pending)
	return next
}

func (p *planner) noteResent(s *shape.Site, pending *records.Pending) {
	if !s.Open && p.isRolledBack(s) {
		pending.Resent[records.AddressOf(s)] = !s.Holds(shape.Satisfied)
	}
}

// noteChange lists a change that the provider's suppressor hides, or that the service may silently not take.
func (p *planner) noteChange(s *shape.Site, pending *records.Pending) {
	b, note := p.Behavior(s), p.notes[s]
	if note == nil {
		return
	}
	if p.isShownPastSuppressor(s) {
		pending.Shown = append(pending.Shown, records.AddressOf(s))
	}
	isReset := note.forced && !note.triggered && (b.Reset != nil || b.Absent != nil)
	isRemoval := b.IsLeftToDefault(s) && !s.Up.Have.IsNull() && !s.Holds(shape.Satisfied)
	if note.isSuppressed() || isReset || isRemoval || p.IsHeldOtherwise(s) {
		pending.Verify = append(pending.Verify, records.AddressOf(s))
	}
}

func (p *planner) noteSecret(s *shape.Site, next *records.Records) {
	finding, _ := p.FindSecret(s)
	next.Pending.Secrets[records.AddressOf(s)] = finding
	digest, recorded := p.Records.Secrets.Of(s)
	switch {
	case finding.NeedsSending():
		next.Secrets.Set(s, records.Forgotten())
	case recorded: // The element's key may be respelled, and the apply knows only the new spelling.
		next.Secrets.Set(s, digest)
	}
}

// noteSecretsThatReplace notes each secret that seems removed, and whose computed attribute
// then makes the provider replace the resource.
func (p *planner) noteSecretsThatReplace(pending *records.Pending) {
	hasReplacePath := func(s *shape.Site) bool { return slices.ContainsFunc(p.replacePaths, s.Path().Equal) }
	p.walkIf(p.WatchesSecrets, func(s *shape.Site) {
		if path := p.Behavior(s).Secret; path != nil {
			secret := records.AddressOf(s.Find(*path))
			if pending.Secrets[secret] == records.Removed && s.Within(hasReplacePath) {
				pending.Replacing = append(pending.Replacing, secret)
			}
		}
	})
}

// refuseIgnoredSecret stops a replacement that ignore_changes has brought about, and would
// bring about in every plan. The plan saw the secret as null, and took that for its removal.
// Terraform then plans the new resource from the configuration as written, which shows it.
func (p *planner) refuseIgnoredSecret() {
	pending := p.Records.Pending
	p.walkIf(pending != nil && len(pending.Replacing) > 0, func(s *shape.Site) {
		if s.WriteOnly && !s.Want.IsNull() && slices.Contains(pending.Replacing, records.AddressOf(s)) {
			p.Refuse(s, "A write-only secret cannot be ignored here", "is under ignore_changes, so the plan sees it as removed, "+
				"and its removal replaces the resource. Take it out of ignore_changes.")
		}
	})
}
