//go:build kubernetes

package kubernetesfixes_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/examples/kubernetesfixes"
	"github.com/tfsettle/tfsettle/normalize"
	pm "github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// kubernetes_manifest is written on neither SDK, and reads any private state as MessagePack.
// A record of ours there would fail every later plan, also on upstream alone.
func TestManifestIsUnharmed(t *testing.T) {
	for name, table := range map[string]settleserver.Resources{
		"under the pattern": kubernetesfixes.Table,
		"with a rule":       {"kubernetes_manifest": {"manifest": {pm.UseStateIfSatisfied(normalize.JSON{})}}},
	} {
		t.Run(name, func(t *testing.T) {
			upstream.Story(t, "kubernetes_manifest", func(t *testing.T, s *scene) {
				holding := func(value any) values {
					return values{"manifest": values{
						"apiVersion": "v1", "kind": "ConfigMap", "metadata": values{"name": s.Name, "namespace": "default"}, "data": values{"key": value},
					}}
				}
				held := object("/api/v1/namespaces/default/configmaps/" + s.Name)
				s.WrapIn(table)
				s.Applies(plantest.Create, holding("first"))
				s.Plans(plantest.NoOp, holding("first"))
				s.Applies(plantest.Update, holding("second"))
				assert.Equal(t, "second", held.at(t, "data.key"))

				s.Unwrap()
				s.Plans(plantest.NoOp, holding("second"))
				s.Applies(plantest.Update, holding("third"))

				s.WrapIn(table)
				s.Plans(plantest.NoOp, holding("third"))
				held.patch(t, values{"data": values{"key": "drifted"}})
				s.Plans(plantest.Update, holding("third"))
				assert.Equal(t, plantest.Delete, s.Destroy().Action)
				_, err := cluster.call(http.MethodGet, string(held), nil)
				assert.ErrorContains(t, err, "404")

				// After an import, upstream has private state of its own.
				upstream.Create(t, s.TypeName, holding("imported"))
				s.Import("apiVersion=v1,kind=ConfigMap,namespace=default,name=" + s.Name)
				s.Applies(plantest.Update, holding("imported"))
				s.Plans(plantest.NoOp, holding("imported"))
				s.Unwrap()
				s.Plans(plantest.NoOp, holding("imported"))
			})
		})
	}
}
