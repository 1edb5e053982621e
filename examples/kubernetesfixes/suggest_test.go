//go:build kubernetes

package kubernetesfixes_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/examples/internal/realtest"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

func TestSuggestedTableEndsTheNoise(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		f, name := upstream.NewFolder(t, e.Path()), realtest.NewName()
		configure := func(cpu, team string) {
			f.Write("main.tf", fmt.Sprintf(limitRangeHCL+`
				resource "kubernetes_config_map_v1" "settings" {
					metadata {
						name   = %[1]q
						labels = { team = %[3]q }
					}
				}
			`, name, cpu, team))
		}
		configure("2000m", "core")
		f.Run("apply", "-auto-approve")
		object("/api/v1/namespaces/default/configmaps/"+name).patch(t, values{"metadata": values{"labels": values{"scanned": "yes"}}})
		assert.Contains(t, f.Run("plan", "-out=saved"), "0 to add, 2 to change")

		f.UseSuggested("saved")
		assert.Contains(t, f.Run("plan"), "No changes.")
		configure("2001m", "edge")
		assert.Contains(t, f.Run("plan"), "0 to add, 2 to change")
	}, runner.NeedsCLI)
}
