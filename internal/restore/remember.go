package restore

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// remember adds to next what an apply that has ended well has given the service.
func remember(c *pair.Call, config, state tftypes.Value, next *records.Records) {
	var configured, leftOut []*shape.Site
	if c.TracksChanges {
		c.Configured(pair.Comparing, config, state).Walk(func(s *shape.Site) {
			switch b := c.Behavior(s); {
			case b.Watched:
				rememberSecret(c, s, next)
			case b.Reset == nil || !s.IsExact():
			case s.Written.IsNull():
				leftOut = append(leftOut, s)
			default:
				configured = append(configured, s)
			}
		})
	}
	next.Configured.Add(configured, leftOut)
	next.Tried = maps.Clone(c.Records.Tried) // This update need not have sent those again.
	pending := c.Records.Pending
	if next.Origin = records.Updated; pending == nil || c.Records.Origin == records.Created {
		next.Origin = records.Created
	}
	if pending != nil {
		rememberIgnored(c, configured, next)
	}
}

// rememberIgnored keeps the records of what the plan saw and the configuration lacks, as under
// ignore_changes. That is still in the service.
func rememberIgnored(c *pair.Call, configured []*shape.Site, next *records.Records) {
	written := records.Set{}
	written.Add(configured, nil)
	for _, address := range c.Records.Pending.Configured {
		if !written[address] {
			next.Configured[address] = true
		}
	}
	for address, finding := range c.Records.Pending.Secrets {
		_, isSame := next.Secrets[address]
		if _, recorded := c.Records.Secrets[address]; recorded && finding == records.Ignored && !isSame {
			next.Secrets[address] = records.Forgotten() // Update may have sent the configured one all the same.
		}
	}
}

// rememberSecret records the write-only secret at s.
func rememberSecret(c *pair.Call, s *shape.Site, next *records.Records) {
	finding := records.Changed
	if pending := c.Records.Pending; pending != nil {
		finding = pending.Secrets[records.AddressOf(s)]
	}
	digest, recorded := c.Records.Secrets.Of(s)
	this, wasIgnored := []*shape.Site{s}, c.Records.Ignored.Has(s)
	switch {
	case s.Want.IsNull():
		if finding.NeedsSending() || finding == records.Missing && c.Records.Unset.Has(s) {
			next.Unset.Add(this, nil)
		}
		if !finding.NeedsSending() && wasIgnored { // Its removal is yet to be seen.
			next.Ignored.Add(this, nil)
		}
	case recorded && finding == records.Steady, recorded && finding == records.Ignored && c.IsDigestOf(digest, s, s.Want):
		next.Secrets.Set(s, digest)
	case finding == records.Changed || finding == records.Unsure:
		digest, err := records.NewDigest(s.Node, s.Want)
		if err != nil {
			c.Refuse(s, "Cannot digest a secret", err.Error())
		}
		next.Secrets.Set(s, digest)
	case finding == records.Removed || wasIgnored:
		// Under ignore_changes no plan sees the secret, and a digest would read as its removal.
		next.Ignored.Add(this, nil)
	}
}
