package document

import (
	"math/big"
	"regexp"
	"strings"

	"github.com/tfsettle/tfsettle/normalize/internal/decimal"
)

// Converting a longer hexadecimal number would not take linear time, so it is compared as written.
const maxHexLength = 1000

var (
	// The numbers on which YAML 1.1 and 1.2 agree.
	yamlInteger = regexp.MustCompile(`^[-+]?(0|[1-9][0-9]*)$`)
	yamlHex     = regexp.MustCompile(`^0x[0-9a-fA-F]+$`)
	yamlFloat   = regexp.MustCompile(`^([-+]?[0-9]+\.[0-9]*|\.[0-9]+)([eE][-+][0-9]+)?$`)

	// What some version or widely used parser reads as a number or a time.
	yamlNumeric = regexp.MustCompile(`^(` +
		`[-+]?_*([0-9][0-9_]*(\.[0-9_]*)?|\.[0-9_]+)([eE][-+]?[0-9_]+)?` +
		`|[-+]?0([xX][0-9a-fA-F_]+|[oO][0-7_]+|[bB][01_]+)` +
		`|[-+]?[0-9][0-9_]*(:[0-5]?[0-9])+(\.[0-9_]*)?` +
		`|[-+]?\.(inf|Inf|INF|nan|NaN|NAN)` +
		`|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(([Tt]|[ \t]+)[0-9]{1,2}:[0-9]{1,2}:[0-9]{1,2}(\.[0-9]*)?[ \t]*(Z|[-+][0-9]{1,2}(:?[0-9]{2})?)?)?` +
		`)$`)
)

// plainScalar reads a scalar that has no quotes and no tag. It is a string only
// if every reader of YAML takes it for one. Anything disputed, such as yes or
// 010, stays a literal that equals only itself.
func plainScalar(text string) Node {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Scalar(Literal, "null")
	case "y", "Y", "yes", "Yes", "YES", "n", "N", "no", "No", "NO", "on", "On", "ON", "off", "Off", "OFF", "<<", "=":
		return Scalar(Literal, text)
	}
	if isBoolean(text) || strings.IndexByte("0123456789+-.", text[0]) >= 0 && (isDecimal(text) || yamlNumeric.MatchString(text)) {
		return Scalar(Literal, text)
	}
	return Scalar(String, text)
}

func isBoolean(text string) bool {
	switch text {
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return true
	}
	return false
}

// isDecimal spares the usual numbers a regular expression.
func isDecimal(s string) bool {
	whole, fraction, hasPoint := strings.Cut(s, ".")
	return isDigits(whole) && (!hasPoint || isDigits(fraction))
}

func isDigits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// YAMLValue is the Spelling of a Boolean or a number on whose value YAML 1.1 and 1.2
// agree. An integer and a float stay apart, as their tags do.
func YAMLValue(text string) string {
	switch {
	case isDigits(text), text == "null":
		return text
	case isBoolean(text):
		return strings.ToLower(text)
	case text == "-0":
		return "0"
	case isDecimal(text), yamlFloat.MatchString(text):
		spelling := decimal.Spell(text)
		if strings.Contains(spelling, ".") {
			return spelling
		}
		mantissa, _, _ := strings.Cut(spelling, "e")
		return mantissa + ".0" + spelling[len(mantissa):]
	case yamlInteger.MatchString(text):
		return strings.TrimPrefix(text, "+")
	case len(text) <= maxHexLength && yamlHex.MatchString(text):
		value, _ := new(big.Int).SetString(text, 0)
		return value.String()
	}
	switch lower := strings.ToLower(text); lower {
	case ".inf", "+.inf", "-.inf", ".nan":
		return strings.TrimPrefix(lower, "+")
	}
	return text
}

// impliedTag returns the tag that YAML 1.1 and 1.2 both give to a literal, if any.
func impliedTag(literal string) string {
	switch {
	case literal == "null":
		return "!!null"
	case isBoolean(literal):
		return "!!bool"
	case yamlInteger.MatchString(literal), yamlHex.MatchString(literal):
		return "!!int"
	case yamlFloat.MatchString(literal):
		return "!!float"
	}
	return ""
}
