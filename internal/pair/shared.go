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

// Split divides the answer at the shared site s, where Want was applied.
func (c *Call) Split(s *shape.Site) (own tftypes.Value, unclaimed []tftypes.Value) {
	applied, answered := tfvalue.Elements(s.Want), tfvalue.Elements(s.Have)
	if !c.IsApply() { // What a failed update has added is the user's to remove.
		tried := records.Elements(c.Records.Tried).Of(s)
		for _, i := range c.Lacking(s, tried, applied) {
			applied = append(slices.Clip(applied), tried[i])
		}
	}
	kept := make([]tftypes.Value, 0, len(applied))
	for i, partner := range c.Partners(s, applied, answered) {
		if partner == shape.None && (c.Behavior(s).WithOthers || c.IsAddedByService(s, answered[i])) {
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

// RemembersUnclaimed reports whether a record holds the unclaimed elements of the shared site s.
// It holds no secret, and a plan could not do without one that the provider computes.
func (c *Call) RemembersUnclaimed(s *shape.Site) bool {
	computesSecret := false
	if s.MayBeSecret() {
		s.Element.Walk(func(n *shape.Node) { computesSecret = computesSecret || n.Computed && n.MayBeSecret() })
	}
	return c.KeepsRecords && records.CanHoldElements(s.Node) && !computesSecret
}

// WithTakenOver returns Have, a state, with each unclaimed element that Want takes over. That is the
// state which the bare provider would have, so the element is not created again, and replaces nothing.
// Plan and apply both start from it.
func (c *Call) WithTakenOver(s *shape.Site) tftypes.Value {
	if !s.Declared || s.Open || s.Have.IsNull() && s.Up == nil {
		return s.Have
	}
	if c.Behavior(s).IsShared() && hasOwnAddress(s) {
		s = s.With(s.Want, c.takeOver(s))
	}
	if s.IsWhole() {
		return s.Have
	}
	return s.MapDeclared(c.WithTakenOver)
}

// hasOwnAddress reports whether the records of s cannot be those of an element that repeats a key.
func hasOwnAddress(s *shape.Site) bool {
	return !s.Within(func(item *shape.Site) bool { return item.IsItem() && item.Up.IsKeyed() && item.Bond != shape.ByKey })
}

func (c *Call) takeOver(s *shape.Site) tftypes.Value {
	unclaimed, wants := records.Elements(c.Records.Answers).Of(s), tfvalue.Elements(s.Want)
	if len(unclaimed) == 0 {
		return s.Have
	}
	indexes := slices.DeleteFunc(c.Lacking(s, wants, tfvalue.Elements(s.Have)), func(i int) bool { return !s.IsIdentified(wants[i]) })
	added := make([]tftypes.Value, len(indexes))
	for i, want := range indexes {
		added[i] = wants[want]
	}
	heldAs, taken := map[int]int{}, map[int]tftypes.Value{}
	beside := s.With(s.Want, tfvalue.New(s.Type, unclaimed))
	for held, i := range c.Partners(s, added, unclaimed) {
		if i != shape.None {
			element := beside.Pair(indexes[i], held)
			if s.IsKeyed() {
				element.Bond = shape.ByKey
			}
			// The records of its parts are under the service's spelling of the key.
			heldAs[i], taken[held] = held, element.With(element.Want, c.WithTakenOver(element)).InSpellingOfWant()
		}
	}
	elements := slices.Clone(tfvalue.Elements(s.Have))
	if s.OrderCounts() {
		elements = c.inOrderOfService(s, unclaimed, taken)
	} else {
		for i, want := range indexes {
			if held, isHeld := heldAs[i]; isHeld {
				elements = slices.Insert(elements, min(want, len(elements)), taken[held])
			}
		}
	}
	if len(elements) == len(tfvalue.Elements(s.Have)) {
		return s.Have
	}
	return tfvalue.New(s.Type, elements)
}

// inOrderOfService returns the elements of Have, with each taken one of unclaimed where the service has it.
func (c *Call) inOrderOfService(s *shape.Site, unclaimed []tftypes.Value, taken map[int]tftypes.Value) (all []tftypes.Value) {
	own, held := tfvalue.Elements(s.Have), -1
	inState := c.Partners(s, own, unclaimed) // An update may have taken it over since the last read.
	for _, recorded := range records.Elements(c.Records.Answers).InOrder(s) {
		if !recorded.IsNull() {
			held++
		}
		if element, isTaken := taken[held]; isTaken && !recorded.IsNull() {
			all = append(all, element)
		} else if len(own) > 0 && (recorded.IsNull() || inState[held] != shape.None) {
			all, own = append(all, own[0]), own[1:]
		}
	}
	return append(all, own...)
}

// MayTakeOver reports whether an element of Want has an unknown name, which may turn out to be that of an unclaimed one.
func (c *Call) MayTakeOver(s *shape.Site) bool {
	if !s.Shared || s.Nested && !s.IsKeyed() || s.Open || s.IsFullyKnown() {
		return false
	}
	isNameless := func(element tftypes.Value) bool { return !s.IsIdentified(element) }
	return slices.ContainsFunc(tfvalue.Elements(s.Want), isNameless) && len(records.Elements(c.Records.Answers).Of(s)) > 0
}

// TakesOverASecret reports whether Have, below root, has an element from a record that has left out its secrets.
func (c *Call) TakesOverASecret(root *shape.Site) (found bool) {
	root.Walk(func(s *shape.Site) { found = found || s.MayBeSecret() && c.isTakenOver(s) })
	return found
}

// isTakenOver reports whether item is an element that state has only from [Call.WithTakenOver].
func (c *Call) isTakenOver(item *shape.Site) bool {
	if !item.IsItem() || !item.Up.Shared || item.Have.IsNull() {
		return false
	}
	return len(c.Lacking(item.Up, []tftypes.Value{item.Have}, records.Elements(c.Records.Answers).Of(item.Up))) == 0
}

// mayBeUnclaimed reports whether the service may hold Want at s in an unclaimed element, of which no record tells.
func (c *Call) mayBeUnclaimed(s *shape.Site) bool {
	isShared := func(s *shape.Site) bool { return c.Behavior(s).IsShared() }
	if isShared(s) && !c.RemembersUnclaimed(s) {
		mayBeAdded := func(element tftypes.Value) bool { return !element.IsFullyKnown() || c.IsAddedByService(s, element) }
		return c.Behavior(s).WithOthers || slices.ContainsFunc(tfvalue.Elements(s.Want), mayBeAdded)
	}
	return s.IsWhole() && s.MayBeSecret() && s.IsAbsent(s.Have) && s.Up.Within(isShared)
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
