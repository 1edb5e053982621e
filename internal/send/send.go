// Package send turns a plan into what the provider's Create or Update is given:
//
//  1. The plan gets the configured spellings back, and is refused if it would send a mask (spelling.go).
//  2. What others own in the service is read, and added to both sides (others.go, elements.go).
//  3. The prior state is made to differ from the plan exactly where something must be sent (prior.go, unlike.go).
package send

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Request is a create or an update, as the provider gets it.
type Request struct {
	// Given and ShownPrior are given as the plan and as the prior state.
	Given, ShownPrior tftypes.Value
	// Config is given as the configuration.
	Config tftypes.Value
	// Sent is Given without the elements of others, so it matches the plan element for element.
	Sent      tftypes.Value
	Overrides dialect.Overrides
	// Fresh is the service's answer just before the update, or null if none was needed.
	Fresh tftypes.Value
	// Unsent holds what is in doubt and stays so, since this update does not send it.
	Unsent records.Doubts
	// TakenOver holds the entries of maps that were others', and that the plan sets.
	TakenOver map[records.Address]bool
}

type sender struct {
	*pair.Call
	Request
	config tftypes.Value
	// configured lays the configuration beside the prior state, once that is needed.
	configured *shape.Site
}

// Prepare returns the request for c.Planned. The provider must not be called if c has then failed.
// read returns the service's answer for c.Prior, or null. It may change c.Planned to what a plan could only give as unknown.
func Prepare(c *pair.Call, config tftypes.Value, read func() tftypes.Value) Request {
	out := &sender{Call: c, config: config, Request: Request{
		Config: config, ShownPrior: c.Prior, Fresh: tfvalue.Null(c.Root.Type),
		Overrides: dialect.Overrides{}, Unsent: records.Doubts{}, TakenOver: map[records.Address]bool{},
	}}
	if out.resendsAny() {
		c.Planned = out.withoutOurUnknowns(c.Configured(pair.Sending, config, c.Planned))
	}
	out.Sent = out.respell(c.Configured(pair.Sending, config, c.Planned))
	if out.Given = out.Sent; c.Prior.IsNull() {
		return out.Request
	}
	if c.MayShare && len(c.Records.Answers) > 0 {
		out.ShownPrior = withTakenOver(c)
	}
	if own := out.Sent; c.MayHoldMore {
		out.addWhatOthersOwn(read)
		out.Config = withAdditions(c.Root, config, own, out.Given)
	}
	out.ShownPrior = c.Dialect.Diffable(c.Root, out.showPrior(c.Compare(out.Given, out.ShownPrior)))
	return out.Request
}

func (c *sender) resendsAny() bool { return !c.Prior.IsNull() && len(c.Records.Pending.Resent) > 0 }
