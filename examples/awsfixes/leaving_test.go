//go:build aws

package awsfixes_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

// threeResources takes the owner that is written before the source group of the first.
const threeResources = `
resource "aws_security_group_rule" "all" {
  for_each                 = { 443 = %[1]q, 80 = "" }
  type                     = "ingress"
  protocol                 = "tcp"
  from_port                = each.key
  to_port                  = each.key
  security_group_id        = %[2]q
  source_security_group_id = "${each.value}%[3]s"
}

resource "aws_cloudformation_stack" "secret" {
  name          = %[4]q
  template_body = jsonencode({ Parameters = { Password = { Type = "String", NoEcho = true } }, Resources = {} })
  parameters    = { Password = "hunter2" }
}
`

// This follows "Going back to upstream" in docs/forks.md.
func TestTheLogNamesWhatUpstreamWouldChange(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		network, stack := newNetwork(t), newName()
		source := network.newGroup(t)
		f := upstream.NewFolder(t, e.Path())
		f.Wrap()
		f.Write("main.tf", fmt.Sprintf(threeResources, "", network.defaultGroup, source, stack))
		f.Run("apply", "-auto-approve")
		f.Write("main.tf", fmt.Sprintf(threeResources, account+"/", network.defaultGroup, source, stack))

		logged := map[string]string{}
		line := regexp.MustCompile(`tfsettle: \w+ \[id=\\?"(.+?)\\?"\]: the (plan|read) hides a difference at (\w+)`)
		for _, match := range line.FindAllStringSubmatch(debugLog(t, f, "plan", "-detailed-exitcode"), -1) {
			logged[match[1]] = match[2] + " " + match[3]
		}

		f.Unwrap()
		f.Run("plan", "-out=upstream.plan")
		var plan struct {
			Changes []struct {
				Address string
				Change  struct {
					Actions []string
					Before  struct{ ID string }
				}
			} `json:"resource_changes"`
		}
		require.NoError(t, json.Unmarshal([]byte(f.Run("show", "-json", "upstream.plan")), &plan))
		found := map[string]string{}
		for _, resource := range plan.Changes {
			found[resource.Address] = fmt.Sprint(resource.Change.Actions, logged[resource.Change.Before.ID])
		}
		assert.Equal(t, map[string]string{
			`aws_security_group_rule.all["443"]`: "[delete create]plan source_security_group_id",
			`aws_security_group_rule.all["80"]`:  "[no-op]",
			`aws_cloudformation_stack.secret`:    "[update]read parameters",
		}, found)
	}, runner.NeedsCLI)
}
