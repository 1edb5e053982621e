package pair

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// A list or set is "shared" if others, or the service, add elements to it. State holds only the
// user's. The rest are "unclaimed" until a configuration names one, and so takes it over.

// Partners returns, for each of haves, the index of the same element in wants, or [shape.None].
// Both are elements of the list or set at s.
func (c *Call) Partners(s *shape.Site, wants, haves []tftypes.Value) []int {
	partners := slices.Repeat([]int{shape.None}, len(haves))
	if len(wants) == 0 || len(haves) == 0 {
		return partners
	}
	laid := s.Under(c.comparison(Answering))
	laid.Node, laid.Open = s.ByElement(), false
	laid.Want, laid.Have = tfvalue.New(s.Type, wants), tfvalue.New(s.Type, haves)
	laid.Written = laid.Want
	for _, item := range laid.Items() {
		if item.IsSameElement() {
			partners[item.HaveIndex] = item.Index
		}
	}
	return partners
}

// Lacking returns the indexes of the wants that are not among haves.
func (c *Call) Lacking(s *shape.Site, wants, haves []tftypes.Value) (indexes []int) {
	isHeld := make([]bool, len(wants))
	for _, want := range c.Partners(s, wants, haves) {
		if want != shape.None {
			isHeld[want] = true
		}
	}
	for want := range wants {
		if !isHeld[want] {
			indexes = append(indexes, want)
		}
	}
	return indexes
}

// Without returns those of elements that are not among others.
func (c *Call) Without(s *shape.Site, elements, others []tftypes.Value) (rest []tftypes.Value) {
	for _, i := range c.Lacking(s, elements, others) {
		rest = append(rest, elements[i])
	}
	return rest
}

// Among returns those of elements that are among others.
func (c *Call) Among(s *shape.Site, elements, others []tftypes.Value) (both []tftypes.Value) {
	for i, partner := range c.Partners(s, others, elements) {
		if partner != shape.None {
			both = append(both, elements[i])
		}
	}
	return both
}

// Split divides the answer at the shared site s, where Want was applied.
func (c *Call) Split(s *shape.Site) (own tftypes.Value, unclaimed []tftypes.Value) {
	applied, answered := tfvalue.Elements(s.Want), tfvalue.Elements(s.Have)
	if !c.IsApply() { // What a failed update has added, or an update has failed to remove, is the user's to remove.
		applied = slices.Concat(applied, c.Without(s, records.Elements(c.Records.Tried).Of(s), applied))
	}
	// Without a key, an element that matches a pattern may be the user's own, after drift.
	matches := func(element tftypes.Value) bool { return c.IsAddedByService(s, element) }
	if s.Nested && !s.IsKeyed() && slices.ContainsFunc(applied, matches) && slices.ContainsFunc(c.Without(s, applied, answered), matches) {
		return s.Have, nil
	}
	kept := make([]tftypes.Value, 0, len(applied))
	for i, partner := range c.Partners(s, applied, answered) {
		if partner == shape.None && (c.Behavior(s).WithOthers || matches(answered[i])) {
			unclaimed = append(unclaimed, answered[i])
		} else {
			kept = append(kept, answered[i])
		}
	}
	switch {
	case len(kept) == 0 && tfvalue.NullOrEmpty(s.Want) && len(unclaimed) > 0 && !s.Computed:
		return s.Want, unclaimed
	case len(unclaimed) == 0:
		return s.Have, nil
	}
	return tfvalue.New(s.Type, kept), unclaimed
}

// GivesUpWhenLeftOut reports whether leaving out the Computed list or set s gives up the user's elements. Most stay
// as they are, but Terraform plans an update for as long as state has an object that only a configuration can have named.
func (c *Call) GivesUpWhenLeftOut(s *shape.Site) bool {
	return s.Nested && slices.ContainsFunc(s.Identity(), func(key *shape.Node) bool { return !key.Computed })
}

// IsAddedByService reports whether element matches a pattern of ServiceAdds at s.
func (c *Call) IsAddedByService(s *shape.Site, element tftypes.Value) bool {
	return slices.ContainsFunc(c.Behavior(s).ServiceAdds, func(pattern declare.Pattern) bool {
		n := s.ByElement().Element
		if pattern.Members == nil {
			return c.IsDefault(n, pattern.Value, element)
		}
		return !slices.ContainsFunc(pattern.Members, func(name string) bool {
			member := n.Fields[name]
			return !c.IsDefault(member, member.In(pattern.Value, name), member.In(element, name))
		})
	})
}

// losesOnlyWhatServiceAdds reports whether Want is Have but for elements that match ServiceAdds.
func (c *Call) losesOnlyWhatServiceAdds(s *shape.Site) bool {
	if len(c.Behavior(s).ServiceAdds) == 0 || !s.IsFullyKnown() {
		return false
	}
	own, lost := c.Split(s)
	isAnothers := func(element tftypes.Value) bool { return !c.IsAddedByService(s, element) }
	return len(lost) > 0 && !slices.ContainsFunc(lost, isAnothers) && s.With(s.Want, own).HoldsUnjudged(shape.Satisfied)
}
