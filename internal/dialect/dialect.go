// Package dialect says how the code that serves a resource behaves: the plugin framework, SDKv2,
// or a server written by hand. The rest of the engine asks here, and never which one it is.
package dialect

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Dialect is one way of serving a resource.
type Dialect interface {
	Traits() Traits
	// Diffable returns a prior state, whose node is root, that the provider can make a diff from.
	Diffable(root *shape.Node, prior tftypes.Value) tftypes.Value
	// Insist makes Update see Want at s, whatever the provider's own suppressor says. It returns
	// the prior value to show there in place of prior.
	Insist(s *shape.Site, prior tftypes.Value, overrides Overrides) tftypes.Value
	// CanOverride reports whether Insist works at s even against a suppressor that hides every change.
	CanOverride(s *shape.Site) bool
	// Separate keeps the elements of the keyed list s, where Want is what is sent, from taking
	// values of the prior elements at their indexes. It returns the prior list to show.
	Separate(s *shape.Site, prior tftypes.Value, overrides Overrides) tftypes.Value
	// Echoes reports whether Have is, at s, only the plan again and no answer of the service's.
	// s lays a plan beside the result of its apply.
	Echoes(s *shape.Site) bool
}

// Overrides holds values that Update must see, by their key in SDKv2's flat form, such as "rule.0.port".
type Overrides map[string]string

// Traits are the habits of a dialect that change what the engine decides.
type Traits struct {
	// KeepsRecords: private state is a JSON object, in which the provider tolerates keys of ours.
	KeepsRecords bool
	// Forgiven: Terraform takes a plan that differs from the configuration, and a result that differs from the plan.
	Forgiven bool
	// ZeroIsNull: null is the same as "", false, 0 and an empty collection.
	ZeroIsNull bool
	// KeepsComputed: computed values stay known in an update, and an unknown that we put into the plan resets nothing.
	KeepsComputed bool
	// HidesComputedBlocks: a block may be Computed, and the schema does not say so.
	HidesComputedBlocks bool
	// CountsBlankElements: an element of nulls cannot stand in for one that a prior list lacks.
	CountsBlankElements bool
	// RewritesConfig: state may hold what a StateFunc has made of the configured value, such as its hash.
	RewritesConfig bool
	// AnswersSetsAsPlanned: only a read tells what the service has made of a set.
	AnswersSetsAsPlanned bool
	// AnswersPlanOnFailure: a failed update answers with the planned values.
	AnswersPlanOnFailure bool
}
