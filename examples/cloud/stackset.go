package cloud

import (
	"maps"
	"slices"
)

// StackSet is one stack that is deployed to several accounts.
type StackSet struct {
	Stack
	Accounts []string
}

// HeldStackSet is a stack set with nothing masked.
type HeldStackSet struct {
	HeldStack
	// Instances has the parameters that each account was given.
	Instances map[string]map[string]string
}

var stackSets table[HeldStackSet] = func(h *Holdings) map[string]HeldStackSet { return h.StackSets }

// CreateStackSet creates a stack set with no accounts.
func (c *Client) CreateStackSet(in StackInput) error {
	return stackSets.create(c, "CreateStackSet", in.Name, func(*Holdings) (HeldStackSet, error) {
		stack, err := newStack(in, nil)
		return HeldStackSet{stack, map[string]map[string]string{}}, err
	})
}

// DescribeStackSet reads a stack set.
func (c *Client) DescribeStackSet(name string) (StackSet, error) {
	held, err := stackSets.get(c, name)
	if err != nil {
		return StackSet{}, err
	}
	stack, err := held.masked()
	return StackSet{stack, slices.Sorted(maps.Keys(held.Instances))}, err
}

// UpdateStackSet updates a stack set and all its accounts.
func (c *Client) UpdateStackSet(in StackInput) error {
	return stackSets.update(c, "UpdateStackSet", in.Name, func(s *HeldStackSet) (err error) {
		s.HeldStack, err = newStack(in, s.Parameters)
		for account := range s.Instances {
			s.Instances[account] = s.Parameters
		}
		return err
	})
}

// CreateStackInstance gives an account the parameters that the stack set holds now.
func (c *Client) CreateStackInstance(name, account string) error {
	return stackSets.update(c, "CreateStackInstance", name, func(s *HeldStackSet) error {
		s.Instances[account] = s.Parameters
		return nil
	})
}

// DeleteStackInstance takes the stack out of an account.
func (c *Client) DeleteStackInstance(name, account string) error {
	return stackSets.update(c, "DeleteStackInstance", name, func(s *HeldStackSet) error {
		delete(s.Instances, account)
		return nil
	})
}

// DeleteStackSet deletes a stack set that has no accounts left.
func (c *Client) DeleteStackSet(name string) error {
	return c.write("DeleteStackSet", func(h *Holdings) error {
		set, err := stackSets.find(h, name)
		if len(set.Instances) > 0 {
			return invalid("the stack set still has instances")
		}
		delete(h.StackSets, name)
		return err
	})
}
