package records

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/shape"
)

type memory map[string][]byte

func (m memory) Get(key string) []byte { return m[key] }

func (m memory) Set(key string, value []byte) {
	if m[key] = value; value == nil {
		delete(m, key)
	}
}

func element(t *testing.T) (*shape.Node, tftypes.Value) {
	n := shape.NewNode(tftypes.Object{AttributeTypes: map[string]tftypes.Type{
		"name": tftypes.String, "id": tftypes.String, "note": tftypes.String, "on": tftypes.Bool,
		"ports": tftypes.Set{ElementType: tftypes.Number}, "inner": tftypes.List{ElementType: tftypes.Object{}},
	}}).Nest()
	n.Fields["id"].Computed, n.Fields["inner"].Block = true, true
	value, err := n.FromGo(map[string]any{"name": "é", "id": "i", "on": true, "ports": []float64{443, 0.1}})
	require.NoError(t, err)
	return n, value
}

// These texts are in users' state, behind digests and fingerprints.
func TestEncodingsNeverChange(t *testing.T) {
	n, value := element(t)
	assert.Equal(t, "{2:id1:i5:inner~4:name2:é4:note~2:ontrue5:ports[#0.1;#0x.dd8p+9;]}", encode(n, value))
	assert.Equal(t, "4:name2:é2:ontrue5:ports[#0.1;#0x.dd8p+9;];", encodeIdentity(n, value))
	assert.Equal(t, "#8254c329a92850f6", fingerprint("k"))
}

// stored has every key of the format. A later release must read it.
var stored = memory{
	"tfsettle.v1.configured": []byte(`["group","rule[#8254c329a92850f6].group"]`),
	"tfsettle.v1.unset":      []byte(`["key"]`),
	"tfsettle.v1.ignored":    []byte(`["old_token"]`),
	"tfsettle.v1.secrets":    []byte(`{"token":{"salt":"AQ==","digest":"Ag=="}}`),
	"tfsettle.v1.answers":    []byte(`{"image=#8254c329a92850f6=#0000000000000000":[],"rule[*].version=#8254c329a92850f6":["5.7.44",null],"source=":[]}`),
	"tfsettle.v1.doubts":     []byte(`{"login":[],"size":[10,20]}`),
	"tfsettle.v1.losses":     []byte(`{"queue=#8254c329a92850f6":["q"]}`),
	"tfsettle.v1.tried":      []byte(`{"disk[*].size":[30,40],"quota":[null]}`),
	"tfsettle.v1.origin":     []byte(`"imported"`),
}

// earlier has what only earlier releases wrote.
var earlier = memory{
	"tfsettle.v1.unsure":    []byte(`{"login":{},"size":{"old":10,"tried":20}}`),
	"tfsettle.v1.doubted":   []byte(`{"password":{"salt":"Aw==","digest":"BA=="}}`),
	"tfsettle.v1.unmanaged": []byte(`{"tags":{"team":"a"}}`),
	"tfsettle.v1.raised":    []byte(`{"disk[0].size":25,"quota":null}`),
	"tfsettle.v1.pending":   []byte(`{"secrets":{"token":"changed"},"configured":["group"],"replacing":["token"],"shown":["policy"],"verify":["policy"],"filled":["rule[*].filter"]}`),
}

func TestEveryRecordOpensWhole(t *testing.T) {
	loaded, saved := Load(stored), memory{}
	assert.Equal(t, []json.RawMessage{json.RawMessage(`"5.7.44"`), json.RawMessage("null")}, loaded.Answers["rule[*].version=#8254c329a92850f6"])
	assert.False(t, loaded.Legacy.Exists())
	loaded.Clone().Save(saved)
	assert.Equal(t, stored, saved)

	New().Save(saved)
	assert.Empty(t, saved)
}

func TestRecordsOfEarlierReleasesOpenAndAreNotWrittenBack(t *testing.T) {
	store := maps.Clone(earlier)
	store["theirs"] = []byte("1")
	loaded := Load(store)
	assert.Equal(t, Legacy{
		Failed: true, Doubted: Digests{"password": {Salt: []byte{3}, Sum: []byte{4}}},
		standIns: map[Address]StandIn{"login": {}, "size": {Old: json.RawMessage("10"), Tried: json.RawMessage("20")}},
	}, loaded.Legacy)
	loaded.Clone().Save(store)
	assert.Equal(t, memory{"theirs": []byte("1")}, store)
}

func TestDigestsAreSalted(t *testing.T) {
	n, secret := element(t)
	first, err := NewDigest(n, secret)
	require.NoError(t, err)
	second, err := NewDigest(n, secret)
	require.NoError(t, err)
	assert.NotEqual(t, first.Sum, second.Sum)
	assert.True(t, first.IsOf(n, secret))
	assert.False(t, first.IsOf(n, n.Absent()))
	assert.False(t, Forgotten().IsOf(n, secret))
}
