// Package pair lays two values of a resource side by side, and says what they mean under its
// declarations and records: which element is which, and whether a difference is a change. Every
// step of the engine starts here. It builds no plan and no state.
package pair

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Call is one call of Terraform's on one resource. It is not safe for concurrent use.
type Call struct {
	Context context.Context
	*declare.Schema
	// Records is private state as the call found it. A step returns new records, and leaves these alone.
	Records  *records.Records
	Provider Provider
	// Prior is the state before the call, and Planned the plan that an apply carries out.
	Prior, Planned tftypes.Value
	// Written has the secrets of each configuration, before ignore_changes, that may be the one
	// being planned. It is empty if none is known.
	Written []SecretPaths
	// OwnPlan is set in the plan of an update. It returns the configuration beside what the provider
	// plans for it without us, or nil if it refuses to.
	OwnPlan func() *shape.Site

	Diagnostics []message.Diagnostic

	reported map[string]bool
	// chosen holds the behavior of each node that a chooser made for one site.
	chosen map[*shape.Node]*declare.Behavior
	// before lays the prior state beside itself, once that is needed.
	before *shape.Site
	// takenOver holds the elements that [Call.WithTakenOver] has added.
	takenOver map[takenElement]bool
	// mayTakeOver holds the answers of [Call.MayTakeOver].
	mayTakeOver map[*shape.Site]bool
	// digested spares a call all but one digest of each secret.
	digested map[string]bool
}

// Provider is what a chooser can ask of the provider.
type Provider interface {
	// Config returns the provider's configuration.
	Config() tftypes.Value
	// DataSource reads one of the provider's data sources. config holds plain Go values.
	// A wrong name or argument is a [declare.ErrBadLookup].
	DataSource(ctx context.Context, typeName string, config map[string]any) (tftypes.Value, error)
}

// Behavior returns what is declared at s, with what its choosers have added.
func (c *Call) Behavior(s *shape.Site) *declare.Behavior {
	if !s.Declared {
		return declare.Undeclared
	}
	if b, ok := c.chosen[s.Node]; ok {
		return b
	}
	return c.Of(s.Node)
}

// IsApply reports whether the call is an apply.
func (c *Call) IsApply() bool { return !c.Planned.IsNull() }

// Ready reports the schema's mistakes, and whether there is none.
func (c *Call) Ready() bool {
	for _, err := range c.Mistakes {
		c.Report(message.Mistake(err))
	}
	return len(c.Mistakes) == 0
}

// Failed reports whether there is an error among the diagnostics.
func (c *Call) Failed() bool {
	return slices.ContainsFunc(c.Diagnostics, func(d message.Diagnostic) bool { return !d.Warning })
}

// Warn adds a warning. It names s by its place in the schema, since a path into a set holds values.
func (c *Call) Warn(s *shape.Site, summary, predicate string) {
	c.Report(message.Diagnostic{Warning: true, Summary: summary, Detail: s.String() + " " + predicate, Path: pathOf(s)})
}

// Refuse is [Call.Warn] for an error.
func (c *Call) Refuse(s *shape.Site, summary, predicate string) {
	c.Report(message.Diagnostic{Summary: summary, Detail: s.String() + " " + predicate, Path: pathOf(s)})
}

// pathOf ends before an element that has no index, and at an attribute whose keys may be secret.
// A secret gets none, since Terraform would quote its line of the configuration.
func pathOf(s *shape.Site) *tftypes.AttributePath {
	if s.MayBeSecret() {
		return nil
	}
	for at := s; at.Up != nil; at = at.Up {
		if at.Index == shape.None || !at.Up.Nested {
			s = at.Up
		}
	}
	return s.Path()
}

// Report adds d, unless it repeats another, as from another element.
func (c *Call) Report(d message.Diagnostic) {
	if c.reported == nil {
		c.reported = map[string]bool{}
	}
	if !c.reported[d.Detail] {
		c.reported[d.Detail] = true
		c.Diagnostics = append(c.Diagnostics, d)
	}
}
