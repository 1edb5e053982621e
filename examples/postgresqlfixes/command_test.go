//go:build postgresql

package postgresqlfixes_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/examples/internal/realtest"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

func TestCommandUnderDevOverrides(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		f := upstream.NewFolder(t, e.Path())
		f.Write("main.tf", fmt.Sprintf(`
			resource "postgresql_role" "reader" {
				name = "%[1]s_reader"
			}
			resource "postgresql_role" "app" {
				name        = %[1]q
				valid_until = "2099-01-01T00:00:00Z"
			}
			resource "postgresql_grant_role" "app" {
				role       = postgresql_role.app.name
				grant_role = postgresql_role.reader.name
			}
			resource "postgresql_database" "app" {
				name     = %[1]q
				encoding = "UTF-8"
			}
		`, realtest.NewName()))
		f.Run("apply", "-auto-approve")
		assert.Contains(t, f.Run("plan"), "1 to add, 1 to change, 1 to destroy")

		f.Wrap()
		assert.Contains(t, f.Run("plan"), "No changes.")
		assert.Contains(t, f.Run("destroy", "-auto-approve"), "4 destroyed")
	}, runner.NeedsCLI)
}
