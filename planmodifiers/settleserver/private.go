package settleserver

import (
	"encoding/json"

	"github.com/tfsettle/tfsettle/internal/records"
)

// privateState is a resource's private state on the wire. Both SDKs write a JSON object. Our
// keys hold Base64, as the framework's do, so the provider still opens it without us.
type privateState struct {
	keys    map[string]json.RawMessage
	changed bool
}

func parsePrivate(data []byte) (p *privateState, isJSON bool) {
	p = new(privateState)
	isJSON = len(data) == 0 || json.Unmarshal(data, &p.keys) == nil
	if p.keys == nil {
		p.keys = map[string]json.RawMessage{}
	}
	return p, isJSON
}

func (p *privateState) Get(key string) (value []byte) {
	if stored, ok := p.keys[key]; !ok || json.Unmarshal(stored, &value) != nil {
		return nil
	}
	return value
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
	stored, isJSON := parsePrivate(private)
	next.Save(stored, c.Owner())
	switch {
	case !stored.changed:
		return private
	case !isJSON:
		if len(next.Secrets)+len(next.Configured) > 0 {
			c.fail("Cannot record what was applied", "The private state of "+c.resource.typeName+" is not a JSON object, so "+
				"ResetOnRemoval and UnknownOnSecretChange have nowhere to keep their records. Please report this to the provider's developers.")
		}
		return private
	case len(stored.keys) == 0:
		return nil
	}
	data, _ := json.Marshal(stored.keys) // It was JSON when it came.
	return data
}
