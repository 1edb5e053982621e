package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Resource is what a resource knows when it plans.
type Resource struct {
	Config, Prior tftypes.Value
	Modifiers     Modifiers
	// Framework is nil while the framework is still running the modifiers.
	Framework *Framework
}

// Framework is what had been planned by the time that Settle was called.
type Framework struct {
	// Planned is the framework's plan, and Edited that plan after the resource's own code.
	Planned, Edited tftypes.Value
	// MayBeSet reports whether that code may have set an attribute to the value that it had.
	MayBeSet func(name string) bool
	// SharedPrivate: private state holds keys that are not ours.
	SharedPrivate bool
}

// PlanInside plans inside a resource, as the framework would have, had it seen the true change.
func (c *Call) PlanInside(r Resource) *Result {
	c.prior = r.Prior
	p := newPlanner(c, c.configured(planning, r.Config, r.Prior))
	p.inside = newInside(p, r)
	if p.isCreating() {
		return p.finish(p.withUnknownsBesideDefaults(p.Root, r.Framework.Edited), p.stockReplaces)
	}
	p.inside.rehearse(p)
	doubted := p.doubtedMasks()
	var planned tftypes.Value
	for p.changing = p.changing || len(doubted) > 0; ; {
		p.inside.begin(p)
		if planned = p.composeAll(p.inside.proposed); !tfvalue.Equal(planned, r.Prior) {
			p.learn(&p.changing)
		}
		if !p.learned || p.Failed() {
			break
		}
	}
	if len(doubted) > 0 && tfvalue.Equal(planned, r.Prior) {
		p.refuse(doubted[0], "The secret may have changed", "was being changed by an update that failed, and that may have reached the service. "+
			"This resource cannot plan to send the old secret again. Apply the new secret first, and then go back to the old one. "+
			"A provider that is served with settleserver has no such limit.")
	}
	p.walkIf(p.Root.HasMask, p.warnOfMaskThatReplaces)
	result := p.finish(planned, p.stockReplaces)
	result.Marks = append(result.Marks, p.inside.marks...)
	p.inside.Modifiers = nil // It holds private state, which a result may outlive.
	return result
}

// withUnknownsBesideDefaults mends the plan of a new resource. Once the framework has put a
// Default into an element of a set, it no longer finds the element in the configuration, and
// leaves its computed values null.
func (p *planner) withUnknownsBesideDefaults(n *shape.Node, planned tftypes.Value) tftypes.Value {
	besideDefault := n.Inside(func(up *shape.Node) bool { return up.IsSet() && up.HasDefault })
	switch {
	case planned.IsNull() && n.Computed && n.Default == nil && besideDefault && !p.of(n).others.HandWritten:
		return tfvalue.Unknown(n.Type)
	case n.Nested && (n.HasDefault || besideDefault):
		return n.MapParts(planned, p.withUnknownsBesideDefaults)
	}
	return planned
}

// StandsFor reports whether r, which was planned before the framework had finished, is what
// planning again would give now that the framework has planned that.
func (r *Result) StandsFor(framework tftypes.Value) bool {
	p := r.planner
	return !p.handWritten && (!p.changing || frameworkSawChange(p, framework))
}

// warnOfMaskThatReplaces tells the user what the framework's own modifier is about to do.
// Its mark cannot be taken back from inside the resource.
func (p *planner) warnOfMaskThatReplaces(s *shape.Site) {
	if s.HasMask && p.stockReplaces(s) && p.isJudgedWhole(s) && s.IsFullyKnown() && !s.Up.Have.IsNull() && !s.Holds(shape.Satisfied) && s.Holds(shape.Possible) {
		p.warn(s, "The resource is replaced because of a mask", "is masked in state, as after an import, and any difference there replaces the resource. "+
			"If the secret has not changed, put the attribute under ignore_changes, and do not apply this plan.")
	}
}

// doubtedMasks returns the masked secrets that an update set out to change, and that state
// and the configuration both still have as before. The service may hold either value.
func (p *planner) doubtedMasks() (doubted []*shape.Site) {
	if len(p.Records.Doubted) > 0 {
		p.root.Walk(func(s *shape.Site) {
			if p.isMaskedAttribute(s) && s.Holds(shape.Satisfied) && p.isDoubted(s) {
				doubted = append(doubted, s)
			}
		})
	}
	return doubted
}

func (p *planner) isMaskedAttribute(s *shape.Site) bool {
	return s.HasMask && p.isJudgedWhole(s) && !s.Open && !s.Up.Have.IsNull()
}

func (p *planner) isDoubted(s *shape.Site) bool {
	digest, ok := p.Records.Doubted.Of(s)
	return ok && p.isDigestOf(digest, s, s.Have)
}

// noteMaskedChange leaves doubt about the masked secret at s in next, should the update fail.
func (p *planner) noteMaskedChange(s *shape.Site, next *records.Records) {
	switch changes := !s.Holds(shape.Satisfied); {
	case changes && !s.HoldsMask(s.Have, isWrittenOut):
		digest, err := records.NewDigest(s.Node, s.Have)
		if err != nil {
			p.refuse(s, "Cannot digest a secret", err.Error())
		}
		next.Doubted.Set(s, digest)
	case !changes && !p.isDoubted(s):
	case !changes && p.Records.Origin != "":
		digest, _ := p.Records.Doubted.Of(s)
		next.Doubted.Set(s, digest)
	default:
		// Nothing would end the doubt in a resource that does not call Remember, so this
		// update is the last that it asks for. A mask in state is doubt enough by itself.
		next.Doubted.Set(s, records.Forgotten())
	}
}
