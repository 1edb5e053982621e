package main

import (
	"encoding/json"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfsettle/tfsettle/internal/advice"
)

// holders gathers the values of a plan that may be sensitive, and are in no instance.
type holders struct {
	schemas *schemas
	// covered holds the addresses of the instances.
	covered map[string]bool
	all     []advice.Holder
}

func holdersOf(plan *tfjson.Plan, schemas *schemas, instances []*advice.Instance) []advice.Holder {
	h := holders{schemas: schemas, covered: map[string]bool{}}
	for _, instance := range instances {
		h.covered[instance.Address] = true
	}
	for _, output := range plan.OutputChanges {
		h.addChange(nil, output)
	}
	for _, r := range slices.Concat(plan.ResourceChanges, plan.ResourceDrift) {
		if r != nil && (!h.covered[r.Address] || r.DeposedKey != "") {
			h.addChange(schemas.ofMode(r.Mode, r.ProviderName, r.Type), r.Change)
		}
	}
	if state := plan.PriorState; state != nil && state.Values != nil {
		h.addState(state.Values.RootModule)
	}
	h.addConfiguration(plan)
	return h.all
}

func (h *holders) add(schema *advice.Node, plain, sensitive any) {
	h.all = append(h.all, advice.Holder{Schema: schema, Value: advice.NewValue(plain, nil, sensitive)})
}

func (h *holders) addChange(schema *advice.Node, change *tfjson.Change) {
	if change != nil {
		h.add(schema, change.Before, change.BeforeSensitive)
		h.add(schema, change.After, change.AfterSensitive)
	}
}

// addState is for what only state shows: the data sources that were read, and the resources outside a -target.
func (h *holders) addState(module *tfjson.StateModule) {
	if module == nil {
		return
	}
	for _, r := range module.Resources {
		if r != nil && !h.covered[r.Address] {
			var marks any
			_ = json.Unmarshal(r.SensitiveValues, &marks) // It is valid JSON, or absent.
			h.add(h.schemas.ofMode(r.Mode, r.ProviderName, r.Type), r.AttributeValues, marks)
		}
	}
	for _, child := range module.ChildModules {
		h.addState(child)
	}
}

func (h *holders) addConfiguration(plan *tfjson.Plan) {
	if plan.Config == nil {
		return
	}
	for _, provider := range plan.Config.ProviderConfigs {
		if provider != nil {
			h.addArguments(plan, h.schemas.ofProvider(provider.FullName), provider.Expressions)
		}
	}
	eachModule(plan, func(_ string, module *tfjson.ConfigModule, call *tfjson.ModuleCall) {
		for _, r := range module.Resources {
			if r != nil && plan.Config.ProviderConfigs[r.ProviderConfigKey] != nil { // Only here is a write-only value.
				h.addArguments(plan, h.schemas.ofMode(r.Mode, plan.Config.ProviderConfigs[r.ProviderConfigKey].FullName, r.Type), r.Expressions)
			}
		}
		for name, variable := range module.Variables {
			if variable == nil || !variable.Sensitive {
				continue
			}
			h.add(nil, variable.Default, true)
			if call != nil {
				h.addArgument(plan, call.Expressions[name])
			} else if plan.Variables[name] != nil {
				h.add(nil, plan.Variables[name].Value, true)
			}
		}
	})
}

// addArguments adds those arguments of a block that its schema keeps secret.
func (h *holders) addArguments(plan *tfjson.Plan, block *advice.Node, arguments map[string]*tfjson.Expression) {
	if block == nil {
		return
	}
	for name, argument := range arguments {
		switch node := block.Fields[name]; {
		case node == nil || argument == nil || argument.ExpressionData == nil:
		case node.Sensitive || node.WriteOnly:
			h.addArgument(plan, argument)
		default:
			for _, nested := range argument.NestedBlocks {
				h.addArguments(plan, node.Element, nested)
			}
		}
	}
}

// addArgument adds a secret argument's constant, or the root variable that is all that it refers to.
func (h *holders) addArgument(plan *tfjson.Plan, argument *tfjson.Expression) {
	h.add(nil, constantOf(argument), true)
	if argument != nil && argument.ExpressionData != nil && len(argument.References) == 1 {
		if name, ok := strings.CutPrefix(argument.References[0], "var."); ok && plan.Variables[name] != nil {
			h.add(nil, plan.Variables[name].Value, true)
		}
	}
}
