package shape

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Path names attributes as a provider's author does.
type Path struct {
	// Text is the path as written, for messages.
	Text string
	// Relative: the steps start at the attribute that uses the path, and not at the resource.
	Relative bool
	Steps    []Step
}

// Step is one step of a [Path].
type Step struct {
	Kind  StepKind
	Name  string
	Index int
}

// StepKind says where a [Step] goes.
type StepKind int

// The kinds of step. Nothing follows an invalid one.
const (
	Invalid StepKind = iota
	ToParent
	// ToObject goes up to the nearest object, past any collection on the way.
	ToObject
	ToAttribute
	ToKey
	ToIndex
	ToAnyElement
)

var stepText = regexp.MustCompile(`^(?:\.([\w-]+)|\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|\[\*\])`)

// ParsePath reads a path such as rule[*].filter, rule[0].port or tags["team"]. One that is
// malformed matches nothing.
func ParsePath(text string) Path {
	if !strings.ContainsAny(text, ".[ \t\r\n") { // A function of the author's may ask for a name in every element.
		return Path{Text: text, Steps: []Step{{Kind: ToAttribute, Name: text}}}
	}
	path := Path{Text: text}
	for rest := "." + strings.TrimSpace(text); rest != ""; {
		match := stepText.FindStringSubmatch(rest)
		if match == nil {
			return Path{Text: text, Steps: []Step{{Kind: Invalid}}}
		}
		step := Step{Kind: ToAnyElement}
		if match[1] != "" {
			step = Step{Kind: ToAttribute, Name: match[1]}
		} else if index, err := strconv.Atoi(match[2]); err == nil {
			step = Step{Kind: ToIndex, Index: index}
		} else if key, err := strconv.Unquote(match[3]); err == nil {
			step = Step{Kind: ToKey, Name: key}
		} else if match[0] != "[*]" {
			step.Kind = Invalid
		}
		path.Steps, rest = append(path.Steps, step), rest[len(match[0]):]
	}
	return path
}

// ParseSibling is [ParsePath] for a path that starts in the object that holds its user. Each
// leading "../" starts one object further out.
func ParseSibling(text string) Path {
	steps, rest := []Step{{Kind: ToObject}}, strings.TrimSpace(text)
	for ; strings.HasPrefix(rest, "../"); rest = rest[len("../"):] {
		steps = append(steps, Step{Kind: ToObject})
	}
	return Path{Text: text, Relative: true, Steps: append(steps, ParsePath(rest).Steps...)}
}

func (p Path) String() string { return p.Text }

// Has reports whether one of the steps is of one of kinds.
func (p Path) Has(kinds ...StepKind) bool {
	return slices.ContainsFunc(p.Steps, func(step Step) bool { return slices.Contains(kinds, step.Kind) })
}

// Resolve returns the node that path names, seen from n.
func (n *Node) Resolve(path Path) (*Node, error) {
	for !path.Relative && n.Parent != nil {
		n = n.Parent
	}
	for _, step := range path.Steps {
		next := n.follow(step)
		switch {
		case next == nil && n.Nested && n.IsSequence():
			return nil, fmt.Errorf("the path %q matches nothing in the schema: %s has elements, which [*] names", path, n)
		case next == nil && step.Kind == ToAttribute && path.Has(ToObject) && n.Inside(func(up *Node) bool { return up.Fields[step.Name] != nil }):
			return nil, fmt.Errorf("the path %q matches nothing in %s: for an attribute outside it, start with \"../\"", path, n)
		case next == nil:
			return nil, fmt.Errorf("the path %q matches nothing in the schema", path)
		}
		n = next
	}
	if n.Parent == nil {
		return nil, fmt.Errorf("the path %q is the whole resource, not an attribute", path)
	}
	return n, nil
}

// ResolveOne is [Node.Resolve] for a path that must name a single value.
func (n *Node) ResolveOne(path Path) (*Node, error) {
	if path.Has(ToAnyElement) {
		return nil, fmt.Errorf("the path %q must name one value, not any element", path)
	}
	return n.Resolve(path)
}

// ResolveAll is [Node.Resolve] for a path that must hold for every element.
func (n *Node) ResolveAll(path Path) (*Node, error) {
	if path.Has(ToIndex, ToKey) {
		return nil, fmt.Errorf("the path %q names one element, and a rule or modifier applies to all", path)
	}
	return n.Resolve(path)
}

// ResolveTriggers returns the nodes whose change makes the Computed attribute n unknown.
func (n *Node) ResolveTriggers(paths []Path) (triggers []*Node, err error) {
	if !n.Computed {
		return nil, errors.New("the attribute must be Computed")
	}
	if len(paths) == 0 {
		return nil, errors.New("it names no attribute")
	}
	for _, path := range paths {
		trigger, err := n.Resolve(path)
		if err != nil {
			return nil, err
		}
		if trigger.WriteOnly {
			return nil, fmt.Errorf("%s is write-only and never shows a change; name an attribute that has UnknownOnSecretChange", trigger)
		}
		triggers = append(triggers, trigger)
	}
	return triggers, nil
}

func (n *Node) follow(step Step) *Node {
	switch {
	case step.Kind == ToParent:
		return n.Parent
	case step.Kind == ToObject:
		for n = n.Parent; n != nil && n.Fields == nil; {
			n = n.Parent
		}
		return n
	case step.Kind == ToAttribute:
		return n.Fields[step.Name]
	case step.Kind == ToAnyElement,
		step.Kind == ToKey && n.Type.Is(tftypes.Map{}),
		step.Kind == ToIndex && n.Type.Is(tftypes.List{}):
		return n.Element
	}
	return nil
}

// Origin returns the site from which path, seen from s, goes down, and the steps from there.
func (s *Site) Origin(path Path) (*Site, []Step) {
	for !path.Relative && s.Up != nil {
		s = s.Up
	}
	steps := path.Steps
	for len(steps) > 0 && (steps[0].Kind == ToParent || steps[0].Kind == ToObject) && s.Up != nil {
		if s = s.Up; steps[0].Kind == ToParent || s.Fields != nil {
			steps = steps[1:]
		}
	}
	return s, steps
}

// Find returns the site that path names, seen from s, whose node has resolved it to one.
// An index names a position on both sides, so Find pairs nothing and a [Judge] may call it.
func (s *Site) Find(path Path) *Site { return s.FindAll(path)[0] }

// FindAll returns the sites that path names, seen from s. Any element includes those that
// only Have holds.
func (s *Site) FindAll(path Path) []*Site {
	origin, steps := s.Origin(path)
	return origin.appendFound(nil, steps)
}

func (s *Site) appendFound(found []*Site, steps []Step) []*Site {
	if len(steps) == 0 {
		return append(found, s)
	}
	var next []*Site
	switch step := steps[0]; step.Kind {
	case ToParent:
		next = []*Site{s.Up}
	case ToAttribute, ToKey:
		next = []*Site{s.Field(step.Name)}
	case ToIndex:
		next = []*Site{s.Pair(step.Index, step.Index)}
	default:
		if !tfvalue.Present(s.Want) || s.Rule != nil {
			return append(found, s) // Only the whole can be compared.
		}
		next = append(s.Parts(), s.Removed()...)
	}
	for _, child := range next {
		found = child.appendFound(found, steps[1:])
	}
	return found
}

// Lookup returns what value holds at steps, which only go down. It is null where a
// collection has no such element, and unknown where a container is. An index also fits a
// set, in the order in which it came. ok is false if the type has no such place.
func Lookup(value tftypes.Value, steps []Step) (found tftypes.Value, ok bool) {
	for _, step := range steps {
		typ := value.Type()
		part := Node{Type: tfvalue.ElementType(typ)}
		if object, isObject := typ.(tftypes.Object); isObject {
			part.Type = object.AttributeTypes[step.Name]
		} else if typ == nil || tftypes.DynamicPseudoType.Is(typ) || typ.Is(tftypes.Tuple{}) {
			part.Type = tftypes.DynamicPseudoType
		}
		switch sequence := (&Node{Type: typ}).IsSequence(); {
		case part.Type == nil:
			return value, false
		case step.Kind == ToIndex:
			value = part.At(value, step.Index)
		case !sequence && (step.Kind == ToAttribute || step.Kind == ToKey):
			value = part.In(value, step.Name)
		default:
			return value, false
		}
	}
	return value, true
}
