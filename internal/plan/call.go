package plan

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Call is one call of Terraform's on one resource. It is not safe for concurrent use.
type Call struct {
	Context context.Context
	*Schema
	// Records is private state as the call found it. A pass returns new records, and
	// leaves these alone.
	Records  *records.Records
	Provider Provider

	Diagnostics []Diagnostic

	// prior is the state before the call, and planned the plan that an apply carries out.
	prior, planned tftypes.Value
	reported       map[string]bool
	// written is [Request.Written].
	written []SecretPaths
	// perhapsHeld holds the sites at which the provider is shown what a failed update tried to set.
	perhapsHeld []*shape.Site
	// chosen holds the behavior of each node that a chooser made for one site.
	chosen map[*shape.Node]*behavior
	// digested spares a call all but one digest of each secret.
	digested map[string]bool
}

// Provider is what a [Chooser] can ask of the provider.
type Provider interface {
	// Config returns the provider's configuration.
	Config() tftypes.Value
	// DataSource reads one of the provider's data sources. config holds plain Go values.
	// A wrong name or argument is an [ErrBadLookup].
	DataSource(ctx context.Context, typeName string, config map[string]any) (tftypes.Value, error)
}

// Diagnostic is an error or a warning. It never holds a value.
type Diagnostic struct {
	Warning         bool
	Summary, Detail string
	// Path may be nil.
	Path *tftypes.AttributePath
}

// Mistake reports err as the author's.
func (c *Call) Mistake(err error) {
	c.report(Diagnostic{Summary: message.SetUpMistake, Detail: fmt.Sprintf("%v. Please report this to the provider's developers.", err)})
}

// Ready reports the schema's mistakes, and whether there is none.
func (c *Call) Ready() bool {
	for _, err := range c.Mistakes {
		c.Mistake(err)
	}
	return len(c.Mistakes) == 0
}

// Failed reports whether there is an error among the diagnostics.
func (c *Call) Failed() bool {
	for _, d := range c.Diagnostics {
		if !d.Warning {
			return true
		}
	}
	return false
}

// warn and refuse name s by its place in the schema, since a path into a set holds values.
func (c *Call) warn(s *shape.Site, summary, predicate string) {
	c.report(Diagnostic{true, summary, s.String() + " " + predicate, pathOf(s)})
}

func (c *Call) refuse(s *shape.Site, summary, predicate string) {
	c.report(Diagnostic{false, summary, s.String() + " " + predicate, pathOf(s)})
}

// pathOf ends before an element that has no index, and at an attribute whose keys may be secret.
func pathOf(s *shape.Site) *tftypes.AttributePath {
	for at := s; at.Up != nil; at = at.Up {
		if at.Index == shape.None || !at.Up.Nested {
			s = at.Up
		}
	}
	return s.Path()
}

// report drops a repeat, as from another element.
func (c *Call) report(d Diagnostic) {
	if c.reported == nil {
		c.reported = map[string]bool{}
	}
	if !c.reported[d.Detail] {
		c.reported[d.Detail] = true
		c.Diagnostics = append(c.Diagnostics, d)
	}
}

func (c *Call) behavior(s *shape.Site) *behavior {
	if !s.Declared {
		return &undeclared
	}
	if b, ok := c.chosen[s.Node]; ok {
		return b
	}
	return c.of(s.Node)
}

// configured lays config, with its defaults, beside have.
func (c *Call) configured(in pass, config, have tftypes.Value) *shape.Site {
	want, err := c.Root.WithDefaults(c.Context, tftypes.NewAttributePath(), config)
	if err != nil {
		c.report(Diagnostic{Summary: "Invalid default", Detail: err.Error()})
	}
	return c.lay(in, config, want, have)
}

func (c *Call) lay(in pass, written, want, have tftypes.Value) *shape.Site {
	comparison := shape.Comparison{
		Judge: judge{c, in}, NullIsZero: c.SDK, ListsMove: in == sending || in == answering,
		OrderIsOpen: c.Records.Origin == records.Imported,
	}
	if in == answering {
		comparison.PairBy = shape.Consistent
	}
	return comparison.Root(c.Root, written, want, have)
}

// layMoved lays two states side by side, and finds an element of any list wherever it has moved.
func (c *Call) layMoved(want, have tftypes.Value) *shape.Site {
	root := c.lay(comparing, want, want, have)
	root.Comparison.ListsMove = true
	return root
}

// besidePrior lays what is known of a plan beside the state before the call.
func (c *Call) besidePrior(planned tftypes.Value) *shape.Site {
	return c.lay(comparing, planned, withoutUnknowns(c.Root, planned), c.prior)
}

// layInPlace lays a value beside the one that it was made from, part for part.
func (c *Call) layInPlace(made, from tftypes.Value) *shape.Site {
	root := c.lay(answering, made, made, from)
	root.Comparison.InPlace = true
	return root
}
