package plantest

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/advice"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// mismatch is a resource as it was asked for, and as it was stored, where the two should be equal.
type mismatch struct {
	want, have, config tftypes.Value
	replacing          []tfschema.Path
	marks              []tfschema.Path   // what is sensitive beyond the schema
	explanations       map[string]string // by path, for the attributes that have a rule
	// byService is set if have is the service's answer to want. Otherwise want is another spelling of
	// what was applied, or have is from an import, and a rule that only reads accept would not help.
	byService bool
	// isImported is set if have is from an import.
	isImported bool
	// isApplied is set if have is the result of an apply, which was free to fill in want's unknowns.
	isApplied bool
}

var elementStep = regexp.MustCompile(`\[(?:\d+|"(?:[^"\\]|\\.)*")\]`)

// advice returns what "tfsettle suggest" would, for each attribute that has no rule.
func (m mismatch) advice(schema *tfschema.Node) string {
	if !tfvalue.Present(m.want) || !tfvalue.Present(m.have) {
		return ""
	}
	instance := &advice.Instance{Schema: adviceNode(schema), Want: m.value(m.want), Have: m.value(m.have)}
	instance.IsRespelling, instance.IsImported, instance.IsApplied = !m.byService, m.isImported, m.isApplied
	instance.Config = &advice.Config{Sets: map[string]advice.Source{}}
	addConfigured(instance.Config, schema, m.config, nil)
	if m.byService {
		instance.Stored = instance.Want
	}
	for _, path := range m.replacing {
		instance.Replacing = append(instance.Replacing, path.Pattern())
	}
	var lines, reordered []string
	for _, finding := range advice.Advise([]*advice.Instance{instance}) {
		hasRule := slices.ContainsFunc(slices.Collect(maps.Keys(m.explanations)), func(path string) bool {
			return strings.TrimSuffix(elementStep.ReplaceAllString(path, "[*]"), "[*]") == finding.Path
		})
		if !hasRule {
			lines = append(lines, finding.Entry()...)
		}
		if finding.IsReordered {
			reordered = append(reordered, finding.Path+" has its elements in another order, and order counts in a list. Make it a set.")
		}
	}
	if len(lines) > 0 {
		lines = slices.Insert(lines, 0, "If the service treats the values alike, add this to the resource's table, or its modifiers to the schema:")
	}
	return strings.TrimSpace(strings.Join(append(reordered, strings.Join(lines, "\n\t")), "\n"))
}

// addConfigured notes the paths that v sets. It stands at path in the configuration.
func addConfigured(config *advice.Config, node *tfschema.Node, v tftypes.Value, path tfschema.Path) {
	for at, member := range tfschema.Members(v) {
		if node.Nested() && !member.IsNull() {
			config.Sets[path.To(at).Pattern()] = advice.Untraced
			addConfigured(config, node.Child(at), member, path.To(at))
		}
	}
}

func (m mismatch) value(v tftypes.Value) *advice.Value {
	sensitive := map[string]any{}
	for _, mark := range m.marks {
		sensitive[mark[:1].String()] = true
	}
	return advice.NewValue(tfschema.PlainValue(v), unknownMarks(v), sensitive)
}

// unknownMarks returns the after_unknown of a JSON plan.
func unknownMarks(v tftypes.Value) any {
	if !v.IsKnown() || v.IsFullyKnown() {
		return !v.IsKnown()
	}
	var elements []any
	for _, element := range tfvalue.Elements(v) {
		elements = append(elements, unknownMarks(element))
	}
	if elements != nil {
		return elements
	}
	fields := map[string]any{}
	for name, field := range tfvalue.Fields(v) {
		fields[name] = unknownMarks(field)
	}
	return fields
}

func adviceNode(n *tfschema.Node) *advice.Node {
	node := &advice.Node{
		Nested: n.Nested(), Block: n.Block, HoldsOne: n.MaxItems == 1, Required: n.Required, Computed: n.Computed,
		Sensitive: n.Sensitive, ReadOnly: n.Computed && !n.Optional, WriteOnly: n.WriteOnly,
	}
	part := func(described *tfschema.Node, typ tftypes.Type) *advice.Node {
		if described == nil {
			described = &tfschema.Node{Type: typ}
		}
		return adviceNode(described)
	}
	switch typ := n.Type.(type) {
	case tftypes.List:
		node.Shape, node.Element = advice.List, part(n.Element, typ.ElementType)
	case tftypes.Set:
		node.Shape, node.Element = advice.Set, part(n.Element, typ.ElementType)
	case tftypes.Map:
		node.Shape, node.Element = advice.Map, part(n.Element, typ.ElementType)
	case tftypes.Object:
		node.Shape, node.Fields = advice.Object, map[string]*advice.Node{}
		for name, field := range typ.AttributeTypes {
			node.Fields[name] = part(n.Fields[name], field)
		}
	case tftypes.Tuple:
		node.Shape = advice.Tuple
	default:
		if tftypes.DynamicPseudoType.Is(typ) {
			node.Shape = advice.Dynamic
		}
	}
	return node
}
