package tfschema

import (
	"iter"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Members yields the attributes or elements of v, in order.
func Members(v tftypes.Value) iter.Seq2[Step, tftypes.Value] {
	return func(yield func(Step, tftypes.Value) bool) {
		for i, element := range tfvalue.Elements(v) {
			if !yield(tftypes.ElementKeyInt(i), element) {
				return
			}
		}
		if tfvalue.Fields(v) == nil {
			return
		}
		for name, field := range tfvalue.Sorted(v) {
			if !yield(fieldStep(v.Type(), name), field) {
				return
			}
		}
	}
}

// Count returns the number of v's [Members].
func Count(v tftypes.Value) int { return len(tfvalue.Elements(v)) + len(tfvalue.Fields(v)) }

// Member returns the member of v at step. If there is none, it returns a null.
func Member(v tftypes.Value, step Step) (member tftypes.Value, ok bool) {
	switch step := step.(type) {
	case tftypes.AttributeName:
		member, ok = tfvalue.Fields(v)[string(step)]
	case tftypes.ElementKeyString:
		member, ok = tfvalue.Fields(v)[string(step)]
	case tftypes.ElementKeyInt:
		if elements := tfvalue.Elements(v); step >= 0 && int(step) < len(elements) {
			return elements[step], true
		}
	}
	return member, ok
}

// Rebuild returns v with each member replaced by what change makes of it.
func Rebuild(v tftypes.Value, change func(Step, tftypes.Value) tftypes.Value) tftypes.Value {
	v = tfvalue.MapElements(v, func(i int, element tftypes.Value) tftypes.Value { return change(tftypes.ElementKeyInt(i), element) })
	return tfvalue.MapFields(v, func(name string, field tftypes.Value) tftypes.Value { return change(fieldStep(v.Type(), name), field) })
}

func fieldStep(parent tftypes.Type, name string) Step {
	if _, ok := parent.(tftypes.Map); ok {
		return tftypes.ElementKeyString(name)
	}
	return tftypes.AttributeName(name)
}

// MemberType returns the declared type of parent's member at step, or nil if it can have none.
func MemberType(parent tftypes.Type, step Step) tftypes.Type {
	switch parent := parent.(type) {
	case nil:
		return nil
	case tftypes.Set:
		return parent.ElementType
	}
	member, _ := parent.ApplyTerraform5AttributePathStep(step)
	typ, _ := member.(tftypes.Type)
	return typ
}

func isDynamic(typ tftypes.Type) bool { return typ.Is(tftypes.DynamicPseudoType) }
