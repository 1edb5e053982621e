// Package promise checks the engine's results against what the library promises, just before
// they leave the server. It cannot import the steps that made them, and sees only values and
// rules. An error here is a fault of ours, and stops the call. Falling back on the provider's own
// result would be no safer: that is the one that replaces the resource, or sends a mask.
//
// No error holds a value.
package promise

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Kept is a configured value, Want, whose difference from state the provider was not shown.
type Kept struct {
	*shape.Site
	Planned tftypes.Value
}

// Plan checks that each value reads, to whatever refers to it, as it is configured.
func Plan(kept []Kept) error {
	for _, k := range kept {
		switch {
		case k.IsAbsent(k.Want) || tfvalue.Equal(k.Want, k.Planned):
		case k.IsAbsent(k.Planned):
			return fmt.Errorf("%s is configured, and would be planned as null", k.Node)
		case !k.IsWhole(): // The service fills in the parts of a default block that the user leaves out.
		case !k.isSatisfiedByRule() && !maySayTheSame(k.Node, k.Want, k.Planned):
			return fmt.Errorf("%s would be planned as another value than the configured one", k.Node)
		case !k.Nested && !IsInPlace(k.Node, k.Want, k.Planned):
			return fmt.Errorf("%s would be planned in another order, or under other keys, than it is configured", k.Node)
		}
	}
	return nil
}

// isSatisfiedByRule spares a large document a second comparison. Where no modifier excuses a
// difference, the verdict that the site remembers is the rule's.
func (k Kept) isSatisfiedByRule() bool {
	return !k.Loose && tfvalue.Equal(k.Planned, k.Have) && k.Holds(shape.Satisfied)
}

// maySayTheSame allows either value to be the shorter spelling, and a block's computed values to be unknown.
func maySayTheSame(n *shape.Node, configured, planned tftypes.Value) bool {
	return shape.Comparison{}.Root(n, configured, configured, n.WithoutUnknowns(planned)).Holds(shape.Possible)
}

// IsInPlace reports whether each element of a list or map under a rule is, in have, at the index or
// key that it has in want. Other resources refer to it by that. So does Terraform when it hides a
// sensitive element, and anywhere else it would print a secret.
func IsInPlace(n *shape.Node, want, have tftypes.Value) bool {
	switch {
	case n.Rule == nil:
	case n.Type.Is(tftypes.Map{}):
		held := tfvalue.Fields(have)
		for key := range tfvalue.Fields(want) {
			if _, found := held[key]; !found {
				return false
			}
		}
	case n.Type.Is(tftypes.List{}):
		rule := n.Rule.Unordered()
		return slices.EqualFunc(tfvalue.Elements(want), tfvalue.Elements(have), func(want, have tftypes.Value) bool {
			return tfvalue.Equal(want, have) || rule != nil && rule.Satisfied(want, have)
		})
	}
	return true
}

// Records checks that private state, which is in clear, holds no value of a Sensitive or masked attribute.
func Records(root *shape.Node, r *records.Records) error {
	for _, address := range r.SecretsInClear(root) {
		return fmt.Errorf("%s is a secret, and private state would hold its value", address.Place())
	}
	return nil
}
