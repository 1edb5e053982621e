package cloud

import (
	"maps"
	"slices"
	"strconv"
)

// ReferenceAttribute names a predefined policy.
const ReferenceAttribute = "Reference-Security-Policy"

// Policy is an SSL negotiation policy of a load balancer. No call modifies one.
type Policy struct {
	LoadBalancerName string
	Name             string
	TypeName         string
	// Attributes is answered with all 93 switches, false ones too, and with the
	// reference if the policy was made from one.
	Attributes map[string]string
}

var policies table[Policy] = func(h *Holdings) map[string]Policy { return h.Policies }

// CreatePolicy creates a policy on an existing load balancer.
func (c *Client) CreatePolicy(policy Policy) error {
	return policies.create(c, "CreatePolicy", policy.LoadBalancerName+":"+policy.Name, func(h *Holdings) (_ Policy, err error) {
		if _, err = loadBalancers.find(h, policy.LoadBalancerName); err == nil {
			policy.Attributes, err = expandPolicy(policy.Attributes)
		}
		return policy, err
	})
}

// DescribePolicy reads a policy.
func (c *Client) DescribePolicy(loadBalancerName, name string) (Policy, error) {
	return policies.get(c, loadBalancerName+":"+name)
}

// DeletePolicy deletes a policy.
func (c *Client) DeletePolicy(loadBalancerName, name string) error {
	return policies.remove(c, "DeletePolicy", loadBalancerName+":"+name)
}

func expandPolicy(sent map[string]string) (map[string]string, error) {
	// AWS documents neither its defaults for an empty policy nor what it does with a
	// switch that contradicts the reference. Here they are 2016-08, and a refusal.
	if len(sent) == 0 {
		sent = map[string]string{ReferenceAttribute: "ELBSecurityPolicy-2016-08"}
	}
	reference, predefined := sent[ReferenceAttribute]
	enabled, known := predefinedPolicies[reference]
	if predefined && !known {
		return nil, invalid("there is no predefined policy %q", reference)
	}
	answer := map[string]string{}
	for _, name := range policySwitches {
		answer[name] = strconv.FormatBool(slices.Contains(enabled, name))
	}
	for name, value := range sent {
		switch implied, exists := answer[name]; {
		case name == ReferenceAttribute:
		case !exists:
			return nil, invalid("there is no policy attribute %q", name)
		case value != "true" && value != "false":
			return nil, invalid("%s must be true or false", name)
		case predefined && value != implied:
			return nil, invalid("%s contradicts the predefined policy", name)
		}
	}
	maps.Copy(answer, sent)
	return answer, nil
}
