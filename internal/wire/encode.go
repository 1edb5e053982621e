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
	e.value(c.root, value)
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
func (e *encoder) attribute(l *Layout, value tftypes.Value) {
	for _, seen := range e.seen[l.ordinal] {
		if tfvalue.Shared(value, seen.value) && value.IsFullyKnown() {
			e.data.WriteString(seen.data)
			return
		}
	}
	if seen := e.seen[l.ordinal]; len(seen) > 0 {
		e.data.Grow(len(seen[0].data))
	}
	start := e.data.Len()
	if e.value(l, value); e.err == nil {
		e.remember(l, value, string(e.data.Bytes()[start:]))
	}
}

func (e *encoder) value(l *Layout, value tftypes.Value) {
	switch content, isText := tfvalue.Text(value); {
	case isText && l.kind == text:
		_ = e.tokens.EncodeString(content)
	case value.IsNull() && (l.isStatic || !tftypes.DynamicPseudoType.Is(l.typ)):
		_ = e.tokens.EncodeNil()
	case !tfvalue.Present(value) || l.kind == byTFTypes:
		wire, err := tfprotov6.NewDynamicValue(l.typ, value)
		if e.data.Write(wire.MsgPack); err != nil {
			e.err = err
		}
	case !l.typ.Is(value.Type()):
		e.err = errMisfit
	case l.kind == boolean:
		_ = e.tokens.EncodeBool(tfvalue.True(value))
	case l.kind == sequence:
		_ = e.tokens.EncodeArrayLen(len(tfvalue.Elements(value)))
		for _, element := range tfvalue.Elements(value) {
			e.value(l.element, element)
		}
	case l.kind == mapping:
		_ = e.tokens.EncodeMapLen(len(tfvalue.Fields(value)))
		for key, entry := range tfvalue.Fields(value) {
			_ = e.tokens.EncodeString(key)
			e.value(l.element, entry)
		}
	default:
		e.object(l, tfvalue.Fields(value))
	}
}

func (e *encoder) object(l *Layout, fields map[string]tftypes.Value) {
	_ = e.tokens.EncodeMapLen(len(fields))
	for _, attribute := range l.attributes {
		_ = e.tokens.EncodeString(attribute.name)
		switch field, found := fields[attribute.name]; {
		case !found || len(fields) > len(l.attributes):
			e.err = errMisfit
		case l == e.root:
			e.attribute(attribute, field)
		default:
			e.value(attribute, field)
		}
	}
}
