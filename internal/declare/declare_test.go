package declare_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/pair"
	e "github.com/tfsettle/tfsettle/internal/testkit/enginetest"
)

func TestMistakes(t *testing.T) {
	const secret = "v string writeonly; at string readonly follows-secret=v"
	for _, row := range []struct {
		why     string
		dialect dialect.Dialect
		// right is the nearest schema to wrong that has no mistake on the framework.
		wrong, right, mistake string
	}{
		{"two rules", e.FW, "v string caseless masked", "v string caseless", "one rule"},
		{"a rule for another type", e.FW, "v string unordered", "v list:string unordered", "does not compare"},
		{"a write-only value is not in state", e.FW, "v string writeonly ignored", "v string ignored", "no prior value"},
		{"keys need a map", e.FW, "v list:string managed", "v map:string managed", "must be a map"},
		{"only the service sets a read-only value", e.FW, "v number readonly absent=1", "v number required absent=1", "can be configured"},
		{"a default of another type", e.FW, "v number absent=x", "v string absent=x", "does not fit"},
		{"only a Computed argument is reset", e.FW, "v string reset", "v string computed reset", "Optional and Computed"},
		{"SDKv2 does not act on our unknown", e.SDK, "v string computed reset", "v string computed reset", "DefaultIs or DefaultFrom"},
		{"a default from another type", e.FW, "d bool; v string computed reset-from=d", "d string; v string computed reset-from=d", "another stored attribute"},
		{"a sibling that is missing", e.FW, "v string counts-while=on", "on bool; v string counts-while=on", "matches nothing"},
		{"a sibling that is itself", e.FW, "v string filled-while=v", "w string; v string filled-while=w", "another attribute"},
		{"a key that nobody configures", e.FW, "u blocks key=n; u.n string readonly", "u blocks key=n; u.n string", "configured and stored"},
		{"only a computed value follows a key", e.FW, "u blocks key=n,id; u.n string; u.id string", "u blocks key=n,id; u.n string; u.id string readonly", "not a Computed"},
		{"a secret that state has", e.FW, "v string; at string readonly follows-secret=v", secret, "not a write-only"},
		{"a secret that no update records", e.FW, "v string writeonly secret-replaces", "v string writeonly secret-replaces; at string readonly follows-secret=v", "needs UnknownOnSecretChange"},
		{"no room for a digest", e.Hand, secret, secret, "not ours to extend"},
		{"tags come from the merged map", e.FW, "t map:string managed; all map:string readonly merges=t", "t map:string; all map:string readonly merges=t managed", "works this map out"},
		{"elements need a list or set", e.FW, "v map:string managed-elements", "v set:string managed-elements", "list or a set"},
		{"others' blocks need a key", e.FW, "u blocks managed-elements; u.n string", "u blocks managed-elements key=n; u.n string", "need a key"},
		{"a reset would erase others' elements", e.FW, "v set:string computed managed-elements reset", "v set:string computed managed-elements", "reset the elements of others"},
		{"a masked element could be anyone's", e.FW, "v set:string masked managed-elements", "v set:string caseless managed-elements", "whose an element is"},
		{"others' elements would shift a write-only value", e.FW, "u blocks managed-elements key=n; u.n string; u.w string writeonly", "u blocks key=n; u.n string; u.w string writeonly", "by its index"},
		{"no record may hold a Computed secret", e.FW, "u blocks managed-elements key=n; u.n string; u.t string readonly sensitive", "u blocks managed-elements key=n; u.n string; u.t string sensitive", "no record may hold"},
		{"a twin cannot send back what others own", e.FW, "w map:string; v map:string managed answered-in=w", "w map:string; v map:string answered-in=w", "cannot send back"},
		{"an ignored answer has no elements", e.FW, "v set:string ignored service-adds=a", "v set:string service-adds=a", "hides every element"},
		{"a pattern of another type", e.FW, "v set:number service-adds=a", "v set:number service-adds=1", "does not fit"},
		{"a twin of another type", e.FW, "w bool; v list:string answered-in=w", "w string; v list:string answered-in=w", "same type"},
		{"a secret twin would leak", e.FW, "w string sensitive; v string answered-in=w", "w string sensitive; v string sensitive answered-in=w", "must be too"},
		{"a twin elsewhere may be configured", e.FW, "w string; b block; b.v string answered-in=../w", "w string readonly; b block; b.v string answered-in=../w", "same object"},
		{"a condition on the block that holds it", e.FW, "b block; b.v string counts-unless=../b", "on bool; b block; b.v string counts-unless=../on", "another attribute"},
		{"an unknown does both", e.FW, "v string unknown-replaces unknown-passes", "v string unknown-replaces", "contradict"},
		{"a minimum among plain elements", e.FW, "v list:number minimum", "v map:number minimum", "Add a key"},
	} {
		t.Run(row.why, func(t *testing.T) {
			assert.ErrorContains(t, errors.Join(e.Declare(t, row.dialect, row.wrong).Mistakes...), row.mistake)
			assert.Empty(t, e.Declare(t, e.FW, row.right).Mistakes)
		})
	}
}

// A guess must choose no value that is recorded or sent.
func TestWhatNeedsAnExactPlace(t *testing.T) {
	for attribute, needsOne := range map[string]bool{
		"number minimum": true, "map:string managed": true, "string computed reset": true, "string writeonly; u.at string readonly follows-secret=v": true,
		"string caseless": false, "string masked": false, "string ignored": false, "string computed reset-to=d": false,
	} {
		for holder, isExact := range map[string]bool{"blocks": false, "blockset": false, "blocks key=n": true, "blockset key=n": true, "block": true, "object": true} {
			mistakes := e.Declare(t, e.FW, "u "+holder+"; u.n string; u.v "+attribute).Mistakes
			assert.Equal(t, needsOne && !isExact, len(mistakes) > 0, "%s in %s: %v", attribute, holder, mistakes)
		}
	}
}

func TestWhatAFunctionChoosesIsCheckedToo(t *testing.T) {
	for _, row := range []struct{ why, schema, said string }{
		{"a minimum with a key", "u blocks key=n; u.n string; u.v number from=minimum", ""},
		{"a minimum without one", "u blocks; u.v number from=minimum", "Add a key"},
		{"a minimum that goes to plain elements", "u block; u.v list:number from=minimum", "Add a key"},
		{"what concerns other attributes", "u block; u.n string; u.v string computed from=unless-changed=n", "declared outright"},
	} {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, e.FW, row.schema)
			c := r.Call("u: [{}]", "")
			e.At(c.Configured(pair.Planning, c.Prior, c.Prior), "u.0.v")
			r.ExpectSaid(row.said, c)
			assert.False(t, r.Node("u.v").HasRule, "the shared schema is left alone")
		})
	}
}

func TestWhichWalksASchemaNeeds(t *testing.T) {
	type needs struct{ nothing, replaces, tracks, reads bool }
	for schema, want := range map[string]needs{
		"v string":                          {nothing: true},
		"v string caseless":                 {},
		"u blocks; u.v string replace":      {replaces: true},
		"v string shown":                    {tracks: true},
		"v number absent=1":                 {tracks: true},
		"v number minimum":                  {reads: true},
		"v map:string managed":              {reads: true},
		"v string from=caseless":            {replaces: true, tracks: true, reads: true}, // A function may choose anything.
		"u blockset; u.v bool default=true": {},                                          // The framework plans this wrongly by itself.
	} {
		r := e.New(t, e.FW, schema)
		assert.Equal(t, want, needs{r.IsEmpty(), r.MayReplace(r.Root), r.TracksChanges, r.MayHoldMore}, schema)
	}
}
