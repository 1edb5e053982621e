package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/examples/provider"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// ruleStory creates a security group rule, respells it, edits it and replaces it. After
// each apply the plan must be empty. Both runners then import the rule and destroy it.
var ruleStory = []struct {
	source, description string
	ours                plantest.Action
	theirs              plancheck.ResourceActionType
}{
	{cloud.PeerGroup, "web", plantest.Create, plancheck.ResourceActionCreate},
	{cloud.PeerAccount + "/" + cloud.PeerGroup, "web", plantest.NoOp, plancheck.ResourceActionNoop},
	{cloud.PeerGroup, "https", plantest.Update, plancheck.ResourceActionUpdate},
	{"amazon-elb/amazon-elb-sg", "https", plantest.Replace, plancheck.ResourceActionReplace},
}

const storyGroup = "sg-0123456789abcdef0"

func BenchmarkLifeCycle(b *testing.B) {
	b.Run("rule/ours", func(b *testing.B) {
		for b.Loop() {
			storyOnPlantest(b, filepath.Join(b.TempDir(), "cloud.json"))
		}
	})
	b.Run("rule/terraform-plugin-testing", func(b *testing.B) {
		useInstalledCLI(b)
		for b.Loop() {
			storyOnPluginTesting(b, filepath.Join(b.TempDir(), "cloud.json"))
		}
	})
}

func storyOnPlantest(b *testing.B, cloudFile string) {
	h := plantest.New(b, plantest.Target{
		Server:         settleserver.NewProtocol6(provider.New())(),
		TypeName:       "example_security_group_rule",
		ProviderConfig: plantest.Values{"cloud_file": cloudFile},
	})
	for _, step := range ruleStory {
		config := plantest.Values{
			"type": "ingress", "security_group_id": storyGroup, "protocol": "tcp", "from_port": 443, "to_port": 443,
			"source_security_group_id": step.source, "description": step.description,
		}
		require.Equal(b, step.ours, h.Apply(config).Action)
		require.Equal(b, plantest.NoOp, h.Plan(config, plantest.NoRefresh()).Action)
		require.Equal(b, plantest.NoOp, h.Plan(config).Action)
	}
	applied := h.State().Values
	require.Equal(b, applied, h.Import(applied["id"].(string)).State.Values)
	h.Destroy()
}

func storyOnPluginTesting(b *testing.B, cloudFile string) {
	const address = "example_security_group_rule.test"
	var steps []resource.TestStep
	for _, step := range ruleStory {
		steps = append(steps, resource.TestStep{
			Config: fmt.Sprintf(`
				provider "example" { cloud_file = %q }
				resource "example_security_group_rule" "test" {
					type                     = "ingress"
					security_group_id        = %q
					protocol                 = "tcp"
					from_port                = 443
					to_port                  = 443
					source_security_group_id = %q
					description              = %q
				}`, cloudFile, storyGroup, step.source, step.description),
			ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectResourceAction(address, step.theirs)}},
		})
	}
	resource.UnitTest(benchmarkAsTest{b}, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){"example": settleserver.NewProtocol6WithError(provider.New())},
		Steps:                    append(steps, resource.TestStep{ResourceName: address, ImportState: true, ImportStateVerify: true}),
	})
}

// useInstalledCLI keeps terraform-plugin-testing from downloading a Terraform of its own.
func useInstalledCLI(b *testing.B) {
	b.Setenv("CHECKPOINT_DISABLE", "1")
	if os.Getenv("TF_ACC_TERRAFORM_PATH") != "" {
		return
	}
	path, err := exec.LookPath("terraform")
	if err != nil {
		b.Skip("no terraform on PATH: install one, or name one in TF_ACC_TERRAFORM_PATH")
	}
	b.Setenv("TF_ACC_TERRAFORM_PATH", path)
}

type benchmarkAsTest struct{ *testing.B }

func (benchmarkAsTest) Parallel() {}
