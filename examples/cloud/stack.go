package cloud

import (
	"maps"

	"go.yaml.in/yaml/v3"
)

// Mask is the answer for every NoEcho parameter. Sent back, it is stored as the value.
const Mask = "****"

// Parameter is a parameter in a request. One that is left out gets the template's
// default, not its previous value.
type Parameter struct {
	Value            string
	UsePreviousValue bool
}

// StackInput is a request to create or update a stack or a stack set.
type StackInput struct {
	Name         string
	TemplateBody string
	Parameters   map[string]Parameter
	Tags         map[string]string
}

// Stack is a CloudFormation stack.
type Stack struct {
	Name            string
	TemplateBody    string
	Parameters      map[string]string // All that the template declares, with NoEcho ones masked.
	Tags            map[string]string
	LastUpdatedTime string
}

// HeldStack is a stack with nothing masked.
type HeldStack Stack

// Declaration is a template's entry for a parameter.
type Declaration struct {
	Default *string `yaml:"Default"`
	NoEcho  string  `yaml:"NoEcho"`
}

var stacks table[HeldStack] = func(h *Holdings) map[string]HeldStack { return h.Stacks }

// GetTemplateSummary returns the parameters that a JSON or YAML template declares.
func (c *Client) GetTemplateSummary(templateBody string) (map[string]Declaration, error) {
	return declarations(templateBody)
}

// CreateStack creates a stack.
func (c *Client) CreateStack(in StackInput) error {
	return stacks.create(c, "CreateStack", in.Name, func(*Holdings) (HeldStack, error) { return newStack(in, nil) })
}

// DescribeStack reads a stack.
func (c *Client) DescribeStack(name string) (Stack, error) {
	held, err := stacks.get(c, name)
	if err != nil {
		return Stack{}, err
	}
	return held.masked()
}

// UpdateStack returns [ErrNoUpdates] if nothing would change.
func (c *Client) UpdateStack(in StackInput) error {
	return stacks.update(c, "UpdateStack", in.Name, func(s *HeldStack) error {
		next, err := newStack(in, s.Parameters)
		if err == nil && next.TemplateBody == s.TemplateBody && maps.Equal(next.Parameters, s.Parameters) && maps.Equal(next.Tags, s.Tags) {
			return ErrNoUpdates
		}
		*s = next
		return err
	})
}

// DeleteStack deletes a stack.
func (c *Client) DeleteStack(name string) error { return stacks.remove(c, "DeleteStack", name) }

func declarations(templateBody string) (map[string]Declaration, error) {
	var template struct {
		Parameters map[string]Declaration `yaml:"Parameters"`
	}
	if yaml.Unmarshal([]byte(templateBody), &template) != nil {
		return nil, invalid("the template is not well formed")
	}
	return template.Parameters, nil
}

func newStack(in StackInput, previous map[string]string) (HeldStack, error) {
	stack := HeldStack{in.Name, in.TemplateBody, map[string]string{}, in.Tags, now()}
	declared, err := declarations(in.TemplateBody)
	if err != nil {
		return stack, err
	}
	for key := range in.Parameters {
		if _, ok := declared[key]; !ok {
			return stack, invalid("the template has no parameter %s", key)
		}
	}
	for key, declaration := range declared {
		parameter, sent := in.Parameters[key]
		value, had := previous[key]
		switch {
		case parameter.UsePreviousValue && (parameter.Value != "" || !had):
			return stack, invalid("UsePreviousValue for %s needs a previous value and no new one", key)
		case parameter.UsePreviousValue:
		case sent:
			value = parameter.Value
		case declaration.Default != nil:
			value = *declaration.Default
		default:
			return stack, invalid("the parameter %s must have a value", key)
		}
		stack.Parameters[key] = value
	}
	return stack, nil
}

func (s HeldStack) masked() (Stack, error) {
	declared, err := declarations(s.TemplateBody)
	for key, declaration := range declared {
		if declaration.NoEcho == "true" {
			s.Parameters[key] = Mask
		}
	}
	return Stack(s), err
}
