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

func TestReconcileStoresAnImportedMask(t *testing.T) {
	assert.Equal(t, "****", normalize.Reconcile(normalize.Masked{}, "", "****"))
	assert.Equal(t, "a,****", normalize.Reconcile(normalize.DelimitedList{Element: normalize.Masked{}}, "", "a,****"))
	assert.Equal(t, entries{"k": ""}, normalize.ReconcileMap(normalize.Masked{}, entries{"k": ""}, entries{"k": "****"}),
		"an empty value under a key was applied")
}

func TestReconcileGivesNoMaskANeighboursSecret(t *testing.T) {
	applied := []string{"first", "second"}
	assert.Equal(t, []string{"****"}, normalize.Reconcile(normalize.ListOf[normalize.Masked]{}, applied, []string{"****"}))
	assert.Equal(t, []string{"new", "****"}, normalize.Reconcile(normalize.Unordered[normalize.Masked]{}, applied, []string{"new", "****"}))
}

func TestAnyOfReconcilesSecretsFirst(t *testing.T) {
	rule := normalize.AnyOf[entries]{normalize.ServiceKeys{}, normalize.MaskedMap{}}
	applied := entries{"password": "secret", "env": "dev"}
	assert.Equal(t, entries{"password": "secret", "env": "prod"},
		normalize.Reconcile(rule, applied, entries{"password": "****", "env": "prod", "aws:stack": "s"}))
	assert.Equal(t, entries{"password": "secret", "env": "dev", "aws:stack": "s"},
		normalize.Reconcile(rule, applied, entries{"password": "****", "env": "dev", "aws:stack": "s"}), "the rules are not chained")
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
