//go:build aws

package awsfixes_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

func TestSuggestedTableEndsTheNoise(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		f, name := upstream.NewFolder(t, e.Path()), newName()
		network := newNetwork(t)
		configure := func(key, source string) {
			f.Write("main.tf", fmt.Sprintf(`
				resource "aws_ecr_repository" "app" {
					name = %q
					encryption_configuration {
						encryption_type = "KMS"
						kms_key         = %q
					}
				}
				resource "aws_vpc_security_group_ingress_rule" "all" {
					ip_protocol                  = "-1"
					security_group_id            = %q
					referenced_security_group_id = "%s/%s"
				}
			`, name, key, network.defaultGroup, account, source))
		}
		configure(keyID, network.newGroup(t))
		f.Run("apply", "-auto-approve")
		assert.Contains(t, f.Run("plan", "-out=saved"), "1 to add, 1 to change, 1 to destroy")

		f.UseSuggested("saved")
		assert.Contains(t, f.Run("plan"), "No changes.")
		configure("0987dcba-09fe-87dc-65ba-ab0987654321", network.newGroup(t))
		assert.Contains(t, f.Run("plan"), "1 to add, 1 to change, 1 to destroy")
	}, runner.NeedsCLI)
}
