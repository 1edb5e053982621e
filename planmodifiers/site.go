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
	// guessed: positional is from a set, where position means nothing.
	guessed bool

	members        map[string]*site
	items          []*site
	leftover       []tftypes.Value // Prior elements that no item is paired with.
	leftoverValues map[*node]*leftoverValues
	bySignature    map[string][]*site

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

// pairedItems returns a site for each desired element of a list or set.
func (s *site) pairedItems() []*site {
	if s.items != nil {
		return s.items
	}
	wants, haves := tfvalue.Elements(s.desired), tfvalue.Elements(s.prior)
	s.items = make([]*site, len(wants))
	for i := range wants {
		s.items[i] = s.position(i)
	}
	if !s.pairsByIdentity() {
		s.leftover = haves[min(len(wants), len(haves)):]
		return s.items
	}

	pairs := s.pairItems(wants, haves)
	for i, item := range s.items {
		partner := pairs.haveOf[i]
		item.prior = item.at(s.prior, partner)
		item.uncertain = item.uncertain && partner == unpaired
		switch {
		case !s.isSet():
		case partner != unpaired:
			item.positional = item.prior
		case item.uncertain && i < len(haves) && pairs.wantOf[i] == unpaired:
			item.guessed = true
		default:
			item.positional = item.prior
		}
	}
	for i, have := range haves {
		if pairs.wantOf[i] == unpaired {
			s.leftover = append(s.leftover, have)
		}
	}
	return s.items
}

func (n *node) pairsByIdentity() bool { return n.keyName != "" || n.isSet() }

// pairItems pairs by key where it can, and the rest by their whole content.
func (s *site) pairItems(wants, haves []tftypes.Value) pairing {
	if s.keyName == "" {
		for _, item := range s.items {
			item.uncertain = true
		}
		return s.elements().pair(satisfied, wants, haves)
	}
	pairs, ambiguous := s.pairByKey(wants, haves)
	for i, item := range s.items {
		item.byKey, item.uncertain = pairs.haveOf[i] != unpaired, ambiguous[i]
	}
	notKeyed := func(have int) bool { return pairs.wantOf[have] == unpaired || !s.items[pairs.wantOf[have]].byKey }
	s.elements().extend(pairs, satisfied, wants, haves, func(want int) bool { return ambiguous[want] }, notKeyed)
	return pairs
}

// itemFor returns the site of a planned element, which is at index if s is a list.
func (s *site) itemFor(index int, planned tftypes.Value) *site {
	items := s.pairedItems()
	if !s.isSet() {
		if index < len(items) {
			return items[index]
		}
		return s.stranger(index, s.elements().at(s.prior, index))
	}
	// Terraform orders a configured set and a planned one each in its own way.
	if s.bySignature == nil {
		s.bySignature = make(map[string][]*site, len(items))
		for _, item := range items {
			signature := item.signature(literally, item.desired)
			s.bySignature[signature] = append(s.bySignature[signature], item)
		}
	}
	var best *site
	for _, item := range s.bySignature[s.elements().signature(literally, planned)] {
		if item.matches(question{possibly: true}, item.desired, planned) && (best == nil || knownParts(item.desired) > knownParts(best.desired)) {
			best = item
		}
	}
	switch {
	case best != nil:
		return best
	case planned.IsFullyKnown(): // A modifier of the set put the prior elements back.
		return s.stranger(index, planned)
	}
	return s.stranger(index, tfvalue.Null(s.elements().typ))
}

func knownParts(value tftypes.Value) (count int) {
	if !tfvalue.Present(value) {
		return 0
	}
	for _, field := range tfvalue.Fields(value) {
		count += knownParts(field)
	}
	for _, element := range tfvalue.Elements(value) {
		count += knownParts(element)
	}
	return count + 1
}

// unconfigured reports whether the provider decides the value.
func (s *site) unconfigured() bool { return s.config.IsNull() && s.decidedByProvider() }

// existed reports whether the object that holds s is in prior state.
func (s *site) existed() bool { return !s.up.prior.IsNull() }

// within reports whether s or a site that holds it passes test.
func (s *site) within(test func(*site) bool) bool { return s != nil && (test(s) || s.up.within(test)) }

// isItem reports whether s is an element of a list or set.
func (s *site) isItem() bool { return s.up.isSet() || s.up.typ.Is(tftypes.List{}) }
