package plantest

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// propose returns the value that a provider starts planning from: the configuration,
// with the prior value of each computed attribute that it leaves out.
func propose(node *tfschema.Node, prior, config tftypes.Value) tftypes.Value {
	switch {
	case node.Computed && config.IsNull() && !prior.IsNull():
		if node.Optional && wasConfigured(node, prior) {
			return config
		}
		return prior
	case !node.Nested():
		return config
	case tfvalue.IsSet(node.Type):
		return proposeSet(node.Element, prior, config)
	}
	return tfschema.Rebuild(config, func(at tfschema.Step, member tftypes.Value) tftypes.Value {
		old, ok := tfschema.Member(prior, at)
		switch _, inMap := at.(tftypes.ElementKeyString); {
		case node.Element == nil:
			return propose(node.Child(at), old, member)
		case ok || inMap:
			return proposeElement(node.Element, old, member)
		}
		return member
	})
}

// proposeElement turns an unknown element into one whose attributes are all unknown.
func proposeElement(element *tfschema.Node, prior, config tftypes.Value) tftypes.Value {
	if config.IsKnown() {
		return propose(element, prior, config)
	}
	return spread(element, config)
}

// wasConfigured reports whether a nested attribute holds a value that only a
// configuration can have put there.
func wasConfigured(node *tfschema.Node, prior tftypes.Value) bool {
	if !node.Nested() {
		return false
	}
	for at, member := range tfschema.Members(prior) {
		child := node.Child(at)
		if node.Fields != nil && !child.Computed && !member.IsNull() || wasConfigured(child, member) {
			return true
		}
	}
	return false
}

// proposeSet pairs each configured element with the first unused prior one that it can
// have given rise to.
func proposeSet(element *tfschema.Node, prior, config tftypes.Value) tftypes.Value {
	old := tfvalue.Elements(prior)
	used := make([]bool, len(old))
	indexes := map[string]map[string][]int{} // of old, by each choice of fixed fields
	return tfschema.OrderSet(tfschema.Rebuild(config, func(_ tfschema.Step, configured tftypes.Value) tftypes.Value {
		fixed := fixedFields(element, configured)
		key, choice := fieldsKey(fixed), strings.Join(fixed, " ")
		if indexes[choice] == nil {
			indexes[choice] = groupBy(key, old)
		}
		for _, i := range indexes[choice][key(configured)] {
			if !used[i] && canStemFrom(element, old[i], configured) {
				used[i] = true
				return proposeElement(element, old[i], configured)
			}
		}
		return proposeElement(element, tftypes.Value{}, configured)
	}))
}

// fixedFields names the fields in which an element's prior value must equal its configuration.
func fixedFields(element *tfschema.Node, configured tftypes.Value) []string {
	var names []string
	for name, value := range tfvalue.Sorted(configured) {
		field := element.Fields[name]
		if tfvalue.IsSet(field.Type) || !field.Nested() && (!field.Computed || !value.IsNull()) {
			names = append(names, name)
		}
	}
	return names
}

// canStemFrom reports whether prior differs from config only in what a provider may
// have computed. Terraform does not look into a set for that.
func canStemFrom(node *tfschema.Node, prior, config tftypes.Value) bool {
	switch {
	case tfvalue.Equal(prior, config):
		return true
	case tfvalue.IsSet(node.Type):
		return false
	case !node.Nested():
		return node.Computed && config.IsNull()
	}
	for at, old := range tfschema.Members(prior) {
		configured, ok := tfschema.Member(config, at)
		if !config.IsKnown() && node.Fields != nil {
			configured, ok = tfvalue.Unknown(old.Type()), true
		}
		if !ok || !canStemFrom(node.Child(at), old, configured) {
			return false
		}
	}
	return true
}
