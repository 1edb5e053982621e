package plantest

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// propose returns the value that a provider starts planning from: the configuration,
// with the prior value of each computed attribute that it leaves out.
func propose(node *tfschema.Node, prior, config tftypes.Value) tftypes.Value {
	switch {
	case prior.IsNull():
		return config
	case node.Computed && config.IsNull():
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
		old, _ := tfschema.Member(prior, at)
		return propose(node.Child(at), old, member)
	})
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
	var fixed []string
	for name, field := range element.Fields {
		if !field.Computed && !field.Nested() {
			fixed = append(fixed, name)
		}
	}
	keyOf := fieldsKey(fixed)
	unused := groupBy(keyOf, tfvalue.Elements(prior))
	proposed := make([]tftypes.Value, 0, tfschema.Count(config))
	for _, configured := range tfvalue.Elements(config) {
		key := keyOf(configured)
		if i := slices.IndexFunc(unused[key], func(old tftypes.Value) bool { return canStemFrom(element, old, configured) }); i >= 0 {
			configured = propose(element, unused[key][i], configured)
			unused[key] = slices.Delete(unused[key], i, i+1)
		}
		proposed = append(proposed, configured)
	}
	if len(proposed) == 0 {
		return config
	}
	return tfschema.OrderSet(tftypes.NewValue(config.Type(), proposed))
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
