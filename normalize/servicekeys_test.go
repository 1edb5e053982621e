package normalize_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestServiceKeys(t *testing.T) {
	checkPairs(t, normalize.ServiceKeys{}, []pair[entries]{
		{"an added tag", entries{"Name": "a"}, entries{"Name": "a", "aws:stack": "s"}, consistentOnly},
		{"an ordinary tag", entries{"Name": "a"}, entries{"Name": "a", "Team": "t"}, differs},
		{"no colon", entries{}, entries{"aws_account": "1"}, differs},
		{"a changed value", entries{"Name": "a"}, entries{"Name": "b", "aws:stack": "s"}, differs},
		{"a missing key beside an added one", entries{"Name": ""}, entries{"aws:stack": "s"}, differs},
	})
	checkPairs(t, normalize.ServiceKeys{Keys: []string{"mode"}, Prefixes: []string{"goog-", ""}}, []pair[entries]{
		{"by name and by prefix", nil, entries{"mode": "1", "goog-x": "2"}, consistentOnly},
		{"options replace the default, and no prefix is empty", nil, entries{"aws:stack": "s"}, differs},
		{"the user's value counts", entries{"mode": "0"}, entries{"mode": "1"}, differs},
		{"the user's key is missing", entries{"mode": "0"}, nil, differs},
	})
	checkPairs(t, normalize.ServiceKeys{Reserved: true}, []pair[entries]{
		{"a reserved key in state", nil, entries{"aws:stack": "s"}, oneWay},
		{"an ordinary key in state", nil, entries{"Team": "t"}, differs},
	})
}

func TestServiceKeysThroughARead(t *testing.T) {
	rule := normalize.ServiceKeys{Keys: []string{"mode"}}
	answer := entries{"env": "dev", "mode": "1"}
	config := entries{"env": "dev"}
	assert.False(t, rule.Satisfied(config, rule.Reconcile(answer, answer)), "the user had set the key and removed it")
	assert.True(t, rule.Satisfied(config, rule.Reconcile(nil, answer)), "an import is quiet")
	assert.Equal(t, answer, rule.Reconcile(entries{"mode": "0"}, answer), "drift in a key that the user set shows")
}

func ExampleServiceKeys() {
	rule := normalize.ServiceKeys{Keys: []string{"table_type"}}
	prior := map[string]string{"owner": "a"}
	answer := map[string]string{"owner": "b", "table_type": "ICEBERG"}
	fmt.Println(rule.Reconcile(prior, answer)) // Read stores this
	fmt.Println(rule.Added(prior, answer))     // Update sends this too
	// Output:
	// map[owner:b]
	// map[table_type:ICEBERG]
}
