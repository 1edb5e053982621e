package settleserver

import (
	"bytes"
	"maps"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/tfsettle/tfsettle/internal/records"
)

// privateState is a resource's private state on the wire. Both SDKs write a JSON object. Our
// keys hold Base64, as the framework's do, so the provider still opens it without us.
type privateState struct {
	data    []byte
	keys    map[string]jsontext.Value
	isJSON  bool
	changed bool
}

func parsePrivate(data []byte) *privateState {
	p := &privateState{data: data}
	if p.isJSON = len(data) == 0 || json.Unmarshal(data, &p.keys) == nil; p.keys == nil {
		p.keys = map[string]jsontext.Value{}
	}
	return p
}

// next parses the private state that the provider has answered, which is mostly p again.
func (p *privateState) next(data []byte) *privateState {
	if !bytes.Equal(data, p.data) {
		return parsePrivate(data)
	}
	return &privateState{data: data, keys: maps.Clone(p.keys), isJSON: p.isJSON}
}

func (p *privateState) Get(key string) []byte {
	if stored, ok := p.keys[key]; ok {
		if value := new([]byte); json.Unmarshal(stored, value) == nil {
			return *value
		}
	}
	return nil
}

func (p *privateState) Set(key string, value []byte) {
	p.changed = true
	if delete(p.keys, key); value != nil {
		p.keys[key], _ = json.Marshal(value) // Bytes always encode.
	}
}

// withRecords returns the provider's private state with next in it. SDKv2 drops our keys
// from what it returns, and the framework keeps the old ones.
func (c *call) withRecords(private []byte, next *records.Records) []byte {
	stored := c.private.next(private)
	next.Save(stored, c.Owner())
	switch {
	case !stored.changed:
		return private
	case !stored.isJSON:
		if len(next.Secrets)+len(next.Configured) > 0 {
			c.fail("Cannot record what was applied", "The private state of "+c.resource.typeName+" is not a JSON object, so "+
				"ResetOnRemoval and UnknownOnSecretChange have nowhere to keep their records. Please report this to the provider's developers.")
		}
		return private
	case len(stored.keys) == 0:
		return nil
	}
	data, _ := json.Marshal(stored.keys, json.Deterministic(true)) // It was JSON when it came.
	return data
}
