package normalize_test

import (
	"fmt"
	"math/big"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

func docNested(open, inner, end string, depth int) string {
	return strings.Repeat(open, depth) + inner + strings.Repeat(end, depth)
}

// docRepeated joins n copies of format, in which %[1]d counts them.
func docRepeated(n int, format, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, separator)
}

func docAliasChain(n int, link string) string {
	text := "a0: &a0 {k: v}\n"
	for i := 1; i <= n; i++ {
		text += fmt.Sprintf("a%[1]d: &a%[1]d %[2]s\n", i, strings.NewReplacer("*", fmt.Sprint("*a", i-1), "#", fmt.Sprint(i)).Replace(link))
	}
	return text
}

func TestDocumentsPastALimit(t *testing.T) {
	const size, nesting, expansion = "size limit of 16 MiB", "nesting limit of 1000", "expand beyond the limit of 16 MiB"
	huge := strings.Repeat(" ", 16<<20) + "{}"
	for _, row := range []struct {
		reason      string
		rule        normalize.Rule[string]
		text, limit string
	}{
		{"large JSON", normalize.JSON{}, huge, size},
		{"large YAML", normalize.YAML{}, huge, size},
		{"large XML", normalize.XML{}, huge, size},
		{"a large policy", normalize.IAMPolicy{}, huge, size},
		{"a large template", normalize.CloudFormationTemplate{}, huge, size},
		{"large container definitions", normalize.ECSContainerDefinitions{}, huge, size},
		{"deep JSON", normalize.JSON{}, docNested("[", "", "]", 1001), nesting},
		{"JSON too deep for its parser", normalize.JSON{}, strings.Repeat(`{"a":`, 100_000), nesting},
		{"deep YAML", normalize.YAML{}, docNested("[", "a", "]", 1001), nesting},
		{"YAML too deep for its parser", normalize.YAML{}, strings.Repeat("- ", 100_000), nesting},
		{"YAML that is deep through an alias", normalize.YAML{}, "- &a " + docNested("[", "a", "]", 600) + "\n- " + docNested("[", "*a", "]", 600), nesting},
		{"deep XML", normalize.XML{}, docNested("<a>", "", "</a>", 1001), nesting},
		{"an alias bomb", normalize.YAML{}, docAliasChain(100, "[*, *, *, *, *, *, *, *, *]"), expansion},
		{"an alias bomb in a template", normalize.CloudFormationTemplate{}, docAliasChain(100, "!Join [*, *]"), expansion},
		{"a merge bomb", normalize.YAML{}, docAliasChain(100, "{<<: [*, *], k#: v}"), expansion},
		{"aliases of a long string", normalize.YAML{}, "[&a " + strings.Repeat("x", 1<<16) + strings.Repeat(", *a", 1000) + "]", expansion},
		{"a long tag prefix in many tags", normalize.YAML{}, "%TAG ! tag:" + strings.Repeat("x", 1<<16) + "\n---\n" + strings.Repeat("- !a b\n", 1000), expansion},
		{"many tag directives", normalize.YAML{}, docRepeated(10_000, "%%TAG !t%d! tag:x", "\r") + "\n--- a", expansion},
		{"YAML with too many values", normalize.YAML{}, strings.Repeat("- a\n", 400_001), "limit of 400000 marks"},
		{"YAML that the parser would read to its end before refusing it", normalize.YAML{}, "[" + strings.Repeat(`"a" `, 1<<20), "limit of 400000 marks"},
		{"an entity bomb", normalize.XML{}, `<!DOCTYPE a [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><a>&b;</a>`, "predefined entity"},
	} {
		t.Run(row.reason, func(t *testing.T) {
			respelled := row.text + "\n"
			allocated := docAllocated(func() { require.ErrorContains(t, normalize.Validate(row.rule, row.text), row.limit) })
			assert.Less(t, allocated, uint64(32<<20), "bytes allocated")
			assert.False(t, row.rule.Consistent(row.text, respelled))
			assert.True(t, row.rule.Satisfied(row.text, row.text))
		})
	}
}

func TestDocumentsWithinTheLimits(t *testing.T) {
	padding := strings.Repeat("x", 1000)
	for _, row := range []struct {
		reason string
		rule   normalize.Rule[string]
		text   string
	}{
		{"the deepest JSON", normalize.JSON{}, docNested("[", "", "]", 1000)},
		{"the deepest YAML", normalize.YAML{}, docNested("!t [", "a", "]", 1000)},
		{"the deepest XML", normalize.XML{}, docNested("<a>", "", "</a>", 1000)},
		{"a template of 10 MB", normalize.CloudFormationTemplate{}, docRepeated(10_000, "R%d: !Sub "+padding, "\n")},
		{"ten thousand merges", normalize.YAML{}, "- &a {" + docRepeated(10, "k%d: v", ", ") + "}\n" + docRepeated(10_000, "- {<<: *a, id: %d}", "\n")},
	} {
		t.Run(row.reason, func(t *testing.T) {
			form, err := row.rule.(normalize.Canonicalizer).Canonical(row.text)
			require.NoError(t, err)
			assert.True(t, row.rule.Satisfied(row.text+"\n", form))
		})
	}
}

func TestXMLPastALimit(t *testing.T) {
	require.ErrorContains(t, normalize.XML{}.Validate("<a>"+strings.Repeat("<b/>x", 1<<21+1)+"</a>"), "limit of 4194304")
	require.ErrorContains(t, normalize.XML{}.Validate("<a "+docRepeated(100_001, `xmlns:p%d="u"`, " ")+"/>"), "limit of 100000")
}

// These are the densest documents at the size limit. Garbage counts too, so this bounds the memory in use.
func TestTheLargestDocumentsCompareInUnderAGigabyte(t *testing.T) {
	unordered := normalize.JSON{UnorderedKeys: []string{"/"}, IgnoredKeys: []string{"a"}}
	for _, row := range []struct {
		reason           string
		rule             normalize.Rule[string]
		start, item, end string
	}{
		{"numbers", normalize.JSON{}, "[", "1,", "]"},
		{"a set of lists", unordered, "[", "[1],", "]"},
		{"a policy's values", normalize.IAMPolicy{}, `{"Statement":{"Action":[`, "1,", "]}}"},
	} {
		text := row.start + strings.Repeat(row.item, (16<<20-32)/len(row.item))
		want, have := text+"7"+row.end, text+"8"+row.end
		// Two collections empty the pool, so that the comparison reuses no memory.
		runtime.GC()
		runtime.GC()
		assert.Less(t, docAllocated(func() { assert.False(t, row.rule.Consistent(want, have)) }), uint64(900e6), row.reason)
		assert.NoError(t, normalize.Validate(row.rule, want), row.reason)
	}
}

func docAllocated(run func()) (bytes uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestALongNamespaceIsNotCopiedForEachName(t *testing.T) {
	text := `<r xmlns:p="` + strings.Repeat("u", 1<<18) + `">` + strings.Repeat(`<p:a p:b="1"/>`, 1000) + "</r>"
	allocated := docAllocated(func() { require.NoError(t, normalize.XML{}.Validate(text)) })
	assert.Less(t, allocated, uint64(32<<20), "bytes allocated")
}

func TestCanonicalRefusesAFormThatItCouldNotRead(t *testing.T) {
	_, err := normalize.CloudFormationTemplate{}.Canonical(docNested("!If [", "a", "]", 501))
	require.ErrorContains(t, err, "nesting limit")
	_, err = normalize.XML{}.Canonical("<a>" + strings.Repeat(`"`, 3<<20) + "</a>")
	require.ErrorContains(t, err, "size limit")
}

func TestDocumentErrorsHoldNoContent(t *testing.T) {
	for rule, texts := range map[normalize.Validator[string]][]string{
		&normalize.JSON{}:     {`{"s3cret":1,"s3cret":2}`, `{"s3cret":s3cret}`, `{"s3cret":"\s3cret"}`, `{} s3cret`},
		&normalize.YAML{}:     {"*s3cret", "s3cret: 1\ns3cret: 2", "!s3cret!a b", "%s3cret\n---", "s3cret: s3cret: a"},
		normalize.XML{}:       {"<s3cret></a>", "<a>&s3cret;</a>", "<s3cret:a/>", "<a s3cret/>", "<3s3cret/>", "<?xml version='s3cret'?>", "<a></a s3cret>"},
		normalize.IAMPolicy{}: {"%s3cret"},
	} {
		for _, text := range texts {
			err := rule.Validate(text)
			require.Error(t, err, text)
			assert.NotContains(t, err.Error(), "s3")
		}
	}
}

func TestIdenticalDocumentsAllocateNothing(t *testing.T) {
	want := docRepeated(1000, "%d", ",")
	have := strings.Clone(want)
	for _, rule := range []normalize.Rule[string]{
		normalize.JSON{}, looseJSON, normalize.YAML{}, normalize.XML{}, normalize.IAMPolicy{},
		normalize.CloudFormationTemplate{}, normalize.ECSContainerDefinitions{}, normalize.Number{},
	} {
		assert.Zero(t, testing.AllocsPerRun(10, func() { rule.Consistent(want, have) }), "%T", rule)
	}
}

func TestNumbersThatAreComparedAsWritten(t *testing.T) {
	assert.True(t, normalize.JSON{NumbersByValue: true}.Satisfied("[1e100000000]", "[10e99999999]"))
	assert.False(t, normalize.JSON{NumbersByValue: true}.Satisfied("[1e100000001]", "[10e100000000]"))
	assert.True(t, normalize.JSON{NumbersByValue: true}.Satisfied("[1e100000001]", "[ 1e100000001 ]"))
	for length, isRead := range map[int]bool{1000: true, 1001: false} {
		hex := "0x" + strings.Repeat("f", length-2)
		number, _ := new(big.Int).SetString(hex, 0)
		assert.Equal(t, isRead, normalize.YAML{}.Consistent("a: "+hex, "a: "+number.String()), length)
	}
}

func TestPunctuationDoesNotCountInJSON(t *testing.T) {
	items := strings.Repeat("1,", 400_001) + "1]"
	assert.NoError(t, normalize.YAML{}.Validate("["+items))
	assert.ErrorContains(t, normalize.YAML{}.Validate("a: ["+items), "400000")
}
