package shape

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Node is a place in a schema: the resource, an attribute, a block, the elements of a
// collection, or a part of an attribute's type. It does not change after [Node.Summarize].
type Node struct {
	Parent *Node
	// Name is empty for the resource and for elements.
	Name string
	Type tftypes.Type
	// Fields is set for an object, and Element for a list, set or map.
	Fields  map[string]*Node
	Element *Node
	// sorted holds Fields in the order of their names, and ordinal is the node's place in its parent's.
	sorted  []*Node
	ordinal int
	// Original is the node itself, or the one that it is a [Node.Copy] of.
	Original *Node

	// Nested: the parts have a schema of their own, and Terraform judges them one by one.
	Nested                                          bool
	Block, Optional, Computed, WriteOnly, Sensitive bool
	// HoldsOne: the schema allows this list or set one block at most.
	HoldsOne bool
	// Default is nil if the attribute has none, or if the schema does not tell.
	Default func(context.Context, *tftypes.AttributePath) (tftypes.Value, error)
	// Others is empty if the schema does not tell.
	Others Others

	// Rule compares the whole value. The parts are then not looked at.
	Rule semantic.Rule
	// Key names the attributes by which the elements of this list or set are paired.
	Key []string
	// Loose: the [Judge] may match values that look nothing alike, so they are not hashed.
	Loose bool
	// HasTwin: the service answers the value in another attribute, so its own answer may only repeat state.
	HasTwin bool
	// Shared: the service may hold more elements than state, so it has each at another index.
	Shared bool

	// Each of these is true if it is for the node or for one beneath it.
	Declared, HasRule, HasMask, HasDefault, HasWriteOnly, HasSet, hasSecret, hasLoose bool
}

// Others sums up the plan modifiers of one attribute that are not ours.
type Others struct {
	// CopiesState: one is the stock UseStateForUnknown or UseNonNullStateForUnknown.
	CopiesState bool
	// CopiesNull: it is the first of those two.
	CopiesNull bool
	// Replaces: one is a stock RequiresReplace, with or without a condition. AlwaysReplaces: it has none.
	Replaces, AlwaysReplaces bool
	// HandWritten: one is none of the above, and may do anything.
	HandWritten bool
}

// untyped stands for the parts of a tuple or of a dynamic value.
var untyped = NewNode(tftypes.DynamicPseudoType)

// NewNode returns the tree of typ, with nothing set but names and types.
func NewNode(typ tftypes.Type) *Node {
	n := &Node{Type: typ}
	n.Original = n
	if object, ok := typ.(tftypes.Object); ok {
		n.Fields = make(map[string]*Node, len(object.AttributeTypes))
		for i, name := range slices.Sorted(maps.Keys(object.AttributeTypes)) {
			field := NewNode(object.AttributeTypes[name])
			field.Parent, field.Name, field.ordinal = n, name, i
			n.Fields[name], n.sorted = field, append(n.sorted, field)
		}
	} else if element := tfvalue.ElementType(typ); element != nil {
		n.Element = NewNode(element)
		n.Element.Parent = n
	}
	return n
}

// Nest makes n a nested attribute or a block, and returns the node of its objects.
func (n *Node) Nest() *Node {
	n.Nested = true
	if n.Element != nil {
		return n.Element.Nest()
	}
	return n
}

// Copy returns a node for the same place, whose rule can be set without changing n.
func (n *Node) Copy() *Node {
	copied := *n
	if n.Element != nil && !n.Nested {
		copied.Element = n.Element.Copy()
		copied.Element.Parent = &copied
	}
	return &copied
}

// Declaring returns the object n with its attribute name taken for Declared. n stays as it is.
func (n *Node) Declaring(name string) *Node {
	object, field := *n, *n.Fields[name]
	object.Fields, object.sorted, field.Declared = maps.Clone(n.Fields), slices.Clone(n.sorted), true
	object.Fields[name], object.sorted[field.ordinal] = &field, &field
	return &object
}

// These are mistakes in either way of using the library.
var (
	ErrTwoRules  = errors.New("an attribute has one rule. Combine the two with normalize.AnyOf")
	ErrWriteOnly = errors.New("a write-only attribute has no prior value to compare with")
)

// SetRule gives rule to n, or else to its elements.
func (n *Node) SetRule(rule semantic.Rule) error {
	if fitted := rule.For(n.Type); fitted != nil {
		n.Rule = fitted
	} else if n.Element == nil || n.Nested || n.Rule != nil || n.Element.SetRule(rule) != nil {
		return errors.New("the rule does not compare values of this attribute's type")
	}
	n.Declared, n.HasRule, n.HasMask = true, true, rule.Masks()
	return nil
}

// Children returns the nodes of an object's attributes, sorted by name, or the node of a collection's elements.
func (n *Node) Children() []*Node {
	if n.Element != nil {
		return []*Node{n.Element}
	}
	return n.sorted
}

// Walk calls visit for n and every node beneath it, children first.
func (n *Node) Walk(visit func(*Node)) {
	for _, child := range n.Children() {
		child.Walk(visit)
	}
	visit(n)
}

// Summarize tells each node what is beneath it.
func (n *Node) Summarize() {
	n.Walk(func(n *Node) {
		n.HasDefault = n.HasDefault || n.Default != nil
		n.HasWriteOnly = n.HasWriteOnly || n.WriteOnly
		n.hasSecret = n.hasSecret || n.Sensitive || n.WriteOnly
		n.hasLoose = n.hasLoose || n.Loose
		n.HasSet = n.HasSet || n.IsSet()
		if up := n.Parent; up != nil {
			up.HasSet = up.HasSet || n.HasSet
			up.hasLoose = up.hasLoose || n.hasLoose
			up.hasSecret = up.hasSecret || n.hasSecret
			up.Declared = up.Declared || n.Declared
			up.HasRule = up.HasRule || n.HasRule
			up.HasMask = up.HasMask || n.HasMask
			up.HasDefault = up.HasDefault || n.HasDefault
			up.HasWriteOnly = up.HasWriteOnly || n.HasWriteOnly
		}
	})
}

// Member returns the node of an object's attribute or of a map's key.
func (n *Node) Member(name string) *Node {
	if field, ok := n.Fields[name]; ok {
		return field
	}
	return n.Elements()
}

// Elements returns the node of the elements, also of a tuple or a dynamic value.
func (n *Node) Elements() *Node {
	if n.Element == nil {
		return untyped
	}
	return n.Element
}

// In returns the member of container that n describes: null if there is none, and unknown
// if container is.
func (n *Node) In(container tftypes.Value, name string) tftypes.Value {
	if member, ok := tfvalue.Fields(container)[name]; ok {
		return member
	}
	return n.missingFrom(container)
}

// At is like [Node.In], for an element.
func (n *Node) At(container tftypes.Value, index int) tftypes.Value {
	if elements := tfvalue.Elements(container); index >= 0 && index < len(elements) {
		return elements[index]
	}
	return n.missingFrom(container)
}

func (n *Node) missingFrom(container tftypes.Value) tftypes.Value {
	if container.IsKnown() {
		return tfvalue.Null(n.Type)
	}
	return tfvalue.Unknown(n.Type)
}

// MapParts returns value, which n describes, with each member or element replaced by f's result.
func (n *Node) MapParts(value tftypes.Value, f func(*Node, tftypes.Value) tftypes.Value) tftypes.Value {
	value = tfvalue.MapFields(value, func(name string, field tftypes.Value) tftypes.Value { return f(n.Member(name), field) })
	return tfvalue.MapElements(value, func(_ int, element tftypes.Value) tftypes.Value { return f(n.Elements(), element) })
}

// AnyPart reports whether a member or an element of value, which n describes, passes test.
func (n *Node) AnyPart(value tftypes.Value, test func(*Node, tftypes.Value) bool) bool {
	for name, field := range tfvalue.Fields(value) {
		if test(n.Member(name), field) {
			return true
		}
	}
	for _, element := range tfvalue.Elements(value) {
		if test(n.Elements(), element) {
			return true
		}
	}
	return false
}

// Absent returns what a configuration that leaves n out holds.
func (n *Node) Absent() tftypes.Value {
	if n.Block && n.IsSequence() {
		return tftypes.NewValue(n.Type, []tftypes.Value{})
	}
	return tfvalue.Null(n.Type)
}

// IsAbsent reports whether value is null or no blocks. The framework shows a resource the
// first for the second.
func (n *Node) IsAbsent(value tftypes.Value) bool {
	return value.IsNull() || n.Block && n.Element != nil && tfvalue.NullOrEmpty(value)
}

// IsSet reports whether n is a set.
func (n *Node) IsSet() bool { return tfvalue.IsSet(n.Type) }

// HasTwins reports whether n is a set, and value would shrink because two of its elements are equal.
func (n *Node) HasTwins(value tftypes.Value) bool {
	return n.IsSet() && tfvalue.Repeats(tfvalue.Elements(value))
}

// IsSequence reports whether n is a list or a set.
func (n *Node) IsSequence() bool {
	_, isList := n.Type.(tftypes.List)
	return isList || n.IsSet()
}

// IsKeyed reports whether n's elements have a key.
func (n *Node) IsKeyed() bool { return len(n.Key) > 0 }

// PairsByIdentity reports whether an element of n stays itself when it moves.
func (n *Node) PairsByIdentity() bool { return n.IsKeyed() || n.IsSet() }

// Inside reports whether a node that holds n passes test.
func (n *Node) Inside(test func(*Node) bool) bool {
	return n.Parent != nil && (test(n.Parent) || n.Parent.Inside(test))
}

// InsideSet reports whether n is part of an element of a set.
func (n *Node) InsideSet() bool { return n.Inside((*Node).IsSet) }

// MayMove reports whether n is part of an element that is paired by identity.
func (n *Node) MayMove() bool { return n.Inside((*Node).PairsByIdentity) }

// IsExact reports whether each value of n can be told from its neighbours by the schema alone: it
// is at the top, in a single block, in an entry of a map, or in an element that has a key.
func (n *Node) IsExact() bool {
	return !n.Inside(func(up *Node) bool { return up.IsSequence() && !up.IsKeyed() && !up.HoldsOne })
}

// IsReadOnly reports whether no configuration can set n.
func (n *Node) IsReadOnly() bool { return n.Computed && !n.Optional }

// IsWhole reports whether n is compared as one value, and not attribute by attribute.
func (n *Node) IsWhole() bool { return !n.Nested || n.Rule != nil }

// IsMinimum reports whether n has a rule under which the service may raise the value.
func (n *Node) IsMinimum() bool { return n.Rule != nil && n.Rule.IsMinimum() }

// MayBeSecret reports whether values of n must stay out of private state, which is in clear.
func (n *Node) MayBeSecret() bool { return n.HoldsSecret() || n.HasMask }

// IsSecret reports whether Terraform hides the values of n.
func (n *Node) IsSecret() bool {
	return n.Sensitive || n.WriteOnly || n.Parent != nil && n.Parent.IsSecret()
}

// HoldsSecret reports whether Terraform hides the values of n, or a part of them.
func (n *Node) HoldsSecret() bool { return n.hasSecret || n.IsSecret() }

// String returns the node's path, such as rule[*].port.
func (n *Node) String() string {
	switch {
	case n.Parent == nil:
		return "the resource"
	case n.Name == "":
		return n.Parent.String() + "[*]"
	case n.Parent.Parent == nil:
		return n.Name
	}
	return n.Parent.String() + "." + n.Name
}
