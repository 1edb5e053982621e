package settleserver

import (
	"bytes"
	"maps"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/promise"
	"github.com/tfsettle/tfsettle/internal/records"
)

type rawJSON = jsontext.Value

// privateState is a resource's private state on the wire. Both SDKs write a JSON object. Our
// keys hold Base64, as the framework's do, so the provider still opens it without us.
type privateState struct {
	data    []byte
	keys    map[string]rawJSON
	isJSON  bool
	changed bool
}

func parsePrivate(data []byte) *privateState {
	p := &privateState{data: data}
	if p.isJSON = len(data) == 0 || json.Unmarshal(data, &p.keys) == nil; p.keys == nil {
		p.keys = map[string]rawJSON{}
	}
	return p
}

// next parses a private state that is mostly p again. The result can be changed apart from p.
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

func (p *privateState) bytes() []byte {
	switch {
	case !p.changed || !p.isJSON:
		return p.data
	case len(p.keys) == 0:
		return nil
	}
	data, _ := json.Marshal(p.keys, json.Deterministic(true)) // It was JSON when it came.
	return data
}

// withRecords returns the provider's private state with next in it. SDKv2 drops our keys
// from what it returns, and the framework keeps the old ones.
func (c *call) withRecords(private []byte, next *records.Records) []byte {
	if !c.KeepsRecords || !c.assert(promise.Records(c.Root, next)) {
		return private
	}
	stored := c.private.next(private)
	next.Save(stored)
	return stored.bytes()
}

// storablePrivate returns the private state of an apply's plan, with SDKv2's timeouts and without its secrets.
func (c *call) storablePrivate() []byte {
	planned := c.private.next(c.private.data)
	if _, found := planned.keys[dialect.OverridesKey]; found {
		planned.Set(dialect.OverridesKey, nil)
	}
	return planned.bytes()
}

// privateWith returns the private state of an apply's plan with overrides. Those that SDKv2 has
// put there itself stand: they hold the configured value where the plan holds its hash.
func (c *call) privateWith(overrides dialect.Overrides) []byte {
	if len(overrides) == 0 {
		return c.private.data
	}
	planned, merged := c.private.next(c.private.data), map[string]rawJSON{}
	for key, value := range overrides {
		merged[key], _ = json.Marshal(value) // Terraform's strings are valid UTF-8.
	}
	var theirs map[string]rawJSON
	_ = json.Unmarshal(planned.keys[dialect.OverridesKey], &theirs) // Most plans have none.
	maps.Copy(merged, theirs)
	planned.keys[dialect.OverridesKey], _ = json.Marshal(merged)
	planned.changed = true
	return planned.bytes()
}
