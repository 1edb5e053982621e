package wire

import (
	"bytes"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Encode is [tfprotov6.NewDynamicValue].
func (c *Codec) Encode(value tftypes.Value) (tfprotov6.DynamicValue, error) {
	e := &encoder{Codec: c}
	e.tokens = msgpack.NewEncoder(&e.data)
	e.value(c.typ, value, e.attribute)
	return tfprotov6.DynamicValue{MsgPack: e.data.Bytes()}, e.err
}

// encoder ignores the errors of tokens, since writing to data cannot fail.
type encoder struct {
	*Codec
	data   bytes.Buffer
	tokens *msgpack.Encoder
	err    error
}

// attribute writes an attribute of the resource. The bytes of an unknown are never used again:
// they may say that it is not null, which need not hold for another.
func (e *encoder) attribute(name string, typ tftypes.Type, value tftypes.Value) {
	for _, seen := range e.seen[name] {
		if tfvalue.Shared(value, seen.value) && value.IsFullyKnown() {
			e.data.WriteString(seen.data)
			return
		}
	}
	start := e.data.Len()
	if e.part(name, typ, value); e.err == nil {
		e.remember(name, value, string(e.data.Bytes()[start:]))
	}
}

func (e *encoder) part(_ string, typ tftypes.Type, value tftypes.Value) { e.value(typ, value, e.part) }

func (e *encoder) value(typ tftypes.Type, value tftypes.Value, member func(string, tftypes.Type, tftypes.Value)) {
	switch {
	case value.IsNull() && !tftypes.DynamicPseudoType.Is(typ):
		_ = e.tokens.EncodeNil()
		return
	case !tfvalue.Present(value) || !isWalked(typ):
		wire, err := tfprotov6.NewDynamicValue(typ, value)
		if e.data.Write(wire.MsgPack); err != nil {
			e.err = err
		}
		return
	case !typ.Is(value.Type()):
		e.err = errMisfit
		return
	}
	switch typ.(type) {
	case tftypes.Object, tftypes.Map:
		e.fields(typ, tfvalue.Fields(value), member)
	case tftypes.List, tftypes.Set:
		elements, elementType := tfvalue.Elements(value), tfvalue.ElementType(typ)
		_ = e.tokens.EncodeArrayLen(len(elements))
		for _, element := range elements {
			e.part("", elementType, element)
		}
	default:
		if text, isText := tfvalue.Text(value); isText {
			_ = e.tokens.EncodeString(text)
		} else {
			_ = e.tokens.EncodeBool(tfvalue.True(value))
		}
	}
}

func (e *encoder) fields(typ tftypes.Type, fields map[string]tftypes.Value, member func(string, tftypes.Type, tftypes.Value)) {
	_ = e.tokens.EncodeMapLen(len(fields))
	for name, field := range fields {
		fieldType := memberType(typ, name)
		if fieldType == nil {
			e.err = errMisfit
			return
		}
		_ = e.tokens.EncodeString(name)
		member(name, fieldType, field)
	}
	if lacksAttributes(typ, fields) {
		e.err = errMisfit
	}
}
