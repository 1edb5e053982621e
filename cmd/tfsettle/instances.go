package main

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfsettle/tfsettle/internal/advice"
)

// instancesOf returns the resources of plan that have a value before it and after it.
func instancesOf(plan *tfjson.Plan, schemas *schemas) (instances []*advice.Instance, err error) {
	drifted := map[string]*tfjson.Change{}
	for _, resource := range managed(plan.ResourceDrift) {
		drifted[resource.Address] = resource.Change
	}
	blocks := blocksOf(plan)
	for _, resource := range managed(plan.ResourceChanges) {
		change, schema := resource.Change, schemas.of(resource.ProviderName, resource.Type)
		// A resource that is tainted, or replaced on request, has no attribute to blame.
		isKept := change.Actions.NoOp() || change.Actions.Update()
		if change.Before == nil || change.After == nil || !isKept && len(change.ReplacePaths) == 0 {
			continue
		}
		if !describes(schema, change.Before) {
			return nil, fmt.Errorf("-schema: %s has attributes in the plan that its schema lacks. %s where the plan was made", advice.InComment(resource.Type), makeSchema)
		}
		address := withoutKeys(resource.Address)
		block := blocks[address]
		instance := &advice.Instance{
			Provider: resource.ProviderName, Type: resource.Type, Address: resource.Address, Block: cmp.Or(block.source, address),
			Schema: schema, Config: block.config, Region: block.region,
			Have: advice.NewValue(change.Before, nil, change.BeforeSensitive),
		}
		isAllTheSame := change.Actions.NoOp() && reflect.DeepEqual(change.BeforeSensitive, change.AfterSensitive)
		if instance.Want = instance.Have; !isAllTheSame {
			instance.Want = advice.NewValue(change.After, change.AfterUnknown, change.AfterSensitive)
		}
		if drift := drifted[resource.Address]; drift != nil && drift.Before != nil {
			instance.Stored = advice.NewValue(drift.Before, nil, drift.BeforeSensitive)
		}
		for _, steps := range change.ReplacePaths {
			steps, _ := steps.([]any)
			instance.Replacing = append(instance.Replacing, pattern(schema, steps))
		}
		slices.Sort(instance.Replacing)
		instance.Replacing = slices.Compact(instance.Replacing)
		instances = append(instances, instance)
	}
	return instances, nil
}

// describes reports whether schema, if there is one, has all the attributes of a resource.
func describes(schema *advice.Node, resource any) bool {
	attributes, _ := resource.(map[string]any)
	for name := range attributes {
		if schema != nil && schema.Fields[name] == nil {
			return false
		}
	}
	return true
}

func managed(resources []*tfjson.ResourceChange) (current []*tfjson.ResourceChange) {
	for _, resource := range resources {
		if resource != nil && resource.Change != nil && resource.Mode != tfjson.DataResourceMode && resource.DeposedKey == "" {
			current = append(current, resource)
		}
	}
	return current
}

// pattern writes a path with [*] for each element. Without a schema, a map's key passes for an attribute's name.
func pattern(node *advice.Node, steps []any) string {
	var text strings.Builder
	for _, step := range steps {
		if node == nil {
			node = &advice.Node{}
		}
		if name, ok := step.(string); ok && node.Element == nil {
			text.WriteString("." + name)
			node = node.Fields[name]
		} else {
			text.WriteString("[*]")
			node = node.Element
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}
