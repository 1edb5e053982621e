package tfschema

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Canonical returns v as Terraform would hold it: a number is its shortest decimal
// spelling, and a set is sorted and has no known element twice. The order matters to
// providers, because the framework pairs elements with prior state by index.
func Canonical(v tftypes.Value) tftypes.Value {
	if number := asNumber(v); number != nil && !number.IsInt() {
		if shortest, err := parseNumber(number.Text('g', -1)); err == nil {
			return shortest
		}
	}
	return OrderSet(Rebuild(v, func(_ Step, member tftypes.Value) tftypes.Value { return Canonical(member) }))
}

// OrderSet is [Canonical] for a value whose members are canonical already.
func OrderSet(v tftypes.Value) tftypes.Value {
	elements := tfvalue.Elements(v)
	if !tfvalue.IsSet(v.Type()) || len(elements) < 2 {
		return v
	}
	ranked := make([]rankedElement, len(elements))
	for i, element := range elements {
		ranked[i] = rank(element)
	}
	slices.SortStableFunc(ranked, rankedElement.compare)
	ordered := make([]tftypes.Value, 0, len(ranked))
	for i, element := range ranked {
		if i == 0 || element.compare(ranked[i-1]) != 0 || !element.value.IsFullyKnown() {
			ordered = append(ordered, element.value)
		}
	}
	return tftypes.NewValue(v.Type(), ordered)
}

type rankedElement struct {
	value  tftypes.Value
	group  int // present, then unknown, then null
	number *big.Float
	text   string
}

func rank(v tftypes.Value) rankedElement {
	ranked := rankedElement{value: v, number: asNumber(v)}
	switch text, isText := tfvalue.Text(v); {
	case v.IsNull():
		ranked.group = 2
	case !v.IsKnown():
		ranked.group = 1
	case isText:
		ranked.text = text
	default:
		ranked.text = string(appendRank(nil, v))
	}
	return ranked
}

func (a rankedElement) compare(b rankedElement) int {
	if a.number != nil && b.number != nil {
		return a.number.Cmp(b.number)
	}
	if order := cmp.Or(cmp.Compare(a.group, b.group), strings.Compare(a.text, b.text)); order != 0 {
		return order
	}
	return strings.Compare(tfvalue.Key(a.value), tfvalue.Key(b.value))
}

// appendRank appends text that sorts as Terraform sorts compound elements.
func appendRank(text []byte, v tftypes.Value) []byte {
	if v.IsNull() {
		return append(text, '~')
	}
	if !v.IsKnown() {
		return append(text, '?')
	}
	brackets := "<>"
	switch v.Type().(type) {
	case tftypes.List, tftypes.Set:
		brackets = "[]"
	case tftypes.Map:
		brackets = "{}"
	case tftypes.Object, tftypes.Tuple:
	default:
		if content, ok := tfvalue.Text(v); ok {
			return strconv.AppendQuote(text, content)
		}
		if number := asNumber(v); number != nil {
			return number.Append(text, 'g', 10)
		}
		if tfvalue.True(v) {
			return append(text, 'T')
		}
		return append(text, 'F')
	}
	text = append(text, brackets[0])
	for step, member := range Members(v) {
		if key, ok := step.(tftypes.ElementKeyString); ok {
			text = append(strconv.AppendQuote(text, string(key)), ':')
		}
		text = append(appendRank(text, member), ';')
	}
	return append(text, brackets[1])
}

// asNumber returns nil unless v is a number that is present.
func asNumber(v tftypes.Value) *big.Float {
	var number *big.Float
	if tfvalue.Present(v) && v.Type().Is(tftypes.Number) {
		_ = v.As(&number)
	}
	return number
}

// decimal returns the shortest spelling of number. At Terraform's precision big.Float
// takes long to find it, so whole numbers go another way.
func decimal(number *big.Float) string {
	if whole, accuracy := number.Int64(); accuracy == big.Exact && number.IsInt() {
		return strconv.FormatInt(whole, 10)
	}
	return number.Text('f', -1)
}

func parseNumber(text string) (tftypes.Value, error) {
	const terraformPrecision = 512
	number, _, err := big.ParseFloat(text, 10, terraformPrecision, big.ToNearestEven)
	if err != nil {
		return tftypes.Value{}, err
	}
	return tftypes.NewValue(tftypes.Number, number), nil
}
