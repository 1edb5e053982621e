package graph_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

// Terraform hides a sensitive value by its index, and the schema does not say Sensitive.
func TestASecretWhoseElementHasMovedIsNotPrinted(t *testing.T) {
	const config = `
resource "test_thing" "test" {
  user {
    name     = "ann"
    password = "open"
  }
  user {
    name     = "bob"
    password = sensitive("hunter2")
  }
}`
	swap, dropFirst := func(l list) list { return list{l[1], l[0]} }, func(l list) list { return l[1:] }
	byName := []planmodifiers.Declaration{planmodifiers.UseStateByKey("name")}
	for name, c := range map[string]struct {
		declared table
		drift    func(list) list
		want     changes
	}{
		"reordered":         {table{"user[*].password": {masked}}, swap, changes{thing: plantest.Update}},
		"closed up":         {table{"user[*].password": {masked}, "user": byName}, dropFirst, changes{thing: plantest.Update}},
		"put back in order": {table{"user[*].password": {masked}, "user": byName}, swap, changes{}},
	} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"user": {Kind: served.ListBlock, Of: fields{"name": text, "password": text}}},
				declared: c.declared,
				answer: func(held values) {
					for _, user := range held["user"].(list) {
						hides()(user.(values))
					}
				},
			}.underCLIs(t, func(t *testing.T, s scene) {
				s.Configure(config)
				s.Run("apply")
				applied := s.Held["user"].(list)
				s.Held["user"] = c.drift(applied)
				assert.Equal(t, c.want, s.Run("plan", "-out=saved").Changes)
				assert.NotContains(t, s.Run("show", "saved").Text, "hunter2")
				s.Run("apply", "saved")
				assert.ElementsMatch(t, applied, s.Held["user"])
			})
		})
	}
}
