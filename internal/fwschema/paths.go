package fwschema

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Path converts at for the framework.
func (sc *Schema) Path(ctx context.Context, at *tftypes.AttributePath) path.Path {
	converted, steps := path.Empty(), at.Steps()
	for i, step := range steps {
		switch step := step.(type) {
		case tftypes.AttributeName:
			converted = converted.AtName(string(step))
		case tftypes.ElementKeyString:
			converted = converted.AtMapKey(string(step))
		case tftypes.ElementKeyInt:
			converted = converted.AtListIndex(int(step))
		case tftypes.ElementKeyValue:
			var element attr.Value
			typ, err := sc.source.Schema.TypeAtTerraformPath(ctx, tftypes.NewAttributePathWithSteps(steps[:i+1]))
			if err == nil {
				element, err = typ.ValueFromTerraform(ctx, tftypes.Value(step))
			}
			if err != nil {
				return converted
			}
			converted = converted.AtSetValue(element)
		}
	}
	return converted
}

// Expression converts a path expression of the framework's.
func Expression(expression path.Expression) shape.Path {
	steps := expression.Steps()
	// Only merging tells whether an expression starts where it is used.
	converted := shape.Path{Text: expression.String(), Relative: len(path.MatchRoot("any").Merge(expression).Steps()) > len(steps)}
	for _, step := range steps {
		var next shape.Step
		switch step := step.(type) {
		case path.ExpressionStepParent:
			next.Kind = shape.ToParent
		case path.ExpressionStepAttributeNameExact:
			next = shape.Step{Kind: shape.ToAttribute, Name: string(step)}
		case path.ExpressionStepElementKeyStringExact:
			next = shape.Step{Kind: shape.ToKey, Name: string(step)}
		case path.ExpressionStepElementKeyIntExact:
			next = shape.Step{Kind: shape.ToIndex, Index: int(step)}
		case path.ExpressionStepElementKeyIntAny, path.ExpressionStepElementKeyStringAny, path.ExpressionStepElementKeyValueAny:
			next.Kind = shape.ToAnyElement
		}
		converted.Steps = append(converted.Steps, next)
	}
	return converted
}

// NodeAt returns the node of a path of the framework's, or nil.
func NodeAt(n *shape.Node, at path.Path) *shape.Node {
	for _, step := range at.Steps() {
		if name, ok := step.(path.PathStepAttributeName); ok {
			n = n.Fields[string(name)]
		} else {
			n = n.Element
		}
		if n == nil {
			break
		}
	}
	return n
}
