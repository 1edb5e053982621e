package normalize_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/tfsettle/tfsettle/normalize"
)

func ExampleCloudFormationTemplate() {
	rule := normalize.CloudFormationTemplate{}
	fmt.Println(rule.Satisfied("Value: !GetAtt Queue.Arn", `{"Value": {"Fn::GetAtt": ["Queue", "Arn"]}}`))
	fmt.Println(rule.Satisfied("Value: !Ref Queue", "Value: Queue"))
	// Output:
	// true
	// false
}

var templatePairs = []pair[string]{
	{"YAML and JSON", "AWSTemplateFormatVersion: 2010-09-09\r\nResources:\r\n  Q: {Type: AWS::SQS::Queue, Properties: {Delay: 5, Fifo: True}}\r\n",
		"{\n\t\"Resources\": {\"Q\": {\"Properties\": {\"Fifo\": true, \"Delay\": 5}, \"Type\": \"AWS::SQS::Queue\"}},\n\t\"AWSTemplateFormatVersion\": \"2010-09-09\"\n}", same},
	{"Ref and Condition have no prefix", "[!Ref a, !Condition b]", `[{"Ref":"a"},{"Condition":"b"}]`, same},
	{"GetAtt splits at the first dot", "!GetAtt a.b.c", `{"Fn::GetAtt":["a","b.c"]}`, same},
	{"GetAtt's other forms", "[!GetAtt [a, b], Fn::GetAtt: a.b]", "[!GetAtt a.b, !GetAtt a.b]", same},
	{"Sub with a block scalar", "a: !Sub |\n  ${X}\n", `{"a":{"Fn::Sub":"${X}\n"}}`, same},
	{"nested functions", "!If [C, !Join ['', [!Ref a, b]], !Base64 {Ref: c}]",
		`{"Fn::If":["C",{"Fn::Join":["",[{"Ref":"a"},"b"]]},{"Fn::Base64":{"Ref":"c"}}]}`, same},
	{"GetAZs with no argument", "a: !GetAZs\n", `{"a":{"Fn::GetAZs":""}}`, same},
	{"an alias to a short form", "[&x !GetAtt a.b, *x]", "[!GetAtt [a, b], !GetAtt [a, b]]", same},
	{"a schedule without quotes", "!If [c, cron(0 12 * * ? *), ::/0]", `{"Fn::If":["c","cron(0 12 * * ? *)","::/0"]}`, same},
	{"a first line is only a comment", "#cloud-config\na: b", "a: b", same},
	{"a colon on which parsers disagree", "{a:}", "{a: null}", differs},
	{"DynamoDB's N", "AttributeType: N", `{"AttributeType":"N"}`, same},
	{"an account ID as a key", "111122223333: a", `{"111122223333":"a"}`, same},
	{"a decimal as written", "EngineVersion: 1.10", `{"EngineVersion":1.10}`, same},
	{"a reference and its name", "a: !Ref x", "a: x", differs},
	{"a substitution and its text", "a: !Sub '${X}'", "a: '${X}'", differs},
	{"two functions", "!Ref x", "!ImportValue x", differs},
	{"Ref with a prefix", "!Ref x", "Fn::Ref: x", differs},
	{"a condition's name and the function", "Condition: !Condition c", "Condition: c", differs},
	{"GetAtt split at the last dot", "!GetAtt a.b.c", "!GetAtt [a.b, c]", differs},
	{"GetAtt beside another key is data", "{Fn::GetAtt: a.b, c: 1}", "{Fn::GetAtt: [a, b], c: 1}", differs},
	{"an unknown tag", "!Include x", "Fn::Include: x", differs},
	{"the order of arguments", "!If [C, a, b]", "!If [C, b, a]", differs},
	{"versions in YAML", "v: 1.10", "v: 1.1", differs},
	{"versions in JSON", `{"v":8.0}`, `{"v":8}`, differs},
	{"a number and a string", "v: 1.10", "v: '1.10'", differs},
	{"an account ID with a leading zero", "012345670123: a", "'012345670123': a", differs},
	{"yes and its text", "v: yes", "v: 'yes'", differs},
	{"a key repeated in JSON", `{"a":1,"a":2}`, `{"a":2}`, differs},
}

func TestCloudFormationTemplate(t *testing.T) {
	checkPairs(t, normalize.CloudFormationTemplate{}, templatePairs)
	checkUnreadable(t, normalize.CloudFormationTemplate{}, []unreadable{
		{"a repeated section", "Resources: {}\nResources: {}", "line 2, column 1: a key is repeated"},
		{"a key as a number and as a string", "{200: a, '200': b}", "a key is repeated"},
		{"two short forms in a row", "a: !Base64 !Sub x", "did not find expected"},
		{"JSON cut short", `{"Resources": {`, "did not find expected"},
	})
}

func FuzzCloudFormationTemplate(f *testing.F) {
	docFuzz(f, normalize.CloudFormationTemplate{}, templatePairs)
}

// docFunction is the model of a call to an intrinsic function.
type docFunction struct {
	name     string
	argument any
}

func (r *docRandom) function(depth int) docFunction {
	if depth == 0 || r.sometimes() {
		return docPick(r, docFunction{"Ref", r.word()}, docFunction{"Fn::Sub", r.word()}, docFunction{"Fn::GetAtt", []any{"a", "b.c"}})
	}
	return docFunction{docPick(r, "Fn::If", "Fn::Join"), []any{r.nested(1), r.function(depth - 1)}}
}

func (r *docRandom) yamlFunction(call docFunction, newline string) string {
	if call.name == "Fn::GetAtt" && r.sometimes() {
		call.argument = "a.b.c"
	}
	if r.sometimes() {
		return r.yamlContent(docObject{call.name: call.argument}, newline)
	}
	return " !" + strings.TrimPrefix(call.name, "Fn::") + r.yamlContent(call.argument, newline)
}

func TestCloudFormationTemplateProperties(t *testing.T) {
	generate := func(r *docRandom) docObject { return docObject{"Metadata": r.value(), "Value": r.function(3)} }
	change := func(r *docRandom, template docObject) docObject {
		metadata, call := template["Metadata"], template["Value"].(docFunction)
		return docPick(r,
			docObject{"Metadata": r.change(metadata), "Value": call},
			docObject{"Metadata": metadata, "Value": call.argument},
			docObject{"Metadata": metadata, "Value": docFunction{"Fn::Select", call.argument}})
	}
	write := func(r *docRandom, template docObject) string { return r.yaml(template) }
	docProperties(t, normalize.CloudFormationTemplate{}, generate, change, write, func(a, b string) bool {
		return reflect.DeepEqual(slowTemplate(a), slowTemplate(b))
	})
}

// slowTemplate writes out the long forms and leaves the rest to the decoder.
func slowTemplate(s string) (template any) {
	var lengthen func(n *yaml.Node)
	lengthen = func(n *yaml.Node) {
		if name := strings.TrimPrefix(n.Tag, "!"); name != "" && name[0] != '!' {
			argument := *n
			if argument.Tag = ""; n.Kind == yaml.ScalarNode {
				argument.Tag = "!!str"
			}
			key := &yaml.Node{Kind: yaml.ScalarNode, Value: strings.Replace("Fn::"+name, "Fn::Ref", "Ref", 1)}
			*n = yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, &argument}}
		}
		if n.Value == "a.b.c" {
			*n = yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: "a"}, {Kind: yaml.ScalarNode, Value: "b.c"}}}
		}
		for _, child := range n.Content {
			lengthen(child)
		}
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(s), &root); err != nil {
		panic(err)
	}
	lengthen(&root)
	if err := root.Decode(&template); err != nil {
		panic(err)
	}
	return template
}
