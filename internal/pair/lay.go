package pair

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Pass says what the two sides of a comparison are.
type Pass int

// The passes, each with its Want and its Have.
const (
	// Planning: the configuration, and state. Only here do resets and secrets count as changes.
	Planning Pass = iota
	// Sending: the configuration, and the plan.
	Sending
	// Answering: state or the plan, and the service's answer.
	Answering
	// Comparing: any other value that is asked for, and a state.
	Comparing
)

// Lay lays want, which was made from written, beside have.
func (c *Call) Lay(in Pass, written, want, have tftypes.Value) *shape.Site {
	return c.comparison(in).Root(c.Root, written, want, have)
}

func (c *Call) comparison(in Pass) shape.Comparison {
	comparison := shape.Comparison{
		Judge: judge{c, in}, NullIsZero: c.ZeroIsNull, ListsMove: in == Sending || in == Answering,
		OrderIsOpen: c.Records.Origin == records.Imported,
	}
	if in == Answering {
		comparison.PairBy = shape.Consistent
	}
	return comparison
}

// Configured lays config, with its defaults, beside have.
func (c *Call) Configured(in Pass, config, have tftypes.Value) *shape.Site {
	want, err := c.Root.WithDefaults(c.Context, tftypes.NewAttributePath(), config)
	if err != nil {
		c.Report(message.Diagnostic{Summary: "Invalid default", Detail: err.Error()})
	}
	return c.Lay(in, config, want, have)
}

// Compare lays a plan or a state beside a state.
func (c *Call) Compare(want, have tftypes.Value) *shape.Site {
	return c.Lay(Comparing, want, want, have)
}

// CompareKnown is [Call.Compare] for what is known of a plan. An element whose computed values are unknown is then unchanged.
func (c *Call) CompareKnown(planned, have tftypes.Value) *shape.Site {
	return c.Lay(Comparing, planned, c.Root.WithoutUnknowns(planned), have)
}

// passOf returns the pass in which s was laid.
func passOf(s *shape.Site) Pass { return s.Comparison.Judge.(judge).pass }
