package advice

import (
	"maps"
	"slices"
	"strings"
)

func isSorted(elements []*Value) bool {
	return every(elements, (*Value).isScalar) && slices.IsSortedFunc(elements, func(a, b *Value) int { return strings.Compare(a.text, b.text) })
}

func withChange(open []*difference, changes ...change) []*difference {
	return filter(open, func(d *difference) bool { return slices.Contains(changes, d.change) })
}

const orderQuestion = "Does the order mean nothing to the service?"

// askingOfOrder always asks where the name says that the order counts: a person may have changed it by hand.
func (p *place) askingOfOrder(c *cure, isSure bool) *cure {
	switch {
	case p.isNamed(orderWords...):
		return c.asking(orderQuestion + " Its name says otherwise.")
	case isSure:
		return c
	}
	return c.unlessSeen(orderQuestion)
}

// findOrder takes it for evidence that every answer is sorted.
func findOrder(p *place, open []*difference) *cure {
	if p.Shape != List || p.Element.Shape != Scalar {
		return nil
	}
	c := &cure{role: anyOrder, ends: withChange(open, reordered), cost: "an edit of the order alone is not sent"}
	isAlwaysSorted := every(slices.Concat(p.sites, p.quiet), func(s *site) bool { return isSorted(s.have.elements) })
	return p.askingOfOrder(c, isAlwaysSorted && areTooManyForEdits(c.ends))
}

// findKey is for blocks that come back in another order.
func findKey(p *place, open []*difference) *cure {
	ends := withChange(open, reordered)
	if len(ends) == 0 || p.key() == nil {
		return nil
	}
	c := &cure{role: key, source: keySource(p.key()), ends: ends, onRead: true, cost: "a change of the order outside Terraform goes unseen"}
	return p.askingOfOrder(c, false)
}

const addedElementsQuestion = "A person may have added them, or removed them from the configuration."

// mayBeShared reports whether the server takes ManagedElementsOnly or ServiceAdds at p.
func (p *place) mayBeShared() bool {
	isComputedSecret := func(n *Node) bool { return n.Computed && n.holdsSecret() }
	return p.isSequence() && !p.HoldsOne && !p.ReadOnly && !p.Element.holds(isComputedSecret)
}

// findServiceElements is for elements that every resource has from the start.
func findServiceElements(p *place, open []*difference) *cure {
	ends := withChange(open, extended)
	if !p.mayBeShared() || len(ends) == 0 {
		return nil
	}
	pattern := p.patternOf(ends)
	isMissing := func(s *site) bool { return !slices.ContainsFunc(s.have.elements, pattern.matches) }
	if len(pattern) == 0 || slices.ContainsFunc(p.quiet, isMissing) {
		return nil
	}
	namesElements := p.Element.Shape == Scalar || slices.ContainsFunc(pattern[0].names(), isIdentity)
	cameLater := slices.ContainsFunc(ends, func(d *difference) bool { return p.isLinked(d) || d.isAnswer() })
	if namesElements && cameLater && witnesses(ends) < 2 {
		return nil // The next one will have another name.
	}
	c := &cure{role: others, ends: ends, onRead: true, cost: "such an element goes unseen, whoever adds it"}
	var sources []string
	for _, element := range pattern {
		sources, c.quotes = append(sources, plainSource(p.Element, element)), append(c.quotes, element.texts()...)
	}
	c.source = call("ServiceAdds", sources...)
	return c.asking("Does the service itself add these elements? " + addedElementsQuestion)
}

// pattern holds the arguments of ServiceAdds. An object stands for any with its members.
type pattern []*Value

func (p pattern) matches(element *Value) bool {
	return slices.ContainsFunc(p, func(listed *Value) bool {
		hasMembers := func(name string) bool { return listed.fields[name].equals(element.field(name)) }
		return listed.equals(element) || listed.kind == objectKind && every(listed.names(), hasMembers)
	})
}

// patternOf returns what all the extra elements are or have, and no configured one, or nil.
func (p *place) patternOf(ends []*difference) pattern {
	first := ends[0].extra
	found := pattern(first)
	if p.holdsObjects() {
		members := map[string]any{}
		for name, member := range first[0].fields {
			field := p.Element.Fields[name]
			isShared := func(d *difference) bool {
				hasIt := func(element *Value) bool { return element.field(name).equals(member) }
				return every(d.extra, hasIt) && !slices.ContainsFunc(d.want.elements, hasIt)
			}
			isTelling := field != nil && !field.ReadOnly && member.kind == stringKind && !member.isEmpty() && mayBeDefault(member)
			if isTelling && every(ends, isShared) {
				members[name] = member.text
			}
		}
		if len(members) == 0 {
			return nil
		}
		if slices.ContainsFunc(slices.Collect(maps.Keys(members)), isIdentity) { // Its other members may differ elsewhere.
			maps.DeleteFunc(members, func(name string, _ any) bool { return !isIdentity(name) })
		}
		found = pattern{NewValue(members, nil, nil)}
	}
	isWritable := func(v *Value) bool { return mayBeDefault(v) && canWrite(p.Element, v) }
	if len(found) > mostKeys || !every(found, isWritable) || !every(ends, func(d *difference) bool { return every(d.extra, found.matches) }) {
		return nil
	}
	return found
}

// isLinked reports whether other resources of the plan account for all the extra elements.
func (p *place) isLinked(d *difference) bool {
	return every(d.extra, func(element *Value) bool { return p.links(d.Instance, element) })
}

// findManagedElements asks unless another resource manages the elements: one that was added by hand may grant access.
func findManagedElements(p *place, open []*difference) *cure {
	if !p.mayBeShared() || p.holds(func(n *Node) bool { return n.WriteOnly }) {
		return nil
	}
	ends := filter(open, func(d *difference) bool {
		return d.change == extended || d.change == filled && p.Element.Shape == Scalar
	})
	if len(ends) == 0 || p.Element.Shape != Scalar && p.key() == nil {
		return nil
	}
	c := &cure{
		role: others, source: call("ManagedElementsOnly"), ends: ends, onRead: true, needsKey: true,
		cost: "elements that are added outside Terraform go unseen, and stay",
	}
	if !slices.ContainsFunc(ends, p.isLinked) {
		c.asking("Does the service or another tool add these elements? " + addedElementsQuestion)
	}
	return c
}
