package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// What a plan writes to private state is stored even if the update fails. So the plan writes
// doubt, and only an apply that ends well writes what the service holds.

// plannedRecords returns the records as they must stand if the update fails, with what the
// apply needs to know of this plan.
func (p *planner) plannedRecords() *records.Records {
	next, pending := p.Records.Clone(), &records.Pending{Secrets: map[records.Address]records.Finding{}}
	var set, leftOut []*shape.Site
	p.walkIf(p.keepsRecords, func(s *shape.Site) {
		b := p.behavior(s)
		if b.watched {
			p.noteSecret(s, next, pending)
		}
		switch {
		case b.reset == nil:
		case s.Open:
			leftOut = append(leftOut, s)
		case !tfvalue.Equal(s.Want, s.Have):
			set = append(set, s)
		case p.Records.Configured.Has(s): // It may only look configured, under ignore_changes.
			pending.Configured = append(pending.Configured, records.AddressOf(s))
		}
		note := p.notes[s]
		if note == nil {
			return
		}
		if note.isSuppressed() && !b.isLeftToDefault(s) {
			pending.Shown = append(pending.Shown, records.Addresses(s)...)
		}
		isReset := note.forced && !note.triggered && (b.reset != nil || b.absent != nil)
		isRemoval := b.isLeftToDefault(s) && !s.Up.Have.IsNull() && !s.Holds(shape.Satisfied)
		if note.isSuppressed() || isReset || isRemoval {
			pending.Verify = append(pending.Verify, records.Addresses(s)...)
		}
	})
	next.Configured.Add(set, leftOut)
	next.Pending = pending
	return next
}

func (p *planner) walkIf(needed bool, visit func(*shape.Site)) {
	if needed {
		p.root.Walk(visit)
	}
}

func (p *planner) noteSecret(s *shape.Site, next *records.Records, pending *records.Pending) {
	finding, _ := p.findSecret(s)
	pending.Secrets[records.AddressOf(s)] = finding
	digest, recorded := p.Records.Secrets.Of(s)
	switch {
	case needsSending(finding):
		next.Secrets.Set(s, records.Forgotten())
	case recorded: // The element's key may be respelled, and the apply knows only the new spelling.
		next.Secrets.Set(s, digest)
	}
}

// Remember returns the records of an apply that has ended well.
func (c *Call) Remember(config, state tftypes.Value) *records.Records {
	next, pending := records.New(), c.Records.Pending
	var configured, leftOut, unset []*shape.Site
	remember := func(s *shape.Site) {
		switch b := c.behavior(s); {
		case b.watched && c.rememberSecret(s, next):
			unset = append(unset, s)
		case b.reset != nil && s.Written.IsNull():
			leftOut = append(leftOut, s)
		case b.reset != nil:
			configured = append(configured, s)
		}
	}
	if c.keepsRecords {
		c.configured(comparing, config, state).Walk(remember)
	}
	next.Configured.Add(configured, leftOut)
	next.Unset.Add(unset, nil)
	next.Origin = records.Updated
	if pending == nil || c.Records.Origin == records.Created {
		next.Origin = records.Created
	}
	if pending == nil {
		return next
	}
	// What ignore_changes kept from this apply is still in the service.
	written := records.Set{}
	written.Add(configured, nil)
	for _, address := range pending.Configured {
		if !written[address] {
			next.Configured[address] = true
		}
	}
	for address, finding := range pending.Secrets {
		_, isSame := next.Secrets[address]
		if _, recorded := c.Records.Secrets[address]; recorded && finding == records.Ignored && !isSame {
			next.Secrets[address] = records.Forgotten() // Update may have sent the configured one all the same.
		}
	}
	return next
}

// rememberSecret records the write-only secret at s. It reports whether the service is now
// known to have none.
func (c *Call) rememberSecret(s *shape.Site, next *records.Records) (isUnset bool) {
	finding := records.Changed
	if pending := c.Records.Pending; pending != nil {
		finding = pending.Secrets[records.AddressOf(s)]
	}
	digest, recorded := c.Records.Secrets.Of(s)
	switch {
	case s.Want.IsNull():
		if !needsSending(finding) && c.Records.Ignored.Has(s) { // Its removal is yet to be seen.
			next.Ignored.Add([]*shape.Site{s}, nil)
		}
		return needsSending(finding) || finding == records.Missing && c.Records.Unset.Has(s)
	case finding == records.Steady && recorded, finding == records.Ignored && recorded && c.isDigestOf(digest, s, s.Want):
	case finding == records.Changed || finding == records.Unsure:
		var err error
		if digest, err = records.NewDigest(s.Node, s.Want); err != nil {
			c.refuse(s, "Cannot digest a secret", err.Error())
		}
	default: // Under ignore_changes no plan sees the secret, and a digest would read as its removal.
		if finding == records.Removed || c.Records.Ignored.Has(s) {
			next.Ignored.Add([]*shape.Site{s}, nil)
		}
		return false
	}
	next.Secrets.Set(s, digest)
	return false
}

// isListed reports whether one of the addresses of s is among addresses.
func isListed(addresses []records.Address, s *shape.Site) bool {
	return len(addresses) > 0 && s.Up != nil && slices.ContainsFunc(records.Addresses(s), func(a records.Address) bool { return slices.Contains(addresses, a) })
}
