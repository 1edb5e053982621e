package legacy_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/legacy"
	"github.com/tfsettle/tfsettle/internal/records"
	e "github.com/tfsettle/tfsettle/internal/testkit/enginetest"
)

func TestConvert(t *testing.T) {
	// An earlier release stored its plan's record when the apply failed.
	const failed, lost = `"pending": {}`, `"origin": "imported", "doubts": {"v": []}`
	for _, row := range []struct{ why, schema, stored, state, converted, recorded string }{
		{"a record has the old value", "v number ignored", `"unsure": {"v": {"old": 10, "tried": 20}}`, "v: -9999999", "v: 10", `"doubts": {"v": [10, 20]}`},
		{"it names an element by its index", "u blocks key=n; u.n string; u.v number ignored", `"unsure": {"u[1].v": {"old": 1, "tried": 2}}`,
			"u: [{n: a, v: 5}, {n: b, v: -9999999}]", "u: [{n: a, v: 5}, {n: b, v: 1}]", `"doubts": {"u[<1:b>].v": [1, 2]}`},
		{"a secret has no old value, and counts as imported", "v string masked", failed, "v: ****", "", lost},
		{"a secret number", "v number ignored sensitive", `"unsure": {"v": {}}`, "v: -9999999", "", lost},
		{"false stood in for a secret Boolean", "v bool ignored sensitive", `"unsure": {"v": {}}`, "v: false", "", lost},
		{"an invented element goes", "v list:string ignored", failed, "v: [a, ****]", "v: [a]", lost},
		{"an invented entry goes", "v map:string ignored", failed, "v: {a: 1, b: ****, ****: x}", "v: {a: 1}", lost},
		{"a key that was being added is the user's", "v map:string managed", `"unsure": {"v": {}}`, "v: {a: 1, b: ****}", "v: {a: 1}", `"doubts": {"v[<b>]": []}`},
		{"elements that differed only in a stand-in become one", "u blockset; u.n string; u.v string masked", failed,
			"u: [{n: a, v: ****}, {n: a}]", "u: [{n: a}]", `"origin": "imported", "doubts": {"u[*].v": []}`},
		{"a real secret stays", "v string masked", failed, "v: s", "v: s", ""},
		{"asterisks that a read tells are real", "v string caseless", failed, "v: ****", "v: ****", ""},
		{"without a failure a mask is an import's", "v string masked", "", "v: ****", "v: ****", ""},
	} {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, e.FW, row.schema)
			c := r.Call(row.state, row.stored)
			r.Expect(row.converted, legacy.Convert(c, c.Prior), "state")
			r.ExpectRecords(row.recorded, c.Records)
		})
	}
}

func TestADigestPutsOnlyItsOwnSecretInDoubt(t *testing.T) {
	r := e.New(t, e.FW, "v string masked")
	digest, err := records.NewDigest(r.Node("v"), r.Node("v").In(r.Value("v: old"), "v"))
	require.NoError(t, err)
	for state, isInDoubt := range map[string]bool{"v: old": true, "v: new": false} {
		c := r.Call(state, "")
		c.Records.Legacy.Doubted = records.Digests{"v": digest}
		r.Expect(state, legacy.Convert(c, c.Prior), "state")
		assert.Equal(t, isInDoubt, len(c.Records.Doubts) > 0, state)
	}
}
