package document

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Explain returns one line that says where the trees of two texts first differ, and never
// holds a value. It returns "" if they are equal, or if either cannot be read. If prepare
// is not nil, it is first given the trees to change.
func (read Reader) Explain(want, have string, prepare func(a *Arena, want, have *Node)) string {
	a := acquire()
	defer a.release()
	a.numbered = true
	wanted, err := within(a, want, read)
	if err != nil {
		return ""
	}
	held, err := within(a, have, read)
	if err != nil {
		return ""
	}
	if prepare != nil {
		prepare(a, &wanted, &held)
	}
	if Equal(&wanted, &held) {
		return ""
	}
	return difference(place{}, &wanted, &held)
}

// OnlyInPlans marks the explanation of a difference that a read passes over.
func OnlyInPlans(line string) string {
	if line == "" {
		return ""
	}
	return line + "; a read passes over this, and a plan does not"
}

// place is a position in each of two documents, as a JSON Pointer. The two differ
// where the order of a list does not count.
type place struct {
	wanted, held jsontext.Pointer
	sets         int // how many sets lie around it
}

// maxSets bounds the search inside nested sets, each of which is read in full.
const maxSets = 8

func (p place) down(wanted, held string) place {
	p.wanted, p.held = p.wanted.AppendToken(wanted), p.held.AppendToken(held)
	return p
}

func (p place) String() string {
	switch p.wanted {
	case "":
		return "at the root"
	case p.held:
		return "at " + string(p.wanted)
	}
	return "at " + string(p.wanted) + " (held at " + string(p.held) + ")"
}

func (p place) onlyWanted(step string) string {
	return "only the wanted value has " + string(p.wanted.AppendToken(step))
}

func (p place) onlyHeld(step string) string {
	return "only the held value has " + string(p.held.AppendToken(step))
}

// difference describes two trees that are not equal.
func difference(p place, want, have *Node) string {
	switch {
	case want.Kind() == Verbatim, have.Kind() == Verbatim:
		return "parsers disagree on one of the texts, so every character counts"
	case describe(want) != describe(have):
		return p.String() + ", " + describe(want) + " is wanted and " + describe(have) + " is held"
	case !want.IsContainer(), want.Kind() != have.Kind(), p.sets == maxSets:
		return "the values differ " + p.String()
	case want.Kind() == Object:
		return differentMember(p, want, have)
	case want.Kind() == Set:
		return differentElement(p, want.Items(), have.Items())
	case want.Kind() != Tagged:
		return differentItem(p, want, have)
	case want.Items()[0].Name() != have.Items()[0].Name():
		return "the tags differ " + p.String()
	}
	return difference(p, &want.Items()[0], &have.Items()[0])
}

func describe(n *Node) string {
	if n.Kind() == Literal {
		return "an unquoted value"
	}
	return [...]string{
		String: "a string", Attribute: "an attribute", Array: "a list", Set: "a list", Stream: "a stream of documents",
		Object: "an object", Tagged: "a tagged value", Element: "an element",
	}[n.Kind()]
}

// differentMember describes the first member, alphabetically, in which two objects differ.
func differentMember(p place, want, have *Node) string {
	var names []string
	for _, objects := range [][2]*Node{{want, have}, {have, want}} {
		members := objects[0].Items()
		for i := range members {
			if other := objects[1].Member(members[i].Name()); other == nil || !Equal(&members[i], other) {
				names = append(names, members[i].Name())
			}
		}
	}
	name := slices.Min(names)
	step := strings.TrimPrefix(name, otherKey)
	switch wanted, held := want.Member(name), have.Member(name); {
	case held == nil:
		return p.onlyWanted(step)
	case wanted == nil:
		return p.onlyHeld(step)
	default:
		return difference(p.down(step, step), wanted, held)
	}
}

// differentItem describes the first difference between two containers whose order counts.
func differentItem(p place, want, have *Node) string {
	wanted, held := want.Items(), have.Items()
	same := func(i, j int) bool {
		return i < len(wanted) && j < len(held) && Equal(&wanted[i], &held[j]) &&
			(want.IsList() || wanted[i].Name() == held[j].Name())
	}
	at := 0
	for same(at, at) {
		at++
	}
	inWanted, inHeld := at < len(wanted), at < len(held)
	switch {
	case !inHeld, len(wanted) > len(held) && same(at+1, at), inWanted && precedesAsAttribute(&wanted[at], &held[at]):
		return p.onlyWanted(stepTo(want, at))
	case !inWanted, len(held) > len(wanted) && same(at, at+1), precedesAsAttribute(&held[at], &wanted[at]):
		return p.onlyHeld(stepTo(have, at))
	case !want.IsList() && wanted[at].Name() != held[at].Name():
		return string(p.wanted.AppendToken(stepTo(want, at))) + " is wanted where " + string(p.held.AppendToken(stepTo(have, at))) + " is held"
	}
	return difference(p.down(stepTo(want, at), stepTo(have, at)), &wanted[at], &held[at])
}

// precedesAsAttribute reports whether x is an XML attribute that the parent of y lacks. Attributes are sorted.
func precedesAsAttribute(x, y *Node) bool {
	return x.Kind() == Attribute && (y.Kind() != Attribute || x.Name() < y.Name())
}

// stepTo names an item: by its index as written, or in XML as XPath does.
func stepTo(parent *Node, at int) string {
	items := parent.Items()
	item := &items[at]
	switch {
	case item.Kind() == Attribute:
		return "@" + item.Name()
	case item.Kind() == Element:
		position := 1
		for i := range at {
			if items[i].Kind() == Element && items[i].Name() == item.Name() {
				position++
			}
		}
		return item.Name() + "[" + strconv.Itoa(position) + "]"
	case parent.Kind() == Element && item.Kind() == String:
		return "text()"
	case parent.Kind() == Element, slices.ContainsFunc(items, func(n Node) bool { return n.Kind() == Element }):
		return "node()"
	case item.Name() != "":
		return item.Name()
	}
	return strconv.Itoa(at)
}

// differentElement describes the first element that has no equal in the other set, by
// comparing it with the one there that is most like it.
func differentElement(p place, wanted, held []Node) string {
	extraWanted, extraHeld := unmatched(wanted, held)
	if len(extraWanted) == 0 {
		return p.extraElement("held", p.held, firstWritten(extraHeld))
	}
	element := firstWritten(extraWanted)
	if len(extraHeld) == 0 || !element.IsContainer() {
		return p.extraElement("wanted", p.wanted, element)
	}
	closest := slices.MaxFunc(extraHeld, func(x, y *Node) int { return likeness(element, x) - likeness(element, y) })
	if !closest.IsContainer() {
		return p.extraElement("wanted", p.wanted, element)
	}
	p.sets++
	// A single value that stands for a list of one has no index.
	if element.Name() != "" {
		p.wanted = p.wanted.AppendToken(element.Name())
	}
	if closest.Name() != "" {
		p.held = p.held.AppendToken(closest.Name())
	}
	return difference(p, element, closest)
}

func (p place) extraElement(side string, list jsontext.Pointer, element *Node) string {
	if element.IsContainer() && element.Name() != "" {
		return "only the " + side + " value has " + string(list.AppendToken(element.Name()))
	}
	return p.String() + ", the " + side + " value has an element that the other lacks"
}

// unmatched returns the elements of each set that the other lacks.
func unmatched(wanted, held []Node) (extraWanted, extraHeld []*Node) {
	for len(wanted) > 0 || len(held) > 0 {
		order := len(held) - len(wanted)
		if len(wanted) > 0 && len(held) > 0 {
			order = compareElements(&wanted[0], &held[0])
		}
		switch {
		case order == 0:
			wanted, held = wanted[1:], held[1:]
		case order < 0:
			extraWanted, wanted = addExtra(extraWanted, &wanted[0]), wanted[1:]
		default:
			extraHeld, held = addExtra(extraHeld, &held[0]), held[1:]
		}
	}
	return extraWanted, extraHeld
}

// addExtra keeps one scalar at most, since scalars are not told apart by an index.
func addExtra(extra []*Node, element *Node) []*Node {
	if len(extra) > 0 && !element.IsContainer() {
		return extra
	}
	return append(extra, element)
}

func firstWritten(elements []*Node) *Node {
	index := func(n *Node) int {
		i, _ := strconv.Atoi(n.Name()) // a scalar has none, and comes first
		return i
	}
	return slices.MinFunc(elements, func(x, y *Node) int { return index(x) - index(y) })
}

// likeness counts the members that two objects share.
func likeness(object, other *Node) (shared int) {
	members := other.Items()
	for i := range members {
		if member := object.Member(members[i].Name()); member != nil && Equal(member, &members[i]) {
			shared++
		}
	}
	return shared
}
