package pair

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// RemembersUnclaimed reports whether a record holds the unclaimed elements of the shared site s.
func (c *Call) RemembersUnclaimed(s *shape.Site) bool {
	return c.KeepsRecords && records.CanHoldElements(s.Node)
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
	return !s.Within(func(item *shape.Site) bool { return item.IsItem() && item.Up.IsKeyed() && item.Bond > shape.ByKey })
}

func (c *Call) takeOver(s *shape.Site) tftypes.Value {
	unclaimed := records.Elements(c.Records.Answers).Of(s)
	if len(unclaimed) == 0 || len(c.Lacking(s, tfvalue.Elements(s.Want), tfvalue.Elements(s.Have))) == 0 {
		return s.Have
	}
	if c.takenOver == nil {
		c.takenOver = map[takenElement]bool{}
	}
	wants := c.withUnseenDefaults(s)
	indexes := slices.DeleteFunc(c.Lacking(s, wants, tfvalue.Elements(s.Have)), func(i int) bool { return !s.IsIdentified(wants[i]) })
	added := make([]tftypes.Value, len(indexes))
	for i, want := range indexes {
		added[i] = wants[want]
	}
	heldAs, taken := map[int]int{}, map[int]tftypes.Value{}
	beside := s.With(s.Want, tfvalue.New(s.Type, unclaimed))
	for held, i := range c.Partners(s, records.AsRecorded(s.Node, added), unclaimed) {
		if i != shape.None {
			element := beside.Pair(indexes[i], held)
			if s.IsKeyed() {
				element.Bond = shape.ByKey
			}
			// The records of its parts are under the service's spelling of the key.
			element = element.With(element.Want, c.WithTakenOver(element))
			heldAs[i], taken[held] = held, element.With(element.Want, c.withoutFilled(element)).InSpellingOfWant()
			c.takenOver[takenElement{s.Original, tfvalue.Key(taken[held])}] = true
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

// withoutFilled returns Have without what Want leaves to the service under FilledWhileSet. No state holds that.
func (c *Call) withoutFilled(s *shape.Site) tftypes.Value {
	if path := c.Behavior(s).FilledBy; path != nil && c.IsUnset(s.Node, s.Want) && !s.Open {
		if sibling := s.Find(*path); !c.IsUnset(sibling.Node, sibling.WantOrHave()) {
			return s.Absent()
		}
	}
	if s.IsWhole() {
		return s.Have
	}
	return s.MapDeclared(c.withoutFilled)
}

// withUnseenDefaults returns the elements of Want with the Defaults that a table cannot see. One may be part of the key.
func (c *Call) withUnseenDefaults(s *shape.Site) []tftypes.Value {
	wants := tfvalue.Elements(s.Want)
	if c.SeesModifiers || !s.Nested || c.OwnPlan == nil || c.OwnPlan() == nil {
		return wants
	}
	own := s.Twin(c.OwnPlan())
	own = own.With(own.Want, own.Have)
	own.Node = own.Copy()
	own.Key = nil // The key that the provider plans may not be the configured one.
	wants = slices.Clone(wants)
	for i, item := range own.Items() {
		wants[i] = tfvalue.MapFields(wants[i], func(name string, member tftypes.Value) tftypes.Value {
			planned := item.Field(name)
			mayBeANeighbours := planned.Computed && (c.KeepsComputed || !planned.Optional)
			if member.IsNull() && !mayBeANeighbours && item.IsSameElement() && c.isSet(planned, planned.Have) && planned.Have.IsFullyKnown() {
				return planned.Have
			}
			return member
		})
	}
	return wants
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

// MayTakeOver reports whether an element of Want may turn out to be an unclaimed one, once it is known.
func (c *Call) MayTakeOver(s *shape.Site) bool {
	if !s.Shared || s.Open || s.IsFullyKnown() {
		return false
	}
	if _, isKnown := c.mayTakeOver[s]; !isKnown { // It is asked for each member of each element.
		if c.mayTakeOver == nil {
			c.mayTakeOver = map[*shape.Site]bool{}
		}
		c.mayTakeOver[s] = c.mayNameUnclaimed(s)
	}
	return c.mayTakeOver[s]
}

func (c *Call) mayNameUnclaimed(s *shape.Site) bool {
	nameless := slices.DeleteFunc(slices.Clone(tfvalue.Elements(s.Want)), s.IsIdentified)
	unclaimed := records.Elements(c.Records.Answers).Of(s)
	if isKnownByContent := s.Nested && !s.IsKeyed(); isKnownByContent {
		unclaimed = c.Among(s, unclaimed, records.AsRecorded(s.Node, nameless))
	}
	return len(nameless) > 0 && len(unclaimed) > 0
}

// TakesOverASecret reports whether Have, below root, has an element from a record that has left out its secrets.
func (c *Call) TakesOverASecret(root *shape.Site) (found bool) {
	root.Walk(func(s *shape.Site) { found = found || s.MayBeSecret() && c.isTakenOver(s) })
	return found
}

// MayRemoveASecret reports whether Want leaves out a secret that the service may hold at s, in an element that is taken over.
func (c *Call) MayRemoveASecret(s *shape.Site) bool {
	isLeftOut := s.IsWhole() && s.MayBeSecret() && !s.Computed && !s.WriteOnly && s.IsAbsent(s.Have) && c.IsUnset(s.Node, s.Want)
	return isLeftOut && !s.Up.Want.IsNull() && s.Up.Within(c.isTakenOver)
}

// WasUnset reports whether Terraform's own state may lack s. Have may also hold what the plan takes over.
func (c *Call) WasUnset(s *shape.Site) bool {
	elements := tfvalue.Elements(s.Have)
	isOwn := func(element tftypes.Value) bool { return !c.takenOver[takenElement{s.Original, tfvalue.Key(element)}] }
	return c.MayBeUnset(s.Node, s.Have) || s.Shared && len(elements) > 0 && !slices.ContainsFunc(elements, isOwn)
}

// isTakenOver reports whether item is an element that state has only from [Call.WithTakenOver].
func (c *Call) isTakenOver(item *shape.Site) bool {
	return len(c.takenOver) > 0 && item.IsItem() && item.Up.Shared && c.takenOver[takenElement{item.Up.Original, tfvalue.Key(item.Have)}]
}

// takenElement is an element, by its [tfvalue.Key], of the list or set in.
type takenElement struct {
	in  *shape.Node
	key string
}

// mayBeUnclaimed reports whether the service may hold Want at s in an unclaimed element, of which no record tells.
func (c *Call) mayBeUnclaimed(s *shape.Site) bool {
	isShared := func(s *shape.Site) bool { return c.Behavior(s).IsShared() }
	isOutOfReach := !s.Up.Have.IsNull() && !hasOwnAddress(s)
	if isShared(s) && (!c.RemembersUnclaimed(s) || isOutOfReach) {
		mayBeAdded := func(element tftypes.Value) bool { return !element.IsFullyKnown() || c.IsAddedByService(s, element) }
		return c.Behavior(s).WithOthers || slices.ContainsFunc(tfvalue.Elements(s.Want), mayBeAdded)
	}
	return s.IsWhole() && s.MayBeSecret() && s.IsAbsent(s.Have) && s.Up.Within(isShared)
}
