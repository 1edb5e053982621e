package plantest

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// planProblems lists the places where planned is not a plan for config.
func planProblems(root *tfschema.Node, prior, config, planned tftypes.Value) []string {
	var problems []string
	for _, path := range unplannable(root, prior, config, planned, nil) {
		path = root.Printable(path)
		problems = append(problems, fmt.Sprintf("%s: planned %s, but the configuration has %s and the prior state %s",
			label(path), show(root, path, planned), show(root, path, config), show(root, path, prior)))
	}
	return problems
}

func unplannable(node *tfschema.Node, prior, config, planned tftypes.Value, path tfschema.Path) []tfschema.Path {
	// ignore_changes can put a value into the configuration of an attribute that is only computed.
	providerDecides := node.Computed && (config.IsNull() || !node.Optional)
	// An attribute may keep its whole prior value. A block or an element is judged by its attributes.
	isAttribute := node.Required || node.Optional || node.Computed
	keepsPrior := isAttribute && !prior.IsNull() && !config.IsNull() && tfvalue.Equal(planned, prior)
	if node.WriteOnly || providerDecides || keepsPrior || tfvalue.Equal(planned, config) {
		return nil
	}
	switch isElement := !isAttribute && !node.Block; {
	case isElement:
		config, planned = spread(node, config), spread(node, planned)
	case isAttribute && node.Fields != nil && !config.IsKnown():
		config = spread(node, config)
	case isAttribute && node.Nested() && tfvalue.IsSet(node.Type) && !config.IsKnown() && tfvalue.Present(planned):
		return nil // Any number of elements may be right.
	}
	if !node.Nested() || !tfvalue.Present(planned) || !tfvalue.Present(config) || !sameShape(node, config, planned) {
		return []tfschema.Path{path}
	}
	if tfvalue.IsSet(node.Type) {
		return nil // Elements cannot be paired, so Terraform trusts the provider.
	}
	var paths []tfschema.Path
	for at, member := range tfschema.Members(planned) {
		old, _ := tfschema.Member(prior, at)
		configured, _ := tfschema.Member(config, at)
		paths = append(paths, unplannable(node.Child(at), old, configured, member, path.To(at))...)
	}
	return paths
}

// spread turns a null or unknown object into one whose attributes are all null or all unknown.
func spread(node *tfschema.Node, object tftypes.Value) tftypes.Value {
	if tfvalue.Present(object) {
		return object
	}
	missing := tfvalue.Unknown
	if object.IsNull() {
		missing = tfvalue.Null
	}
	fields := make(map[string]tftypes.Value, len(node.Fields))
	for name, field := range node.Fields {
		fields[name] = missing(field.Type)
	}
	return tftypes.NewValue(node.Type, fields)
}

// sameShape reports whether planned has the elements that config asks for.
func sameShape(node *tfschema.Node, config, planned tftypes.Value) bool {
	isSet := tfvalue.IsSet(node.Type)
	for at, member := range tfschema.Members(planned) {
		if node.Block && node.Element != nil && !member.IsKnown() {
			return false
		}
		if _, ok := tfschema.Member(config, at); !ok && !isSet {
			return false
		}
	}
	if !isSet {
		return tfschema.Count(config) == tfschema.Count(planned)
	}
	return node.Block || fewestElements(config) <= tfschema.Count(planned) && fewestElements(planned) <= tfschema.Count(config)
}

// fewestElements allows for unknown elements of a set turning out equal.
func fewestElements(set tftypes.Value) int {
	if set.IsFullyKnown() {
		return tfschema.Count(set)
	}
	return 1
}

// writeOnlyValues lists the write-only attributes that are not null in v.
func writeOnlyValues(node *tfschema.Node, v tftypes.Value, path tfschema.Path) []string {
	if node.WriteOnly && !v.IsNull() {
		return []string{fmt.Sprintf("%s: write-only, so it must be null", path)}
	}
	if !node.Nested() {
		return nil
	}
	var problems []string
	for at, member := range tfschema.Members(v) {
		if child := node.Child(at); child.WriteOnly || child.Nested() {
			memberPath := path
			if !node.Secret() {
				memberPath = path.To(at)
			}
			problems = append(problems, writeOnlyValues(child, member, memberPath)...)
		}
	}
	return problems
}

// unknownValues lists the unknowns in v, which a state may not hold.
func unknownValues(root *tfschema.Node, v tftypes.Value) []string {
	var problems []string
	for _, path := range tfschema.Unknowns(v, nil) {
		problems = append(problems, label(root.Printable(path))+": still unknown")
	}
	return slices.Compact(problems)
}

func label(path tfschema.Path) string {
	if len(path) == 0 {
		return "the resource"
	}
	return path.String()
}

func show(root *tfschema.Node, path tfschema.Path, resource tftypes.Value) string {
	value, _ := path.Find(resource)
	return root.At(path).Format(value)
}
