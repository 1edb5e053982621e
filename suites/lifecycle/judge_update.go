package lifecycle

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// updateFault judges the second promise: an update changes in the service what the plan showed, and nothing else.
func (j judge) updateFault() Fault {
	isUpdate := j.result.Action == plantest.Update
	if len(j.service.requests) == 0 {
		if isUpdate && j.result.Failure() == "" && j.hides(resolved(j.want)) {
			return NotSent
		}
		return ""
	}
	c, want := j.asking(wasApplied), j.want
	if !isUpdate {
		c.memory, want = memory{lookUpFailed: j.lookUpFailed}, j.root.withOuterTypes(j.config) // ignore_changes does not apply to a new resource.
	}
	switch {
	case anyPart(j.service.requests[0], func(v value) bool { return v == mask }):
		return MaskSent
	case !isUpdate && j.timedOut():
		return ""
	case isUpdate && !j.Way.sdk && idMoved(j.root, j.before, j.service.held, !hasUnknown(j.want)):
		return MovedID
	case c.objects(j.root, asObject(resolved(want)), j.service.held) == different:
		return j.unlessTolerated(WrongValueSent)
	}
	return j.othersFault()
}

// othersFault compares what others own with what it was just before the request.
func (j judge) othersFault() Fault {
	want, before := j.root.places(asObject(resolved(j.config))), map[string]slot{}
	if j.result.Action == plantest.Update {
		want, before = j.root.places(j.effective()), j.root.places(j.beforeApply)
	}
	var keys, minimums, elements, sentBack Fault
	sent := j.root.places(j.service.requests[0])
	for address, now := range j.root.places(j.service.held) {
		old := before[address].in
		switch {
		case now.is(managedKeys) && format(asObject(now.in[now.theirs()])) != format(asObject(old[now.theirs()])):
			keys = OthersOverwritten
		case now.is(atLeast) && !j.keepsMinimum(now, old, want[address].in):
			minimums = WrongMinimum
		case now.is(managedElements) && !slices.Equal(now.ofOthers(now.in, now.in[typeName]), now.ofOthers(old, now.in[typeName])):
			elements = ElementsChanged
		case now.is(serviceAdds) && slices.ContainsFunc(now.unclaimed(now.in), func(member value) bool {
			return now.isImplied(member) && now.has(sent[address].in[now.name], member)
		}):
			sentBack = ImpliedSent
		}
	}
	return cmp.Or(keys, minimums, elements, sentBack)
}

// ofOthers returns the content of each element that others have in a, in the held object in, were that
// of the type outer. It is sorted unless the order counts.
func (a *attribute) ofOthers(in object, outer value) (contents []string) {
	isTheServices := func(member value) bool { return a.isImplied(member) || a.identity(member) == preset }
	for _, member := range slices.DeleteFunc(a.unclaimed(in), isTheServices) {
		contents = append(contents, a.content(a.inType(member, outer)))
	}
	if !a.is(textList) || a.ignoresCase(in) {
		slices.Sort(contents)
	}
	return contents
}

// keepsMinimum reports whether the service has the right number, where it held the object old.
// Only a minimum that is lower than the last one lowers the number.
func (j judge) keepsMinimum(now slot, old, want object) bool {
	if want == nil { // The whole collection is left to the provider.
		want = old
	}
	wanted := asNumber(want[now.name])
	has, had := now.actual(now.in), now.actual(old)
	switch {
	case j.inDoubt && len(j.ignored) > 0:
		return true // The ignored value is that of state, which may be from before the failure.
	case j.inDoubt && has == wanted && slices.ContainsFunc(j.changedAttributes(), now.within):
		return true // A rise may be what the failed update sent, so the plan has shown a lowering.
	case wanted >= asNumber(old[now.name]):
		return has == max(wanted, had)
	case j.inDoubt && wanted > 0:
		return has == wanted || has == had // What the failed update sent may pass for a rise.
	}
	return has == wanted
}

// noteMinimums splits each number that an update sent into the user's minimum and the rise of others.
func (p *player) noteMinimums(j judge) {
	if !p.root.contains(atLeast) || j.result.Action != plantest.Update || j.result.Failure() != "" && len(p.service.requests) == 0 {
		return
	}
	p.service.held = asObject(deepCopy(p.service.held))
	want, before := p.root.places(j.effective()), p.root.places(j.beforeApply)
	for address, now := range p.root.places(p.service.held) {
		if !now.is(atLeast) || now.get() == nil {
			continue
		}
		old, actual := before[address].in, now.actual(now.in)
		minimum := want[address].in[now.name]
		stateStays := j.timedOut() && actual == now.actual(old) || !j.calledUpdate() && len(j.result.Changed) == 0
		if stateStays {
			minimum = old[now.name]
		}
		if minimum != nil && asNumber(minimum) <= actual {
			now.set(minimum)
			now.in[now.theirs()] = strconv.Itoa(actual)
		}
	}
}

// effective returns what an update is to apply: the configuration once it is known, with what
// the service held for each ignored value.
func (j judge) effective() object { return asObject(evenIfIgnored(resolved(j.want))) }

// idMoved reports whether an element of a keyed collection has another's ID or, if mustKeep, has lost its own.
func idMoved(parent *attribute, before, after object, mustKeep bool) bool {
	return slices.ContainsFunc(parent.children, func(a *attribute) bool {
		if !a.nested() || a.is(set) && !a.keyed() {
			return false
		}
		old := before[a.name]
		return slices.ContainsFunc(a.elements(after[a.name]), func(e element) bool {
			partner, id := a.partner(e, old), e.object[idName]
			stolen := slices.ContainsFunc(a.elements(old), func(other element) bool { return other.object[idName] == id })
			lost := mustKeep && partner[idName] != nil
			return a.keyed() && id != partner[idName] && (stolen && id != nil || lost) || idMoved(a, partner, e.object, mustKeep)
		})
	})
}
