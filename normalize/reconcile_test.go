package normalize_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestReconcileMap(t *testing.T) {
	prior := entries{"kept": "secret", "deleted": "1"}
	answer := entries{"kept": "****", "added": "****"}
	assert.Equal(t, entries{"kept": "secret", "added": "****"}, normalize.ReconcileMap(normalize.Masked{}, prior, answer))
	assert.Equal(t, entries{"kept": "****", "added": "****"}, answer, "the answer is not changed")
	assert.Nil(t, normalize.ReconcileMap(normalize.Masked{}, prior, nil))
}

func ExampleReconcile() {
	fmt.Println(normalize.Reconcile(normalize.Duration{}, "90m", "1h30m0s"))
	fmt.Println(normalize.Reconcile(normalize.Duration{}, "90m", "2h0m0s"))
	// Output:
	// 90m
	// 2h0m0s
}

func ExampleReconcileMap() {
	prior := map[string]string{"Env": "dev", "Password": "secret"}
	answer := map[string]string{"Env": "prod", "Password": "****"}
	fmt.Println(normalize.ReconcileMap(normalize.Masked{}, prior, answer))
	// Output: map[Env:prod Password:secret]
}
