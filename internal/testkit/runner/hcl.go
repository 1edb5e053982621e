package runner

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/step"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// renderer writes Go values as HCL. It leaves judging them to the CLI.
type renderer struct{ usesUnknown bool }

// sensitive is a configured value that is marked as a sensitive variable's is.
type sensitive struct{ value any }

const requirementHCL = "terraform {\nrequired_providers {\ntest = { source = \"" + providerSource + "\" }\n}\n}\n"

func providerHCL(schema *tfschema.Node, config plantest.Values) string {
	return requirementHCL + fmt.Sprintf("provider \"test\" {\n%s}\n", new(renderer).body(schema, config))
}

// resourceHCL needs a serial that no earlier step had, so that its unknowns are unknown again.
func resourceHCL(typeName string, schema *tfschema.Node, config plantest.Values, options step.Options, serial int) string {
	config = maps.Clone(config)
	for _, name := range options.Sensitive {
		if tfschema.Simplify(config[name]) != nil {
			config[name] = sensitive{config[name]}
		}
	}
	var r renderer
	text := fmt.Sprintf("resource %q \"test\" {\nprovider = test\n%slifecycle {\nignore_changes = [%s]\n}\n}\n",
		typeName, r.body(schema, config), strings.Join(options.IgnoreChanges, ", "))
	return text + r.sourceOfUnknowns(serial)
}

func dataHCL(typeName string, schema *tfschema.Node, config plantest.Values) string {
	var r renderer
	text := fmt.Sprintf("data %q \"test\" {\nprovider = test\n%s}\n", typeName, r.body(schema, config))
	return text + r.sourceOfUnknowns(0)
}

func (r *renderer) sourceOfUnknowns(serial int) string {
	if !r.usesUnknown {
		return ""
	}
	return fmt.Sprintf("resource \"terraform_data\" \"unknown\" {\ninput = \"key\"\ntriggers_replace = %d\n}\n", serial)
}

func (r *renderer) body(schema *tfschema.Node, values plantest.Values) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(values)) {
		node, value := schema.Child(tftypes.AttributeName(name)), tfschema.Simplify(values[name])
		switch {
		case value == nil:
		case node.Block:
			text.WriteString(r.blocks(name, node, value, false))
		default:
			fmt.Fprintf(&text, "%s = %s\n", name, r.expression(node, value))
		}
	}
	return text.String()
}

// blocks writes dynamic blocks where their number is unknown.
func (r *renderer) blocks(name string, node *tfschema.Node, value any, unknown bool) string {
	dynamic := func(each, body string) string {
		return fmt.Sprintf("dynamic %q {\nfor_each = %s\ncontent {\n%s}\n}\n", name, r.unknown(each), body)
	}
	switch value := tfschema.Simplify(value).(type) {
	case step.Later:
		if text := r.blocks(name, node, value.Value, true); text != "" {
			return text
		}
		if node.Element != nil {
			node = node.Element
		}
		return dynamic("[]", r.body(node, node.UnknownBody(nil)))
	case []any:
		var text strings.Builder
		for _, element := range value {
			text.WriteString(r.blocks(name, node.Child(nil), element, unknown))
		}
		return text.String()
	case map[string]any:
		if unknown {
			return dynamic("[0]", r.body(node, value))
		}
		return fmt.Sprintf("%s {\n%s}\n", name, r.body(node, value))
	case nil:
		return ""
	}
	return fmt.Sprintf("%s = %s\n", name, r.expression(node, value))
}

func (r *renderer) expression(node *tfschema.Node, value any) string {
	var parts []string
	switch value := tfschema.Simplify(value).(type) {
	case nil:
		return "null"
	case step.Later:
		return r.unknown(r.expression(node, value.Value))
	case sensitive:
		return "sensitive(" + r.expression(node, value.value) + ")"
	case string:
		return quote(value)
	case []any:
		for _, element := range value {
			parts = append(parts, r.expression(node.Child(nil), element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if node.Fields == nil || tfschema.Simplify(value[key]) != nil {
				parts = append(parts, quote(key)+" = "+r.expression(node.Child(tftypes.AttributeName(key)), value[key]))
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return fmt.Sprint(value)
	}
}

// unknown looks the value up under an unknown key. Passing the value itself through
// terraform_data would put a secret in that resource's plan and state.
func (r *renderer) unknown(expression string) string {
	r.usesUnknown = true
	return "{ key = " + expression + " }[terraform_data.unknown.output]"
}

// hclEscapes turns a JSON string into HCL, which has templates, and neither \b nor \f.
var hclEscapes = strings.NewReplacer(`\\`, `\\`, `\b`, `\u0008`, `\f`, `\u000c`, "$", `\u0024`, "%", `\u0025`)

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return hclEscapes.Replace(string(quoted))
}
