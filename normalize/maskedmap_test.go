package normalize_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestMaskedMap(t *testing.T) {
	checkPairs(t, normalize.MaskedMap{}, []pair[entries]{
		{"a masked value", entries{"env": "dev", "pw": "s"}, entries{"env": "dev", "pw": "****"}, consistentOnly},
		{"drift beside it", entries{"env": "dev", "pw": "s"}, entries{"env": "prod", "pw": "****"}, differs},
		{"no key may be missing by default", entries{"pw": "s"}, entries{}, differs},
		{"an added mask", entries{}, entries{"pw": "****"}, differs},
		{"nil and empty", nil, entries{}, same},
	})
	checkPairs(t, normalize.MaskedMap{OmittedKeys: []string{"token"}}, []pair[entries]{
		{"an omitted key", entries{"env": "dev", "token": "s"}, entries{"env": "dev"}, consistentOnly},
		{"another missing key", entries{"env": "dev", "token": "s"}, entries{}, differs},
		{"an added key in its place", entries{"token": "s"}, entries{"env": "dev"}, differs},
		{"it comes back changed", entries{"token": "s"}, entries{"token": "t"}, differs},
	})
}

func TestMaskedMapReconcile(t *testing.T) {
	rule := normalize.MaskedMap{OmittedKeys: []string{"token"}}
	assert.Equal(t, entries{"token": "s"}, rule.Reconcile(entries{"env": "dev", "token": "s"}, nil), "a deleted plain key shows alone")
	assert.Equal(t, entries{"token": "t"}, rule.Reconcile(entries{"token": "s"}, entries{"token": "t"}), "an answer in clear wins")
	assert.Equal(t, entries{"pw": "****"}, rule.Reconcile(nil, entries{"pw": "****"}), "an import has nothing to restore")
	assert.True(t, rule.IsMask("****"))
}

func ExampleMaskedMap() {
	rule := normalize.MaskedMap{OmittedKeys: []string{"Token"}}
	prior := map[string]string{"Branch": "main", "Password": "secret-1", "Token": "secret-2"}
	answer := map[string]string{"Branch": "dev", "Password": "****"}
	fmt.Println(normalize.Reconcile(rule, prior, answer))
	// Output:
	// map[Branch:dev Password:secret-1 Token:secret-2]
}
