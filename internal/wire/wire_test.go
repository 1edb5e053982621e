package wire_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/internal/wire"
)

type drawer struct{ *rand.Rand }

func (d drawer) object(depth int, dynamic bool) tftypes.Type {
	attributes := map[string]tftypes.Type{}
	for i := range d.IntN(4) {
		attributes[fmt.Sprint("a", i)] = d.typ(depth-1, dynamic)
	}
	return tftypes.Object{AttributeTypes: attributes}
}

// typ keeps dynamic types out of collections, as both SDKs do.
func (d drawer) typ(depth int, dynamic bool) tftypes.Type {
	switch kind := d.IntN(4 + 5*min(depth, 1)); {
	case kind == 3 && dynamic:
		return tftypes.DynamicPseudoType
	case kind <= 3:
		return []tftypes.Type{tftypes.String, tftypes.Number, tftypes.Bool}[kind%3]
	case kind == 4:
		return tftypes.List{ElementType: d.typ(depth-1, false)}
	case kind == 5:
		return tftypes.Set{ElementType: d.typ(depth-1, false)}
	case kind == 6:
		return tftypes.Map{ElementType: d.typ(depth-1, false)}
	case kind == 7:
		return tftypes.Tuple{ElementTypes: []tftypes.Type{d.typ(depth-1, false)}}
	}
	return d.object(depth, dynamic)
}

// value picks from few values, so that those of one call often have the same attributes.
func (d drawer) value(typ tftypes.Type) tftypes.Value {
	switch d.IntN(10) {
	case 0:
		return tfvalue.Null(typ)
	case 1:
		return tfvalue.Unknown(typ)
	}
	texts := []string{"", "é", string(make([]byte, 300))}
	fields, elements := map[string]tftypes.Value{}, []tftypes.Value{}
	switch typ := typ.(type) {
	case tftypes.Object:
		for i := range len(typ.AttributeTypes) {
			fields[fmt.Sprint("a", i)] = d.value(typ.AttributeTypes[fmt.Sprint("a", i)])
		}
		return tftypes.NewValue(typ, fields)
	case tftypes.Map:
		for _, key := range texts[:d.IntN(4)] {
			fields[key] = d.value(typ.ElementType)
		}
		return tftypes.NewValue(typ, fields)
	case tftypes.List, tftypes.Set:
		for range d.IntN(3) {
			elements = append(elements, d.value(tfvalue.ElementType(typ)))
		}
		return tftypes.NewValue(typ, elements)
	case tftypes.Tuple:
		return tftypes.NewValue(typ, []tftypes.Value{d.value(typ.ElementTypes[0])})
	}
	switch {
	case typ.Is(tftypes.DynamicPseudoType):
		return d.value(d.typ(1, false))
	case typ.Is(tftypes.Bool):
		return tftypes.NewValue(typ, d.IntN(2) == 0)
	case typ.Is(tftypes.Number):
		return tftypes.NewValue(typ, big.NewFloat([]float64{0, -1, 0.5, 1 << 40}[d.IntN(4)]))
	}
	return tftypes.NewValue(typ, texts[d.IntN(len(texts))])
}

func TestACodecAgreesWithTFTypes(t *testing.T) {
	d := drawer{rand.New(rand.NewPCG(1, 2))}
	for range 2000 {
		typ := d.object(4, true)
		codec := wire.NewLayout(typ).NewCodec()
		for range 4 {
			value := d.value(typ)
			theirs, err := tfprotov6.NewDynamicValue(typ, value)
			require.NoError(t, err)
			decoded, err := codec.Decode(theirs)
			require.NoError(t, err)
			require.Equal(t, value.String(), decoded.String())

			for _, sent := range []tftypes.Value{decoded, d.value(typ)} {
				ours, err := codec.Encode(sent)
				require.NoError(t, err)
				received, err := ours.Unmarshal(typ)
				require.NoError(t, err)
				require.Equal(t, sent.String(), received.String())
			}

			_, err = wire.NewLayout(typ).NewCodec().Decode(tfprotov6.DynamicValue{MsgPack: theirs.MsgPack[:d.IntN(len(theirs.MsgPack))]})
			require.Error(t, err, "a part of %s", value)
		}
	}
}

var (
	names = tftypes.List{ElementType: tftypes.String}
	thing = tftypes.Object{AttributeTypes: map[string]tftypes.Type{"a": names, "b": tftypes.String}}
)

func TestAnAttributeIsDecodedOnce(t *testing.T) {
	codec := wire.NewLayout(thing).NewCodec()
	decode := func(data string) map[string]tftypes.Value {
		value, err := codec.Decode(tfprotov6.DynamicValue{MsgPack: []byte(data)})
		require.NoError(t, err)
		return tfvalue.Fields(value)
	}
	first, second := decode("\x82\xa1a\x91\xa1x\xa1b\xa1y"), decode("\x82\xa1b\xa1z\xa1a\x91\xa1x")
	assert.True(t, tfvalue.Shared(first["a"], second["a"]))
	assert.Equal(t, tftypes.NewValue(tftypes.String, "z"), second["b"])
}

func TestWhatDoesNotFitIsRefused(t *testing.T) {
	for reason, data := range map[string]string{
		"an attribute is missing":  "\x81\xa1a\xc0",
		"an attribute is repeated": "\x82\xa1a\xc0\xa1a\xc0",
		"an attribute is unknown":  "\x82\xa1a\xc0\xa1c\xc0",
		"a string for a list":      "\x82\xa1a\xa1x\xa1b\xc0",
		"a length past the end":    "\x82\xa1a\xdd\x7f\xff\xff\xff",
	} {
		_, err := wire.NewLayout(thing).NewCodec().Decode(tfprotov6.DynamicValue{MsgPack: []byte(data)})
		assert.Error(t, err, reason)
	}
	text := tftypes.NewValue(tftypes.String, "x")
	for reason, fields := range map[string]map[string]tftypes.Value{
		"an attribute is missing": {"b": text},
		"an attribute is unknown": {"b": text, "c": text},
		"a string for a list":     {"a": text, "b": text},
	} {
		_, err := wire.NewLayout(thing).NewCodec().Encode(tfvalue.New(thing, fields))
		assert.Error(t, err, reason)
	}
}

// Terraform may say of an unknown that it is not null. A provider's unknown says no such thing.
func TestAnUnknownIsNotEncodedWithWhatWasKnownOfAnother(t *testing.T) {
	const notNull = "\xc7\x03\x0c\x81\x01\xc2"
	codec := wire.NewLayout(thing).NewCodec()
	value, err := codec.Decode(tfprotov6.DynamicValue{MsgPack: []byte("\x82\xa1a\xc0\xa1b" + notNull)})
	require.NoError(t, err)
	encoded, err := codec.Encode(value)
	require.NoError(t, err)
	assert.Contains(t, string(encoded.MsgPack), "\xa1b\xd4\x00\x00")
}
