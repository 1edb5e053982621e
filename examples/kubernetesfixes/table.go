// Package kubernetesfixes holds fixes for hashicorp/terraform-provider-kubernetes. A fork passes
// [Table] to settleserver.Wrap6 in its main, and edits no resource.
package kubernetesfixes

import (
	"context"
	"maps"

	"github.com/tfsettle/tfsettle/normalize"
	pm "github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Table was written for release 3.1.0. docs/real-providers.md says what each line ends.
var Table = settleserver.Resources{
	"kubernetes_*": {
		"metadata[*].labels":      {pm.ManagedKeysOnly()},
		"metadata[*].annotations": {pm.ManagedKeysOnly()},
		// On the framework, metadata is an object.
		"metadata.labels":      {pm.ManagedKeysOnly()},
		"metadata.annotations": {pm.ManagedKeysOnly()},
	},
	"kubernetes_limit_range*": {
		"spec[*].limit[*].min":                     {quantity},
		"spec[*].limit[*].max":                     {quantity},
		"spec[*].limit[*].max_limit_request_ratio": {quantity},
		"spec[*].limit[*].default":                 {filledFrom("max")},
		"spec[*].limit[*].default_request":         {filledFrom("min", "max", "default")},
	},

	"kubernetes_pod*": {
		// https://github.com/hashicorp/terraform-provider-kubernetes/issues/289
		"spec[*].container[*].env": {pm.ServiceAdds(injectedByAKS...)},
		// https://github.com/hashicorp/terraform-provider-kubernetes/issues/955
		"spec[*].toleration": {pm.IgnoreAnswer()},
	},
	// https://github.com/hashicorp/terraform-provider-kubernetes/issues/1043
	"kubernetes_*service_account*": {
		"secret":            {pm.UseStateByKey("name"), pm.ManagedElementsOnly()},
		"image_pull_secret": {pm.UseStateByKey("name"), pm.ManagedElementsOnly()},
	},
	// https://github.com/hashicorp/terraform-provider-kubernetes/issues/1568
	"kubernetes_deployment*": {
		"spec[*].template[*].spec[*].container[*].resources":             {pm.AbsentIsZero()},
		"spec[*].template[*].spec[*].container[*].resources[*].limits":   {resetToEmpty},
		"spec[*].template[*].spec[*].container[*].resources[*].requests": {resetToEmpty},
	},
	// https://github.com/hashicorp/terraform-provider-kubernetes/issues/2586
	"kubernetes_job*": {
		"spec[*].template[*].metadata[*].labels":      {pm.RequiresReplaceIfKnownChange(pm.NullEqualsEmpty())},
		"spec[*].template[*].metadata[*].annotations": {pm.RequiresReplaceIfKnownChange(pm.NullEqualsEmpty())},
	},
}

var (
	quantity     = pm.UseStateIfSatisfied(normalize.KubernetesQuantity{})
	resetToEmpty = pm.ResetOnRemoval(pm.DefaultIs(map[string]any{}))
)

// injectedByAKS are the variables by which AKS points a pod at its API server.
var injectedByAKS = []any{
	map[string]any{"name": "KUBERNETES_SERVICE_HOST"},
	map[string]any{"name": "KUBERNETES_PORT"},
	map[string]any{"name": "KUBERNETES_PORT_443_TCP"},
	map[string]any{"name": "KUBERNETES_PORT_443_TCP_ADDR"},
}

// filledFrom is for a map of quantities in a container's limit. The server fills in each
// key that the map lacks from these siblings, of which the last wins.
func filledFrom(siblings ...string) pm.Declaration {
	return pm.From(func(_ context.Context, s pm.Scope) (pm.Declaration, error) {
		if s.Sibling("type").String() != "Container" {
			return quantity, nil
		}
		fallback := map[string]string{}
		for _, sibling := range siblings {
			maps.Copy(fallback, s.Sibling(sibling).Map())
		}
		return pm.UseStateIfSatisfied(normalize.SatisfiedFunc[map[string]string](func(want, have map[string]string) bool {
			filled := maps.Clone(fallback)
			maps.Copy(filled, want)
			return maps.EqualFunc(filled, have, normalize.KubernetesQuantity{}.Satisfied)
		})), nil
	})
}
