package plantest

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// contradictions lists the places where actual, a second plan or a new state, is not
// planned with some of its unknowns filled in.
func contradictions(root *tfschema.Node, planned, actual tftypes.Value) []string {
	var problems []string
	for _, path := range contradicted(root, planned, actual, nil) {
		path = root.Printable(path)
		problems = append(problems, fmt.Sprintf("%s: was %s, but now %s", label(path), show(root, path, planned), show(root, path, actual)))
	}
	return slices.Compact(problems)
}

func contradicted(node *tfschema.Node, planned, actual tftypes.Value, path tfschema.Path) []tfschema.Path {
	here := []tfschema.Path{path}
	switch {
	case !planned.IsKnown() || tfvalue.Equal(planned, actual):
		return nil
	case node.Block && node.Element != nil && (planned.IsNull() || !tfvalue.Present(actual)):
		return nil // Terraform does not compare a collection of blocks with a missing one.
	case planned.IsNull() && node.Type != nil && node.Type.Is(tftypes.DynamicPseudoType):
		return nil // A null of no type promises nothing.
	case tfschema.Count(planned) == 0 || tfschema.Count(actual) == 0 || !tfvalue.SameKind(planned, actual):
		return here
	case tfvalue.IsSet(planned.Type()):
		if setFulfils(node.Child(nil), tfvalue.Elements(planned), tfvalue.Elements(actual)) {
			return nil
		}
		return here
	case tfschema.Count(planned) != tfschema.Count(actual):
		return here
	}
	var paths []tfschema.Path
	for at, member := range tfschema.Members(planned) {
		now, ok := tfschema.Member(actual, at)
		if !ok {
			return here
		}
		paths = append(paths, contradicted(node.Child(at), member, now, path.To(at))...)
	}
	return paths
}

// setFulfils reports whether every element on either side has a counterpart on the
// other. The set may shrink, as unknown elements turn out equal, but not grow.
func setFulfils(element *tfschema.Node, planned, actual []tftypes.Value) bool {
	if len(actual) > len(planned) {
		return false
	}
	fulfils := func(planned, actual tftypes.Value) bool { return len(contradicted(element, planned, actual, nil)) == 0 }
	key := pairingKey(element, planned)
	candidates := groupBy(key, actual)
	var open []tftypes.Value // too little is known of these for a key
	for _, want := range planned {
		if _, isObject := want.Type().(tftypes.Object); !want.IsKnown() || !isObject && !want.IsFullyKnown() {
			open = append(open, want)
			if !slices.ContainsFunc(actual, func(have tftypes.Value) bool { return fulfils(want, have) }) {
				return false
			}
		} else if !slices.ContainsFunc(candidates[key(want)], func(have tftypes.Value) bool { return fulfils(want, have) }) {
			return false
		}
	}
	candidates = groupBy(key, planned)
	for _, have := range actual {
		promised := func(want tftypes.Value) bool { return fulfils(want, have) }
		if !slices.ContainsFunc(candidates[key(have)], promised) && !slices.ContainsFunc(open, promised) {
			return false
		}
	}
	return true
}

// pairingKey returns a key that a planned element shares with whatever fulfils it: for
// objects, the attributes that are known in all of planned.
func pairingKey(element *tfschema.Node, planned []tftypes.Value) func(tftypes.Value) string {
	object, ok := planned[0].Type().(tftypes.Object)
	if !ok {
		return tfvalue.Key
	}
	var known []string
	for name := range object.AttributeTypes {
		unknown := func(want tftypes.Value) bool { return !tfvalue.Fields(want)[name].IsFullyKnown() }
		if !element.Child(tftypes.AttributeName(name)).Block && !slices.ContainsFunc(planned, unknown) {
			known = append(known, name)
		}
	}
	return fieldsKey(known)
}
