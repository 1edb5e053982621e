//go:build kubernetes

package kubernetesfixes_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/examples/internal/realtest"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

// limitRangeHCL takes a name and a maximum.
const limitRangeHCL = `
	resource "kubernetes_limit_range_v1" "pods" {
		metadata {
			name      = %[1]q
			namespace = "` + limitedNamespace + `"
		}
		spec {
			limit {
				type = "Pod"
				max  = { cpu = %[2]q }
			}
		}
	}
`

func TestCommandUnderDevOverrides(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		f := upstream.NewFolder(t, e.Path())
		f.Write("main.tf", fmt.Sprintf(limitRangeHCL+`
			resource "kubernetes_manifest" "settings" {
				manifest = { apiVersion = "v1", kind = "ConfigMap", metadata = { name = %[1]q, namespace = "default" } }
			}
		`, realtest.NewName(), "2000m"))
		f.Run("apply", "-auto-approve")
		assert.Contains(t, f.Run("plan"), "0 to add, 1 to change, 0 to destroy")

		f.Wrap()
		assert.Contains(t, f.Run("plan"), "No changes.")
		assert.Contains(t, f.Run("destroy", "-auto-approve"), "2 destroyed")
	}, runner.NeedsCLI)
}
