package cloud

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// ReplicationGroup is a Redis cluster. No read gives its token.
type ReplicationGroup struct {
	ID                       string
	Description              string
	EngineVersion            string // Such as "6.2.6" or "7.1".
	KMSKeyID                 string // Given as a key's ID or ARN, answered as its ARN.
	TransitEncryptionEnabled bool
	UserGroupIDs             []string

	// Only in answers.
	TransitEncryptionMode     string
	PrimaryEndpoint           string // Changes with TransitEncryptionEnabled.
	AuthTokenEnabled          bool
	AuthTokenLastModifiedDate string // Empty until there has been a token.
}

// HeldReplicationGroup is a group with its secrets.
type HeldReplicationGroup struct {
	ReplicationGroup
	// Tokens are those that work, oldest first. "" stands for access without one.
	Tokens []string
}

// ReplicationGroupChange leaves alone whatever is nil or empty.
type ReplicationGroupChange struct {
	Description              *string
	EngineVersion            string
	TransitEncryptionEnabled *bool
	TransitEncryptionMode    string // "preferred" or "required".
	UserGroupIDs             *[]string
	AuthToken                string
	AuthTokenUpdateStrategy  string // "ROTATE", the default, "SET" or "DELETE".
}

var replicationGroups table[HeldReplicationGroup] = func(h *Holdings) map[string]HeldReplicationGroup { return h.ReplicationGroups }

// CreateReplicationGroup creates a group, with a token unless that is empty.
func (c *Client) CreateReplicationGroup(group ReplicationGroup, authToken string) error {
	return replicationGroups.create(c, "CreateReplicationGroup", group.ID, func(*Holdings) (HeldReplicationGroup, error) {
		held := HeldReplicationGroup{group, []string{authToken}}
		if group.KMSKeyID != "" && !strings.HasPrefix(group.KMSKeyID, "arn:") {
			held.KMSKeyID = fmt.Sprintf("arn:aws:kms:%s:%s:key/%s", Region, Account, group.KMSKeyID)
		}
		if group.TransitEncryptionEnabled {
			held.TransitEncryptionMode = "required"
		}
		if authToken != "" {
			held.AuthTokenLastModifiedDate = now()
		}
		return held, held.check()
	})
}

// DescribeReplicationGroup reads a group.
func (c *Client) DescribeReplicationGroup(id string) (ReplicationGroup, error) {
	held, err := replicationGroups.get(c, id)
	group := held.ReplicationGroup
	group.AuthTokenEnabled = held.hasToken()
	group.PrimaryEndpoint = id + ".cache.example"
	if group.TransitEncryptionEnabled {
		group.PrimaryEndpoint = "master." + group.PrimaryEndpoint
	}
	return group, err
}

// ModifyReplicationGroup changes a group in place.
func (c *Client) ModifyReplicationGroup(id string, change ReplicationGroupChange) error {
	return replicationGroups.update(c, "ModifyReplicationGroup", id, func(g *HeldReplicationGroup) error {
		if err := g.changeEncryption(change); err != nil {
			return err
		}
		if change.Description != nil {
			g.Description = *change.Description
		}
		if change.UserGroupIDs != nil {
			g.UserGroupIDs = *change.UserGroupIDs
		}
		g.EngineVersion = cmp.Or(change.EngineVersion, g.EngineVersion)
		if err := g.changeToken(change.AuthToken, change.AuthTokenUpdateStrategy); err != nil {
			return err
		}
		return g.check()
	})
}

// DeleteReplicationGroup deletes a group.
func (c *Client) DeleteReplicationGroup(id string) error {
	return replicationGroups.remove(c, "DeleteReplicationGroup", id)
}

func (g *HeldReplicationGroup) changeEncryption(change ReplicationGroupChange) error {
	if on := change.TransitEncryptionEnabled; on != nil && *on != g.TransitEncryptionEnabled {
		if g.engineBefore(7, 0, 5) {
			return invalid("in-transit encryption is fixed at creation below engine 7.0.5")
		}
		if *on && change.TransitEncryptionMode != "preferred" {
			return invalid("in-transit encryption must be turned on in the mode preferred")
		}
		g.TransitEncryptionEnabled, g.TransitEncryptionMode = *on, ""
	}
	g.TransitEncryptionMode = cmp.Or(change.TransitEncryptionMode, g.TransitEncryptionMode)
	return nil
}

func (g *HeldReplicationGroup) changeToken(token, strategy string) error {
	latest := g.Tokens[len(g.Tokens)-1]
	switch {
	case token == "" && strategy == "":
		return nil
	case g.engineBefore(5, 0, 6):
		return invalid("the token is fixed at creation below engine 5.0.6")
	case strategy == "DELETE":
		if len(g.UserGroupIDs) == 0 {
			return invalid("a token can be deleted only while moving to user groups")
		}
		g.Tokens = []string{""}
	case token == "":
		return invalid("the strategy %s needs a token", strategy)
	case strategy == "SET":
		if len(g.Tokens) < 2 || token != latest {
			return invalid("SET takes the token of the last ROTATE")
		}
		g.Tokens = []string{token}
	default:
		g.Tokens = []string{latest, token}
	}
	g.AuthTokenLastModifiedDate = now()
	return nil
}

var tokenSyntax = regexp.MustCompile(`^([A-Za-z0-9!&#$^<>-]{16,128})?$`)

func (g *HeldReplicationGroup) check() error {
	switch {
	case !tokenSyntax.MatchString(g.Tokens[len(g.Tokens)-1]):
		return invalid("a token is 16 to 128 letters, digits and the symbols !&#$^<>-")
	case g.hasToken() && !g.TransitEncryptionEnabled:
		return invalid("a token needs in-transit encryption")
	}
	return nil
}

func (g *HeldReplicationGroup) hasToken() bool {
	return slices.ContainsFunc(g.Tokens, func(token string) bool { return token != "" })
}

func (g *HeldReplicationGroup) engineBefore(version ...int) bool {
	running := make([]int, 3)
	_, _ = fmt.Sscanf(g.EngineVersion, "%d.%d.%d", &running[0], &running[1], &running[2]) // Missing parts stay 0.
	return slices.Compare(running, version) < 0
}
