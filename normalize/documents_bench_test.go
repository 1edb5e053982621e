package normalize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

// BenchmarkDocuments shows how time and memory grow over tenfold inputs. Each
// text ends in the number 12345, or holds it innermost.
func BenchmarkDocuments(b *testing.B) {
	wide, deep := []int{10, 100, 1000, 10_000}, []int{9, 90, 900}
	list := func(start, item, separator, end string) func(int) string {
		return func(n int) string { return start + docRepeated(n, item, separator) + end }
	}
	nest := func(open, inner, end string, levels int) func(int) string {
		return func(n int) string { return docNested(open, inner, end, n/levels) }
	}
	for _, shape := range []struct {
		name  string
		rule  normalize.Rule[string]
		sizes []int
		text  func(n int) string
	}{
		{"JSON/array", normalize.JSON{}, wide, list("[", `{"id":%d,"tags":["a","b\n"]}`, ",", ",12345]")},
		{"JSON/object", normalize.JSON{}, wide, list("{", `"key%d":1.50`, ",", `,"z":12345}`)},
		{"JSON/deep", normalize.JSON{}, deep, nest(`{"b":1,"a":`, "12345", "}", 1)},
		{"JSON/options", looseJSON, wide, list(`{"set":[`, `{"n":"%d","p":"x"}`, ",", ",12345]}")},
		{"JSON/deep_sets", looseJSON, deep, nest(`{"set":[{"set":[]},`, "12345", "]}", 3)},
		{"YAML/sequence", normalize.YAML{}, wide, list("", "- id: %d # c\n  weight: 1.5\n  host: 10.0.0.1", "\n", "\n- 12345")},
		{"YAML/merges", normalize.YAML{}, wide, list("a: &a {p: 1, q: 2}\n", "k%d: {<<: *a}", "\n", "\nz: 12345")},
		{"YAML/deep", normalize.YAML{}, deep, nest("{b: 1, a: ", "12345", "}", 1)},
		{"XML/elements", normalize.XML{}, wide, list("<a xmlns:p='u'>\n", `<p:b id="%d" c="d">text</p:b>`, "\n", "<c>12345</c></a>")},
		{"XML/attributes", normalize.XML{}, wide, list("<a ", `xmlns:p%[1]d="u%[1]d" p%[1]d:k="v"`, " ", ">12345</a>")},
		{"XML/deep", normalize.XML{}, deep, nest("<p:a xmlns:p='u'>\n", "12345", "</p:a>", 1)},
		{"IAMPolicy/statements", normalize.IAMPolicy{}, wide, list(`{"Statement":[`,
			`{"Action":"s3:GetObject","Condition":{"ArnEquals":{"aws:SourceArn":"a%d"}}}`, ",", `,{"Sid":"12345"}]}`)},
		{"IAMPolicy/values", normalize.IAMPolicy{}, wide, list(`{"Statement":{"Action":[`, `"s3:Action%d"`, ",", `,"12345"]}}`)},
		{"CloudFormationTemplate/resources", normalize.CloudFormationTemplate{}, wide, list("Resources:\n",
			"  R%d:\n    Type: AWS::SQS::Queue\n    Properties: {Delay: 5, Name: !GetAtt A.Name}", "\n", "\nZ: 12345")},
		{"CloudFormationTemplate/deep", normalize.CloudFormationTemplate{}, deep, nest("!If [c, ", "12345", "]", 3)},
		{"ECSContainerDefinitions/containers", normalize.ECSContainerDefinitions{}, wide, list("[",
			`{"name":"c%d","cpu":0,"portMappings":[{"containerPort":80,"protocol":"tcp"}]}`, ",", `,{"cpu":12345}]`)},
		{"ECSContainerDefinitions/environment", normalize.ECSContainerDefinitions{}, wide, list(`[{"environment":[`,
			`{"name":"V%d","value":"x"}`, ",", `],"memory":12345}]`)},
		{"Number/digits", normalize.Number{}, wide, list("+1.", "%04d", "", "12345")},
	} {
		for _, n := range shape.sizes {
			text := shape.text(n)
			form, err := shape.rule.(normalize.Canonicalizer).Canonical(text)
			if err != nil {
				b.Fatal(err)
			}
			if form == text {
				form += "\n"
			}
			for _, row := range []struct {
				name, have string
				expected   bool
			}{
				{"identical", strings.Clone(text), true},
				{"respelled", form, true},
				{"last_differs", strings.Replace(text, "12345", "12346", 1), false},
			} {
				b.Run(fmt.Sprintf("%s/%s/%d", shape.name, row.name, n), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						if shape.rule.Consistent(text, row.have) != row.expected {
							b.Fatal("wrong answer")
						}
					}
				})
			}
		}
	}
}
