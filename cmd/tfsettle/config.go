package main

import (
	"regexp"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfsettle/tfsettle/internal/advice"
)

// block is what the configuration says of one resource block.
type block struct {
	config *advice.Config
	region string
	// source names the block in its module's source, which many calls may share. It is empty in the root module.
	source string
}

var instanceKey = regexp.MustCompile(`\[(?:\d+|"(?:[^"\\]|\\.)*")\]`)

func withoutKeys(address string) string { return instanceKey.ReplaceAllString(address, "") }

// eachModule calls visit with the prefix of each module's addresses. call is nil for the root.
func eachModule(plan *tfjson.Plan, visit func(prefix string, module *tfjson.ConfigModule, call *tfjson.ModuleCall)) {
	var descend func(prefix string, module *tfjson.ConfigModule, call *tfjson.ModuleCall)
	descend = func(prefix string, module *tfjson.ConfigModule, call *tfjson.ModuleCall) {
		if module == nil {
			return
		}
		visit(prefix, module, call)
		for name, call := range module.ModuleCalls {
			if call != nil {
				descend(prefix+"module."+name+".", call.Module, call)
			}
		}
	}
	if plan.Config != nil {
		descend("", plan.Config.RootModule, nil)
	}
}

// blocksOf returns the resource blocks of plan, by their addresses without keys.
func blocksOf(plan *tfjson.Plan) map[string]block {
	sources := map[string]advice.Source{}
	for _, resource := range managed(plan.ResourceChanges) {
		address, source := withoutKeys(resource.Address), advice.Kept
		if actions := resource.Change.Actions; actions.Create() || actions.Replace() {
			source = advice.New
		}
		sources[address] = max(sources[address], source)
	}
	blocks := map[string]block{}
	eachModule(plan, func(prefix string, module *tfjson.ConfigModule, call *tfjson.ModuleCall) {
		sourceOf := func(reference string) advice.Source {
			names := strings.SplitN(withoutKeys(reference), ".", 3)
			if source, ok := sources[prefix+strings.Join(names[:min(len(names), 2)], ".")]; ok {
				return source
			}
			return advice.Untraced
		}
		for _, resource := range module.Resources {
			if resource == nil {
				continue
			}
			b := block{config: &advice.Config{Sets: map[string]advice.Source{}}}
			if call != nil {
				b.source = call.Source + " " + resource.Address
			}
			addExpressions(b.config, "", resource.Expressions, sourceOf)
			if provider := plan.Config.ProviderConfigs[resource.ProviderConfigKey]; provider != nil {
				b.region, _ = constantOf(provider.Expressions["region"]).(string)
			}
			blocks[prefix+resource.Address] = b
		}
	})
	return blocks
}

func addExpressions(config *advice.Config, prefix string, expressions map[string]*tfjson.Expression, sourceOf func(reference string) advice.Source) {
	for name, expression := range expressions {
		if expression == nil || expression.ExpressionData == nil {
			continue
		}
		path := prefix + name
		source := config.Sets[path]
		for _, reference := range expression.References {
			source = max(source, sourceOf(reference))
		}
		if len(expression.References) == 0 && constantOf(expression) == nil { // A function, or a single block.
			source = max(source, advice.Untraced)
		}
		config.Sets[path] = source
		for _, nested := range expression.NestedBlocks {
			config.Sets[path+"[*]"] = advice.Untraced
			addExpressions(config, path+"[*].", nested, sourceOf)
		}
	}
}

func constantOf(expression *tfjson.Expression) any {
	if expression == nil || expression.ExpressionData == nil || len(expression.References) > 0 {
		return nil
	}
	return expression.ConstantValue
}
