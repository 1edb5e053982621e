package normalize_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize/internal/document"
	"github.com/tfsettle/tfsettle/normalize/internal/iam"
)

// requireNoShortcutShows holds a comparison, which passes over what is written alike, to reading and
// folding both policies whole. It returns the answer.
func requireNoShortcutShows(t *testing.T, options iam.Options, want, have string) bool {
	expected := document.Match(want, have, options.Read, func(_ *document.Arena, p, q iam.Policy) bool {
		return (p.Partition == q.Partition || p.Partition == "" || q.Partition == "") && document.Equal(&p.Tree, &q.Tree)
	})
	require.Equal(t, expected, options.Equal(want, have), "%+v\n%s\n%s", options, want, have)
	return expected
}

// policyElements holds spellings of each element of a statement, of which some mean the same. "" leaves it out.
var policyElements = map[string][]string{
	"Sid":      {``, `""`, `"a"`, `null`},
	"Effect":   {`"Allow"`, `"allow"`, `"Deny"`},
	"Action":   {``, `[]`, `"s3:Get"`, `["s3:get"]`, `["a","b"]`, `["b","a","a"]`, `["a\",\"b"]`, `1`, `10`, `[{}]`},
	"Resource": {``, `"${aws:a}"`, `"${AWS:a}"`, `["${AWS:a}"]`},
	"Principal": {
		``, `{}`, `"*"`, `{"AWS":"*"}`, `{"AWS":"111122223333"}`,
		`{"AWS":"arn:aws:iam::111122223333:root"}`, `{"AWS":["arn:aws:iam::111122223333:root"]}`, `{"AWS":"arn:aws-cn:iam::111122223333:root"}`,
	},
	"NotPrincipal": {``, ``, `{"AWS":"111122223333"}`, `{"AWS":"arn:aws:iam::111122223333:root"}`, `{"AWS":"arn:aws-cn:iam::111122223333:root"}`},
	"Condition": {
		``, `{}`, `{"Bool":{"k":true}}`, `{"Bool":{"K":["true"]}}`, `{"Bool":{"k":true,"K":false}}`, `{"Bool":{"k":false,"K":true}}`,
		`{"ArnEquals":{"k":"a"}}`, `{"ArnLike":{"k":"a"}}`, `{"ArnEquals":{"k":"a"},"ArnLike":{"k":"b"}}`, `{"IpAddress":{"k":"192.0.2.1/32"}}`,
	},
}

// writtenStatement is the text of each element of a statement.
type writtenStatement map[string]string

func (r *docRandom) writtenPolicy(version string, statements []writtenStatement) string {
	var items []string
	for _, statement := range statements {
		var members []string
		for _, name := range docShuffled(r, slices.Sorted(maps.Keys(statement))) {
			if statement[name] != "" {
				members = append(members, `"`+name+`":`+statement[name])
			}
		}
		items = append(items, "{"+strings.Join(members, ",")+"}")
	}
	list := "[" + strings.Join(items, ",") + "]"
	if len(items) == 1 && r.sometimes() {
		list = items[0]
	}
	text := `{"Version":"` + version + `","Statement":` + list + `}`
	if r.sometimes() {
		return text
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(text), "", docPick(r, "", "  ", "\t")); err != nil {
		panic(err)
	}
	return indented.String() + docPick(r, "", "\r\n")
}

func TestIAMPolicyShortcutsChangeNoAnswer(t *testing.T) {
	r := &docRandom{Rand: rand.New(rand.NewPCG(2, 2))}
	names, answers := slices.Sorted(maps.Keys(policyElements)), map[bool]int{}
	version := func() string { return docPick(r, "2012-10-17", "2012-10-17", "2012-10-17", "2008-10-17") }
	for range 20_000 {
		wanted := make([]writtenStatement, 1+r.IntN(3))
		var held []writtenStatement
		for i := range wanted {
			wanted[i] = writtenStatement{}
			for _, name := range names {
				wanted[i][name] = docPick(r, policyElements[name]...)
			}
			held = append(held, maps.Clone(wanted[i]))
		}
		for range r.IntN(3) {
			name := docPick(r, names...)
			docPick(r, held...)[name] = docPick(r, policyElements[name]...)
		}
		if r.IntN(10) == 0 {
			held = docShuffled(r, append(held, held[:r.IntN(2)]...))
		}
		want, have := r.writtenPolicy(version(), wanted), r.writtenPolicy(version(), held)
		if r.sometimes() {
			at := r.IntN(len(have) + 1)
			have = have[:at] + docPick(r, "", " ", ",", ":", `"`, `\`, "[", "]", "{", "}", "0", "\x00") + have[min(at+r.IntN(2), len(have)):]
		}
		options := iam.Options{FoldEveryone: r.sometimes(), DropEmpty: r.sometimes(), Forgiving: r.sometimes(), Partition: docPick(r, "", "", "aws")}
		answers[requireNoShortcutShows(t, options, want, have)]++
	}
	assert.Greater(t, min(answers[true], answers[false]), 4000)
}

// Each have is nearly the text of its want.
func TestIAMPolicyIsNotEqualToANearText(t *testing.T) {
	for want, near := range map[string][]string{
		`{"a":["b\",\"c"]}`: {`{"a":["b","c"]}`},
		`{"a":"\\n"}`:       {`{"a":"\n"}`},
		`{"a":"\n"}`:        {"{\"a\":\"\n\"}"},
		`{"a":1,"b":1}`:     {`{"a":1,"a":1}`, `{"a":1,"a":1,"b":1}`, `{"a":1}`, `{"a":10,"b":1}`, `{"a":1,"b":1.0}`, `{"a":1,"b":1,}`, `{"a":1,"b":1}}`, `{"a":1,"b":1`},
		`{"a":[],"b":{}}`:   {`{"a":{},"b":[]}`, `{"a":],"b":{}}`, `{"a":[,],"b":{}}`, `{"a":[1],"b":{}}`},
	} {
		for _, have := range near {
			assert.False(t, requireNoShortcutShows(t, iam.Options{}, want, have), have)
		}
	}
}
