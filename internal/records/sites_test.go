package records_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	e "github.com/tfsettle/tfsettle/internal/testkit/enginetest"
)

const (
	keyed   = "u blocks key=n; u.n string caseless; u.v string"
	unkeyed = "u blocks; u.n string; u.v string"
)

func siteAt(r *e.Resource, want, have, path string) *shape.Site {
	return e.At(r.Call("", "").Compare(r.Value(want), r.Value(have)), path)
}

func TestAddresses(t *testing.T) {
	for _, row := range []struct{ why, schema, want, have, at, addresses string }{
		{"an attribute", "v string", "", "", "v", "[v]"},
		{"a key of a map may be secret", "m map:string", "m: {k: 1}", "", "m.k", "[m[<k>]]"},
		{"an element goes by its key, wherever it is", keyed, "u: [{n: b}, {n: a}]", "u: [{n: a}]", "u.1.v", "[u[<1:a>].v]"},
		{"in both spellings", keyed, "u: [{n: A}]", "u: [{n: a}]", "u.0.v", "[u[<1:A>].v u[<1:a>].v]"},
		{"a new element has one", keyed, "u: [{n: b}]", "", "u.0.v", "[u[<1:b>].v]"},
		{"elements without a key share one", unkeyed, "u: [{n: a}, {n: b}]", "", "u.1.v", "[u[*].v]"},
	} {
		s := siteAt(e.New(t, e.FW, row.schema), row.want, row.have, row.at)
		assert.Equal(t, e.Fingerprints(row.addresses), fmt.Sprint(records.Addresses(s)), row.why)
		assert.Equal(t, s.String(), records.AddressOf(s).Place(), row.why)
	}
}

func TestAddressesOfEarlierReleasesAreStillRead(t *testing.T) {
	const state = "u: [{n: a}, {n: b}]"
	for _, row := range []struct{ why, schema, address string }{
		{"by index", unkeyed, "u[1].v"},
		{"by index, from before the author added a key", keyed, "u[1].v"},
		{"by content", strings.Replace(unkeyed, "blocks", "blockset", 1), "u[<1:n1:b;>].v"},
	} {
		r := e.New(t, e.FW, row.schema)
		set := r.Call("", `"configured": ["`+row.address+`"]`).Records.Configured
		assert.True(t, set.Has(siteAt(r, state, state, "u.1.v")), row.why)
		assert.False(t, set.Has(siteAt(r, state, state, "u.0.v")), row.why)
	}
}

func TestASetTellsElementsThatRepeatAKeyApart(t *testing.T) {
	const state = "u: [{n: a, v: 1}, {n: a, v: 2}]"
	r, set := e.New(t, e.FW, keyed), records.Set{}
	member, other := siteAt(r, state, state, "u.0.v"), siteAt(r, state, state, "u.1.v")
	set.Add([]*shape.Site{member}, []*shape.Site{other})
	assert.True(t, set.Has(member))
	assert.False(t, set.Has(other))
}

func TestNoRecordHoldsASecret(t *testing.T) {
	for name, add := range map[string]func(*records.Records, *shape.Site){
		"doubts":  func(r *records.Records, s *shape.Site) { r.Doubts.Add(s, s.Have, s.Want) },
		"losses":  func(r *records.Records, s *shape.Site) { r.Losses.Add(s, s.Want) },
		"tried":   func(r *records.Records, s *shape.Site) { r.Tried.Add(s.Node, s.Want) },
		"answers": func(r *records.Records, s *shape.Site) { r.Answers.Add(s.Node, s.Have, s.Want) },
	} {
		for _, row := range []struct {
			why, schema, value, at string
			isSecret               bool
		}{
			{"an ordinary value", "v string", "v: %s", "v", false},
			{"a Sensitive one", "v string sensitive", "v: %s", "v", true},
			{"a masked one", "v string masked", "v: %s", "v", true},
			{"one in a Sensitive object", "o object sensitive; o.v string", "o: {v: %s}", "o.v", true},
			{"an object that holds one", "o object; o.v string sensitive", "o: {v: %s}", "o", true},
		} {
			r, next := e.New(t, e.FW, row.schema), records.New()
			if name == "answers" && r.Root.HasMask { // Package restore records no answer under a masking rule.
				continue
			}
			add(next, siteAt(r, fmt.Sprintf(row.value, "hunter1"), fmt.Sprintf(row.value, "hunter2"), row.at))
			assert.Equal(t, row.isSecret, !strings.Contains(r.Saved(next), "hunter"), "%s in %s", row.why, name)
		}
	}
}

// A fingerprint is fast and has no salt, so one of a secret that state lacks could be guessed.
func TestNoRecordHoldsTheFingerprintOfASecretAnswer(t *testing.T) {
	for schema, hasFingerprint := range map[string]bool{"v string": true, "v string sensitive": false} {
		r, next := e.New(t, e.FW, schema), records.New()
		s := siteAt(r, "v: a", "v: b", "v")
		next.Answers.AddUnlike(s, s.Want)
		assert.Equal(t, hasFingerprint, strings.Contains(r.Saved(next), e.Fingerprints("<1:b>")), schema)
		assert.True(t, next.Answers.MayHaveBeen(s.With(s.Have, s.Want)))
		assert.False(t, next.Answers.MayHaveBeen(s.With(siteAt(r, "v: c", "", "v").Want, s.Want)))
		assert.False(t, next.Answers.MayHaveBeen(s.With(s.Have, s.Have)))
	}
}

// Users' state holds such digests. This one is PBKDF2 with SHA-256 and 100,000 rounds, of "6:hunter".
func TestADigestStaysAsSlowAsItIsStored(t *testing.T) {
	r := e.New(t, e.FW, "v string")
	s := siteAt(r, "v: hunter", "v: hunter2", "v")
	digest, _ := r.Call("", `"secrets": {"v": {"salt": "MDEyMzQ1Njc4OWFiY2RlZg==", "digest": "IC6hiiuVKpDPaZIvY4OwWeptOwyeK8Ad0GKsU7UC2Zg="}}`).Records.Secrets.Of(s)
	assert.True(t, digest.IsOf(s.Node, s.Want))
	assert.False(t, digest.IsOf(s.Node, s.Have))
}

func TestADoubtHoldsValuesOnlyAtAnExactPlace(t *testing.T) {
	for schema, recorded := range map[string]string{
		keyed:   `"doubts": {"u[<1:a>].v": ["x"]}`,
		unkeyed: `"doubts": {"u[*].v": []}`,
	} {
		r, next := e.New(t, e.FW, schema), records.New()
		s := siteAt(r, "u: [{n: a, v: x}]", "u: [{n: a, v: y}]", "u.0.v")
		next.Doubts.Add(s, s.Want)
		r.ExpectRecords(recorded, next)
	}
}
