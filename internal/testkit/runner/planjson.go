package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/step"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// planJSON is the output of show -json.
type planJSON struct {
	ResourceChanges []changeJSON `json:"resource_changes"`
	ResourceDrift   []changeJSON `json:"resource_drift"`
}

type changeJSON struct {
	Address string
	Change  struct {
		Actions       []plantest.Action
		Before, After any
		AfterUnknown  any     `json:"after_unknown"`
		ReplacePaths  [][]any `json:"replace_paths"`
	}
}

// decodeJSON keeps every digit of a number.
func decodeJSON(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(into)
}

func find(changes []changeJSON, address string) changeJSON {
	for _, change := range changes {
		if change.Address == address {
			return change
		}
	}
	return changeJSON{}
}

func (c changeJSON) action() plantest.Action {
	switch len(c.Change.Actions) {
	case 0:
		return ""
	case 1:
		return c.Change.Actions[0]
	}
	return plantest.Replace
}

func (c changeJSON) describe(schema *tfschema.Node, result *plantest.Result) error {
	if result.Action = c.action(); result.Action == "" {
		result.Action = plantest.NoOp
		return nil
	}
	before, beforeErr := resourceValue(schema, c.Change.Before)
	after, afterErr := resourceValue(schema, withUnknowns(c.Change.After, c.Change.AfterUnknown))
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return err
	}
	var replacing []tfschema.Path
	for _, steps := range c.Change.ReplacePaths {
		replacing = append(replacing, typedPath(schema.Type, steps))
	}
	result.Replacing, result.Planned = tfschema.SortedPaths(replacing), tfschema.Plain(after)
	diff := schema.Diff(before, after, result.Replacing, nil)
	result.Changed, result.Unknown, result.Diff = diff.Changed, diff.Unknown, diff.Text
	return nil
}

func resourceValue(schema *tfschema.Node, value any) (tftypes.Value, error) {
	if fields, ok := value.(map[string]any); ok {
		return schema.Encode(fields, tfschema.Stored)
	}
	return tftypes.Value{}, nil
}

// withUnknowns puts back the unknowns that a JSON plan lists in a tree of their own.
func withUnknowns(value, unknown any) any {
	switch unknown := unknown.(type) {
	case bool:
		if unknown {
			return step.Later{}
		}
	case []any:
		elements, _ := value.([]any)
		for i := range min(len(elements), len(unknown)) {
			elements[i] = withUnknowns(elements[i], unknown[i])
		}
	case map[string]any:
		if fields, ok := value.(map[string]any); ok {
			for name, inner := range unknown {
				fields[name] = withUnknowns(fields[name], inner)
			}
		}
	}
	return value
}

// typedPath tells attribute names from map keys, which a JSON plan writes alike.
func typedPath(typ tftypes.Type, steps []any) tfschema.Path {
	var path tfschema.Path
	for _, raw := range steps {
		var at tfschema.Step
		name, _ := raw.(string)
		if number, ok := raw.(json.Number); ok {
			index, _ := strconv.Atoi(string(number))
			at = tftypes.ElementKeyInt(index)
		} else if _, ok := typ.(tftypes.Map); ok {
			at = tftypes.ElementKeyString(name)
		} else {
			at = tftypes.AttributeName(name)
		}
		path, typ = append(path, at), tfschema.MemberType(typ, at)
	}
	return path
}
