package normalize_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

func ExampleJSON() {
	fmt.Println(normalize.JSON{}.Satisfied(`{"b": 100, "a": "\u0041"}`, `{"a":"A","b":100}`))
	fmt.Println(normalize.JSON{}.Consistent(`300`, `300.0`), normalize.JSON{}.Satisfied(`300`, `300.0`))
	fmt.Println(normalize.JSON{}.Satisfied(`9007199254740993`, `9007199254740992`))
	fmt.Println(normalize.JSON{}.Validate(`{"a": 1, "a": 2}`))
	// Output:
	// true
	// true false
	// false
	// invalid JSON: line 1, column 10: a key is repeated
}

func ExampleJSON_options() {
	rule := normalize.JSON{
		Defaults:      `{"rules": {"*": {"enabled": true}}}`,
		UnorderedKeys: []string{"regions"},
		NumericKeys:   []string{"/rules/*/days"},
		Masks:         normalize.Masked{},
	}
	sent := `{"regions":["us","eu"], "rules":[{"days":30}], "token":"s3cret"}`
	answer := `{"regions":["eu","us"], "rules":[{"days":"30","enabled":true}], "token":"****"}`
	fmt.Println(rule.Consistent(sent, answer), rule.Satisfied(sent, answer))
	// Output: true false
}

var jsonPairs = []pair[string]{
	{"spacing, CRLF and a final newline", "{\r\n\t\"a\" : [ 1 , 2 ]\r\n}\r\n", `{"a":[1,2]}`, same},
	{"member order at any depth", `{"b":[{"y":1,"x":2}],"a":0}`, `{"a":0,"b":[{"x":2,"y":1}]}`, same},
	{"escapes in names and values", `{"\u0061\/":"\ud83d\ude00\n\""}`, `{"a/":"😀\u000a\u0022"}`, same},
	{"a string that ends in a backslash", `["a\\","b"]`, `["a\u005c","b"]`, same},
	{"punctuation inside strings", `{"a,":":]}"}`, `{ "a," : ":]}" }`, same},
	{"a scalar alone", ` 1.50 `, `1.50`, same},
	{"a byte order mark", "\uFEFF{}", `{}`, same},
	{"long runs of space and text", "[\n" + strings.Repeat(" ", 19) + `"0123456789abcdef\t0123456789é"]`, `["0123456789abcdef\u00090123456789\u00e9"]`, same},
	{"names too long to be sorted by length", docLongNames(`{"%[1]sa":1,"%[1]sbb":2,"%[1]s":3,"c":4}`), docLongNames(`{"c":4,"%[1]s":3,"%[1]sbb":2,"%[1]sa":1}`), same},
	{"a huge exponent is compared as written", `[1e999999999]`, `[10e999999998]`, differs},
	{"300 and 300.0, which an event pattern tells apart", `[300]`, `[300.0]`, consistentOnly},
	{"1e2 and 100", `[1e2]`, `[100]`, consistentOnly},
	{"numbers beyond float64", `1e400`, `10E+399`, consistentOnly},
	{"negative zero", `-0.0`, `0`, consistentOnly},
	{"2^53+1 and 2^53, which jsontext equates", `[9007199254740993]`, `[9007199254740992]`, differs},
	{"1e400 and 2e400, which jsontext equates", `1e400`, `2e400`, differs},
	{"a tiny number is not zero", `1e-400`, `0`, differs},
	{"null and absent", `{"a":null}`, `{}`, differs},
	{"null and its name", `null`, `"null"`, differs},
	{"a number and a string", `{"a":1}`, `{"a":"1"}`, differs},
	{"an empty array and an empty object", `[]`, `{}`, differs},
	{"array order", `[1,2]`, `[2,1]`, differs},
	{"nesting", `[[1],2]`, `[[1,2]]`, differs},
	{"the case of a name", `{"a":1}`, `{"A":1}`, differs},
	{"an empty name is a name", `{"":1}`, `[1]`, differs},
	{"composed and decomposed letters", `"\u00e9"`, `"e\u0301"`, differs},
	{"JSON inside a string is text", `"{\"a\":1}"`, `"{\"a\": 1}"`, differs},
	{"a mask, with no option", `{"p":"secret"}`, `{"p":"****"}`, differs},
	{"a repeated key, which jsontypes drops", `{"a":1,"a":2}`, `{"a":2}`, differs},
	{"invalid UTF-8, which jsontypes replaces", "\"\xff\"", "\"\xfe\"", differs},
	{"lone surrogates, which jsontypes replaces", `"\ud800"`, `"\ud801"`, differs},
	{"text after the value, which jsontypes ignores", `{"a":1} {"b":2}`, `{"a":1}`, differs},
}

func docLongNames(format string) string { return fmt.Sprintf(format, strings.Repeat("n", 254)) }

func TestJSONNumbersByValue(t *testing.T) {
	checkPairs(t, normalize.JSON{NumbersByValue: true, Defaults: `{"d":1.0}`, UnorderedKeys: []string{"set"}, NumericKeys: []string{"n"}}, []pair[string]{
		{"spellings of one number", `[300, 1e2, -0.0, 1.50, 1e400]`, `[300.0, 100, 0, 1.5, 10E+399]`, same},
		{"under the other options", `{"set":[1.0,2],"n":"1.50"}`, `{"set":[2.0,1],"n":1.5,"d":1}`, same},
		{"2^53+1 and 2^53", `9007199254740993`, `9007199254740992.0`, differs},
		{"a number in a string", `"1.0"`, `"1"`, differs},
	})
}

func TestJSON(t *testing.T) {
	checkPairs(t, normalize.JSON{}, jsonPairs)
	checkUnreadable(t, normalize.JSON{}, []unreadable{
		{"nothing", " \n", "empty"},
		{"cut short", `{"a":[1`, "ends too soon"},
		{"a trailing comma", "{\n\"a\":1,\n}", "line 3, column 1: a comma comes before"},
		{"a comment", "{} // c", "column 4: text follows"},
		{"single quotes", `{'a':1}`, "column 2: expected a key in double quotes"},
		{"a comment inside", "{\n// c\n}", "line 2, column 1: comments are not allowed"},
		{"a missing colon", `{"a" 1}`, "column 6: expected a colon"},
		{"a missing comma", `[1 2]`, "column 4: expected a comma"},
		{"a leading zero", `[01]`, "column 3: expected a comma"},
		{"a point without digits", `[1.]`, "expected an object, an array"},
		{"NaN", `[NaN]`, "column 2: expected an object, an array"},
		{"a key repeated through an escape", `{"a":1,"\u0061":1}`, "column 8: a key is repeated"},
		{"a key repeated in a wide object", "{" + docRepeated(30, `"%02d":1`, ",") + `,"07":1}`, "column 212: a key is repeated"},
		{"invalid UTF-8", "[\"é\xff\"]", "column 4: the text is not UTF-8"},
		{"a lone surrogate", `["\ud800 and so on"]`, "surrogate"},
		{"a Windows path", `"C:\data"`, "bad escape"},
		{"a line break in a string", "\"a\nb\"", "line break"},
	})
}

func TestJSONDefaults(t *testing.T) {
	rule := normalize.JSON{Defaults: `{"retry":{"tries":3,"mode":"fast"},"tags":[],"meta":{},"rules":{"*":{"on":true}}}`}
	checkPairs(t, rule, []pair[string]{
		{"all are added", `{}`, `{"retry":{"tries":3,"mode":"fast"},"tags":[],"meta":{}}`, same},
		{"a default is respelled", `{}`, `{"retry":{"tries":3.0}}`, consistentOnly},
		{"an object is completed", `{"retry":{"tries":5}}`, `{"retry":{"tries":5,"mode":"fast"}}`, same},
		{"each element is completed", `{"rules":[{"id":1},{}]}`, `{"rules":[{"id":1,"on":true},{"on":true}]}`, same},
		{"each member is completed", `{"rules":{"a":{},"*":{}}}`, `{"rules":{"a":{"on":true},"*":{"on":true}}}`, same},
		{"another value", `{}`, `{"retry":{"tries":4}}`, differs},
		{"a setting is removed", `{"rules":[{}]}`, `{"rules":[{"on":false}]}`, differs},
		{"another type", `{}`, `{"retry":{"tries":"3"}}`, differs},
		{"null is not the default", `{}`, `{"retry":null}`, differs},
		{"another place", `{"x":{}}`, `{"x":{"tags":[]}}`, differs},
		{"a member with no default", `{}`, `{"meta":{"a":1}}`, differs},
		{"an element of defaults only", `{"rules":[]}`, `{"rules":[{"on":true}]}`, differs},
		{"a member of defaults only", `{"rules":{}}`, `{"rules":{"a":{"on":true}}}`, differs},
		{"the holder of elements is not added", `{}`, `{"rules":{}}`, differs},
	})

	broken := normalize.JSON{Defaults: `{`}
	require.ErrorContains(t, broken.Validate(`{}`), "Defaults")
	assert.False(t, broken.Satisfied(`{}`, `{ }`))
	require.ErrorContains(t, normalize.JSON{Defaults: `[{"a":1}]`}.Validate(`{}`), "Defaults must be a JSON object")
}

var looseJSON = normalize.JSON{
	Defaults:      `{"set":{"*":{"n":"1"}},"zones":["b","a"]}`,
	UnorderedKeys: []string{"set", "zones", "/only/*/a~1b"},
	NumericKeys:   []string{"n", "/port"},
	Masks:         normalize.Masked{},
}

var looseJSONPairs = []pair[string]{
	{"a named array at any depth", `{"x":[{"set":[1,"a",null]}]}`, `{"x":[{"set":[null,1,"a"]}]}`, same},
	{"sets inside sets", `{"set":[{"set":[2,1]},{"set":[1,3]}]}`, `{"set":[{"set":[3,1]},{"set":[1,2]}]}`, same},
	{"elements that differ only in names", `{"set":[{"a":1},{"b":1}]}`, `{"set":[{"b":1},{"a":1}]}`, same},
	{"elements that differ only deep down", `{"set":[[[[[[[1]]]]]],[[[[[[2]]]]]]]}`, `{"set":[[[[[[[2]]]]]],[[[[[[1]]]]]]]}`, same},
	{"an array at a path", `{"only":[{"a/b":[1,2]}]}`, `{"only":[{"a/b":[2,1]}]}`, same},
	{"elements are sorted without their defaults", `{"set":[{"z":1},{"z":2}]}`, `{"set":[{"n":1,"z":2},{"z":1}]}`, same},
	{"the options apply to the defaults", `{}`, `{"zones":["a","b"]}`, same},
	{"quoted numbers", `{"port":80,"x":{"n":[1.5,2]}}`, `{"port":"80","x":{"n":["1.5","2"]}}`, same},
	{"respelled numbers in a set", `{"set":[1.0,2,3e0],"n":1.5}`, `{"set":[3,2.0,1],"n":"1.50"}`, consistentOnly},
	{"repeats count", `{"set":[1,1,2]}`, `{"set":[1,2,2]}`, differs},
	{"an array inside a set is ordered", `{"set":[[1,2]]}`, `{"set":[[2,1]]}`, differs},
	{"an array at another path", `{"a/b":[1,2]}`, `{"a/b":[2,1]}`, differs},
	{"a quoted number at another path", `{"x":{"port":80}}`, `{"x":{"port":"80"}}`, differs},
	{"leading zeros may be a code", `{"n":7}`, `{"n":"007"}`, differs},
	{"a quoted Boolean", `{"n":true}`, `{"n":"true"}`, differs},
	{"a mask", `[{"p":"secret","h":"a"}]`, `[{"h":"a","p":"****"}]`, consistentOnly},
	{"masks that sort unlike their secrets", `{"set":[{"key":"b","user":"x"},{"key":"a","user":"y"}]}`,
		`{"set":[{"key":"****","user":"y"},{"key":"****","user":"x"}]}`, consistentOnly},
	{"drift beside a mask", `{"p":"secret","h":"a"}`, `{"p":"****","h":"b"}`, differs},
	{"drift beside a mask in a set", `{"set":[{"k":"b","u":"x"},{"k":"a","u":"y"}]}`, `{"set":[{"k":"****","u":"x"},{"k":"****","u":"z"}]}`, differs},
	{"a mask for a member that was not sent", `{}`, `{"p":"****"}`, differs},
	{"a mask under another name", `{"q":"secret"}`, `{"p":"****"}`, differs},
	{"a mask for an object", `{"p":{}}`, `{"p":"****"}`, differs},
	{"a mask for null", `{"p":null}`, `{"p":"****"}`, differs},
}

func TestJSONOptions(t *testing.T) {
	checkPairs(t, looseJSON, looseJSONPairs)
	assert.True(t, normalize.JSON{UnorderedKeys: []string{"/"}}.Satisfied(`[1,2]`, `[2,1]`))
	assert.True(t, normalize.Masks(looseJSON))
	assert.False(t, normalize.Masks(normalize.JSON{}))
}

func TestJSONProperties(t *testing.T) {
	docProperties(t, normalize.JSON{NumbersByValue: true}, (*docRandom).value, (*docRandom).change, (*docRandom).json, slowJSONEqual)
}

func TestJSONUnorderedProperties(t *testing.T) {
	var shuffled func(r *docRandom, value any) any
	shuffled = func(r *docRandom, value any) any {
		list, ok := value.([]any)
		if !ok {
			return docObject{"value": value}
		}
		list = docShuffled(r, list)
		for i := range list {
			list[i] = shuffled(r, list[i])
		}
		return docObject{"set": list}
	}
	generate := func(r *docRandom) any { return []any{r.nested(2), r.nested(2), []any{r.nested(2), r.nested(1)}} }
	write := func(r *docRandom, value any) string { return r.json(shuffled(r, value)) }
	docProperties(t, normalize.JSON{UnorderedKeys: []string{"set"}, NumbersByValue: true}, generate, (*docRandom).change, write,
		func(a, b string) bool { return slowSetsEqual(docDecode(a), docDecode(b)) })
}

func slowSetsEqual(a, b any) bool {
	left, isSet := a.(docObject)["set"].([]any)
	right, isOtherSet := b.(docObject)["set"].([]any)
	if !isSet || !isOtherSet {
		return slowValuesEqual(a, b)
	}
	right = slices.Clone(right)
	for _, element := range left {
		i := slices.IndexFunc(right, func(other any) bool { return slowSetsEqual(element, other) })
		if i < 0 {
			return false
		}
		right = slices.Delete(right, i, i+1)
	}
	return len(right) == 0
}

func FuzzJSON(f *testing.F) {
	docFuzz(f, normalize.JSON{}, jsonPairs, func(t *testing.T, want, have string) {
		for _, s := range []string{want, have} {
			form, err := normalize.JSON{}.Canonical(s)
			if docHasHugeExponent.MatchString(s) || strings.HasPrefix(s, "\uFEFF") {
				return
			}
			require.Equal(t, jsontext.Value(s).IsValid(), err == nil, "readable")
			require.True(t, err != nil || slowJSONEqual(s, form), "the form is another value")
		}
		require.Equal(t, want == have || slowJSONEqual(want, have), normalize.JSON{}.Consistent(want, have))
	})
}

// Fuzzing seldom reaches the ends of the eight-byte words in which the reader scans.
func TestJSONReadsWhatJSONTextReads(t *testing.T) {
	r := &docRandom{Rand: rand.New(rand.NewPCG(1, 1))}
	pieces := strings.Fields(`" " \ \\ \" \n \/ \u \u00e9 \ud83d \ude00 \uFFFD é 😀 a abcdefg { } [ ] : , / 0 9 - + . e E true nul # !`)
	pieces = append(pieces, " ", "       ", "\n", "\t", "\x00", "\x1f", "\x7f", "\xa2", "\v")
	readable := 0
	for range 30_000 {
		text := docPick(r, r.json(r.nested(1)), `"0123456789abcdef"`, `{"a":"\t","b":[-1.5e3,12345678901.234567890]}`)
		for range 1 + r.IntN(2) {
			at := r.IntN(len(text) + 1)
			text = text[:at] + docPick(r, pieces...) + text[min(at+r.IntN(2), len(text)):]
		}
		form, err := normalize.JSON{}.Canonical(text)
		require.Equal(t, jsontext.Value(text).IsValid(), err == nil, "%q", text)
		if err == nil {
			readable++
			require.Equal(t, docDecode(text), docDecode(form), "%q", text)
		}
	}
	assert.Greater(t, readable, 3000)
}

func FuzzJSONOptions(f *testing.F) { docFuzz(f, looseJSON, looseJSONPairs) }

func slowJSONEqual(a, b string) bool {
	return jsontext.Value(a).IsValid() && jsontext.Value(b).IsValid() && slowValuesEqual(docDecode(a), docDecode(b))
}

func slowValuesEqual(a, b any) bool {
	switch a := a.(type) {
	case docObject:
		b, ok := b.(docObject)
		return ok && maps.EqualFunc(a, b, slowValuesEqual)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, slowValuesEqual)
	case json.Number:
		b, ok := b.(json.Number)
		x, _ := new(big.Rat).SetString(string(a))
		y, _ := new(big.Rat).SetString(string(b))
		return ok && x.Cmp(y) == 0
	}
	return a == b
}

func TestJSONFindsAMaskInADocument(t *testing.T) {
	rule := normalize.JSON{Masks: normalize.Masked{}}
	assert.True(t, normalize.IsMask(rule, `{"users":[{"password":"\u002a***"}]}`))
	assert.False(t, normalize.IsMask(rule, `{"users":[{"password":"x****"}]}`))
	assert.False(t, normalize.IsMask(normalize.JSON{}, `"****"`))
	assert.True(t, normalize.Masks(normalize.JSON{OmittedKeys: []string{"password"}}), "an omitted member is a secret too")
}
