package advice

import (
	"maps"
	"regexp"
	"slices"
)

// Shape is the kind of a [Node]'s type.
type Shape int

// The shapes. No declaration looks into a tuple.
const (
	Scalar Shape = iota
	List
	Set
	Map
	Object
	Dynamic
	Tuple
)

// Node describes a resource, an attribute, a block, or the elements of a collection.
type Node struct {
	Shape   Shape
	Fields  map[string]*Node // of an object
	Element *Node            // of a list, set or map

	// Nested is set on a block or a nested attribute, whose parts have a schema of their own.
	Nested, Block bool
	// HoldsOne is set on a list or set of at most one block.
	HoldsOne                      bool
	Required, Computed, Sensitive bool
	// ReadOnly is set where no configuration can set the value.
	ReadOnly, WriteOnly bool
}

func (n *Node) isSequence() bool { return n.Shape == List || n.Shape == Set }

func (n *Node) holdsObjects() bool { return n.Element != nil && n.Element.Shape == Object }

func (n *Node) names() []string { return slices.Sorted(maps.Keys(n.Fields)) }

// holds reports whether n or a node within it passes test.
func (n *Node) holds(test func(*Node) bool) bool {
	for _, field := range n.Fields {
		if field.holds(test) {
			return true
		}
	}
	return test(n) || n.Element != nil && n.Element.holds(test)
}

func (n *Node) holdsSecret() bool { return n.holds(func(part *Node) bool { return part.Sensitive }) }

// isZero is the test of AbsentIsZero: v is empty, or one object of empty values.
func (n *Node) isZero(v *Value) bool {
	switch {
	case n.Shape == Object:
		for name, field := range n.Fields {
			if !field.ReadOnly && !field.isZero(v.field(name)) {
				return false
			}
		}
		return v.kind != unknownKind
	case n.Nested && len(v.elements) == 1:
		return n.Element.isZero(v.elements[0])
	}
	return v.isEmpty()
}

// No provider's schema comes near these limits. Beyond them an object is a user's data.
const (
	deepestSchema = 32
	widestSchema  = 500
)

var attributeName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

// inferSchema returns the schema that the values of one resource type suggest.
func (p *plan) inferSchema(instances []*Instance) *Node {
	var samples []*Value
	for _, instance := range instances {
		samples = append(samples, instance.Want, instance.Have)
	}
	return p.inferObject(samples, 0)
}

func (p *plan) inferObject(samples []*Value, depth int) *Node {
	byName := map[string][]*Value{}
	for _, sample := range samples {
		for name, field := range sample.fields {
			byName[name] = append(byName[name], field)
		}
	}
	object := &Node{Shape: Object, Nested: true, Fields: map[string]*Node{}}
	for name, fields := range byName {
		if attributeName.MatchString(name) {
			object.Fields[name] = p.infer(fields, depth+1)
			object.Fields[name].Computed = slices.ContainsFunc(fields, func(v *Value) bool { return v.kind == unknownKind })
		}
	}
	return object
}

func (p *plan) infer(samples []*Value, depth int) *Node {
	samples = present(samples)
	var parts []*Value
	for _, sample := range samples {
		parts = slices.AppendSeq(parts, sample.parts())
	}
	areScalars := ofOneKind(parts) && every(parts, func(v *Value) bool { return v.isScalar() || v.kind == unknownKind })
	switch {
	case !ofOneKind(samples) || depth > deepestSchema:
	case len(samples) == 0 || samples[0].isScalar():
		return &Node{Shape: Scalar}
	case samples[0].kind == listKind && areScalars:
		return &Node{Shape: List, Element: &Node{Shape: Scalar}}
	case samples[0].kind == listKind && p.shareAttributes(present(parts)):
		return &Node{Shape: List, Nested: true, Block: true, Element: p.inferObject(parts, depth)}
	case samples[0].kind == listKind:
		return &Node{Shape: Tuple}
	case areScalars: // It could be an object with every attribute set, but maps are far more common.
		return &Node{Shape: Map, Element: &Node{Shape: Scalar}}
	case p.shareAttributes(samples) && !slices.ContainsFunc(samples[0].names(), p.secrets.keys.has): // It may be a map.
		return p.inferObject(samples, depth)
	}
	return &Node{Shape: Dynamic}
}

// shareAttributes reports whether values look like objects of one schema. The names in a value that is
// sensitive throughout, or in a copy of one, may be a secret's keys, so they must not become paths.
func (p *plan) shareAttributes(values []*Value) bool {
	if len(values) == 0 || len(values[0].fields) > widestSchema {
		return false
	}
	names := values[0].names()
	isName := func(name string) bool { return attributeName.MatchString(name) && !p.secrets.values.has(name) }
	return every(names, isName) && !every(names, p.secrets.keys.has) && every(values, func(v *Value) bool {
		hasNames := len(v.fields) == len(names) && every(names, func(name string) bool { return v.fields[name] != nil })
		return hasNames && !v.all(func(part *Value) bool { return part.sensitive })
	})
}

func present(values []*Value) []*Value {
	return filter(values, func(v *Value) bool { return v.kind != nullKind && v.kind != unknownKind })
}

func ofOneKind(values []*Value) bool {
	values = present(values)
	return every(values, func(v *Value) bool { return v.kind == values[0].kind })
}
