package enginetest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Call returns a call on the state prior. stored is the records as JSON members, under their keys
// in private state. <text> stands for the fingerprint of text:
//
//	"origin": "imported", "doubts": {"rule[<3:web>].size": [10, 20]}
func (r *Resource) Call(prior, stored string) *pair.Call {
	keys := store{}
	require.NoError(r.t, json.Unmarshal([]byte(asJSON(stored)), &keys), stored)
	return &pair.Call{
		Context: r.t.Context(), Schema: r.Schema, Records: records.Load(keys), Prior: r.Value(prior), Provider: r.Provider("default_tags: {env: dev}"),
	}
}

// ExpectRecords asserts that got saves as want, in the notation of [Resource.Call].
func (r *Resource) ExpectRecords(want string, got *records.Records) {
	r.t.Helper()
	assert.JSONEq(r.t, asJSON(want), r.Saved(got), "the records")
}

// Saved returns what got puts into private state, as one JSON object.
func (r *Resource) Saved(got *records.Records) string {
	keys := store{}
	got.Save(keys)
	data, err := json.Marshal(keys)
	require.NoError(r.t, err)
	return string(data)
}

// ExpectSaid asserts that the last diagnostic of c holds want, or that there is none if want is "".
// A diagnostic reads as "warning: Summary: Detail", or the same with "error".
func (r *Resource) ExpectSaid(want string, c *pair.Call) {
	r.t.Helper()
	if want == "" {
		assert.Empty(r.t, c.Diagnostics)
	} else if assert.NotEmpty(r.t, c.Diagnostics) {
		d := c.Diagnostics[len(c.Diagnostics)-1]
		assert.Contains(r.t, map[bool]string{true: "warning", false: "error"}[d.Warning]+": "+d.Summary+": "+d.Detail, want)
	}
}

// At returns the site at a path such as rule.0.port, where a number is an index in Want.
func At(s *shape.Site, path string) *shape.Site {
	for step := range strings.SplitSeq(path, ".") {
		if s.IsSequence() {
			s = s.Items()[step[0]-'0']
		} else {
			s = s.Field(step)
		}
	}
	return s
}

// Fingerprints replaces each <text> in stored with the fingerprint that records give text.
func Fingerprints(stored string) string {
	return regexp.MustCompile(`<[^>]*>`).ReplaceAllStringFunc(stored, func(text string) string {
		sum := sha256.Sum256([]byte(strings.Trim(text, "<>")))
		return fmt.Sprintf("#%x", sum[:8])
	})
}

func asJSON(members string) string { return "{" + Fingerprints(members) + "}" }

// store is a private state whose keys lack their prefix.
type store map[string]json.RawMessage

const keyPrefix = "tfsettle.v1."

func (s store) Get(key string) []byte { return s[strings.TrimPrefix(key, keyPrefix)] }

func (s store) Set(key string, value []byte) { s[strings.TrimPrefix(key, keyPrefix)] = value }
