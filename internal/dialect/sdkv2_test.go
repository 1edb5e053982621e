package dialect_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/pair"
	e "github.com/tfsettle/tfsettle/internal/testkit/enginetest"
)

type overrides = dialect.Overrides

func TestInsist(t *testing.T) {
	for _, row := range []struct {
		why, schema, at, prior, sent string
		// shown is the prior value at that place.
		shown     string
		overrides overrides
	}{
		{"a string", "v string", "v", "v: a", "v: b", "a", overrides{"v": "b"}},
		{"its removal", "v string", "v", "v: a", "", "a", overrides{"v": ""}},
		{"a number at the top would corrupt state", "v number", "v", "v: 1", "v: 0", "null", overrides{}},
		{"one in a block would not", "b blocks; b.v number", "b.1.v", "b: [{}, {v: 1}]", "b: [{}, {v: 0}]", "1", overrides{"b.1.v": "0"}},
		{"a list", "v list:string", "v", "v: [a, b]", "v: [c]", "[a, b]", overrides{"v.#": "1", "v.0": "c"}},
		{"the emptying of a set", "v set:string", "v", "v: [a]", "v: []", "[a]", overrides{"v.#": "0"}},
		{"elements of a set have no key that we know", "v set:string", "v", "v: [a]", "v: [b]", "null", overrides{}},
		{"nor have their parts", "b blockset; b.v string", "b.0.v", "b: [{v: a}]", "b: [{v: b}]", "null", overrides{}},
		{"a map that does not change keeps its prior value", "b blocks; b.m map:string", "b", "b: [{m: {k: 1}}]", "b: [{m: {k: 1}}]", "[{m: {k: 1}}]", overrides{"b.#": "1"}},
		{"a block: its map is emptied, and what is computed or write-only is left alone", "b blocks; b.v string; b.m map:string; b.id string readonly; b.w string writeonly", "b",
			"b: [{v: a, m: {k: 1}, id: 1}]", "b: [{v: b, m: {k: 2}, id: ?}]", "[{id: 1, v: a}]", overrides{"b.#": "1", "b.0.v": "b"}},
	} {
		t.Run(row.why, func(t *testing.T) {
			r, got := e.New(t, e.SDK, row.schema), overrides{}
			s := e.At(r.Call("", "").Compare(r.Value(row.sent), r.Value(row.prior)), row.at)
			assert.Equal(t, s.Have, e.FW.Insist(s, s.Have, got), "the framework needs no help")
			assert.Empty(t, got)
			assert.Equal(t, row.shown, e.Format(s.Node, e.SDK.Insist(s, s.Have, got)))
			assert.Equal(t, row.overrides, got)
		})
	}
}

func TestSeparate(t *testing.T) {
	const ann = "{l: [x], m: {k: 1}, n: ann, role: admin}"
	for _, row := range []struct {
		why, sent, shown string
		overrides        overrides
	}{
		{"an element in its place may be filled from its past", "{n: ann}", ann, overrides{}},
		{"another is kept empty, and only a map must be blanked", "{n: bob, role: ?}", "{l: [x], n: ann, role: admin}", overrides{"u.0.role": "", "u.0.l.#": "0"}},
		{"what it sets needs nothing", "{n: bob, role: guest, l: [y], m: {k: 2}}", ann, overrides{}},
	} {
		t.Run(row.why, func(t *testing.T) {
			r, got := e.New(t, e.SDK, "u blocks key=n; u.n string; u.role string computed; u.l list:string computed; u.m map:string computed"), overrides{}
			s := r.Call("", "").Compare(r.Value("u: ["+row.sent+"]"), r.Value("u: ["+ann+"]")).Field("u")
			assert.Equal(t, "["+row.shown+"]", e.Format(s.Node, e.SDK.Separate(s, s.Have, got)))
			assert.Equal(t, row.overrides, got)
		})
	}
}

func TestDiffable(t *testing.T) {
	for _, row := range []struct{ why, schema, prior, shown string }{
		{"a block of nulls in a set would get a wrong hash", "s blockset; s.b block; s.b.v number absent=1", "s: [{b: [{}]}]", "s: [{b: [{v: 0}]}]"},
		{"one that has a value would not", "s blockset; s.b block; s.b.v number absent=1; s.b.w bool", "s: [{b: [{w: true}]}]", "s: [{b: [{w: true}]}]"},
		{"a list has no hashes", "s blocks; s.b block; s.b.v number absent=1", "s: [{b: [{}]}]", "s: [{b: [{}]}]"},
	} {
		r := e.New(t, e.SDK, row.schema)
		r.Expect(row.shown, e.SDK.Diffable(r.Root, r.Value(row.prior)), row.why)
	}
}

func TestEchoes(t *testing.T) {
	for _, row := range []struct {
		why, schema, planned string
		echoes               bool
	}{
		{"a known set in an element that may move", "u blocks key=n; u.n string; u.s set:string", "u: [{n: a, s: [x]}]", true},
		{"an unknown one is answered", "u blocks key=n; u.n string; u.s set:string", "u: [{n: a, s: ?}]", false},
		{"unless a known one was planned at the index of the answer", "u blocks key=n; u.n string; u.s set:string", "u: [{n: b, s: [x]}, {n: a, s: ?}]", true},
		{"a list is answered", "u blocks key=n; u.n string; u.s list:string", "u: [{n: a, s: [x]}]", false},
	} {
		r := e.New(t, e.SDK, row.schema)
		planned := r.Value(row.planned)
		s := r.Call("", "").Lay(pair.Answering, planned, planned, r.Value("u: [{n: a, s: [x]}]")).Field("u").ItemOfHave(0).Field("s")
		assert.Equal(t, row.echoes, e.SDK.Echoes(s), row.why)
	}
}

func TestOnlyALegacyResourceIsForgiven(t *testing.T) {
	assert.True(t, dialect.SDKv2{}.Traits().Forgiven)
	assert.False(t, dialect.SDKv2{Strict: true}.Traits().Forgiven)
}
