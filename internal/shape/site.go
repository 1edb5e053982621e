package shape

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Comparison says how two values are laid side by side. The zero value pairs elements
// that are [Satisfied], under the schema's rules alone.
type Comparison struct {
	// Judge may be nil.
	Judge Judge
	// JudgesAll: the judge is asked also about the sites that have no declaration.
	JudgesAll bool
	// PairBy is the question that the elements of a pair must pass.
	PairBy Question
	// ListsMove: an element of a list without a key may be at another index in Have.
	ListsMove bool
	// InPlace: Have was made from Want, or the reverse, so only a keyed list has another order.
	InPlace bool
	// NullIsZero takes null for "", false, 0 and an empty collection, as SDKv2 does.
	NullIsZero bool
	// NullIsEmpty takes null for "" and an empty collection.
	NullIsEmpty bool
	// OrderIsOpen: nobody chose the order of a keyed list in Have, so another is [Possible].
	OrderIsOpen bool
}

// Judge adds to a comparison what the schema alone does not say.
type Judge interface {
	// Choose returns the node to use at s, whose own is Loose: that one, or a [Node.Copy].
	Choose(s *Site) *Node
	// Verdict answers q at s, or leaves it to the schema.
	Verdict(s *Site, q Question) (holds, decided bool)
}

// Site is a place in two values, with the parts of each that belong together there.
type Site struct {
	*Node
	Comparison *Comparison
	Up         *Site
	// Member is the name or key of s in an object or a map.
	Member string
	// Index and HaveIndex are where an element is in Want and in Have, or [None].
	Index, HaveIndex int

	// Want is what is asked for, with the schema's defaults. Have is what it is compared
	// with: null if the other side has no such thing.
	Want, Have tftypes.Value
	// Written is what Want was made from, element for element: the configuration before
	// its defaults, or the plan before it was respelled for the provider.
	Written tftypes.Value
	// Open: Want leaves the value to the provider. Written may hold nothing at its parts.
	Open bool

	// Bond says how an element came by its Have.
	Bond Bond
	// Uncertain: the element has no sure partner. It may be an edit of one that is left over, or lose its own once another is known.
	Uncertain bool

	verdicts   [questions]verdict
	fullyKnown verdict
	// attributes holds the sites of an object's attributes, by ordinal, once they are asked for.
	attributes []*Site
	collection *collection
}

// collection is what the site of a map, list or set knows of its parts. Most sites have none.
type collection struct {
	entries  map[string]*Site
	pairs    map[[2]int]*Site
	items    []*Site
	matching Matching
	// misfit is [Site.Misfit], if it has been found.
	misfit *Site
}

func (s *Site) parts() *collection {
	if s.collection == nil {
		s.collection = new(collection)
	}
	return s.collection
}

// Bond is how an element of a list or set was paired.
type Bond uint8

// The bonds. What is no element of a list or set is ByPosition too.
const (
	ByPosition Bond = iota
	ByKey
	ByContent
	// Guessed: Have is the most alike of the elements that were left over.
	Guessed
	// Unpaired: the element is on one side only.
	Unpaired
)

// Root lays want beside have. n is the node of both.
func (c Comparison) Root(n *Node, written, want, have tftypes.Value) *Site {
	return &Site{Node: n, Comparison: &c, Written: written, Want: want, Have: have}
}

// Under returns the same place under another comparison.
func (s *Site) Under(c Comparison) *Site {
	other := c.Root(s.Node, s.Written, s.Want, s.Have)
	other.Up, other.Member, other.Index, other.HaveIndex, other.Open = s.Up, s.Member, s.Index, s.HaveIndex, s.Open
	return other
}

// With returns the same place with other values.
func (s *Site) With(want, have tftypes.Value) *Site {
	other := s.Under(*s.Comparison)
	other.Want, other.Have = want, have
	return other
}

// Field returns the site of an object's attribute or of a map's key.
func (s *Site) Field(name string) *Site {
	if n, isAttribute := s.Fields[name]; isAttribute {
		return s.attribute(n)
	}
	known := s.parts()
	if known.entries == nil {
		known.entries = map[string]*Site{}
	}
	entry := known.entries[name]
	if entry == nil {
		entry = s.setMember(new(Site), s.Elements(), name)
		known.entries[name] = entry
		entry.choose()
	}
	return entry
}

func (s *Site) attribute(n *Node) *Site {
	if s.attributes == nil {
		s.attributes = make([]*Site, len(s.Fields))
	}
	if s.attributes[n.ordinal] == nil {
		s.attributes[n.ordinal] = s.setMember(new(Site), n, n.Name)
		s.attributes[n.ordinal].choose()
	}
	return s.attributes[n.ordinal]
}

// fieldInPassing is [Site.Field] for a loop that is done with each site before it asks for the
// next. A map with no schema inside may be large, and so all its entries get the one spare site.
func (s *Site) fieldInPassing(name string, spare **Site) *Site {
	if s.Nested || s.Element == nil || s.Element.Loose {
		return s.Field(name)
	}
	if *spare == nil {
		*spare = new(Site)
	}
	return s.setMember(*spare, s.Element, name)
}

// setMember makes member the site of a member of s, and returns it.
func (s *Site) setMember(member *Site, n *Node, name string) *Site {
	*member = Site{Node: n, Comparison: s.Comparison, Up: s, Member: name, Want: n.In(s.Want, name), Have: n.In(s.Have, name)}
	if member.Written = member.Want; !tfvalue.Shared(s.Written, s.Want) {
		member.Written = n.In(s.Written, name)
	}
	member.Open = s.Open || member.Want.IsNull() && n.Computed && n.Default == nil && !s.Want.IsNull()
	return member
}

// choose is called once s is known to its parent, since the judge may look at its siblings, and they at s.
func (s *Site) choose() {
	if judge := s.Comparison.Judge; s.Loose && judge != nil {
		s.Node = judge.Choose(s)
	}
}

// Pair returns the site of one element of Want beside one of Have. Either may be [None].
func (s *Site) Pair(want, have int) *Site {
	if pair, ok := s.parts().pairs[[2]int{want, have}]; ok {
		return pair
	}
	pair := s.newPair(want, have)
	s.keep(pair)
	return pair
}

// newPair is for trying a pair, of which there may be too many to keep.
func (s *Site) newPair(want, have int) *Site {
	n := s.Elements()
	return &Site{
		Node: n, Comparison: s.Comparison, Up: s, Index: want, HaveIndex: have, Open: s.Open,
		Written: n.At(s.Written, want), Want: n.At(s.Want, want), Have: n.At(s.Have, have),
	}
}

func (s *Site) keep(pair *Site) {
	if s.parts().pairs == nil {
		s.parts().pairs = make(map[[2]int]*Site, len(tfvalue.Elements(s.Want)))
	}
	s.parts().pairs[[2]int{pair.Index, pair.HaveIndex}] = pair
}

// Parts returns the sites of the members or elements of Want. Those of an Open site are Have's.
func (s *Site) Parts() []*Site {
	fields := tfvalue.Fields(s.WantOrHave())
	if len(fields) == 0 {
		return slices.Clip(s.Items())
	}
	parts := make([]*Site, 0, len(fields))
	if s.Fields != nil {
		for _, n := range s.sorted {
			parts = append(parts, s.attribute(n))
		}
		return parts
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		parts = append(parts, s.Field(name))
	}
	return parts
}

// Removed returns a site for each element or key that only Have holds.
func (s *Site) Removed() (removed []*Site) {
	if s.Open {
		return nil
	}
	for key := range tfvalue.Sorted(s.Have) {
		if _, wanted := tfvalue.Fields(s.Want)[key]; !wanted {
			removed = append(removed, s.Field(key))
		}
	}
	for have := range tfvalue.Elements(s.Have) {
		if item := s.ItemOfHave(have); item.Index == None {
			removed = append(removed, item)
		}
	}
	return removed
}

// Walk calls visit for s and, through Want, for the declared attributes beneath it.
func (s *Site) Walk(visit func(*Site)) {
	if !s.Declared {
		return
	}
	visit(s)
	if s.Nested {
		for _, part := range s.Parts() {
			part.Walk(visit)
		}
	}
}

// MapHave returns Have, with each member or element replaced by f's result for its site.
func (s *Site) MapHave(f func(*Site) tftypes.Value) tftypes.Value {
	value := tfvalue.MapFields(s.Have, func(name string, _ tftypes.Value) tftypes.Value { return f(s.Field(name)) })
	return tfvalue.MapElements(value, func(i int, _ tftypes.Value) tftypes.Value { return f(s.ItemOfHave(i)) })
}

// MapDeclared is [Site.MapHave] for an f that leaves alone what has no declaration, and does not
// keep the site of a map's entry.
func (s *Site) MapDeclared(f func(*Site) tftypes.Value) tftypes.Value {
	switch {
	case s.Fields != nil:
		return tfvalue.MapFields(s.Have, func(name string, field tftypes.Value) tftypes.Value {
			if n := s.Fields[name]; n.Declared {
				return f(s.attribute(n))
			}
			return field
		})
	case !s.Elements().Declared:
		return s.Have
	case s.Type.Is(tftypes.Map{}):
		var spare *Site
		return tfvalue.MapFields(s.Have, func(key string, _ tftypes.Value) tftypes.Value { return f(s.fieldInPassing(key, &spare)) })
	}
	return s.MapHave(f)
}

// Twin returns the same place in root, a comparison of the same Want with something else.
func (s *Site) Twin(root *Site) *Site { return s.twin(root, func(s *Site) int { return s.Index }) }

// TwinOfHave is [Site.Twin] for a root whose Want is this comparison's Have.
func (s *Site) TwinOfHave(root *Site) *Site {
	return s.twin(root, func(s *Site) int { return s.HaveIndex })
}

func (s *Site) twin(root *Site, indexOf func(*Site) int) *Site {
	if s.Up == nil {
		return root
	}
	up := s.Up.twin(root, indexOf)
	if !s.IsItem() {
		return up.Field(s.Member)
	}
	if items, index := up.Items(), indexOf(s); index != None && index < len(items) {
		return items[index]
	}
	return up.Pair(None, None)
}

// IsFullyKnown reports whether Want has no unknown. It looks once, and remembers.
func (s *Site) IsFullyKnown() bool {
	if !s.fullyKnown.known {
		s.fullyKnown = verdict{true, s.Want.IsFullyKnown()}
	}
	return s.fullyKnown.holds
}

// IsItem reports whether s is an element of a list or set.
func (s *Site) IsItem() bool { return s.Up != nil && s.Up.IsSequence() }

// Within reports whether s or a site that holds it passes test.
func (s *Site) Within(test func(*Site) bool) bool { return s != nil && (test(s) || s.Up.Within(test)) }

// Existed reports whether Have holds the object that s is in, and that is no guess.
func (s *Site) Existed() bool {
	return !s.Up.Have.IsNull() && !s.Within(func(s *Site) bool { return s.Bond == Guessed })
}

// Top returns the site of the whole resource.
func (s *Site) Top() *Site { return s.LastWithin(func(*Site) bool { return true }) }

// WantOrHave returns Want, or Have where Want leaves the value to the provider.
func (s *Site) WantOrHave() tftypes.Value {
	if s.Open {
		return s.Have
	}
	return s.Want
}

// LastWithin returns the last of s and the sites that hold it to pass test, or nil if none does.
func (s *Site) LastWithin(test func(*Site) bool) (found *Site) {
	for ; s != nil; s = s.Up {
		if test(s) {
			found = s
		}
	}
	return found
}

// Outermost is [Site.LastWithin] for a test of the node. It returns s if none passes.
func (s *Site) Outermost(test func(*Node) bool) *Site {
	return cmp.Or(s.LastWithin(func(s *Site) bool { return test(s.Node) }), s)
}

// Path returns where s is in Want. It ends at a set, since a path into one holds values.
func (s *Site) Path() *tftypes.AttributePath {
	return s.Outermost((*Node).IsSet).PathThrough(nil)
}

// PathThrough returns where s is. An element of a set is named by what valueOf returns for it.
func (s *Site) PathThrough(valueOf func(*Site) tftypes.Value) *tftypes.AttributePath {
	var steps []tftypes.AttributePathStep
	for ; s.Up != nil; s = s.Up {
		switch {
		case s.Up.IsSet():
			steps = append(steps, tftypes.ElementKeyValue(valueOf(s)))
		case s.IsItem():
			steps = append(steps, tftypes.ElementKeyInt(s.Index))
		default:
			steps = append(steps, s.Up.stepToMember(s.Member))
		}
	}
	slices.Reverse(steps)
	return tftypes.NewAttributePathWithSteps(steps)
}
