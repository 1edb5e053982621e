package normalize_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/laws"
	"github.com/tfsettle/tfsettle/normalize"
)

// docProperties writes random models twice over, and once with one real change. It
// holds the rule, and a slow and obvious second implementation, to the known answers.
func docProperties[M any](
	t *testing.T, rule normalize.Rule[string],
	generate func(*docRandom) M, change func(*docRandom, M) M, write func(*docRandom, M) string,
	slow func(a, b string) bool,
) {
	t.Helper()
	for seed := range uint64(300) {
		r := &docRandom{Rand: rand.New(rand.NewPCG(seed, 0))}
		model := generate(r)
		text, rewritten, changed := write(r, model), write(r, model), write(r, change(r, model))
		require.NoError(t, normalize.Validate(rule, text), text)
		require.NoError(t, normalize.Validate(rule, changed), changed)
		require.True(t, rule.Satisfied(text, rewritten), "a rewrite differs:\n%s\n%s", text, rewritten)
		require.False(t, rule.Consistent(text, changed), "a change is hidden:\n%s\n%s", text, changed)
		require.True(t, slow(text, rewritten) && !slow(text, changed), "the slow one disagrees:\n%s\n%s\n%s", text, rewritten, changed)
		if seed%30 == 0 {
			require.NoError(t, laws.Check(rule, text, rewritten, changed, mutateText(r.Rand, text)))
		}
	}
}

// docFuzz checks the laws of canonical forms, and any oracles, on two texts grown
// from the rows. It parses far less often than laws.Check, so it explores more.
func docFuzz(f *testing.F, rule normalize.Rule[string], rows []pair[string], oracles ...func(t *testing.T, want, have string)) {
	for _, row := range rows {
		f.Add(row.want, row.have)
		f.Add(row.have, row.want)
	}
	canonical := rule.(normalize.Canonicalizer).Canonical
	f.Fuzz(func(t *testing.T, want, have string) {
		form, err := canonical(want)
		otherForm, otherErr := canonical(have)
		satisfied := rule.Satisfied(want, have)
		require.True(t, rule.Consistent(want, have) || !satisfied, "Satisfied but not Consistent")
		if !errors.Is(errors.Join(err, otherErr), normalize.ErrNoCanonicalForm) {
			require.Equal(t, want == have || err == nil && otherErr == nil && form == otherForm, satisfied)
		}
		if explainer, ok := rule.(normalize.Explainer[string]); ok && err == nil && otherErr == nil {
			require.Equal(t, satisfied, explainer.Explain(want, have) == "", "explained")
		}
		if err == nil {
			again, err := canonical(form)
			require.NoError(t, err, form)
			require.Equal(t, form, again)
			require.True(t, rule.Satisfied(want, form), form)
		}
		for _, oracle := range oracles {
			oracle(t, want, have)
		}
	})
}

// A model of JSON or YAML is a docObject, []any, string, json.Number (an integer), bool or nil.
type docObject = map[string]any

type docRandom struct {
	*rand.Rand
	anchors map[string]string // in the YAML being written, by the value that they name
}

// math/big expands exponents.
var docHasHugeExponent = regexp.MustCompile(`[eE][-+]?\d{4}`)

func docPick[T any](r *docRandom, options ...T) T { return options[r.IntN(len(options))] }

func docShuffled[T any](r *docRandom, items []T) []T {
	items = slices.Clone(items)
	r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func docDecode(text string) (value any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		panic(err)
	}
	return value
}

func (r *docRandom) sometimes() bool { return r.IntN(3) == 0 }

func (r *docRandom) word() string {
	return docPick(r, "", "a", "b", "ab", "key", "Key", "7", "null", "true", "yes", "010", "a b", "<<", "a: b", "é", "😀", `"\`, "x\ny", "\x00", "it's")
}

func (r *docRandom) value() any { return r.nested(3) }

func (r *docRandom) nested(depth int) any {
	switch kind := r.IntN(3); {
	case depth > 0 && kind == 0:
		list := []any{}
		for range r.IntN(4) {
			list = append(list, r.nested(depth-1))
		}
		return list
	case depth > 0 && kind == 1, depth == 3:
		object := docObject{}
		for range docPick(r, 0, 1, 2, 3, 4, 30/(depth*depth)) {
			object[r.word()] = r.nested(depth - 1)
		}
		return object
	}
	return docPick[any](r, nil, true, false, r.word(), r.word(), docPick[json.Number](r, "0", "1", "-12", "9007199254740992"))
}

// change returns a copy of value that differs in one place.
func (r *docRandom) change(value any) any {
	switch value := value.(type) {
	case docObject:
		if len(value) == 0 {
			return docPick[any](r, []any{}, nil, docObject{"a": nil})
		}
		changed, name := maps.Clone(value), docPick(r, slices.Sorted(maps.Keys(value))...)
		if changed[name] = r.change(value[name]); r.IntN(5) == 0 {
			if delete(changed, name); r.sometimes() {
				changed[name+"_"] = value[name]
			}
		}
		return changed
	case []any:
		if len(value) == 0 || r.IntN(5) == 0 {
			return append(slices.Clone(value), nil)
		}
		changed, i := slices.Clone(value), r.IntN(len(value))
		changed[i] = r.change(value[i])
		return changed
	case string:
		return docPick[any](r, value+" ", value+"\n", []any{value})
	case json.Number:
		return docPick[any](r, string(value), json.Number("9007199254740993"))
	case bool:
		return docPick[any](r, !value, fmt.Sprint(value))
	}
	return docPick[any](r, "null", "", false)
}

// json writes value in one of its many spellings.
func (r *docRandom) json(value any) string {
	var parts []string
	space := docPick(r, "", "", " ", "\n  ", "\r\n")
	switch value := value.(type) {
	case docObject:
		for _, name := range docShuffled(r, slices.Sorted(maps.Keys(value))) {
			parts = append(parts, r.quoted(name)+":"+space+r.json(value[name]))
		}
		return "{" + space + strings.Join(parts, space+",") + "}"
	case []any:
		for _, item := range value {
			parts = append(parts, r.json(item))
		}
		return "[" + strings.Join(parts, ","+space) + space + "]"
	case string:
		return r.quoted(value)
	case json.Number:
		return string(value) + docPick(r, "", ".0", "e0", ".00E+0")
	case nil:
		return "null"
	}
	return fmt.Sprint(value)
}

func (r *docRandom) quoted(s string) string {
	var b strings.Builder
	for _, c := range s {
		switch {
		case c < ' ' || r.IntN(20) == 0:
			for _, unit := range utf16.AppendRune(nil, c) {
				fmt.Fprintf(&b, `\u%04X`, unit)
			}
		case c == '"' || c == '\\':
			b.WriteString(`\` + string(c))
		default:
			b.WriteRune(c)
		}
	}
	return `"` + b.String() + `"`
}
