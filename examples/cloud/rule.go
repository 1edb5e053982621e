package cloud

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A security group in a peered VPC, and its owner. Any other group that is named
// without an owner is the caller's.
const (
	PeerAccount = "444455556666"
	PeerGroup   = "sg-0fedcba9876543210"
)

// Rule lets one security group reach another.
type Rule struct {
	ID               string // Only in answers.
	Type             string // "ingress" or "egress".
	SecurityGroupID  string
	Protocol         string // Answered by name where it has one.
	FromPort, ToPort int64  // Ignored, and answered as 0, where the protocol has no name.
	Description      string
	Source           GroupReference
}

// GroupReference has either a GroupID or a GroupName. Answers always have the UserID.
type GroupReference struct{ UserID, GroupID, GroupName string }

var (
	rules table[Rule] = func(h *Holdings) map[string]Rule { return h.Rules }

	groupIDSyntax = regexp.MustCompile(`^sg-([0-9a-f]{8}|[0-9a-f]{17})$`)
	protocolNames = map[string]string{
		"6": "tcp", "17": "udp", "1": "icmp", "58": "icmpv6",
		"tcp": "tcp", "udp": "udp", "icmp": "icmp", "icmpv6": "icmpv6",
	}
)

// AuthorizeRule creates a rule and returns its ID, which is never used again.
func (c *Client) AuthorizeRule(rule Rule) (id string, err error) {
	err = c.write("AuthorizeRule", func(h *Holdings) error {
		if err := cmp.Or(rule.resolveProtocol(), rule.Source.resolveOwner()); err != nil {
			return err
		}
		for _, other := range h.Rules {
			if other.ID, other.Description = rule.ID, rule.Description; other == rule {
				return invalid("the rule already exists")
			}
		}
		id = fmt.Sprintf("sgr-%017x", len(h.Writes))
		rule.ID = id
		h.Rules[id] = rule
		return nil
	})
	return id, err
}

// DescribeRule reads a rule.
func (c *Client) DescribeRule(id string) (Rule, error) { return rules.get(c, id) }

// UpdateRuleDescription changes the only part of a rule that can change.
func (c *Client) UpdateRuleDescription(id, description string) error {
	return rules.update(c, "UpdateRuleDescription", id, func(rule *Rule) error {
		rule.Description = description
		return nil
	})
}

// RevokeRule deletes a rule.
func (c *Client) RevokeRule(id string) error { return rules.remove(c, "RevokeRule", id) }

func (r *Rule) resolveProtocol() error {
	if name, ok := protocolNames[r.Protocol]; ok {
		r.Protocol = name
		return nil
	}
	if number, err := strconv.Atoi(r.Protocol); err != nil || number < -1 || number > 255 {
		return invalid("there is no protocol %q", r.Protocol)
	}
	r.FromPort, r.ToPort = 0, 0
	return nil
}

func (g *GroupReference) resolveOwner() error {
	switch {
	case g.GroupID == "" && g.GroupName != "" && !strings.HasPrefix(g.GroupName, "sg-"):
	case g.GroupName != "" || !groupIDSyntax.MatchString(g.GroupID):
		return invalid("the source needs either a group ID, with the owner apart, or a group name")
	case g.GroupID == PeerGroup:
		g.UserID = cmp.Or(g.UserID, PeerAccount)
	}
	g.UserID = cmp.Or(g.UserID, Account)
	return nil
}
