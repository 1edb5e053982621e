package adopting

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

type (
	factories5 = map[string]func() (tfprotov5.ProviderServer, error)
	factories6 = map[string]func() (tfprotov6.ProviderServer, error)
)

const (
	topic      = "acme_topic"
	bucketType = "acme_bucket"
	configured = `provider "acme" { account = "` + ownAccount + `" }` + "\n"
)

var (
	perpetualDiff  = regexp.MustCompile(`plan was not empty`)
	needsTheServer = regexp.MustCompile(`settleserver`)
)

// underEachCLI points terraform-plugin-testing at each CLI in turn, so that it downloads none.
func underEachCLI(t *testing.T, test func(t *testing.T)) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		t.Setenv("TF_ACC_TERRAFORM_PATH", e.Path())
		t.Setenv("TF_ACC_PROVIDER_NAMESPACE", "hashicorp")
		t.Setenv("TF_ACC_PROVIDER_HOST", registryOf(e))
		t.Setenv("CHECKPOINT_DISABLE", "1")
		test(t)
	}, runner.NeedsCLI)
}

func block(resourceType, name, queue string) string {
	return fmt.Sprintf("resource %q \"test\" {\n name = %q\n queue = %q\n}\n", resourceType, name, queue)
}

// applies is a step whose plan has the action. terraform-plugin-testing then expects an empty plan.
func applies(action plancheck.ResourceActionType, resourceType, name, queue string) resource.TestStep {
	return resource.TestStep{
		Config:           configured + block(resourceType, name, queue),
		ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectResourceAction(resourceType+".test", action)}},
	}
}

// story creates a resource, respells both arguments, and moves it to another account's queue.
func story(resourceType string) []resource.TestStep {
	return []resource.TestStep{
		applies(plancheck.ResourceActionCreate, resourceType, "Web", "jobs"),
		{Config: configured + block(resourceType, "WEB", "jobs"), PlanOnly: true},
		applies(plancheck.ResourceActionReplace, resourceType, "Web", otherQueue),
	}
}

func failing(step resource.TestStep, with *regexp.Regexp) resource.TestStep {
	step.ExpectError = with
	return step
}

// registryOf is where a CLI takes a provider without a source to come from.
func registryOf(e runner.Engine) string {
	if strings.HasPrefix(e.Name(), "opentofu") {
		return "registry.opentofu.org"
	}
	return "registry.terraform.io"
}
