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
		return wire.Unmarshal(c.root.typ)
	}
	d := &decoder{Codec: c, data: string(wire.MsgPack)}
	d.reader.Reset(d.data)
	d.tokens = msgpack.NewDecoder(&d.reader)
	return d.value(c.root)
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
func (d *decoder) attribute(l *Layout) (tftypes.Value, error) {
	rest := d.rest()
	for _, seen := range d.seen[l.ordinal] {
		if strings.HasPrefix(rest, seen.data) {
			d.skip(len(seen.data))
			return seen.value, nil
		}
	}
	value, err := d.value(l)
	if err == nil {
		d.remember(l, value, d.since(rest))
	}
	return value, err
}

func (d *decoder) value(l *Layout) (tftypes.Value, error) {
	switch rest := d.rest(); {
	case rest == "":
		return tftypes.Value{}, errMisfit
	case rest[0] == msgpcode.Nil:
		d.skip(1)
		return l.null, nil
	case msgpcode.IsExt(rest[0]):
		return tfvalue.Unknown(l.typ), d.tokens.Skip()
	}
	switch l.kind {
	case text:
		text, err := d.text()
		return tfvalue.New(l.typ, text), err
	case boolean:
		truth, err := d.tokens.DecodeBool()
		return tfvalue.New(l.typ, truth), err
	case sequence:
		return d.elements(l)
	case mapping, object:
		return d.fields(l)
	}
	start := d.rest()
	if err := d.tokens.Skip(); err != nil {
		return tftypes.Value{}, err
	}
	return tfprotov6.DynamicValue{MsgPack: []byte(d.since(start))}.Unmarshal(l.typ)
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

func (d *decoder) elements(l *Layout) (tftypes.Value, error) {
	length, err := d.length(d.tokens.DecodeArrayLen)
	elements := make([]tftypes.Value, length)
	for i := 0; i < length && err == nil; i++ {
		elements[i], err = d.value(l.element)
	}
	return tfvalue.New(l.typ, elements), err
}

func (d *decoder) fields(l *Layout) (tftypes.Value, error) {
	length, err := d.length(d.tokens.DecodeMapLen)
	fields := make(map[string]tftypes.Value, length)
	for i := 0; i < length && err == nil; i++ {
		name, nameErr := d.text()
		switch member := l.member(name, i); {
		case nameErr != nil || member == nil:
			return tftypes.Value{}, errMisfit
		case l == d.root:
			fields[name], err = d.attribute(member)
		default:
			fields[name], err = d.value(member)
		}
	}
	if err == nil && len(fields) < len(l.attributes) {
		err = errMisfit
	}
	return tfvalue.New(l.typ, fields), err
}
