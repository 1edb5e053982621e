package adopting

import (
	"fmt"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
)

// The stories of the acceptance tests need the client's account. Here the client has none in the
// plan, so that asking it would fail, and a failure would stop the plan.
func TestFromWaitsForAClientThatIsConfiguredInTheApply(t *testing.T) {
	config := func(run int, queue string) string {
		return fmt.Sprintf(`
			resource "terraform_data" "account" {
				input            = %q
				triggers_replace = %d
			}
			provider "acme" { account = terraform_data.account.output }
		`, ownAccount, run) + block(topic, "web", queue) + block(bucketType, "logs", queue)
	}
	underEachCLI(t, func(t *testing.T) {
		objects := new(sync.Map)
		resource.UnitTest(t, resource.TestCase{
			ProtoV5ProviderFactories: factories5{"acme": func() (tfprotov5.ProviderServer, error) {
				return MuxServer(t.Context(), sdkProvider(objects), &frameworkProvider{objects: objects})
			}},
			Steps: []resource.TestStep{
				{Config: config(1, ownQueue)},
				{Config: config(2, "jobs"), ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{
					plancheck.ExpectResourceAction(topic+".test", plancheck.ResourceActionUpdate),
					plancheck.ExpectResourceAction(bucketType+".test", plancheck.ResourceActionUpdate),
				}}},
			},
		})
	})
}
