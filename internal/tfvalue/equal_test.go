package tfvalue_test

import (
	"math/rand/v2"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// draw picks from few values, so that equal ones are common.
func draw(random *rand.Rand, typ tftypes.Type) tftypes.Value {
	switch random.IntN(8) {
	case 0:
		return tfvalue.Null(typ)
	case 1:
		return tfvalue.Unknown(typ)
	}
	texts := []string{"", "a", "1:a", "~"}
	switch typ := typ.(type) {
	case tftypes.List:
		elements := make([]tftypes.Value, random.IntN(3))
		for i := range elements {
			elements[i] = draw(random, typ.ElementType)
		}
		return tftypes.NewValue(typ, elements)
	case tftypes.Set:
		var elements []tftypes.Value
		for _, i := range random.Perm(len(texts))[:random.IntN(4)] {
			elements = append(elements, tftypes.NewValue(tftypes.String, texts[i]))
		}
		return tftypes.NewValue(typ, elements)
	case tftypes.Map:
		fields := map[string]tftypes.Value{}
		for range random.IntN(3) {
			fields[texts[random.IntN(2)]] = draw(random, typ.ElementType)
		}
		return tftypes.NewValue(typ, fields)
	}
	switch {
	case typ.Is(tftypes.Bool):
		return tftypes.NewValue(typ, random.IntN(2) == 0)
	case typ.Is(tftypes.Number):
		return tftypes.NewValue(typ, float64(random.IntN(3))/2)
	}
	return tftypes.NewValue(typ, texts[random.IntN(len(texts))])
}

func TestEqualAndKeyAgreeWithTFTypes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	set := tftypes.Set{ElementType: tftypes.String}
	for _, typ := range []tftypes.Type{
		set, tftypes.List{ElementType: tftypes.String}, tftypes.List{ElementType: tftypes.Number},
		tftypes.Map{ElementType: tftypes.Bool}, tftypes.Map{ElementType: set},
	} {
		for range 2000 {
			a, b := draw(random, typ), draw(random, typ)
			require.Equal(t, a.Equal(b), tfvalue.Equal(a, b), "%s and %s", a, b)
			require.Equal(t, a.Equal(b), tfvalue.Key(a) == tfvalue.Key(b), "%s and %s", a, b)
		}
	}
}

func TestMappingCopiesOnlyWhatChanges(t *testing.T) {
	a, b := tftypes.NewValue(tftypes.String, "a"), tftypes.NewValue(tftypes.String, "b")
	listType := tftypes.List{ElementType: tftypes.String}
	list := tftypes.NewValue(listType, []tftypes.Value{a, b})

	require.True(t, tfvalue.Shared(list, tfvalue.MapElements(list, func(_ int, element tftypes.Value) tftypes.Value { return element })))

	changed := tfvalue.MapElements(list, func(int, tftypes.Value) tftypes.Value { return b })
	require.False(t, tfvalue.Shared(list, changed))
	require.Equal(t, tftypes.NewValue(listType, []tftypes.Value{b, b}), changed)
	require.Equal(t, tftypes.NewValue(listType, []tftypes.Value{a, b}), list)
}

func TestSharedTellsCopiesFromOtherValues(t *testing.T) {
	text := func(text string) tftypes.Value { return tfvalue.New(tftypes.String, text) }
	list, set := tftypes.List{ElementType: tftypes.String}, tftypes.Set{ElementType: tftypes.String}
	objectOf := func(typ tftypes.Type) tftypes.Type {
		return tftypes.Object{AttributeTypes: map[string]tftypes.Type{"a": typ}}
	}
	elements, fields := []tftypes.Value{text("a"), text("b")}, map[string]tftypes.Value{"a": text("a")}
	otherFields := map[string]tftypes.Value{"a": text("b")}
	distinct := func() []tftypes.Value {
		return []tftypes.Value{
			{}, text(""), text("a"), tfvalue.New(tftypes.Bool, false), tfvalue.New(tftypes.Bool, true),
			tftypes.NewValue(tftypes.Number, 0), tftypes.NewValue(tftypes.Number, 0.5),
			tfvalue.Null(tftypes.String), tfvalue.Unknown(tftypes.String), tfvalue.Null(tftypes.DynamicPseudoType),
			tfvalue.Null(list), tfvalue.Null(set), tfvalue.Null(tftypes.List{ElementType: tftypes.Bool}),
			tfvalue.Null(objectOf(list)), tfvalue.Null(objectOf(set)), tfvalue.Null(tftypes.Object{}),
			tfvalue.Null(tftypes.Tuple{}), tfvalue.Null(tftypes.Tuple{ElementTypes: []tftypes.Type{list}}),
			tfvalue.New(list, elements), tfvalue.New(set, elements),
			tfvalue.New(list, elements[:0]), tfvalue.New(list, elements[:1]), tfvalue.New(list, elements[1:]),
			tfvalue.New(objectOf(tftypes.String), fields), tfvalue.New(tftypes.Map{ElementType: tftypes.String}, fields),
			tfvalue.New(objectOf(tftypes.String), otherFields),
		}
	}
	for i, a := range distinct() {
		for j, b := range distinct() {
			require.Equal(t, i == j, tfvalue.Shared(a, b), "values %d and %d", i, j)
		}
	}
}

func TestAnUntypedPartTakesTheTypeOfItsPlace(t *testing.T) {
	text := tftypes.NewValue(tftypes.String, "a")
	list, entries := tftypes.List{ElementType: tftypes.String}, tftypes.Map{ElementType: tftypes.String}
	tuple := tftypes.Tuple{ElementTypes: []tftypes.Type{tftypes.String, tftypes.DynamicPseudoType}}
	object := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"typed": tftypes.String, "dynamic": tftypes.DynamicPseudoType}}
	containers := func(typed, dynamic tftypes.Value) []tftypes.Value {
		return []tftypes.Value{
			tftypes.NewValue(list, []tftypes.Value{typed}), tftypes.NewValue(tuple, []tftypes.Value{typed, dynamic}),
			tftypes.NewValue(entries, map[string]tftypes.Value{"key": typed}),
			tftypes.NewValue(object, map[string]tftypes.Value{"typed": typed, "dynamic": dynamic}),
		}
	}
	for _, absent := range []func(tftypes.Type) tftypes.Value{tfvalue.Null, tfvalue.Unknown} {
		untyped := absent(tftypes.DynamicPseudoType)
		emptied := func(v tftypes.Value) tftypes.Value {
			v = tfvalue.MapFields(v, func(string, tftypes.Value) tftypes.Value { return untyped })
			return tfvalue.MapElements(v, func(int, tftypes.Value) tftypes.Value { return untyped })
		}
		for i, want := range containers(absent(tftypes.String), untyped) {
			require.Equal(t, want, emptied(containers(text, text)[i]))
			require.True(t, tfvalue.Shared(want, emptied(want)), "%s", want)
		}
	}
}
