package types

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/serving"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// shape is all that tells one collection type from another.
type shape interface {
	semantic.Type
	name() string
	// plain is the framework's type for the same data.
	plain() attr.TypeWithElementType
	// public returns the exported type, and its value that holds data.
	public(data tftypes.Value) (attr.Type, attr.Value)
}

// collectionType is the part of a collection type that is the same for every shape.
type collectionType[S shape] struct {
	semantic.RuledAs[S]
	shape S
}

func (t collectionType[S]) self() attr.Type {
	typ, _ := t.shape.public(tftypes.Value{})
	return typ
}

// String names the type and its rule.
func (t collectionType[S]) String() string { return t.shape.name() }

// Equal reports whether other is the same type with the same rule.
func (t collectionType[S]) Equal(other attr.Type) bool { return other == t.self() }

// ElementType returns the framework's plain type of the elements.
func (t collectionType[S]) ElementType() attr.Type { return t.shape.plain().ElementType() }

// WithElementType returns the framework's plain collection of typ, which has no rule.
func (t collectionType[S]) WithElementType(typ attr.Type) attr.TypeWithElementType {
	return t.shape.plain().WithElementType(typ)
}

// TerraformType returns the same type as the framework's plain collection does.
func (t collectionType[S]) TerraformType(ctx context.Context) tftypes.Type {
	return t.shape.plain().TerraformType(ctx)
}

// ApplyTerraform5AttributePathStep returns the element type.
func (t collectionType[S]) ApplyTerraform5AttributePathStep(step tftypes.AttributePathStep) (any, error) {
	return t.shape.plain().ApplyTerraform5AttributePathStep(step)
}

// ValueType returns the null value.
func (t collectionType[S]) ValueType(context.Context) attr.Value {
	_, null := t.shape.public(tftypes.Value{})
	return null
}

// ValueFromTerraform wraps in, in constant time.
func (t collectionType[S]) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	if err := admit(ctx, t.self(), t, in); err != nil {
		return nil, err
	}
	if in.IsNull() {
		return t.ValueType(ctx), nil
	}
	_, value := t.shape.public(in)
	return value, nil
}

// collection is the part of a collection value that is the same for every shape. It
// holds Terraform's own form, since the framework converts from and to that many
// times in each call.
type collection[S shape] struct {
	typ  collectionType[S]
	data tftypes.Value // The zero value is null.
}

// Type returns the value's type.
func (c collection[S]) Type(context.Context) attr.Type { return c.typ.self() }

// ElementType returns the framework's plain type of the elements.
func (c collection[S]) ElementType(context.Context) attr.Type { return c.typ.ElementType() }

// IsNull reports whether the value is null.
func (c collection[S]) IsNull() bool { return c.data.IsNull() }

// IsUnknown reports whether the value as a whole is unknown.
func (c collection[S]) IsUnknown() bool { return !c.data.IsKnown() }

// String says only whether the value is null or unknown.
func (c collection[S]) String() string { return redacted(c) }

// ToTerraformValue returns the value in Terraform's form.
func (c collection[S]) ToTerraformValue(ctx context.Context) (tftypes.Value, error) {
	if c.IsNull() {
		return tfvalue.Null(c.typ.TerraformType(ctx)), nil
	}
	return c.data, nil
}

// Equal reports whether other holds the same elements, letter for letter.
func (c collection[S]) Equal(other attr.Value) bool {
	data, ok := c.dataOf(other)
	return ok && tfvalue.Equal(c.data, data)
}

// dataOf returns what other holds, if it is of c's type.
func (c collection[S]) dataOf(other attr.Value) (tftypes.Value, bool) {
	ctx := context.Background()
	if other == nil || !c.typ.Equal(other.Type(ctx)) {
		return tftypes.Value{}, false
	}
	data, err := other.ToTerraformValue(ctx)
	return data, err == nil
}

// ElementsAs fills target, as the method of the framework's collections does.
func (c collection[S]) ElementsAs(ctx context.Context, target any, allowUnhandled bool) diag.Diagnostics {
	plain, diags := toPlain[interface {
		attr.Value
		ElementsAs(context.Context, any, bool) diag.Diagnostics
	}](ctx, c)
	if diags.HasError() {
		return diags
	}
	return plain.ElementsAs(ctx, target, allowUnhandled)
}

// ValidateParameter rejects a function argument that the rule cannot read.
func (c collection[S]) ValidateParameter(_ context.Context, req function.ValidateParameterRequest, resp *function.ValidateParameterResponse) {
	resp.Error = argumentError(req.Position, c.typ.SemanticRule().Validate(c.data))
}

// consistentWith answers the framework's semantic equality, whose receiver is the service's answer.
func (c collection[S]) consistentWith(ctx context.Context, prior attr.Value) (bool, diag.Diagnostics) {
	wanted, ok := c.dataOf(prior)
	if !ok {
		return false, wrongValue(c.typ.self(), prior)
	}
	if served := serving.BySchema(ctx); served != nil { // The server restores the answer itself.
		same := tfvalue.Equal(wanted, c.data)
		if !same {
			served.Compared = wanted
		}
		return same, nil
	}
	return c.typ.SemanticRule().Consistent(wanted, c.data) || tfvalue.Equal(wanted, c.data), nil
}

func known[S shape, E []tftypes.Value | map[string]tftypes.Value](elements E) collection[S] {
	var c collection[S]
	c.data = tftypes.NewValue(c.typ.TerraformType(context.Background()), elements)
	return c
}

func unknown[S shape]() collection[S] {
	var c collection[S]
	c.data = tfvalue.Unknown(c.typ.TerraformType(context.Background()))
	return c
}

func fromStrings[S shape](values []string) collection[S] {
	if values == nil {
		return collection[S]{}
	}
	elements := make([]tftypes.Value, len(values))
	for i, value := range values {
		elements[i] = tftypes.NewValue(tftypes.String, value)
	}
	return known[S](elements)
}

// toPlain converts c to the framework's value V.
func toPlain[V attr.Value, S shape](ctx context.Context, c collection[S]) (V, diag.Diagnostics) {
	// After "not equal", the framework tries every answered element of a set against every
	// prior one. Our elements are plain strings, so that finds nothing, in quadratic time.
	// The prior set is needed for nothing else by then.
	if served := serving.BySchema(ctx); served != nil && tfvalue.IsSet(c.data.Type()) && tfvalue.Shared(served.Compared, c.data) {
		c.data, served.Compared = tftypes.NewValue(c.data.Type(), []tftypes.Value{}), tftypes.Value{}
	}
	value, err := c.typ.shape.plain().ValueFromTerraform(ctx, c.data)
	plain, _ := value.(V)
	return plain, mistake(err)
}

// fromPlain converts the framework's value to V, an interface of typ's values.
func fromPlain[V attr.Value](ctx context.Context, typ attr.Type, plain attr.Value) (V, diag.Diagnostics) {
	var (
		data  tftypes.Value
		value attr.Value
		err   error
	)
	if !plain.IsNull() {
		data, err = plain.ToTerraformValue(ctx)
	}
	if err == nil {
		value, err = typ.ValueFromTerraform(ctx, data)
	}
	converted, _ := value.(V)
	return converted, mistake(err)
}

// content returns the strings that are there. Were it nil for one null element, a
// provider would send nothing and erase the rest.
func content[T semantic.Data](data tftypes.Value) T {
	decoded, _ := semantic.Decode[T](data)
	return decoded
}
