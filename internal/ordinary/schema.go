package ordinary

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/internal/fwschema"
	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// schema is a resource's schema with its rules set. It does not change once it is read.
type schema struct {
	*fwschema.Schema
	mistakes []error
	triggers map[*shape.Node][]shape.Path
	// volatile is a Computed attribute that any edit of the configuration may make unknown, or nil.
	volatile *shape.Node
	// anyEditMayReplace: such an attribute is under the stock RequiresReplace.
	anyEditMayReplace bool
}

// holder is a modifier of ours. Ordinary returns nil if it needs the server.
type holder interface{ Ordinary() *Modifier }

func readSchema(config tfsdk.Config) *schema {
	sc := &schema{Schema: fwschema.Read(config), triggers: map[*shape.Node][]shape.Path{}}
	for _, place := range sc.Places {
		sc.readPlace(place)
	}
	sc.Root.Summarize()
	sc.volatile = sc.findVolatile(sc.Root)
	sc.Root.Walk(func(n *shape.Node) { sc.anyEditMayReplace = sc.anyEditMayReplace || sc.replacesWhenUnknown(n) })
	return sc
}

func (sc *schema) readPlace(place *fwschema.Place) {
	n := place.Node
	check := func(name string, err error) {
		if err == nil {
			err = checkPlace(n)
		}
		if err != nil {
			sc.mistakes = append(sc.mistakes, fmt.Errorf("%s on %s: %w", name, n, err))
		}
	}
	if place.Type != nil {
		check(place.Type.String(), n.SetRule(place.Type.SemanticRule()))
	}
	hasRule := false
	for _, ours := range place.Modifiers {
		var err error
		switch m := ours.(holder).Ordinary(); {
		case m == nil: // It says so itself.
			continue
		case m.Rule != nil && hasRule:
			err = shape.ErrTwoRules
		case m.Rule != nil:
			hasRule, err = true, n.SetRule(m.Rule)
		case m.Replace != nil && n.WriteOnly:
			err = shape.ErrWriteOnly
		case m.Replace == nil:
			sc.triggers[n], err = append(sc.triggers[n], m.Triggers...), checkTriggers(n, m.Triggers)
		}
		check(ours.ModifierName(), err)
	}
}

// checkPlace refuses a place at which the framework hands us another element's prior value, and that does harm.
func checkPlace(n *shape.Node) error {
	isSetOfObjects := func(up *shape.Node) bool { return up.IsSet() && up.Element.Fields != nil }
	isListOfObjects := func(up *shape.Node) bool { return up.IsSequence() && up.Element.Fields != nil }
	masksElementsOfASet := n.InsideSet() || n.IsSet() && n.Rule == nil
	switch {
	case n.Inside(isSetOfObjects):
		return errors.New("inside a set the framework cannot tell which prior element is which. " + message.UseTheServer)
	case n.HasMask && (n.Inside(isListOfObjects) || masksElementsOfASet):
		return errors.New("in a list of objects or a set, the framework would give a mask another element's secret. " + message.UseTheServer)
	}
	return nil
}

func checkTriggers(n *shape.Node, triggers []shape.Path) error {
	if n.Others.CopiesState {
		return errors.New("UseStateForUnknown beside it keeps the value whatever changes. Remove that. Or: " + message.UseTheServer)
	}
	_, err := n.ResolveTriggers(triggers)
	return err
}

// findVolatile goes by the schema alone. Terraform plans again during the apply, and the two
// plans must agree although the configuration has become known in between.
func (sc *schema) findVolatile(n *shape.Node) *shape.Node {
	if sc.isVolatile(n) {
		return n
	}
	if isReadOnly := n.Computed && !n.Optional; isReadOnly || !n.Nested {
		return nil
	}
	for _, part := range n.Children() {
		if found := sc.findVolatile(part); found != nil {
			return found
		}
	}
	return nil
}

func (sc *schema) isVolatile(n *shape.Node) bool {
	isKept := n.Default != nil || sc.triggers[n] != nil || n.Others.CopiesNull
	return n.Computed && (!isKept || n.InsideSet())
}

func (sc *schema) replacesWhenUnknown(n *shape.Node) bool {
	replaces := func(n *shape.Node) bool { return n.Others.AlwaysReplaces }
	return sc.isVolatile(n) && !n.Others.CopiesState && (replaces(n) || n.Inside(replaces))
}
