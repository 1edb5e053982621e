package normalize_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/tfsettle/tfsettle/normalize"
)

func ExampleYAML() {
	fmt.Println(normalize.YAML{}.Satisfied("ports: [80, 443] # web\nname: 'a'\n", "name: a\nports:\n- 80\n- 443\n"))
	fmt.Println(normalize.YAML{}.Satisfied("country: no", `country: "no"`))
	// Output:
	// true
	// false
}

var yamlPairs = []pair[string]{
	{"block and flow style", "a:\n  - 1\n  - b: c\n", "{a: [1, {b: c}]}", same},
	{"JSON, with escapes that the YAML parser lacks", `{"a":"\/\ud83d\ude00","b":1.50}`, "a: /😀\nb: 1.50", same},
	{"comments, markers and key order", "%YAML 1.1\n---\n# c\nb: 1 # d\na: 2\n...\n", "a: 2\nb: 1", same},
	{"a byte order mark and CRLF", "\uFEFFa: |\r\n  x\r\n  z\r\n", "a: \"x\\nz\\n\"", same},
	{"quotes around plain strings", "[a, 1.2.3, 10.0.0.0/8, 80:80, 5m, -x]", `['a', "1.2.3", "10.0.0.0/8", "80:80", "5m", "-x"]`, same},
	{"a folded scalar", "a: >-\n  x\n  z\n", "a: x z", same},
	{"the spellings of null", "a:\nb: ~", "{a: null, b: NULL}", same},
	{"True, which may be decoded into a string", "a: True", "a: true", consistentOnly},
	{"a version that looks like a number", "a: 1.10", "a: 1.1", consistentOnly},
	{"a hexadecimal number", "a: 0x1F", "a: 31", consistentOnly},
	{"punctuation without quotes", "[::/0, https://e.com/?q=1, cron(0 12 * * ? *)]", `["::/0", "https://e.com/?q=1", "cron(0 12 * * ? *)"]`, same},
	{"the directive of 1.2", "# c\n%YAML 1.2\n--- a\n...\n%YAML 1.2\r\n--- b", "a\n--- b", same},
	{"a directive's text inside a scalar", "'a\n%YAML 1.2'", "'a\n%YAML 1.1'", differs},
	{"a directive that decides what yes is", "%YAML 1.1\n--- yes", "%YAML 1.2\n--- yes", consistentOnly},
	{"a colon that ends a key", "{b:}", `{"b:": null}`, differs},
	{"libyaml keeps that colon", "{b:}", `{b: null}`, consistentOnly},
	{"and in a sequence", "[b:]", `[{b: null}]`, consistentOnly},
	{"such a colon in a string", `{b: ["a:}"]}`, `b: ['a:}']`, same},
	{"a question mark that starts a key", "{?foo: bar}", "{foo: bar}", differs},
	{"libyaml drops that question mark", "{?foo: bar}", `{"?foo": bar}`, consistentOnly},
	{"a colon in an anchor", "&an:chor value", `":chor value"`, differs},
	{"libyaml ends the anchor there", "&an:chor value", "value", consistentOnly},
	{"libyaml ignores the bare tag", "a: ! 1", "a: '1'", consistentOnly},
	{"libyaml adds no line break at the end", "a: |+\n  x\n  ", `a: "x\n\n"`, consistentOnly},
	{"libyaml ends a block at a comment", "|\n#a", `"#a"`, consistentOnly},
	{"a dash that only libyaml reads", "[cat, -]", "[cat,  -]", differs},
	{"one handler", "#cloud-config \r\na: [1]\r\n", "#cloud-config\n# c\na:\n- 1", same},
	{"a handler and none", "#cloud-config\na: 1", "a: 1", differs},
	{"two handlers", "#cloud-config\n- a", "#cloud-config-archive\n- a", differs},
	{"a handler below a comment", "#cloud-config\na: 1", "# c\n#cloud-config\na: 1", differs},
	{"a byte order mark that hides a handler", "#cloud-config\na: 1", "\uFEFF#cloud-config\na: 1", differs},
	{"a first line that may pick a handler", "#mine\na: 1", "a: 1", consistentOnly},
	{"a template and none", "## template: jinja\n#cloud-config\na: 1", "#cloud-config\na: 1", differs},
	{"the handler below a template's line", "## template: jinja\n#cloud-config\na: 1", "## template: jinja\na: 1", differs},
	{"a script and none", "#!/bin/sh\nls", "ls", differs},
	{"a script's line breaks", "#!/bin/sh\nls\nls", "#!/bin/sh\nls ls", differs},
	{"numbers that both versions read alike", "[0x1F, +1, -0, 1.50, 1.0e+3, .5, +.Inf]", "[31, 1, 0, 1.5, 1000.0, 0.5, .inf]", consistentOnly},
	{"anchors", "a: &x {k: [1]}\nb: *x\n&s c: *s", "{a: {k: [1]}, b: {k: [1]}, c: c}", same},
	{"an anchor that is defined again", "[&x 1, *x, &x 2, *x]", "[1, 1, 2, 2]", same},
	{"merging: own keys win, then earlier mappings", "- &a {p: 1, q: 1}\n- &b {q: 2, r: 2}\n- {p: 3, <<: [*a, *b]}",
		"[{p: 1, q: 1}, {q: 2, r: 2}, {p: 3, q: 1, r: 2}]", same},
	{"tags that say what is implied", `!!map {a: !!str 1, b: !!int "2", c: !!seq [], d: !!null "", e: !!bool 'true', f: !!float 1.5}`,
		`{a: "1", b: 2, c: [], d: null, e: true, f: 1.5}`, same},
	{"a tag through a directive", "%TAG !e! tag:example.com,2000:\n--- !e!x 'a'", "!<tag:example.com,2000:x> a", same},
	{"keys that are not strings", "{16: a, ? [1, {b: 2}] : c, ~: d, !t k: e}", "{null: d, !t 'k': e, [1, {'b': 2}]: c, 16: a}", same},
	{"a key too long to be implicit", "? " + strings.Repeat("k", 1100) + "\n: yes", "{? " + strings.Repeat("k", 1100) + " : yes}", same},
	{"disputed scalars equal themselves", "[yes, 010, 1e3, 2001-02-03 04:05:06 -7, 1:30]", "- yes\n- 010\n- 1e3\n- 2001-02-03 04:05:06 -7\n- 1:30", same},
	{"characters that YAML must escape", `"\x7f\x85\u2028\uFEFF\0"`, `"\u007f\N\L\ufeff\x00"`, same},
	{"several documents", "a: 1\n---\n- b\n", "--- {a: 1}\n--- [b]", same},
	{"no document", "# nothing\n", "", same},
	{"a string and a Boolean", `a: "false"`, "a: false", differs},
	{"yes is a string in 1.2", "a: yes", "a: true", differs},
	{"yes is a Boolean in 1.1", "a: yes", `a: "yes"`, differs},
	{"Yes and yes are two strings in 1.2", "a: Yes", "a: yes", differs},
	{"on as a key", "on: 1", `"on": 1`, differs},
	{"010 is eight in 1.1", "010", "10", differs},
	{"010 is ten in 1.2", "010", "8", differs},
	{"0o10 is a string in 1.1", "0o10", "8", differs},
	{"1e3 is a string in 1.1", "1e3", "1000.0", differs},
	{"1e3 is a number in 1.2", "1e3", `"1e3"`, differs},
	{"1_000 is a string in 1.2", "1_000", "1000", differs},
	{"0_x1 is a number to Go's parser", "0_x1", `"0_x1"`, differs},
	{"22:22 is a number in 1.1", "- 22:22", `- "22:22"`, differs},
	{"a date is a time in 1.1", "2001-02-03", `"2001-02-03"`, differs},
	{"times are strings in 1.2", "2001-02-03T00:00:00Z", "2001-02-03T00:00:00+00:00", differs},
	{"an integer and a float", "1", "1.0", differs},
	{"big integers", "18446744073709551617", "18446744073709551616", differs},
	{"long floats", "0.10000000000000000001", "0.1", differs},
	{"null and an empty string", "a:", `a: ""`, differs},
	{"a number and a string as keys", "1: a", `"1": a`, differs},
	{"a tag and none", "a: !secret x", "a: x", differs},
	{"a tag that says another type", "[!!float 1, !!bool yes]", "[1, yes]", differs},
	{"two tags", "!a [1]", "!b [1]", differs},
	{"binary and its text", "!!binary YQ==", "a", differs},
	{"a set and a mapping", "!!set {a}", "{a}", differs},
	{"the bare tag", "a: ! 1", "a: 1", differs},
	{"a quoted merge key is a key", `{"<<": {a: 1}}`, "{<<: {a: 1}}", differs},
	{"merging is shallow", "{<<: {a: {p: 1}}, a: {q: 2}}", "{a: {p: 1, q: 2}}", differs},
	{"a block scalar's final newline", "a: |\n  x\n", "a: |-\n  x\n", differs},
	{"a block scalar that ends the text", "a: |\n  x\n", "a: |\n  x", differs},
	{"a comment inside a block scalar is text", "a: |\n  x # c\n", "a: |\n  x\n", differs},
	{"a later document", "a: 1\n---\nb: 1", "a: 1\n---\nb: 2", differs},
	{"an empty later document", "a: 1\n---\n", "a: 1", differs},
	{"documents and a sequence", "--- 1\n--- 2", "[1, 2]", differs},
	{"a repeated key", "a: 1\na: 2", "a: 2", differs},
}

func TestYAML(t *testing.T) {
	checkPairs(t, normalize.YAML{}, yamlPairs)
	checkUnreadable(t, normalize.YAML{}, []unreadable{
		{"a tab for indentation", "a:\n\tb: 1", "line 2, column 1: found character that cannot start any token, such as a tab"},
		{"a fault in the first line", "@a", "line 1, column 1"},
		{"a control character", "a:\n- \x1b", "line 2, column 3: a control character"},
		{"a broken later document", "a: 1\n---\n[", "did not find expected node content"},
		{"a key repeated in another spelling", "a: 1\n'a': 2", "line 2, column 1: a key is repeated"},
		{"two merge keys", "{<<: {a: 1}, <<: {b: 1}}", "a key is repeated"},
		{"merging a scalar", "<<: 1", "line 1, column 1: a merge key takes a mapping"},
		{"an unknown anchor", "a: *password", "no finished anchor"},
		{"an alias inside its anchor", "&a [*a]", "column 5: an alias refers to no finished anchor"},
		{"an alias to another document", "&a 1\n--- *a", "no finished anchor"},
		{"a line break of 1.1 only", "a: 'x\u0085z'", "write it as an escape"},
		{"another version", "%YAML 2.0\n--- a", "must say 1.1 or 1.2"},
		{"a number repeated in another base", "16: a\n0x10: b", "line 2, column 1: a key is repeated"},
		{"a bad escape", `a: "C:\data"`, "unknown escape"},
		{"a colon in a value", "a: b: c", "put quotes around the value"},
		{"a star that starts a value", "a: * b", "put quotes around the value"},
		{"UTF-16", "\xff\xfea\x00", "not UTF-8"},
	})
}

func TestYAMLAcceptsWhatIsNotReadAsYAML(t *testing.T) {
	require.NoError(t, normalize.YAML{}.Validate("## template: jinja\n#cloud-config\n{% if a %}\nb: 1\n{% endif %}"))
	for _, libyamlOnly := range []string{"é: [wget, -O, -, url]", "a: 'b'# c", `a: "it\'s"`} {
		require.NoError(t, normalize.YAML{}.Validate(libyamlOnly))
	}
}

func TestYAMLScalarsByValue(t *testing.T) {
	checkPairs(t, normalize.YAML{ScalarsByValue: true}, []pair[string]{
		{"one value", "[1.10, True, 0x1F, +1, 1.0e+3]", "[1.1, true, 31, 1, 1000.0]", same},
		{"an integer and a float", "1", "1.0", differs},
		{"a scalar on which the versions disagree", "010", "10", differs},
	})
}

func TestYAMLProperties(t *testing.T) {
	docProperties(t, normalize.YAML{ScalarsByValue: true}, (*docRandom).value, (*docRandom).change, (*docRandom).yaml, slowYAMLEqual)
}

// The decoder is one reader among several, so it can confirm only what the rule equates.
func FuzzYAML(f *testing.F) {
	docFuzz(f, normalize.YAML{}, yamlPairs, func(t *testing.T, want, _ string) {
		form, err := normalize.YAML{}.Canonical(want)
		if decoded, ok := decodeYAML(want); ok && err == nil {
			again, _ := decodeYAML(form)
			require.Equal(t, decoded, again, "the form %q is another value", form)
		}
	})
}

func slowYAMLEqual(a, b string) bool {
	x, _ := decodeYAML(a)
	y, _ := decodeYAML(b)
	return x != "" && x == y
}

func decodeYAML(s string) (documents string, ok bool) {
	for decoder := yaml.NewDecoder(strings.NewReader(s)); ; {
		var value any
		if err := decoder.Decode(&value); err != nil {
			return documents, errors.Is(err, io.EOF)
		}
		text, err := json.Marshal(value)
		if err != nil {
			return "", false
		}
		documents += string(text) + "\n"
	}
}

// yaml writes value in one of its many styles.
func (r *docRandom) yaml(value any) string {
	r.anchors = map[string]string{}
	text := docPick(r, "", "---", "# comment\n---") + r.yamlNode(value, "\n") + docPick(r, "", "\n", "\n...\n")
	return strings.ReplaceAll(text, "\n", docPick(r, "\n", "\r\n"))
}

// yamlNode writes what follows a key or a dash. Its lines start with newline, which is "" in flow style.
func (r *docRandom) yamlNode(value any, newline string) string {
	typed, _ := json.Marshal(value) // tells numbers from strings, but leaves out a docFunction's fields
	identity := fmt.Sprintf("%#v %s", value, typed)
	if name, ok := r.anchors[identity]; ok && r.sometimes() {
		return " *" + name + " "
	}
	if !r.sometimes() {
		return r.yamlContent(value, newline)
	}
	name := fmt.Sprint("a", r.Uint64())
	defer func() { r.anchors[identity] = name }()
	return " &" + name + r.yamlContent(value, newline)
}

func (r *docRandom) yamlContent(value any, newline string) string {
	inner := ""
	if newline != "" && !r.sometimes() {
		inner = newline + docPick(r, "  ", "    ")
	}
	var parts []string
	brackets, dash := "{}", ""
	switch value := value.(type) {
	case docFunction:
		return r.yamlFunction(value, newline)
	case docObject:
		for _, name := range docShuffled(r, slices.Sorted(maps.Keys(value))) {
			parts = append(parts, r.yamlString(name)+":"+r.yamlNode(value[name], inner))
		}
	case []any:
		brackets, dash = "[]", "-"
		for _, item := range value {
			parts = append(parts, r.yamlNode(item, inner))
		}
	case string:
		if value == "x\ny" && inner != "" {
			return " |-" + inner + "x" + inner + "y"
		}
		return " " + r.yamlString(value)
	case nil:
		return docPick(r, " null", " ~")
	case bool:
		return " " + docPick(r, strconv.FormatBool(value), strings.ToUpper(strconv.FormatBool(value)))
	default:
		return fmt.Sprint(" ", value)
	}
	if inner == "" || len(parts) == 0 {
		return " " + brackets[:1] + strings.Join(parts, ", ") + brackets[1:]
	}
	return docPick(r, "", " # comment") + newline + dash + strings.Join(parts, newline+dash)
}

func (r *docRandom) yamlString(s string) string {
	switch {
	case slices.Contains([]string{"a", "b", "ab", "key", "Key", "a b", "é", "it's"}, s) && !r.sometimes():
		return s
	case !strings.ContainsAny(s, "\n\x00") && r.sometimes():
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	}
	return docPick(r, strconv.Quote, strconv.QuoteToASCII)(s)
}
