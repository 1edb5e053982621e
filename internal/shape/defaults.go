package shape

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// WithDefaults returns config, whose path is at, with each unset attribute that has a
// Default set to it. Elements keep their order.
func (n *Node) WithDefaults(ctx context.Context, at *tftypes.AttributePath, config tftypes.Value) (tftypes.Value, error) {
	if n.Default != nil && config.IsNull() {
		return n.Default(ctx, at)
	}
	if !n.HasDefault {
		return config, nil
	}
	var failures []error
	fill := func(part *Node, step tftypes.AttributePathStep, value tftypes.Value) tftypes.Value {
		if !part.HasDefault {
			return value
		}
		filled, err := part.WithDefaults(ctx, tftypes.NewAttributePathWithSteps(append(at.Steps(), step)), value)
		if err != nil {
			failures = append(failures, err)
			return value
		}
		return filled
	}
	config = tfvalue.MapFields(config, func(name string, field tftypes.Value) tftypes.Value {
		return fill(n.Member(name), n.stepToMember(name), field)
	})
	config = tfvalue.MapElements(config, func(i int, element tftypes.Value) tftypes.Value {
		return fill(n.Elements(), n.stepToElement(i, element), element)
	})
	return config, errors.Join(failures...)
}

func (n *Node) stepToMember(name string) tftypes.AttributePathStep {
	if n.Element != nil {
		return tftypes.ElementKeyString(name)
	}
	return tftypes.AttributeName(name)
}

func (n *Node) stepToElement(index int, element tftypes.Value) tftypes.AttributePathStep {
	if n.IsSet() {
		return tftypes.ElementKeyValue(element)
	}
	return tftypes.ElementKeyInt(index)
}

// FromGo converts plain Go values to a value of n, as a configuration would hold it.
func (n *Node) FromGo(plain any) (tftypes.Value, error) {
	value, err := tfvalue.FromGo(n.Type, plain)
	if err != nil {
		return value, err
	}
	return withEmptyBlocks(n, value), nil
}

func withEmptyBlocks(n *Node, value tftypes.Value) tftypes.Value {
	if value.IsNull() {
		return n.Absent()
	}
	return n.MapParts(value, withEmptyBlocks)
}
