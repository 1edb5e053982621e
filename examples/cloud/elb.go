package cloud

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
)

// DefaultDesyncMitigationMode is the mode of a load balancer that was given none.
const DefaultDesyncMitigationMode = "defensive"

// LoadBalancer is a Classic Load Balancer.
type LoadBalancer struct {
	Name                 string
	VPCID                string
	SecurityGroups       []string // Answered sorted.
	IdleTimeout          int64
	DesyncMitigationMode string

	// Only in answers.
	DNSName               string
	SourceSecurityGroupID string // The first of SecurityGroups.
}

var loadBalancers table[LoadBalancer] = func(h *Holdings) map[string]LoadBalancer { return h.LoadBalancers }

// DefaultSecurityGroup returns the ID of the group that a load balancer in the VPC
// gets when it is created with none.
func (c *Client) DefaultSecurityGroup(vpcID string) (string, error) {
	return fmt.Sprintf("sg-0%.8x", sha256.Sum256([]byte(vpcID))), nil
}

// CreateLoadBalancer creates a load balancer, with defaults for what is empty.
func (c *Client) CreateLoadBalancer(lb LoadBalancer) error {
	return loadBalancers.create(c, "CreateLoadBalancer", lb.Name, func(*Holdings) (LoadBalancer, error) {
		lb.DNSName = lb.Name + ".elb.example"
		lb.IdleTimeout = cmp.Or(lb.IdleTimeout, 60)
		lb.DesyncMitigationMode = cmp.Or(lb.DesyncMitigationMode, DefaultDesyncMitigationMode)
		if len(lb.SecurityGroups) == 0 {
			group, err := c.DefaultSecurityGroup(lb.VPCID)
			if err != nil {
				return lb, err
			}
			lb.SecurityGroups = []string{group}
		}
		err := lb.attach(lb.SecurityGroups)
		return lb, err
	})
}

// DescribeLoadBalancer reads a load balancer.
func (c *Client) DescribeLoadBalancer(name string) (LoadBalancer, error) {
	return loadBalancers.get(c, name)
}

// ApplySecurityGroups replaces the whole set of groups. It refuses an empty one,
// and no call resets it.
func (c *Client) ApplySecurityGroups(name string, groups []string) error {
	return loadBalancers.update(c, "ApplySecurityGroups", name, func(lb *LoadBalancer) error { return lb.attach(groups) })
}

// ModifyLoadBalancerAttributes sets those of its arguments that are not zero.
func (c *Client) ModifyLoadBalancerAttributes(name string, idleTimeout int64, desyncMitigationMode string) error {
	return loadBalancers.update(c, "ModifyLoadBalancerAttributes", name, func(lb *LoadBalancer) error {
		lb.IdleTimeout = cmp.Or(idleTimeout, lb.IdleTimeout)
		lb.DesyncMitigationMode = cmp.Or(desyncMitigationMode, lb.DesyncMitigationMode)
		return nil
	})
}

// DeleteLoadBalancer deletes a load balancer and its policies.
func (c *Client) DeleteLoadBalancer(name string) error {
	return c.write("DeleteLoadBalancer", func(h *Holdings) error {
		_, err := loadBalancers.find(h, name)
		delete(h.LoadBalancers, name)
		for key, policy := range h.Policies {
			if policy.LoadBalancerName == name {
				delete(h.Policies, key)
			}
		}
		return err
	})
}

func (lb *LoadBalancer) attach(groups []string) error {
	if len(groups) == 0 {
		return invalid("SecurityGroups must not be empty")
	}
	for _, group := range groups {
		if !groupIDSyntax.MatchString(group) {
			return invalid("%q is not a group ID", group)
		}
	}
	lb.SecurityGroups = slices.Sorted(slices.Values(groups))
	lb.SourceSecurityGroupID = lb.SecurityGroups[0]
	return nil
}
