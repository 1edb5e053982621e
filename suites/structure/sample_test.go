package structure_test

import (
	"testing"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/suites/served"
)

// The reports in which the service adds elements, answers in a twin or drops an empty document. Their values are model-labelled.
func TestReportsOfElementsAndTwins(t *testing.T) {
	attempt := func(key string, timeout int) values { return values{"key": key, "timeout": timeout} }
	disk := func(device string, size int) values { return values{"device": device, "size": size} }
	prompt := func(typ, mode, text string) values { return values{"type": typ, "mode": mode, "text": text} }
	for name, report := range map[string]struct {
		way served.Way
		fix
		sample
	}{
		"aws 39901": {served.InSchema, fix{
			schema:   fields{"retries": number, "attempt": set(fields{"key": text, "timeout": number})},
			declared: table{"attempt": {planmodifiers.ServiceAdds(values{"timeout": 4000})}},
			drift:    values{"retries": 1, "attempt": list{attempt("Initial", 1), attempt("Retry1", 4000)}},
		}, sample{
			values{"retries": 1}, values{"retries": 1, "attempt": list{attempt("Initial", 4000), attempt("Retry1", 4000)}},
			values{"retries": 1, "attempt": list{attempt("Initial", 500)}},
		}},
		"aws 14344": {served.SDKTable, fix{
			schema:            fields{"disk": set(fields{"device": replacing, "size": number})},
			declared:          table{"disk": {planmodifiers.UseStateByKey("device"), planmodifiers.ManagedElementsOnly()}},
			storesAfterImport: everyWay, drift: values{"disk": list{disk("image", 8)}},
		}, sample{values{"disk": list{disk("sdg", 10)}}, values{"disk": list{disk("sdg", 10), disk("image", 8)}}, values{"disk": list{disk("sdg", 20)}}}},
		"aws 37168": {served.InSchema, fix{
			schema:   fields{"prompts": set(fields{"type": text, "mode": text, "text": text})},
			declared: table{"prompts": {planmodifiers.ServiceAdds(values{"mode": "DEFAULT"})}},
		}, sample{
			values{"prompts": list{prompt("PRE", "OWN", "a")}}, values{"prompts": list{prompt("PRE", "OWN", "a"), prompt("POST", "DEFAULT", "stock")}},
			values{"prompts": list{prompt("PRE", "OWN", "b")}},
		}},
		"google 21512": {served.SDKTable, fix{
			schema: fields{"fields": text}, declared: table{"fields": {planmodifiers.AbsentIs("{}")}}, storesAfterImport: everyWay,
		}, sample{values{"fields": "{}"}, values{}, values{"fields": `{"a":1}`}}},
		"datadog 2595": {served.SDKTable, fix{
			schema:      fields{"variable": blocks(fields{"default": text, "defaults": texts})},
			declared:    table{"variable[*].defaults": {planmodifiers.AnsweredIn("default")}},
			importLoses: true, drift: values{"variable": list{values{"default": "test"}}},
		}, sample{
			values{"variable": list{values{"defaults": list{"prod"}}}}, values{"variable": list{values{"default": "prod"}}},
			values{"variable": list{values{"defaults": list{"dev"}}}},
		}},
	} {
		t.Run(name, func(t *testing.T) { report.endsTheDiff(t, report.way, report.sample) })
	}
}
