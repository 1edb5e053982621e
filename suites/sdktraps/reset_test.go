package sdktraps

import (
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

// resetting returns a resource whose service gives "it" a default, and what that service holds.
func resetting(s *schema.Schema, serviceDefault any) (*schema.Resource, *any) {
	var held any
	r := thing(schemas{"it": computed(s), "elsewhere": optional(schema.TypeBool)})
	r.ReadContext = step(func(d *schema.ResourceData) error { return d.Set("it", held) })
	r.UpdateContext = step(func(d *schema.ResourceData) error {
		if sdkv2.ResetsToEmpty(d, "it") {
			held = serviceDefault
		} else if d.HasChange("it") {
			held = d.Get("it")
		}
		return d.Set("it", held)
	})
	return customized(r, func(d *schema.ResourceDiff) error {
		return sdkv2.ResetOnRemoval(d, "it", func() (any, error) {
			if !d.NewValueKnown("other") {
				return nil, sdkv2.ErrDefaultUnknown
			}
			return serviceDefault, nil
		}, sdkv2.ManagedElsewhereIf("elsewhere"))
	}), &held
}

func TestResetOnEveryKind(t *testing.T) {
	for _, tc := range []struct {
		reason              string
		schema              *schema.Schema
		configured, initial any
	}{
		{"string", text(), "a", "default"},
		{"empty string", text(), "a", ""},
		{"bool", optional(schema.TypeBool), false, true},
		{"false", optional(schema.TypeBool), true, false},
		{"zero", optional(schema.TypeInt), 5, 0},
		{"set", texts(schema.TypeSet), list{"a", "b"}, list{"default"}},
		{"empty set", texts(schema.TypeSet), list{"a"}, list{}},
		{"list", texts(schema.TypeList), list{"a", "b"}, list{"default"}},
		{"map", texts(schema.TypeMap), values{"a": "x", "b": "y"}, values{"a": "default"}},
		{"empty map", texts(schema.TypeMap), values{"a": "x"}, values{}},
		{"blocks", pairs(schema.TypeSet), list{pair("a", "x")}, list{pair("b", "default")}},
		{"last block of a list", pairs(schema.TypeList), list{pair("a", "x")}, list{}},
		{"last block of a set", pairs(schema.TypeSet), list{pair("a", "x")}, list{}},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			runner.Each(t, func(t *testing.T, e runner.Engine) {
				r, held := resetting(tc.schema, tc.initial)
				*held = tc.configured
				s := start(t, e, r, values{"it": tc.configured})
				assert.Equal(t, noOp, s.Plan(values{"it": tc.configured}).Action)
				assert.Equal(t, update, s.Apply(values{}).Action)
				assert.Equal(t, noOp, s.Plan(values{}).Action)
				assert.Equal(t, tc.initial, s.State().Values["it"])
			})
		})
	}
}

func TestResetDecides(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r, held := resetting(text(), "default")
		*held = "a"
		s := start(t, e, r, values{"it": "a"})
		assert.Equal(t, "default", s.Plan(values{}).Planned["it"], "the plan shows the real value")
		assert.Equal(t, "default", s.Plan(values{"it": ""}).Planned["it"], `"" is no value to the SDK`)
		assert.Equal(t, "default", s.Plan(values{"elsewhere": false}).Planned["it"])
		assert.Equal(t, "a", s.Plan(values{"elsewhere": true}).Planned["it"], "the user opts out")
		assert.Equal(t, "b", s.Plan(values{"it": "b", "elsewhere": true}).Planned["it"], "a configured value wins")
		assert.Equal(t, []string{"it"}, s.Plan(values{"it": unknown("b")}).Unknown, "an unknown is not absent")
		assert.Equal(t, noOp, s.Plan(values{}, plantest.IgnoreChanges("it")).Action)
	})
}

func TestResetWaitsForUnknowns(t *testing.T) {
	for _, tc := range []struct {
		reason string
		config values
		want   list
	}{
		{"an opt-out that holds", values{"elsewhere": unknown(true)}, list{"a"}},
		{"an opt-out that does not", values{"elsewhere": unknown(false)}, list{"default"}},
		{"an input of the default", values{"other": unknown("x")}, list{"default"}},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			runner.Each(t, func(t *testing.T, e runner.Engine) {
				r, held := resetting(texts(schema.TypeSet), list{"default"})
				*held = list{"a"}
				applied := start(t, e, r, values{"it": list{"a"}}).Apply(tc.config)
				assert.Contains(t, applied.Unknown, "it")
				assert.Equal(t, tc.want, applied.State.Values["it"])
			})
		})
	}
}

func TestAConfiguredEmptySetIsNotReset(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r, held := resetting(texts(schema.TypeSet), list{"default"})
		*held = list{"a"}
		s := start(t, e, r, values{"it": list{"a"}})
		assert.Equal(t, list{}, s.Apply(values{"it": list{}}).State.Values["it"])
		assert.Equal(t, noOp, s.Plan(values{"it": list{}}).Action)
	})
}

func TestAResetCanReplace(t *testing.T) {
	checkRows(t, customized(thing(schemas{"it": computed(text())}), func(d *schema.ResourceDiff) error {
		return errors.Join(
			sdkv2.ResetOnRemoval(d, "it", func() (string, error) { return "default", nil }),
			sdkv2.ForceNewIfKnownChange(d, "it"),
		)
	}), []row{
		{"a removal", "it", "a", nil, replace},
		{"the default already", "it", "default", nil, noOp},
	})
}

func TestResetReportsMistakesAndFailures(t *testing.T) {
	for _, tc := range []struct {
		key, optOut string
		exists      bool
		message     string
	}{
		{key: "typo", message: `no attribute "typo"`},
		{key: "other", message: "only operates on computed keys"},
		{key: "block.0.name", message: "top-level"},
		{key: "it", optOut: "typo", message: `no attribute "typo"`},
		{key: "it", optOut: "other", message: `"other" is not a bool`},
		{key: "it", exists: true, message: "access denied"},
	} {
		r := customized(thing(schemas{"it": computed(text()), "block": pairs(schema.TypeList)}), func(d *schema.ResourceDiff) error {
			return sdkv2.ResetOnRemoval(d, tc.key, func() (string, error) { return "", errors.New("access denied") }, sdkv2.ManagedElsewhereIf(tc.optOut))
		})
		s := runner.Plantest().Start(t, target(t, r))
		if tc.exists {
			s.Apply(values{})
		}
		assert.ErrorContains(t, s.Try().Plan(values{}).Err(), tc.message)
	}
}
