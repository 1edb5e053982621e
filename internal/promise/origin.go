package promise

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// State checks that state holds only what the user wrote or the service answered. written is the
// plan, or the state before a read or a failed update. earlier holds other states and answers of the same call.
func State(root *shape.Node, state, written, answered tftypes.Value, earlier ...tftypes.Value) error {
	for _, n := range root.Children() {
		hasValue := !tfvalue.IsZero(n.In(written, n.Name)) && !tfvalue.IsZero(n.In(answered, n.Name))
		if hasValue && !n.WriteOnly && !n.HasTwin && n.In(state, n.Name).IsNull() {
			return fmt.Errorf("%s has a value, and state would hold null", n)
		}
	}
	return eachAttribute(root, state, append([]tftypes.Value{written, answered}, earlier...), func(n *shape.Node, value tftypes.Value, from *origins) error {
		if at := from.firstStranger(n, value); at != nil {
			return fmt.Errorf("%s would hold a value in state that nobody wrote and the service did not answer", at)
		}
		return nil
	})
}

// Sent checks that an update is given what the plan showed. Only a declared attribute may differ
// from the plan, and only by what the configuration or state has, or what the service answered just now.
func Sent(root *shape.Node, sent, planned, config, prior, fresh tftypes.Value) error {
	for name, field := range tfvalue.Fields(sent) {
		if n := root.Fields[name]; !n.Declared && !tfvalue.Equal(field, n.In(planned, name)) {
			return fmt.Errorf("%s has no declaration, and would be sent otherwise than it was planned", n)
		}
	}
	return eachAttribute(root, sent, []tftypes.Value{planned, config, prior, fresh}, func(n *shape.Node, value tftypes.Value, from *origins) error {
		if at := from.firstStranger(n, value); at != nil {
			return fmt.Errorf("%s would be sent a value that is neither planned, configured nor the service's own", at)
		}
		return nil
	})
}

// eachAttribute checks the attributes of result that are not whole copies of one of the sources'.
func eachAttribute(root *shape.Node, result tftypes.Value, sources []tftypes.Value, check func(*shape.Node, tftypes.Value, *origins) error) error {
	from := &origins{root: root, sources: sources}
	for _, n := range root.Children() {
		value := n.In(result, n.Name)
		if slices.ContainsFunc(sources, func(source tftypes.Value) bool { return tfvalue.Equal(value, n.In(source, n.Name)) }) {
			continue
		}
		if err := check(n, value, from); err != nil {
			return err
		}
	}
	return nil
}

// origins is the strings, numbers and Booleans in some values of a resource, wherever they stand.
// A tag moves from tags_all to tags, and an element from one index to another.
type origins struct {
	root    *shape.Node
	sources []tftypes.Value
	texts   map[string]bool
}

func (o *origins) has(text string) bool {
	if o.texts == nil {
		o.texts = map[string]bool{}
		for _, source := range o.sources {
			o.add(o.root, source)
		}
	}
	return o.texts[text]
}

func (o *origins) add(n *shape.Node, value tftypes.Value) bool {
	if text, isScalar := semantic.Text(value); isScalar {
		o.texts[text] = true
	}
	return n.AnyPart(value, o.add)
}

// firstStranger returns the node of a part of value that none of the sources has, or nil.
func (o *origins) firstStranger(n *shape.Node, value tftypes.Value) (at *shape.Node) {
	var find func(part *shape.Node, value tftypes.Value) bool
	find = func(part *shape.Node, value tftypes.Value) bool {
		text, isScalar := semantic.Text(value)
		if !isScalar {
			return part.AnyPart(value, find)
		}
		// A rule may merge two documents, as the applied one's secret with the answer's drift. It never makes up a mask.
		mayBeMerged := tftypes.String.Is(value.Type()) && text != semantic.Placeholder && mayHaveRule(part)
		if !mayBeMerged && !o.has(text) {
			at = part
		}
		return at != nil
	}
	find(n, value)
	return at
}

// mayHaveRule counts any loose node, since a chooser may give it one, and a part of a dynamic value, which has no place in the tree.
func mayHaveRule(n *shape.Node) bool {
	may := func(n *shape.Node) bool { return n.Rule != nil || n.Loose }
	return may(n) || n.Inside(may) || n.Parent == nil
}
