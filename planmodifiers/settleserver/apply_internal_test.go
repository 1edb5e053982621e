package settleserver

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/semantic"
	e "github.com/tfsettle/tfsettle/internal/testkit/enginetest"
	"github.com/tfsettle/tfsettle/normalize"
)

// plannedBySDKv2 is a plan's private state with timeouts, and with the secret behind a StateFunc.
const plannedBySDKv2 = `{"_new_extra_shim":{"hashed":"hunter"},"timeouts":1}`

// applied is one apply, whose provider answers with answer, and fails if that is [e.None].
type applied struct {
	prior, config, planned, answer, stored string

	called bool
	*reply
}

func encodedValue(t *testing.T, r *e.Resource, text string) *encoded {
	wire, err := newEncoded(r.Root.Type, r.Value(text))
	require.NoError(t, err)
	return wire
}

func (a applied) run(t *testing.T, r *e.Resource) applied {
	encode := func(text string) *encoded { return encodedValue(t, r, text) }
	private, stored := parsePrivate([]byte(plannedBySDKv2)), r.Call(a.prior, a.stored).Records
	stored.Save(private)
	request := exchange{config: encode(a.config), prior: encode(a.prior), next: encode(a.planned), private: private.bytes()}
	var err error
	_, a.reply, err = applyChange(t.Context(), new(core), &resource{schema: r.Schema}, request, func(context.Context, exchange) (*struct{}, *reply, error) {
		a.called = true
		return nil, &reply{state: encode(a.answer), failed: a.answer == e.None}, nil
	}, nil)
	require.NoError(t, err)
	return a
}

func (a applied) errors() (summaries []string) {
	for _, d := range a.diagnostics {
		summaries = append(summaries, d.Summary)
	}
	return summaries
}

func TestNoApplyStoresTheSecretsOfSDKv2sPlan(t *testing.T) {
	for _, row := range []struct {
		why string
		applied
		keepsTimeouts bool
	}{
		{"one that only stores", applied{prior: "v: a", config: "v: a", planned: "v: a", stored: `"pending": {"current": true, "stores_only": true}`}, true},
		{"one that fails with no state", applied{prior: "v: a", config: "v: b", planned: "v: b", answer: e.None}, true},
		{"one that we refuse", applied{prior: "v: ****", config: "v: a", planned: "v: ****"}, false},
	} {
		got := row.run(t, e.New(t, e.SDK, "v string masked"))
		assert.NotContains(t, string(got.private), "hunter", row.why)
		assert.Equal(t, row.keepsTimeouts, parsePrivate(got.private).keys["timeouts"] != nil, row.why)
		assert.Equal(t, row.keepsTimeouts, !got.state.isNull(), row.why)
	}
}

func TestOurOverridesNeverSendAHashForSDKv2sOwn(t *testing.T) {
	c := new(core).newCall(t.Context(), &resource{schema: e.New(t, e.SDK, "v string").Schema}, []byte(plannedBySDKv2))
	assert.JSONEq(t, `{"_new_extra_shim": {"hashed": "hunter", "v": "a"}, "timeouts": 1}`, string(c.privateWith(dialect.Overrides{"hashed": "hash", "v": "a"})))
}

func TestAReplacementForgetsTheRecordsOfTheOldResource(t *testing.T) {
	r := e.New(t, e.FW, "v string masked")
	got := applied{prior: e.None, config: "v: a", planned: "v: a", answer: "v: ****", stored: `"origin": "imported", "tried": {"n": [1]}, "pending": {"current": true}`}.run(t, r)
	r.ExpectRecords(`"origin": "created"`, records.Load(parsePrivate(got.private)))
}

func TestAMistakeStopsAnUpdateAndNoDestroy(t *testing.T) {
	r := e.Declare(t, e.FW, "v string managed")
	assert.False(t, applied{prior: "v: a", config: "v: b", planned: "v: b"}.run(t, r).called)
	assert.True(t, applied{prior: "v: a", config: e.None, planned: e.None, answer: e.None}.run(t, r).called)
}

// inventing is a faulty rule, which makes up a value for state.
type inventing struct{ normalize.Exact }

func (inventing) Reconcile(_, _ string) string { return semantic.Placeholder }

func TestAnApplyAssertsThePromises(t *testing.T) {
	broken := []string{"tfsettle would break a promise"}
	t.Run("what is sent", func(t *testing.T) {
		r, calls := e.New(t, e.FW, "on bool; v number default=0 counts-while=on"), 0
		update := applied{prior: "on: false, v: 0", config: "on: false", planned: "on: false, v: 0", answer: "on: false, v: 0"}
		assert.True(t, update.run(t, r).called)
		r.Node("v").Default = func(context.Context, *tftypes.AttributePath) (tftypes.Value, error) {
			calls++ // No plan can have shown a default that is another each time.
			return tftypes.NewValue(tftypes.Number, calls), nil
		}
		got := update.run(t, r)
		assert.Equal(t, broken, got.errors())
		assert.False(t, got.called)
	})
	t.Run("state", func(t *testing.T) {
		r, update := e.New(t, e.FW, "v string caseless"), applied{prior: "v: a", config: "v: b", planned: "v: b", answer: "v: c"}
		assert.Empty(t, update.run(t, r).errors())
		require.NoError(t, r.Node("v").SetRule(semantic.Of[string](inventing{})))
		assert.Equal(t, broken, update.run(t, r).errors())
	})
}

func TestAnAttributeMayBecomeSensitiveWhileItIsInDoubt(t *testing.T) {
	r := e.New(t, e.FW, "v string ignored sensitive")
	state, private := encodedValue(t, r, "v: a"), parsePrivate(nil)
	r.Call("", `"doubts": {"v": ["a", "hunter"]}`).Records.Save(private)
	_, answer, err := read(t.Context(), new(core), &resource{schema: r.Schema}, exchange{prior: state, private: private.bytes()},
		func(_ context.Context, shown exchange) (*struct{}, *reply, error) {
			return nil, &reply{state: shown.prior, private: shown.private}, nil
		})
	require.NoError(t, err)
	assert.Empty(t, answer.diagnostics)
	r.ExpectRecords(`"doubts": {"v": []}`, records.Load(parsePrivate(answer.private)))
}

func TestWhichRecordsAreStored(t *testing.T) {
	for _, row := range []struct {
		why              string
		dialect          dialect.Dialect
		schema           string
		isStored, failed bool
	}{
		{"an ordinary value", e.FW, "v string", true, false},
		{"a secret breaks a promise", e.FW, "v string sensitive", false, true},
		{"a hand-written server has no room", e.Hand, "v string", false, false},
	} {
		c, next := new(core).newCall(t.Context(), &resource{schema: e.New(t, row.dialect, row.schema).Schema}, nil), records.New()
		next.Doubts["v"] = append(next.Doubts["v"], []byte(`"hunter"`))
		assert.Equal(t, row.isStored, c.withRecords(nil, next) != nil, row.why)
		assert.Equal(t, row.failed, c.Failed(), row.why)
	}
}
