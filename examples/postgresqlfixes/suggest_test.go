//go:build postgresql

package postgresqlfixes_test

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
		configure := func(validUntil, encoding string) {
			f.Write("main.tf", fmt.Sprintf(`
				resource "postgresql_role" "app" {
					name        = %[1]q
					valid_until = %[2]q
				}
				resource "postgresql_database" "app" {
					name     = %[1]q
					encoding = %[3]q
				}
			`, name, validUntil, encoding))
		}
		configure("2099-01-01T00:00:00Z", "UTF-8")
		f.Run("apply", "-auto-approve")
		assert.Contains(t, f.Run("plan", "-out=saved"), "1 to add, 1 to change, 1 to destroy")

		f.UseSuggested("saved")
		assert.Contains(t, f.Run("plan"), "No changes.")
		configure("2099-01-01T00:00:00+02:00", "LATIN1")
		assert.Contains(t, f.Run("plan"), "1 to add, 1 to change, 1 to destroy")
	}, runner.NeedsCLI)
}
