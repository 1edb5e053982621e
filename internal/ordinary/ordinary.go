// Package ordinary is the three modifiers that work on a stock framework provider. Each sees one
// attribute at a time, and keeps no record. With the engine they share the rules and the
// comparison of two values, and nothing else.
package ordinary

import (
	"context"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Modifier is UseStateIfSatisfied if it has a Rule, RequiresReplaceIfKnownChange if it has a
// Replace, and otherwise UseStateUnlessChanged. It is safe for concurrent use.
type Modifier struct {
	Rule     semantic.Rule
	Replace  *Replace
	Triggers []shape.Path

	// lastSchema spares each element of a list from reading the schema again.
	lastSchema atomic.Pointer[schema]
}

// Request is what we read of any kind of modifier's request.
type Request struct {
	Path   path.Path
	Config tfsdk.Config
	State  tfsdk.State
	Plan   tfsdk.Plan
	// Planned is the attribute's value after the modifiers before this one.
	Planned tftypes.Value
}

// Outcome is a modifier's response.
type Outcome struct {
	Planned     tftypes.Value
	Replaces    bool
	Diagnostics diag.Diagnostics
}

// call is one call of a modifier.
type call struct {
	ctx     context.Context
	schema  *schema
	request Request
	Outcome
}

// Modify answers the framework. name is what the author calls m.
func (m *Modifier) Modify(ctx context.Context, name string, req Request) Outcome {
	c := &call{ctx: ctx, request: req, Outcome: Outcome{Planned: req.Planned}}
	if c.schema = m.lastSchema.Load(); c.schema == nil || !c.schema.IsOf(req.Config) {
		c.schema = readSchema(req.Config)
		m.lastSchema.Store(c.schema)
	}
	if !c.schema.Shows(req.Path, name) {
		c.mistake(name + " " + message.MustNotBeWrapped)
	}
	for _, err := range c.schema.mistakes {
		c.mistake(err.Error())
	}
	switch isUpdate := !req.State.Raw.IsNull() && !req.Plan.Raw.IsNull(); {
	case !isUpdate || c.Diagnostics.HasError():
	case m.Rule != nil:
		c.keepSpelling(c.site())
	case m.Replace != nil:
		c.replaceIfCertain(c.site(), m.Replace)
	default:
		c.keepUnlessChanged(c.site())
	}
	return c.Outcome
}

func (c *call) mistake(detail string) { c.Diagnostics.AddError(message.SetUpMistake, detail+".") }

func (c *call) warn(s *shape.Site, w message.Warning) {
	c.Diagnostics.AddAttributeWarning(c.request.Path, w.Summary, s.String()+" "+w.Predicate)
}

// site lays the configuration beside state at the request's path, which passes through no set.
func (c *call) site() *shape.Site {
	config := c.request.Config.Raw
	s := shape.Comparison{Judge: saysNoLess{}}.Root(c.schema.Root, config, config, c.request.State.Raw)
	for _, step := range c.request.Path.Steps() {
		switch step := step.(type) {
		case path.PathStepElementKeyInt:
			s = s.Pair(int(step), int(step))
		case path.PathStepElementKeyString:
			s = s.Field(string(step))
		case path.PathStepAttributeName:
			s = s.Field(string(step))
		}
		if s.Want.IsNull() {
			c.fillDefaults(s)
		}
	}
	return c.fillDefaults(s)
}

// fillDefaults gives s its Defaults. It is only for the sites that a call looks at, since the
// whole configuration for each element of a list would take quadratic time.
func (c *call) fillDefaults(s *shape.Site) *shape.Site {
	if s.HasDefault && (s.Up == nil || !s.Up.Written.IsNull()) { // The framework puts no Default inside the Default of an object.
		s.Want, _ = s.WithDefaults(c.ctx, s.Path(), s.Want) // The framework has run them, and stopped if one failed.
	}
	return s
}
