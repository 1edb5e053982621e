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
	isPromised := func(have tftypes.Value, by []tftypes.Value) bool {
		return slices.ContainsFunc(by, func(want tftypes.Value) bool { return fulfils(want, have) })
	}
	// Keys only find the likely counterparts. Where they find none, every element is tried.
	promised := make([]bool, len(actual))
	for _, alike := range groupBy(knownParts, planned) {
		key := knownKey(planned[alike[0]])
		wanted := map[string][]tftypes.Value{}
		candidates := groupBy(key, actual)
		for _, i := range alike {
			want := planned[i]
			wanted[key(want)] = append(wanted[key(want)], want)
			if !slices.ContainsFunc(candidates[key(want)], func(j int) bool { return fulfils(want, actual[j]) }) &&
				!slices.ContainsFunc(actual, func(have tftypes.Value) bool { return fulfils(want, have) }) {
				return false
			}
		}
		for j, have := range actual {
			promised[j] = promised[j] || isPromised(have, wanted[key(have)])
		}
	}
	for j, have := range actual {
		if !promised[j] && !isPromised(have, planned) {
			return false
		}
	}
	return true
}

// knownParts is equal for planned elements that are known in the same places.
func knownParts(planned tftypes.Value) string {
	return fmt.Sprint(planned.IsFullyKnown(), knownFields(planned))
}

// knownKey returns a key over the parts that are known in planned.
func knownKey(planned tftypes.Value) func(tftypes.Value) string {
	if planned.IsFullyKnown() {
		return tfvalue.Key
	}
	return fieldsKey(knownFields(planned))
}

func knownFields(v tftypes.Value) []string {
	var names []string
	for name, field := range tfvalue.Sorted(v) {
		if field.IsFullyKnown() {
			names = append(names, name)
		}
	}
	return names
}
