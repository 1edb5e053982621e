package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	makePlan   = `Run "terraform plan -out=saved", and then "terraform show -json saved > plan.json"`
	makeSchema = `Run "terraform providers schema -json > schema.json"`
)

func readPlan(name string) (*tfjson.Plan, error) {
	text, err := readText(name)
	if err != nil {
		return nil, err
	}
	if isBinaryPlan(text) {
		return nil, fmt.Errorf(`%s is a binary plan. Run "terraform show -json %[1]s > plan.json", and give that file`, name)
	}
	var plan tfjson.Plan
	plan.UseJSONNumber(true)
	if err := json.Unmarshal(text, &plan); err != nil || plan.PlannedValues == nil && plan.ResourceChanges == nil {
		return nil, fmt.Errorf("%s %s. %s", name, whatIs(text, err), makePlan)
	}
	return &plan, nil
}

// readSchemas returns no schemas for the name "".
func readSchemas(name string) (*schemas, error) {
	var all tfjson.ProviderSchemas
	if name == "" {
		return newSchemas(all), nil
	}
	text, err := readText(name)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &all); err != nil || all.Schemas == nil {
		return nil, fmt.Errorf("-schema: %s %s. %s", name, whatIs(text, err), makeSchema)
	}
	return newSchemas(all), nil
}

// readText also reads what PowerShell saves: UTF-16 or UTF-8, after a byte order mark.
func readText(name string) ([]byte, error) {
	data, err := os.ReadFile(name)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err == nil && !isBinaryPlan(data) && depthOf(data) > deepest {
		return nil, fmt.Errorf("%s is nested more than %d levels deep, which is the limit", name, deepest)
	}
	return data, err
}

func isBinaryPlan(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// deepest bounds the nesting of a file, since terraform-json reads a block again for each block around it.
const deepest = 256

func depthOf(text []byte) (most int) {
	depth, isInString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			isInString = !isInString
		case isInString:
		case c == '[' || c == '{':
			depth++
			most = max(most, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return most
}

// whatIs describes a file that is not what was asked for. It never passes on err, whose text may quote a value.
func whatIs(text []byte, err error) string {
	var members map[string]json.RawMessage
	_ = json.NewDecoder(bytes.NewReader(text)).Decode(&members) // A stream has more after its first object.
	var syntax *json.SyntaxError
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return "is empty"
	case isBinaryPlan(text):
		return "is a binary plan"
	case members["@level"] != nil:
		return `is the stream of "plan -json", which holds no values`
	case members["encrypted_data"] != nil:
		return "is an encrypted plan or state"
	case members["lineage"] != nil || members["values"] != nil || members["serial"] != nil:
		return "is a state, which holds no changes"
	case len(members) == 1 && members["format_version"] != nil:
		return `holds nothing, as when "show -json" is given no plan`
	case errors.As(err, &syntax):
		return fmt.Sprintf("is not JSON from line %d on", 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")))
	case err == nil && members["provider_schemas"] != nil:
		return "holds schemas, which go after -schema"
	case err == nil && (members["planned_values"] != nil || members["resource_changes"] != nil):
		return "is a plan"
	}
	return "is not in a format that this release reads"
}
