package wire

import (
	"io"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Decode is [tfprotov6.DynamicValue.Unmarshal].
func (c *Codec) Decode(wire tfprotov6.DynamicValue) (tftypes.Value, error) {
	if wire.JSON != nil || wire.MsgPack == nil {
		return wire.Unmarshal(c.typ)
	}
	d := &decoder{Codec: c, data: string(wire.MsgPack)}
	d.reader.Reset(d.data)
	d.tokens = msgpack.NewDecoder(&d.reader)
	return d.value(c.typ, d.attribute)
}

type decoder struct {
	*Codec
	// Each decoded string is a part of data.
	data   string
	reader strings.Reader
	tokens *msgpack.Decoder
}

// rest returns what is yet to be read.
func (d *decoder) rest() string { return d.data[len(d.data)-d.reader.Len():] }

// since returns what has been read since [decoder.rest] returned before.
func (d *decoder) since(before string) string { return before[:len(before)-d.reader.Len()] }

func (d *decoder) skip(length int) { _, _ = d.reader.Seek(int64(length), io.SeekCurrent) }

// attribute reads an attribute of the resource. No encoding is the start of another.
func (d *decoder) attribute(name string, typ tftypes.Type) (tftypes.Value, error) {
	rest := d.rest()
	for _, seen := range d.seen[name] {
		if strings.HasPrefix(rest, seen.data) {
			d.skip(len(seen.data))
			return seen.value, nil
		}
	}
	value, err := d.part(name, typ)
	if err == nil {
		d.remember(name, value, d.since(rest))
	}
	return value, err
}

func (d *decoder) part(_ string, typ tftypes.Type) (tftypes.Value, error) {
	return d.value(typ, d.part)
}

func (d *decoder) value(typ tftypes.Type, member func(string, tftypes.Type) (tftypes.Value, error)) (tftypes.Value, error) {
	switch code, err := d.tokens.PeekCode(); {
	case err != nil:
		return tftypes.Value{}, err
	case code == msgpcode.Nil:
		return tfvalue.Null(typ), d.tokens.Skip()
	case msgpcode.IsExt(code):
		return tfvalue.Unknown(typ), d.tokens.Skip()
	case !isWalked(typ):
		start := d.rest()
		if err := d.tokens.Skip(); err != nil {
			return tftypes.Value{}, err
		}
		return tfprotov6.DynamicValue{MsgPack: []byte(d.since(start))}.Unmarshal(typ)
	}
	switch typ.(type) {
	case tftypes.Object, tftypes.Map:
		return d.fields(typ, member)
	case tftypes.List, tftypes.Set:
		return d.elements(typ)
	}
	if tftypes.Bool.Is(typ) {
		truth, err := d.tokens.DecodeBool()
		return tfvalue.New(typ, truth), err
	}
	text, err := d.text()
	return tfvalue.New(typ, text), err
}

// length reads a header. A length past the end of the data is refused before it is allocated.
func (d *decoder) length(read func() (int, error)) (int, error) {
	length, err := read()
	if err != nil || length < 0 || length > d.reader.Len() {
		return 0, errMisfit
	}
	return length, nil
}

func (d *decoder) text() (string, error) {
	length, err := d.length(d.tokens.DecodeBytesLen)
	text := d.rest()[:length]
	d.skip(length)
	return text, err
}

func (d *decoder) elements(typ tftypes.Type) (tftypes.Value, error) {
	length, err := d.length(d.tokens.DecodeArrayLen)
	elements, elementType := make([]tftypes.Value, length), tfvalue.ElementType(typ)
	for i := 0; i < length && err == nil; i++ {
		elements[i], err = d.part("", elementType)
	}
	return tfvalue.New(typ, elements), err
}

func (d *decoder) fields(typ tftypes.Type, member func(string, tftypes.Type) (tftypes.Value, error)) (tftypes.Value, error) {
	length, err := d.length(d.tokens.DecodeMapLen)
	fields := make(map[string]tftypes.Value, length)
	for i := 0; i < length && err == nil; i++ {
		name, nameErr := d.text()
		fieldType := memberType(typ, name)
		if nameErr != nil || fieldType == nil {
			return tftypes.Value{}, errMisfit
		}
		fields[name], err = member(name, fieldType)
	}
	if err == nil && lacksAttributes(typ, fields) {
		err = errMisfit
	}
	return tfvalue.New(typ, fields), err
}
