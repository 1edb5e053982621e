package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// After a failed update, state has the old value and the service may have the new one. If the
// user then goes back, the configuration is what state has, and Terraform sees nothing to do.
// Any update sends the value again. This file brings one about where Terraform allows it.

// findResent notes the sites in doubt. On the framework, an update is then planned through the
// computed attributes that every update makes unknown, if there are any.
func (p *planner) findResent() {
	p.walkIf(len(p.Records.Doubts) > 0 && !p.isCreating(), func(s *shape.Site) {
		if p.Resends(s) {
			p.resent = append(p.resent, s)
		}
	})
	p.renewing = len(p.resent) > 0 && !p.KeepsComputed
}

// withResend plans a secret in doubt as unknown, which Terraform forgives SDKv2. Whatever refers to
// it then sees an unknown too. That is right for a secret, which the service may hold in another
// value. It could replace a resource that refers to any other argument, or to another entry of a map.
func (p *planner) withResend(s *shape.Site, planned tftypes.Value) tftypes.Value {
	if len(p.resent) == 0 || !p.Forgiven || s.Element != nil || s.Nested || !s.MayBeSecret() {
		return planned
	}
	// An element with a key may be found in doubt only by the plan during the apply, once its key is
	// known. Elements without one share their record, and one of them may be under ignore_changes.
	if s.IsExact() && !s.MayMove() && p.Resends(s) && tfvalue.Equal(planned, s.Have) {
		return tfvalue.Unknown(s.Type)
	}
	return planned
}

// isRolledBack reports whether the provider has planned no change at the site in doubt s.
func (p *planner) isRolledBack(s *shape.Site) bool {
	if note := p.notes[s]; note != nil && note.taken {
		return s.Holds(shape.Satisfied) || tfvalue.Equal(note.theirs, s.Have)
	}
	return s.Holds(shape.Satisfied)
}

// warnOfRollbacks warns even if an update is planned, since ignore_changes may yet undo our unknown.
func (p *planner) warnOfRollbacks() {
	for _, s := range p.resent {
		if p.isRolledBack(s) {
			p.Warn(s, "The service may hold another value", "was being set by an apply that failed, and no read can tell what became of it. "+
				"The next update of this resource sends it again. If this plan has none, edit any argument, or first apply the other value.")
		}
	}
}
