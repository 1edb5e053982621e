package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// A stand-in is there to make Terraform see a difference. Unless it is a string, the provider
// could not cope with it, so a record says what the failed update set out to do, and the
// provider is shown one of those two values.
//
//	old  tried  state     the call              the provider is shown
//	10   20     -9999999  a read, or a destroy  10
//	10   20     -9999999  a plan of 20, or 5    10
//	10   20     -9999999  a plan of 10          20

// recordsStandIns reports whether a failed update can leave such a record on the node or inside it.
func (b *behavior) recordsStandIns() bool { return b.ignoreAnswer || b.managedKeys }

// attemptAt returns the record for the stand-in that s is about to get.
func attemptAt(s *shape.Site) records.Attempt {
	if mayBeSecret(s) {
		return records.Attempt{}
	}
	return records.Attempt{Old: records.Encode(s.Have), Tried: records.Encode(withoutUnknowns(s.Node, s.Want))}
}

// withAnotherTry returns attempt after the update to Want has failed too.
func (c *Call) withAnotherTry(s *shape.Site, attempt records.Attempt) records.Attempt {
	old := records.Decode(s.Node, attempt.Old)
	if !s.Open && s.Want.IsKnown() {
		latest, earlier := beside(s, old, withoutUnknowns(s.Node, s.Want)), beside(s, old, records.Decode(s.Node, attempt.Tried))
		attempt.Tried = records.Encode(c.whicheverDiffers(latest, earlier))
	}
	return attempt
}

// beside returns the place of s with other values.
func beside(s *shape.Site, want, have tftypes.Value) *shape.Site {
	site := s.Under(*s.Comparison)
	site.Want, site.Have = want, have
	return site
}

// attempt returns what is recorded for the stand-in at s, where Have is the state.
func (c *Call) attempt(s *shape.Site) (attempt records.Attempt, found bool) {
	if len(c.Records.Unsure) > 0 && s.Within(func(s *shape.Site) bool { return c.behavior(s).recordsStandIns() }) {
		return c.Records.Unsure.Of(s)
	}
	return attempt, false
}

// mapStandIns returns Have, with f's result at each site that has a record.
func (c *Call) mapStandIns(s *shape.Site, f func(*shape.Site, records.Attempt) tftypes.Value) tftypes.Value {
	attempt, found := c.attempt(s)
	if found && attempt.Old != nil {
		return f(s, attempt)
	}
	value := s.Have
	if s.Nested {
		value = s.MapDeclared(func(part *shape.Site) tftypes.Value { return c.mapStandIns(part, f) })
	}
	if s.HasTwins(value) {
		return s.Have
	}
	if found {
		return f(beside(s, s.Want, value), attempt)
	}
	return value
}

// WithoutStandIns returns state as the provider is shown it in a read or a destroy.
func (c *Call) WithoutStandIns(state tftypes.Value) tftypes.Value {
	return c.mapStandIns(c.lay(comparing, state, state, state), func(s *shape.Site, attempt records.Attempt) tftypes.Value {
		if attempt.Old == nil {
			return withoutStandInParts(s.Node, s.Have)
		}
		return records.Decode(s.Node, attempt.Old)
	})
}

// pastFor returns Have, which is the state, as the provider is shown it beside Want.
func (c *Call) pastFor(root *shape.Site) tftypes.Value {
	return c.mapStandIns(root, func(s *shape.Site, attempt records.Attempt) tftypes.Value {
		switch {
		case attempt.Old == nil && tftypes.Bool.Is(s.Type) && !s.Open && s.Holds(shape.Satisfied): // A secret has no record of the other value.
			other := beside(s, s.Want, tftypes.NewValue(s.Type, !tfvalue.True(c.spelledOut(s.Node, c.behavior(s), s.Want))))
			c.perhapsHeld = append(c.perhapsHeld, other)
			return other.Have
		case attempt.Old == nil:
			return s.Have
		case containsPlaceholder(s.Node, s.Have) && tfvalue.Equal(s.Want, s.Have): // What refers to it would be given that.
			c.refuseIgnoredStandIn(s)
			return s.Have
		case s.Open: // Nobody sets it any more, and nobody knows it.
			return s.Absent()
		}
		return c.whicheverDiffers(beside(s, s.Want, records.Decode(s.Node, attempt.Old)), beside(s, s.Want, records.Decode(s.Node, attempt.Tried)))
	})
}

// whicheverDiffers returns the Have of old, but that of tried in each part where Want is the old value.
func (c *Call) whicheverDiffers(old, tried *shape.Site) tftypes.Value {
	switch {
	case old.Open || tried.Holds(shape.Satisfied):
		return old.Have
	case old.Holds(shape.Satisfied):
		c.perhapsHeld = append(c.perhapsHeld, tried)
		return tried.Have
	case !old.Nested || !tfvalue.Present(tried.Have):
		return old.Have
	case old.IsSet():
		return surelyOrUnwanted(old, tried)
	}
	return old.MapHave(func(part *shape.Site) tftypes.Value {
		if !part.IsItem() {
			return c.whicheverDiffers(part, tried.Field(part.Member))
		}
		if part.Bond == shape.Unpaired || tried.Items()[part.Index].Bond == shape.Unpaired {
			return part.Have
		}
		return c.whicheverDiffers(part, tried.Items()[part.Index])
	})
}

func isWanted(item *shape.Site) bool { return item.Index != shape.None && item.Holds(shape.Satisfied) }

// surelyOrUnwanted returns the wanted elements that both sets have, and the others that either has.
// An update from there adds and removes all that it may have to.
func surelyOrUnwanted(old, tried *shape.Site) tftypes.Value {
	var elements []tftypes.Value
	for _, set := range []*shape.Site{old, tried} {
		for i, element := range tfvalue.Elements(set.Have) {
			if item := set.ItemOfHave(i); !isWanted(item) || set == old && isWanted(tried.Items()[item.Index]) {
				elements = append(elements, element)
			}
		}
	}
	return tftypes.NewValue(old.Type, withoutTwins(elements))
}

// isPerhapsHeld reports whether Have is, at s, what a failed update tried to set.
func (c *Call) isPerhapsHeld(s *shape.Site) bool {
	return slices.ContainsFunc(c.perhapsHeld, func(tried *shape.Site) bool {
		return tried.Original == s.Original && tfvalue.Equal(tried.Have, s.Have)
	})
}

// withVisibleChange returns the plan that Terraform must get where the provider has planned
// from past, and has arrived at the very stand-ins that state has.
func (c *Call) withVisibleChange(past, state tftypes.Value) tftypes.Value {
	var first *shape.Site
	var show func(*shape.Site) tftypes.Value
	show = func(s *shape.Site) tftypes.Value {
		if tfvalue.Equal(s.Want, s.Have) {
			return s.Have
		}
		if first == nil && c.ignoresAnswer(s) {
			first = s
		}
		switch isFalse := c.Forgiven && tftypes.Bool.Is(s.Type) && !tfvalue.True(s.Have); {
		case isFalse && s.Have.IsNull(): // To SDKv2 the two are one, and to Terraform they are not.
			return filled(s.Node)
		case isFalse:
			return s.Absent()
		}
		return s.MapDeclared(show)
	}
	planned := show(c.layInPlace(past, state))
	if first != nil && tfvalue.Equal(planned, state) {
		c.refuse(first, "The value may have changed", "was being changed by an update that failed, and that may have reached the service. "+
			"State has a stand-in for it, and Terraform cannot plan an update to that very value. "+
			"Apply the value from before that update first, without ignore_changes, and then this one.")
	}
	return planned
}
