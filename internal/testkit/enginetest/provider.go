package enginetest

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Request returns Terraform's request for a plan, with a fake provider to ask.
func (r *Resource) Request(prior, config string) plan.Request {
	v := plan.View{Config: r.Value(config), Prior: r.Value(prior)}
	v.Proposed = byIndex(r.Root, tftypes.NewAttributePath(), plan.View{Config: v.Config, Prior: v.Prior, Proposed: v.Config},
		func(n *shape.Node, _ *tftypes.AttributePath, v plan.View) tftypes.Value {
			if n.Computed && v.Config.IsNull() {
				return v.Prior
			}
			return v.Config
		})
	return plan.Request{View: v, Ask: r.ask}
}

// ask plans as the dialect's SDK does. The framework makes all that is computed unknown once
// anything changes, and does so before its modifiers run. SDKv2 does that only for what is new.
func (r *Resource) ask(v plan.View) *plan.Answer {
	answer, root := new(plan.Answer), tftypes.NewAttributePath()
	v.Proposed = byIndex(r.Root, root, v, func(n *shape.Node, _ *tftypes.AttributePath, v plan.View) tftypes.Value {
		if value, hasDefault := r.defaults[n]; hasDefault && v.Config.IsNull() {
			return value
		}
		return n.WithoutWriteOnly(v.Proposed)
	})
	exists, changes := !v.Prior.IsNull(), !tfvalue.Equal(v.Proposed, v.Prior)
	answer.Planned = byIndex(r.Root, root, v, func(n *shape.Node, at *tftypes.AttributePath, v plan.View) tftypes.Value {
		isOpen := n.Computed && n.Default == nil && v.Config.IsNull()
		isKept := !v.Prior.IsNull() && (r.KeepsComputed || r.stable[n])
		switch {
		case isOpen && isKept, r.suppressed[n] && !tfvalue.IsZero(v.Prior):
			v.Proposed = v.Prior
		case isOpen && changes:
			v.Proposed = tfvalue.Unknown(n.Type)
		case r.ZeroIsNull && exists && tfvalue.IsZero(v.Prior) && tfvalue.IsZero(v.Proposed):
			v.Proposed = v.Prior
		}
		if exists && r.forceNew[n] && !tfvalue.Equal(v.Proposed, v.Prior) {
			answer.ReplacePaths = append(answer.ReplacePaths, at)
		}
		return v.Proposed
	})
	return answer
}

// byIndex returns v.Proposed with f's result for each attribute that is not nested. Like both
// SDKs, it takes the prior element at the same index for an element's past.
func byIndex(n *shape.Node, at *tftypes.AttributePath, v plan.View, f func(*shape.Node, *tftypes.AttributePath, plan.View) tftypes.Value) tftypes.Value {
	if !n.Nested {
		return f(n, at, v)
	}
	value := tfvalue.MapFields(v.Proposed, func(name string, field tftypes.Value) tftypes.Value {
		part := n.Member(name)
		return byIndex(part, at.WithAttributeName(name), plan.View{Config: part.In(v.Config, name), Prior: part.In(v.Prior, name), Proposed: field}, f)
	})
	return tfvalue.MapElements(value, func(i int, element tftypes.Value) tftypes.Value {
		return byIndex(n.Element, at.WithElementKeyInt(i), plan.View{Config: n.Element.At(v.Config, i), Prior: n.Element.At(v.Prior, i), Proposed: element}, f)
	})
}
