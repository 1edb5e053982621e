package cloud_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
)

const (
	token    = "first-token-0123456789"
	newToken = "second-token-0123456789"
	template = `{"Parameters": {"Password": {"NoEcho": "true"}, "Size": {"Default": 1}}}`
)

type (
	change     = cloud.ReplicationGroupChange
	parameters = map[string]cloud.Parameter
)

func stack(sent parameters) cloud.StackInput {
	return cloud.StackInput{Name: "db", TemplateBody: template, Parameters: sent}
}

func populated(t *testing.T) *cloud.Client {
	c := cloud.Open(filepath.Join(t.TempDir(), "cloud.json"))
	require.NoError(t, errors.Join(
		c.CreateReplicationGroup(cloud.ReplicationGroup{ID: "old", EngineVersion: "7.0.4", TransitEncryptionEnabled: true}, token),
		c.CreateReplicationGroup(cloud.ReplicationGroup{ID: "new", EngineVersion: "7.1"}, ""),
		c.CreateLoadBalancer(cloud.LoadBalancer{Name: "web"}),
		c.CreateStack(stack(parameters{"Password": {Value: "secret"}, "Size": {Value: "2"}})),
	))
	return c
}

func held(t *testing.T, c *cloud.Client) cloud.Holdings {
	holdings, err := c.Inspect()
	require.NoError(t, err)
	return holdings
}

// The stories prove something only while the service is as strict as AWS.
func TestRefusalsChangeNothing(t *testing.T) {
	c := populated(t)
	before := held(t, c)
	policy := func(attributes map[string]string) error {
		return c.CreatePolicy(cloud.Policy{LoadBalancerName: "web", Name: "tls", Attributes: attributes})
	}
	_, prefixed := c.AuthorizeRule(cloud.Rule{Protocol: "tcp", Source: cloud.GroupReference{GroupID: cloud.PeerAccount + "/" + cloud.PeerGroup}})

	for _, row := range []struct {
		reason string
		err    error
		says   string
	}{
		{"encryption on an old engine", c.ModifyReplicationGroup("old", change{TransitEncryptionEnabled: new(false)}), "fixed at creation"},
		{"encryption in one step", c.ModifyReplicationGroup("new", change{TransitEncryptionEnabled: new(true)}), "preferred"},
		{"a token without encryption", c.ModifyReplicationGroup("new", change{AuthToken: token}), "needs in-transit encryption"},
		{"a mask as the token", c.ModifyReplicationGroup("old", change{AuthToken: cloud.Mask}), "16 to 128"},
		{"SET before ROTATE", c.ModifyReplicationGroup("old", change{AuthToken: token, AuthTokenUpdateStrategy: "SET"}), "last ROTATE"},
		{"DELETE without user groups", c.ModifyReplicationGroup("old", change{AuthTokenUpdateStrategy: "DELETE"}), "user groups"},
		{"a name that is taken", c.CreateLoadBalancer(cloud.LoadBalancer{Name: "web"}), "already exists"},
		{"no security group", c.ApplySecurityGroups("web", nil), "must not be empty"},
		{"an unknown policy attribute", policy(map[string]string{"Server Order Preference": "true"}), "no policy attribute"},
		{"an unknown predefined policy", policy(map[string]string{cloud.ReferenceAttribute: "Strict"}), "no predefined policy"},
		{"an owner inside the group ID", prefixed, "owner apart"},
		{"a parameter with no value", c.UpdateStack(stack(nil)), "must have a value"},
		{"a value beside UsePreviousValue", c.UpdateStack(stack(parameters{"Password": {Value: "x", UsePreviousValue: true}})), "no new one"},
		{"an empty update", c.UpdateStack(stack(parameters{"Password": {UsePreviousValue: true}, "Size": {Value: "2"}})), "no updates"},
	} {
		assert.ErrorContains(t, row.err, row.says, row.reason)
	}
	assert.Equal(t, before, held(t, c))
}

func TestRotateKeepsTheOldToken(t *testing.T) {
	c := populated(t)
	require.NoError(t, c.ModifyReplicationGroup("old", change{AuthToken: newToken}))
	assert.Equal(t, []string{token, newToken}, held(t, c).ReplicationGroups["old"].Tokens)
}

func TestAMaskThatIsSentBackDestroysTheSecret(t *testing.T) {
	c := populated(t)
	answer, err := c.DescribeStack("db")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"Password": "****", "Size": "2"}, answer.Parameters)

	require.NoError(t, c.UpdateStack(stack(parameters{"Password": {Value: answer.Parameters["Password"]}})))
	assert.Equal(t, map[string]string{"Password": "****", "Size": "1"}, held(t, c).Stacks["db"].Parameters, "and Size, left out, is reset")
}
