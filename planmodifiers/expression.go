package planmodifiers

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// target is a path expression, taken apart once.
type target struct {
	path.Expression
	steps    path.ExpressionSteps
	relative bool
	climbs   int // How many of the first steps go to the parent.
}

func newTarget(expression path.Expression) target {
	steps := expression.Steps()
	t := target{Expression: expression, steps: steps}
	// Only merging tells whether an expression starts where it is used.
	t.relative = len(path.MatchRoot("any").Merge(expression).Steps()) > len(steps)
	for t.climbs < len(steps) && steps[t.climbs].Equal(path.ExpressionStepParent{}) {
		t.climbs++
	}
	return t
}

// resolve returns the node that expression names, seen from n.
func (n *node) resolve(expression target) (*node, error) {
	for !expression.relative && n.parent != nil {
		n = n.parent
	}
	for _, step := range expression.steps {
		if n = n.follow(step); n == nil {
			return nil, fmt.Errorf("the path %q matches nothing in the schema", expression)
		}
	}
	if n.parent == nil {
		return nil, fmt.Errorf("the path %q is the whole resource, not an attribute", expression)
	}
	return n, nil
}

// resolveOne is resolve for an expression that must name a single value.
func (n *node) resolveOne(expression target) (*node, error) {
	for _, step := range expression.steps {
		if wildcard(step) {
			return nil, fmt.Errorf("the path %q must name one value, not any element", expression)
		}
	}
	return n.resolve(expression)
}

func wildcard(step path.ExpressionStep) bool {
	switch step.(type) {
	case path.ExpressionStepElementKeyIntAny, path.ExpressionStepElementKeyStringAny, path.ExpressionStepElementKeyValueAny:
		return true
	}
	return false
}

func (n *node) follow(step path.ExpressionStep) *node {
	var container tftypes.Type
	switch step := step.(type) {
	case path.ExpressionStepParent:
		return n.parent
	case path.ExpressionStepAttributeNameExact:
		return n.fields[string(step)]
	case path.ExpressionStepElementKeyIntAny, path.ExpressionStepElementKeyIntExact:
		container = tftypes.List{}
	case path.ExpressionStepElementKeyStringAny, path.ExpressionStepElementKeyStringExact:
		container = tftypes.Map{}
	case path.ExpressionStepElementKeyValueAny:
		container = tftypes.Set{}
	}
	if container == nil || !n.typ.Is(container) {
		return nil
	}
	return n.element
}

// find returns the site that expression names, seen from s, whose node has resolved it to one.
func (s *site) find(expression target) *site {
	return s.origin(expression).appendFound(nil, expression.steps[expression.climbs:])[0]
}

// origin returns the site from which expression, seen from s, goes down.
func (s *site) origin(expression target) *site {
	for climbed := 0; s.up != nil && (!expression.relative || climbed < expression.climbs); climbed++ {
		s = s.up
	}
	return s
}

func (s *site) appendFound(found []*site, steps path.ExpressionSteps) []*site {
	if len(steps) == 0 {
		return append(found, s)
	}
	var next []*site
	switch step := steps[0].(type) {
	case path.ExpressionStepParent:
		next = []*site{s.up}
	case path.ExpressionStepAttributeNameExact:
		next = []*site{s.field(string(step))}
	case path.ExpressionStepElementKeyStringExact:
		next = []*site{s.field(string(step))}
	case path.ExpressionStepElementKeyIntExact:
		next = []*site{s.position(int(step))}
	default:
		if !tfvalue.Present(s.desired) || s.rule != nil {
			return append(found, s) // Only the whole can be compared.
		}
		next = s.everyElement()
	}
	for _, child := range next {
		found = child.appendFound(found, steps[1:])
	}
	return found
}

// everyElement includes the elements that only prior state holds.
func (s *site) everyElement() []*site {
	var all []*site
	for key := range tfvalue.Fields(s.desired) {
		all = append(all, s.field(key))
	}
	for key := range tfvalue.Fields(s.prior) {
		if gone := s.field(key); gone.desired.IsNull() {
			all = append(all, gone)
		}
	}
	all = append(all, s.pairedItems()...)
	for _, gone := range s.leftover {
		all = append(all, s.stranger(unpaired, gone))
	}
	return all
}

// locate returns the site at a path of the framework's, starting from the resource's site.
func (s *site) locate(ctx context.Context, at path.Path) (found *site, ok bool) {
	for _, step := range at.Steps() {
		switch step := step.(type) {
		case path.PathStepAttributeName:
			s = s.field(string(step))
		case path.PathStepElementKeyString:
			s = s.field(string(step))
		case path.PathStepElementKeyInt:
			s = s.itemFor(int(step), tftypes.Value{})
		case path.PathStepElementKeyValue:
			element, err := step.ToTerraformValue(ctx)
			if err != nil {
				return nil, false
			}
			s = s.itemFor(unpaired, element)
		}
	}
	return s, s.node != untyped && s.up != nil
}
