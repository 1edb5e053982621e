package lifecycle

import (
	"maps"
	"slices"
)

// condition returns the attribute "type" on which a depends, or nil.
func (a *attribute) condition() *attribute {
	if a.is(outerType) && !a.topLevel() {
		return a.parent.sibling(typeName)
	}
	return a.sibling(typeName)
}

// conditionName returns where a's object has the value of its condition.
func (a *attribute) conditionName() string {
	if a.is(outerType) {
		return outerTypeName
	}
	return typeName
}

// withOuterTypes returns in, an object of a, with the enclosing "type" in each object below it that depends on that.
func (a *attribute) withOuterTypes(in object) object {
	in = maps.Clone(in)
	for _, child := range a.children {
		for _, name := range []string{child.name, child.theirs()} {
			if _, isIgnored := in[name].(ignored); isIgnored || in[name] == nil || !child.above(outerType) {
				continue
			}
			in[name] = throughUnknown(in[name], func(v value) value {
				inType := func(member value) value { return child.inType(member, in[typeName]) }
				if child.is(single) {
					return inType(v)
				}
				return rebuild(v, inType)
			})
		}
	}
	return in
}

// inType returns member, if it is an object of a, as it is in an enclosing object of the type outer.
func (a *attribute) inType(member, outer value) value {
	inner := a.withOuterTypes(asObject(member))
	if inner == nil {
		return member
	}
	inner[outerTypeName] = outer
	return inner
}

// twin returns the other of the two attributes in which the service has one setting.
func (a *attribute) twin() *attribute {
	if a.is(answeredIn) {
		return a.sibling(twinName)
	}
	return a.parent.children[slices.IndexFunc(a.parent.children, func(sibling *attribute) bool { return sibling.is(answeredIn) })]
}

// hasRival reports whether the user may write a's setting in a or in its twin.
func (a *attribute) hasRival() bool {
	return a.is(answeredIn, isTwin) && a.is(optional) && a.twin().is(optional)
}

// setting returns a's value in the object in, wherever the user has written it.
func (a *attribute) setting(in object) value {
	if a.hasRival() && in[a.name] == nil {
		return in[a.twin().name]
	}
	return in[a.name]
}
