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
func plainScalar(text string, spell Spelling) (Node, error) {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Node{Kind: Literal, Text: "null"}, nil
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return Node{Kind: Literal, Text: strings.ToLower(text)}, nil
	case "y", "Y", "yes", "Yes", "YES", "n", "N", "no", "No", "NO", "on", "On", "ON", "off", "Off", "OFF", "<<", "=":
		return Node{Kind: Literal, Text: text}, nil
	}
	if strings.IndexByte("0123456789+-.", text[0]) < 0 || !isDigits(text) && !yamlNumeric.MatchString(text) {
		return Node{Kind: String, Text: text}, nil
	}
	spelling, err := spell(text)
	return Node{Kind: Literal, Text: spelling}, err
}

func isDigits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// YAMLNumber is the Spelling that compares by exact value where YAML 1.1 and
// 1.2 agree on it. An integer and a float stay apart, as their tags do.
func YAMLNumber(text string) (string, error) {
	switch {
	case isDigits(text):
		return text, nil
	case text == "-0":
		return "0", nil
	case yamlInteger.MatchString(text):
		return strings.TrimPrefix(text, "+"), nil
	case yamlFloat.MatchString(text):
		spelling, err := decimal.Canonical(text)
		if strings.Contains(spelling, ".") {
			return spelling, err
		}
		mantissa, _, _ := strings.Cut(spelling, "e")
		return mantissa + ".0" + spelling[len(mantissa):], err
	case len(text) <= maxHexLength && yamlHex.MatchString(text):
		value, _ := new(big.Int).SetString(text, 0)
		return value.String(), nil
	}
	switch lower := strings.ToLower(text); lower {
	case ".inf", "+.inf", "-.inf", ".nan":
		return strings.TrimPrefix(lower, "+"), nil
	}
	return text, nil
}

// impliedTag returns the tag that YAML 1.1 and 1.2 both give to a literal, if any.
func impliedTag(literal string) string {
	switch {
	case literal == "null":
		return "!!null"
	case literal == "true", literal == "false":
		return "!!bool"
	case yamlInteger.MatchString(literal):
		return "!!int"
	case yamlFloat.MatchString(literal):
		return "!!float"
	}
	return ""
}
