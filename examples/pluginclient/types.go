package pluginclient

import (
	"encoding/json"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// parseType reads a type such as ["list","string"]. tftypes.ParseJSONType is deprecated,
// and reads the text again at each level, which shows in the time of a plan.
func parseType(encoded []byte) (tftypes.Type, error) {
	var decoded any
	if err := json.Unmarshal(encoded, &decoded); err != nil {
		return nil, err
	}
	var reader typeReader
	if parsed := reader.read(decoded); !reader.failed {
		return parsed, nil
	}
	return nil, fmt.Errorf("%s is not a type", encoded)
}

var primitives = map[string]tftypes.Type{"string": tftypes.String, "number": tftypes.Number, "bool": tftypes.Bool, "dynamic": tftypes.DynamicPseudoType}

type typeReader struct{ failed bool }

func (r *typeReader) read(decoded any) tftypes.Type {
	if name, _ := decoded.(string); primitives[name] != nil {
		return primitives[name]
	}
	if parts, _ := decoded.([]any); len(parts) >= 2 {
		switch parts[0] {
		case "list":
			return tftypes.List{ElementType: r.read(parts[1])}
		case "set":
			return tftypes.Set{ElementType: r.read(parts[1])}
		case "map":
			return tftypes.Map{ElementType: r.read(parts[1])}
		case "tuple":
			var tuple tftypes.Tuple
			for _, element := range expect[[]any](r, parts[1]) {
				tuple.ElementTypes = append(tuple.ElementTypes, r.read(element))
			}
			return tuple
		case "object":
			object := tftypes.Object{AttributeTypes: map[string]tftypes.Type{}, OptionalAttributes: map[string]struct{}{}}
			for name, attribute := range expect[map[string]any](r, parts[1]) {
				object.AttributeTypes[name] = r.read(attribute)
			}
			if len(parts) > 2 {
				for _, name := range expect[[]any](r, parts[2]) {
					object.OptionalAttributes[expect[string](r, name)] = struct{}{}
				}
			}
			return object
		}
	}
	r.failed = true
	return nil
}

func expect[T any](r *typeReader, decoded any) T {
	value, ok := decoded.(T)
	r.failed = r.failed || !ok
	return value
}
