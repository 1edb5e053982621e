package main

import (
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfsettle/tfsettle/internal/advice"
)

// instancesOf returns the resources of plan that have a value before it and after it.
func instancesOf(plan *tfjson.Plan, schemas *schemas) (instances []*advice.Instance) {
	drifted := map[string]*tfjson.Change{}
	for _, resource := range managed(plan.ResourceDrift) {
		drifted[resource.Address] = resource.Change
	}
	blocks := blocksOf(plan)
	for _, resource := range managed(plan.ResourceChanges) {
		change, schema := resource.Change, schemas.of(resource.ProviderName, resource.Type)
		// A resource that is tainted, or replaced on request, has no attribute to blame.
		if change.Before == nil || change.After == nil || change.Actions.Replace() && len(change.ReplacePaths) == 0 {
			continue
		}
		block := blocks[withoutKeys(resource.Address)]
		instance := &advice.Instance{
			Provider: resource.ProviderName, Type: resource.Type, Address: resource.Address,
			Schema: schema, Config: block.config, Region: block.region,
			Have: advice.NewValue(change.Before, nil, change.BeforeSensitive),
		}
		if instance.Want = instance.Have; !change.Actions.NoOp() {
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
	return instances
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

// secretsOf returns the sensitive values that no instance holds: variables, outputs, and resources that come or go.
func secretsOf(plan *tfjson.Plan) (secrets []*advice.Value) {
	add := func(plain any) { secrets = append(secrets, advice.NewValue(plain, nil, true)) }
	addChange := func(change *tfjson.Change) {
		if change != nil {
			secrets = append(secrets, advice.NewValue(change.Before, nil, change.BeforeSensitive), advice.NewValue(change.After, nil, change.AfterSensitive))
		}
	}
	for _, output := range plan.OutputChanges {
		addChange(output)
	}
	for _, resource := range plan.ResourceChanges {
		if resource != nil && resource.Change != nil && !resource.Change.Actions.NoOp() && !resource.Change.Actions.Update() {
			addChange(resource.Change)
		}
	}
	eachModule(plan, func(prefix string, module *tfjson.ConfigModule, call *tfjson.ModuleCall) {
		for name, variable := range module.Variables {
			if variable == nil || !variable.Sensitive {
				continue
			}
			add(variable.Default)
			if prefix == "" && plan.Variables[name] != nil {
				add(plan.Variables[name].Value)
			} else if call != nil {
				add(constantOf(call.Expressions[name]))
			}
		}
	})
	return secrets
}
