package graph_test

// What refers to the resource finds no unknown, and no other key, that the bare provider would not give it.

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

// dependsOn adds a resource that is replaced when what it reads is unknown or changes. It needs a CLI.
func (s scene) dependsOn(attribute string) {
	s.AddHCL(`resource "terraform_data" "dependent" { triggers_replace = ` + thing + "." + attribute + " }")
}

func TestAComputedValueStaysKnownWhileItsChooserWaits(t *testing.T) {
	byType := func(chosen planmodifiers.Declaration) planmodifiers.Declaration {
		return planmodifiers.From(func(_ context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
			if s.Sibling("type").String() != "fast" {
				return nil, nil
			}
			return chosen, nil
		})
	}
	for name, c := range map[string]struct {
		declared planmodifiers.Declaration
		want     plantest.Action
	}{
		"From":            {byType(planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})), plantest.NoOp},
		"RuleBy":          {planmodifiers.RuleBy("type", map[string]normalize.Rule[string]{"fast": normalize.CaseInsensitive{}}), plantest.NoOp},
		"CountsOnlyWhile": {planmodifiers.CountsOnlyWhile("type", "fast"), plantest.NoOp},
		"a reset":         {byType(planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs("a"))), plantest.Replace},
	} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"type": text, "zone": {Kind: served.String, Computed: true}},
				declared: table{"zone": {c.declared}},
				store:    func(held values) { held["zone"] = "a" },
				ways:     onSDK, // The framework itself makes it unknown in any update.
			}.story(t, func(t *testing.T, s scene) {
				if s.engine.IsCLI() {
					s.dependsOn("zone")
				}
				s.Apply(values{"type": "fast"})
				result := s.Apply(values{"type": plantest.Unknown("fast")})
				assert.Equal(t, c.want == plantest.Replace, slices.Contains(result.Unknown, "zone"))
				if s.engine.IsCLI() {
					assert.Equal(t, c.want, s.ActionOf("terraform_data.dependent"))
				}
			})
		})
	}
}

func TestARollbackPlansOnlyASingleSecretAsUnknown(t *testing.T) {
	for kind, c := range map[served.Kind]struct {
		first, second any
		unknown       []string
	}{
		served.String: {"first", "second", []string{"keys"}},
		served.Map:    {values{"a": "first", "b": "same"}, values{"a": "second", "b": "same"}, nil},
		served.List:   {list{"first", "same"}, list{"second", "same"}, nil},
	} {
		t.Run(string(kind), func(t *testing.T) {
			resource{
				schema: fields{"keys": {Kind: kind, Sensitive: true}}, declared: table{"keys": {ignored}}, answer: hides("keys"), ways: onSDK,
			}.story(t, func(t *testing.T, s scene) {
				s.created(values{"keys": c.first})
				s.timesOut(values{"keys": c.second})
				rollback := s.Plan(values{"keys": c.first})
				assert.ElementsMatch(t, c.unknown, rollback.Unknown)
				assert.Contains(t, warnings(rollback), "The service may hold another value")
			})
		})
	}
}

// anyCaseKeys is a rule for a map whose keys the service takes in any letter case.
type anyCaseKeys struct{}

func (anyCaseKeys) Satisfied(want, have map[string]string) bool {
	return maps.Equal(withLowerKeys(want), withLowerKeys(have))
}

func (r anyCaseKeys) Consistent(want, have map[string]string) bool { return r.Satisfied(want, have) }

func withLowerKeys(entries map[string]string) map[string]string {
	lowered := map[string]string{}
	for key, value := range entries {
		lowered[strings.ToLower(key)] = value
	}
	return lowered
}

func TestARespelledKeyIsPlannedAsConfiguredAndOnlyStored(t *testing.T) {
	resource{
		schema: fields{"labels": textMap}, declared: table{"labels": {planmodifiers.UseStateIfSatisfied(anyCaseKeys{})}},
	}.story(t, func(t *testing.T, s scene) {
		s.created(values{"labels": values{"team": "red"}})
		respelled := values{"labels": values{"Team": "red"}}
		if s.engine.IsCLI() {
			s.dependsOn(`labels["Team"]`)
		}
		assert.Equal(t, respelled["labels"], s.Apply(respelled).State.Values["labels"])
		assert.Equal(t, 1, s.Writes, "only the create")
		s.quiet("stored", respelled)

		s.Apply(values{"labels": values{"Team": "blue"}})
		s.holds(values{"labels": values{"Team": "blue"}})
	})
}
