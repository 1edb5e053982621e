package planmodifiers

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// site is a place in one plan, with the values that belong together there. The
// framework pairs elements with prior state by index; sites pair them by identity.
type site struct {
	*node
	up    *site
	key   string // In an object or map.
	index int    // In a list or set.

	config  tftypes.Value
	desired tftypes.Value // config with the schema's defaults.
	prior   tftypes.Value // The same thing's value in state, or null if there is none.
	// positional is the prior value in the same position. In a list it is the only one
	// that Terraform lets a plan keep.
	positional tftypes.Value

	// byKey: the element was paired by its key.
	byKey bool
	// uncertain: the element has no partner, but may be an edit of one that is left over.
	uncertain bool
	// guessed: positional is the leftover element that the framework would offer, in a set.
	guessed bool

	members        map[string]*site
	items          []*site
	leftover       []tftypes.Value // Prior elements that no item is paired with.
	leftoverValues map[*node]*leftoverValues
	bySignature    map[string]map[string][]*site

	proposal               perMarking[tftypes.Value]
	changed                perMarking[bool]
	recognisable, clashing *bool
}

// in returns the member of container that n describes: null if it has none, and
// unknown if container is.
func (n *node) in(container tftypes.Value, name string) tftypes.Value {
	if member, ok := tfvalue.Fields(container)[name]; ok {
		return member
	}
	return n.absentFrom(container)
}

// at is like in, for an element.
func (n *node) at(container tftypes.Value, index int) tftypes.Value {
	if elements := tfvalue.Elements(container); index >= 0 && index < len(elements) {
		return elements[index]
	}
	return n.absentFrom(container)
}

func (n *node) absentFrom(container tftypes.Value) tftypes.Value {
	if container.IsKnown() {
		return tfvalue.Null(n.typ)
	}
	return tfvalue.Unknown(n.typ)
}

// field returns the site of an object's attribute or of a map's key.
func (s *site) field(name string) *site {
	if field, ok := s.members[name]; ok {
		return field
	}
	n := s.member(name)
	field := &site{
		node: n, up: s, key: name, guessed: s.guessed,
		config: n.in(s.config, name), desired: n.in(s.desired, name),
		prior: n.in(s.prior, name), positional: n.in(s.positional, name),
	}
	if s.members == nil {
		s.members = make(map[string]*site, len(s.fields))
	}
	s.members[name] = field
	return field
}

// position returns the site of an index in a list or set, paired by position alone.
func (s *site) position(index int) *site {
	n := s.elements()
	return &site{
		node: n, up: s, index: index, guessed: s.guessed,
		config: n.at(s.config, index), desired: n.at(s.desired, index),
		prior: n.at(s.prior, index), positional: n.at(s.positional, index),
	}
}

// stranger returns the site of an element that the configuration does not hold.
func (s *site) stranger(index int, prior tftypes.Value) *site {
	null := tfvalue.Null(s.elements().typ)
	return &site{node: s.elements(), up: s, index: index, config: null, desired: null, prior: prior, positional: prior}
}

// unconfigured reports whether the provider decides the value.
func (s *site) unconfigured() bool { return s.config.IsNull() && s.decidedByProvider() }

// existed reports whether the object that holds s is in prior state.
func (s *site) existed() bool { return !s.up.prior.IsNull() }

// within reports whether s or a site that holds it passes test.
func (s *site) within(test func(*site) bool) bool { return s != nil && (test(s) || s.up.within(test)) }

// isItem reports whether s is an element of a list or set.
func (s *site) isItem() bool { return s.up.isSet() || s.up.typ.Is(tftypes.List{}) }

// valueIn returns what a whole plan holds at s. Inside a set that is null.
func (s *site) valueIn(plan tftypes.Value) tftypes.Value {
	switch {
	case s.up == nil:
		return plan
	case s.up.isSet():
		return tfvalue.Null(s.typ)
	case s.isItem():
		return s.at(s.up.valueIn(plan), s.index)
	}
	return s.in(s.up.valueIn(plan), s.key)
}
