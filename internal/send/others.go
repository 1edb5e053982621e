package send

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// The service may hold more than state: a minimum that it has raised, the keys or elements that
// others have added, or its default. An update must send those back, or it would undo them with no plan to show it.
// They come from a read made now. A saved plan may be days old, and so would be any record.
//
// In this file Want is the plan, and Have what was last applied.

// others adds what the service holds to one side of the request.
type others struct {
	*sender
	// answer lays what was last applied beside the service's answer.
	answer *shape.Site
	// isPrior: the side is the prior state, and not the plan.
	isPrior bool
}

var cannotRead = message.Diagnostic{
	Summary: "Cannot read the resource before its update",
	Detail:  "The service may hold more than state does, and the update must allow for that. Nothing was changed. Plan again to see why the read fails.",
}

func (c *sender) addWhatOthersOwn(read func() tftypes.Value) {
	applied := c.AsApplied(c.ShownPrior)
	root, isNeeded := c.CompareKnown(c.Planned, applied), false
	if spelled := c.withDefaultBlocks(root); !tfvalue.Shared(spelled, applied) {
		applied, root = spelled, c.CompareKnown(c.Planned, spelled)
	}
	root.Walk(func(s *shape.Site) { isNeeded = isNeeded || c.mayHoldMore(s) })
	if !isNeeded {
		return
	}
	if c.Fresh = read(); c.Fresh.IsNull() {
		c.Report(cannotRead)
		return
	}
	answer := c.Lay(pair.Answering, applied, applied, c.Fresh)
	planned, prior := others{c, answer, false}, others{c, answer, true}
	c.Sent, c.ShownPrior = planned.add(root, c.Sent), prior.add(root, c.ShownPrior)
	c.Given, c.ShownPrior = planned.addBlocks(root, c.Sent), prior.addBlocks(root, c.ShownPrior)
	if c.MayShare {
		c.Given, c.ShownPrior = planned.addElements(root, c.Given), prior.addElements(root, c.ShownPrior)
	}
}

// mayHoldMore reports whether the service may hold more at the attribute s than state does. After
// a failed look-up nothing says that it does not.
func (c *sender) mayHoldMore(s *shape.Site) bool {
	if s.Up == nil || s.Up.Have.IsNull() {
		return false
	}
	hasMinimum := s.IsMinimum()
	if !s.Nested && s.HasRule {
		s.Node.Walk(func(part *shape.Node) { hasMinimum = hasMinimum || part.IsMinimum() })
	}
	b := c.Behavior(s)
	return hasMinimum || b.ManagedKeys || b.WithOthers || b.Unresolved != nil || c.staysAtUnseenDefault(s) || c.staysAtSharedDefault(s)
}

// staysAtUnseenDefault reports whether s is left out before and after, and d.Get would give Update
// false or 0 where that is not the default.
func (c *sender) staysAtUnseenDefault(s *shape.Site) bool {
	absent := c.Behavior(s).Absent
	if !c.ZeroIsNull || absent == nil || !s.Want.IsNull() || !s.Have.IsNull() || !s.IsExact() || s.InsideSet() {
		return false
	}
	return (s.Type.Is(tftypes.Bool) || s.Type.Is(tftypes.Number)) && !tfvalue.IsZero(absent.Explicit)
}

// add returns value, which is this side at s, with what the service holds beyond it.
func (o others) add(s *shape.Site, value tftypes.Value) tftypes.Value {
	if !staysInPlace(s) {
		return value
	}
	b, before := o.Behavior(s), value
	switch {
	case b.Unresolved != nil:
		o.refuseBlindUpdate(s, b.Unresolved)
	case s.IsMinimum():
		value = o.withRise(s, value)
	case o.staysAtUnseenDefault(s):
		value = o.held(s)
	case s.Rule == nil:
		value = o.addToParts(s, value, o.add)
	}
	if b.ManagedKeys {
		value = o.withKeys(s, value)
	}
	if isOwner := s.IsMinimum() || b.ManagedKeys; isOwner && !tfvalue.Equal(value, before) {
		o.refuseIfAmbiguous(s)
	}
	return value
}

// staysInPlace reports whether s has a declaration, and the update neither adds nor removes the object that holds it.
func staysInPlace(s *shape.Site) bool {
	return s.Declared && (s.Up == nil || !s.Up.Have.IsNull() && (!s.Up.Want.IsNull() || s.Up.Open))
}

func (o others) addToParts(s *shape.Site, value tftypes.Value, add func(*shape.Site, tftypes.Value) tftypes.Value) tftypes.Value {
	value = tfvalue.MapFields(value, func(name string, field tftypes.Value) tftypes.Value { return add(s.Field(name), field) })
	return tfvalue.MapElements(value, func(i int, element tftypes.Value) tftypes.Value {
		switch {
		case o.isPrior && i < len(tfvalue.Elements(s.Have)):
			return add(s.ItemOfHave(i), element)
		case !o.isPrior && i < len(s.Items()):
			return add(s.Items()[i], element)
		}
		return element
	})
}

// held returns what the service holds at s.
func (o others) held(s *shape.Site) tftypes.Value { return s.TwinOfHave(o.answer).Have }

// heldBeyondDefault leaves out the default of AbsentIs, which the service gives only while there is nothing else.
func (o others) heldBeyondDefault(s *shape.Site) tftypes.Value {
	if held := o.held(s); !o.StandsForAbsent(s, held) {
		return held
	}
	return s.Absent()
}

func (o others) refuseIfAmbiguous(s *shape.Site) {
	isGuess := func(s *shape.Site) bool { return s.Bond == shape.Guessed }
	if s.Within(isGuess) || s.TwinOfHave(o.answer).Within(isGuess) {
		o.Refuse(s, "Cannot tell which element holds what", "has more in the service than in state, in an element whose key is repeated or unset. "+
			"The update might give that to another element. Give each element a key of its own, in an apply that changes nothing else in it.")
	}
}

// refuseBlindUpdate stops the update unless the service holds, at s, just what was applied.
func (o others) refuseBlindUpdate(s *shape.Site, failure error) {
	_, isUnjudged := o.Records.Losses.Of(s)
	held := o.held(s)
	isAsApplied := tfvalue.Equal(held, s.Have) || o.MayBeUnset(s.Node, held) && o.MayBeUnset(s.Node, s.Have)
	if isUnjudged || !isAsApplied {
		o.Refuse(s, "Cannot tell what the update would undo", "is in the service otherwise than it was applied, and the look-up that says "+
			"whether to keep that failed: "+failure.Error()+". Nothing was changed. Try again.")
	}
}

// withRise returns what the service has raised s to, unless the plan shows a lowering or rises past it.
//
//	applied  the service  planned  the plan shows  sent
//	20       25           20       no change       25
//	20       25           22       a rise          25
//	20       25           10       a lowering      10
func (o others) withRise(s *shape.Site, value tftypes.Value) tftypes.Value {
	held, planned := o.held(s), o.SpelledOut(s, s.Want)
	isAbove := func(low, high tftypes.Value) bool {
		return s.Rule.Consistent(low, high) && !s.Rule.Satisfied(low, high)
	}
	if s.Open || !isAbove(s.Have, held) || s.HoldsMask(held, shape.AnyMask) {
		return value
	}
	if s.Rule.Consistent(s.Have, planned) && isAbove(planned, held) {
		return held
	}
	return value
}

// withKeys returns the map value with the entries that the service has and that were not applied.
func (o others) withKeys(s *shape.Site, value tftypes.Value) tftypes.Value {
	entries := map[string]tftypes.Value{}
	for key, entry := range tfvalue.Fields(o.heldBeyondDefault(s)) {
		if _, wasApplied := tfvalue.Fields(s.Have)[key]; !wasApplied && o.mayBeGiven(s.Field(key), entry) {
			entries[key] = entry
		}
	}
	if asksForDefault := !value.IsKnown() && o.Behavior(s).Reset != nil; asksForDefault || len(entries) == 0 {
		return value
	}
	if !value.IsKnown() { // The map is left out, and stays as it is.
		value = s.Have
	}
	maps.Copy(entries, tfvalue.Fields(value))
	return tftypes.NewValue(s.Type, entries)
}

// mayBeGiven reports whether this side gets an entry that the service has and state lacks.
func (o others) mayBeGiven(entry *shape.Site, held tftypes.Value) bool {
	if o.Records.Doubts.Has(entry) { // A failed update has added it, so it is the user's to remove.
		return o.isPrior
	}
	if !entry.Want.IsNull() {
		o.TakenOver[records.AddressOf(entry)] = true
	}
	inMap := entry.Up
	isMask := inMap.HasMask && inMap.HoldsMask(tftypes.NewValue(inMap.Type, map[string]tftypes.Value{entry.Member: held}), shape.AnyMask)
	if isMask && entry.Want.IsNull() && !o.HandlesMasks(inMap) {
		o.Refuse(inMap, "The update would send a mask", "has a key of someone else's whose value the service masks. The update would erase it, or store "+
			"the mask in its place. Configure that key too. "+handlesMasksAdvice)
	}
	return true
}

// withAdditions returns config with what given has beyond own, for an Update that reads the configuration.
func withAdditions(n *shape.Node, config, own, given tftypes.Value) tftypes.Value {
	count := len(tfvalue.Elements(config))
	isInLine := !n.IsSet() && tfvalue.Present(config) && len(tfvalue.Elements(own)) == count && len(tfvalue.Elements(given)) == count
	switch {
	case tfvalue.Equal(own, given) || n.IsReadOnly():
		return config
	case !n.Nested || !isInLine:
		return n.WithoutUnknowns(given) // No set holds a write-only value, nor does a list to which others add.
	}
	config = tfvalue.MapFields(config, func(name string, field tftypes.Value) tftypes.Value {
		part := n.Member(name)
		return withAdditions(part, field, part.In(own, name), part.In(given, name))
	})
	return tfvalue.MapElements(config, func(i int, element tftypes.Value) tftypes.Value {
		return withAdditions(n.Element, element, n.Element.At(own, i), n.Element.At(given, i))
	})
}
