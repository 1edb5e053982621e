package lifecycle

import (
	"cmp"
	"slices"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// stateFault judges the first promise, by what a dependent would read in the plan and in
// state: only what the user wrote or the service answered, and for a configured attribute its meaning.
func (j judge) stateFault() Fault {
	if j.result.Action != "" {
		if fault := j.readFault(j.result.Planned, j.config); fault != "" {
			return fault
		}
	}
	if j.result.Failure() == "" {
		return j.readFault(j.result.State.Values, resolved(j.config))
	}
	return cmp.Or(j.inventionIn(j.result.State.Values), j.oldValueFault())
}

func (j judge) readFault(values plantest.Values, config value) Fault {
	config = deepCopy(config)
	for _, path := range j.ignored {
		if at, ok := j.root.slotAt(asObject(config), path); ok {
			at.set(nil)
		}
	}
	if fault := j.inventionIn(values); fault != "" {
		return fault
	}
	if !j.Way.readsAs(j.root, asObject(config), fromPlantest(values)) {
		return Misread
	}
	return ""
}

// oldValueFault looks at what no read can correct. A failed update must leave that as it was in state.
func (j judge) oldValueFault() Fault {
	if j.result.Action != plantest.Update || j.inDoubt { // In doubt, the refresh may itself have found a value gone.
		return ""
	}
	before := j.root.places(j.stateBefore)
	for address, now := range j.root.places(fromPlantest(j.result.State.Values)) {
		old, existed := before[address]
		if !existed || !now.masked() && !now.is(ignoreAnswer, onlyAtCreation) {
			continue
		}
		if bothEmpty := isZero(old.get()) && isZero(now.get()); !bothEmpty && format(old.get()) != format(now.get()) {
			return OldValueLost
		}
	}
	return ""
}

// readsAs reports whether each value that one object configures means the same in read.
func (w Way) readsAs(parent *attribute, config, read object) bool {
	return all(parent.children, func(a *attribute) bool {
		want, got := config[a.name], read[a.name]
		switch {
		case want == nil || a.is(block) && a.is(absentIs) && isZero(want) || a.is(writeOnly) || isUnknown(want) || isUnknown(got):
			return true
		case hasUnknown(want) && (!a.nested() || a.is(set)):
			return true // Terraform checks the known parts, and the state after the apply is judged whole.
		case got == nil:
			return a.is(block) && isZero(want) && !a.is(single)
		case a.nested():
			return w.elementsReadAs(a, a.elements(want), a.elements(got))
		}
		return w.spelled(a, want, config, read) == w.spelled(a, got, config, read)
	})
}

// elementsReadAs pairs as a reference does: by index or key, and in a set by content.
func (w Way) elementsReadAs(a *attribute, wanted, got []element) bool {
	if len(wanted) == 0 || len(wanted) != len(got) {
		return len(wanted) == len(got)
	}
	for i, e := range got {
		mayBeIt := a.is(set) || e.at == wanted[0].at
		if mayBeIt && w.readsAs(a, wanted[0].object, e.object) && w.elementsReadAs(a, wanted[1:], without(got, i)) {
			return true
		}
	}
	return false
}

// spelled returns a text that is equal for the values of the leaf a that mean the same to a dependent.
// Under the server that includes a list's order, since Terraform marks a secret by its index.
// Inside a set it marks the whole set.
func (w Way) spelled(a *attribute, v value, config, read object) string {
	if isUnknown(read[typeName]) || read[typeName] == switchedOn {
		config = object{typeName: switchedOn}
	}
	v = a.inOneSpelling(v, config)
	keepsOrder := w.server && !a.inside(set)
	if a.is(textSet) || a.is(textList) && a.is(caseTraits...) && !keepsOrder {
		return format(slices.Sorted(slices.Values(texts(v))))
	}
	return format(v)
}
