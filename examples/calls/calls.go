// Package calls holds what any provider must do to get a change past the service's
// API, however its resources are written. It uses nothing of tfsettle's.
package calls

import (
	"errors"
	"slices"

	"github.com/hashicorp/go-version"

	"github.com/tfsettle/tfsettle/examples/cloud"
)

// EncryptionIsFixed reports whether a group that runs this engine must be replaced
// to turn in-transit encryption on or off.
func EncryptionIsFixed(engineVersion string) bool {
	running, err := version.NewVersion(engineVersion)
	return err != nil || running.LessThan(version.Must(version.NewVersion("7.0.5")))
}

// UpdateReplicationGroup makes a group like want. It leaves the token alone if
// authToken is nil, and deletes it if that is empty.
func UpdateReplicationGroup(c *cloud.Client, want cloud.ReplicationGroup, authToken *string) error {
	have, err := c.DescribeReplicationGroup(want.ID)
	if err != nil {
		return err
	}
	steps := []cloud.ReplicationGroupChange{{
		Description:              &want.Description,
		EngineVersion:            want.EngineVersion,
		TransitEncryptionEnabled: &want.TransitEncryptionEnabled,
		UserGroupIDs:             &want.UserGroupIDs,
	}}
	if want.TransitEncryptionEnabled && have.TransitEncryptionMode != "required" {
		steps[0].TransitEncryptionMode = "preferred"
		steps = append(steps, cloud.ReplicationGroupChange{TransitEncryptionMode: "required"})
	}
	switch {
	case authToken == nil:
	case *authToken != "":
		// After ROTATE alone the old token would still work.
		steps = append(steps,
			cloud.ReplicationGroupChange{AuthToken: *authToken, AuthTokenUpdateStrategy: "ROTATE"},
			cloud.ReplicationGroupChange{AuthToken: *authToken, AuthTokenUpdateStrategy: "SET"})
	case have.AuthTokenEnabled:
		steps[0].AuthTokenUpdateStrategy = "DELETE"
	}
	for _, step := range steps {
		if err := c.ModifyReplicationGroup(want.ID, step); err != nil {
			return err
		}
	}
	return nil
}

// ReplacePolicy stands in for the modify call that the API lacks.
func ReplacePolicy(c *cloud.Client, policy cloud.Policy) error {
	if err := c.DeletePolicy(policy.LoadBalancerName, policy.Name); err != nil {
		return err
	}
	return c.CreatePolicy(policy)
}

// SourceText writes a group as providers do: with its owner, unless that is the caller.
func SourceText(source cloud.GroupReference) string {
	group := source.GroupID + source.GroupName
	if source.UserID == cloud.Account {
		return group
	}
	return source.UserID + "/" + group
}

// UpdateStack takes an update that changes nothing for a success.
func UpdateStack(c *cloud.Client, in cloud.StackInput) error {
	if err := c.UpdateStack(in); !errors.Is(err, cloud.ErrNoUpdates) {
		return err
	}
	return nil
}

// SetStackSetAccounts deploys a stack set to these accounts and no others.
func SetStackSetAccounts(c *cloud.Client, name string, accounts []string) error {
	set, err := c.DescribeStackSet(name)
	if err != nil {
		return err
	}
	for _, account := range accounts {
		if !slices.Contains(set.Accounts, account) {
			err = errors.Join(err, c.CreateStackInstance(name, account))
		}
	}
	for _, account := range set.Accounts {
		if !slices.Contains(accounts, account) {
			err = errors.Join(err, c.DeleteStackInstance(name, account))
		}
	}
	return err
}

// ManagedParameters returns the parameters of an answer that belong in state: those
// in prior, and those that someone has moved off the template's default. Whether a
// NoEcho one was moved cannot be seen. An import keeps its mask, so that no update
// resets it unannounced; later reads leave it out.
func ManagedParameters(c *cloud.Client, stack cloud.Stack, prior map[string]string, importing bool) (map[string]string, error) {
	declared, err := c.GetTemplateSummary(stack.TemplateBody)
	managed := map[string]string{}
	for key, value := range stack.Parameters {
		_, keep := prior[key]
		if declaration := declared[key]; declaration.NoEcho == "true" {
			keep = keep || importing
		} else {
			keep = keep || declaration.Default == nil || value != *declaration.Default
		}
		if keep {
			managed[key] = value
		}
	}
	return managed, err
}
