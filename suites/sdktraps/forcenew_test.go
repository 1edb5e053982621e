package sdktraps

import (
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

// forcing returns a resource that calls ForceNewIfKnownChange for each of its attributes.
func forcing(attributes schemas, options ...sdkv2.ForceNewOption) *schema.Resource {
	return customized(thing(attributes), func(d *schema.ResourceDiff) (err error) {
		for key := range attributes {
			if key != "other" {
				err = errors.Join(err, sdkv2.ForceNewIfKnownChange(d, key, options...))
			}
		}
		return err
	})
}

func TestForceNewOnPrimitives(t *testing.T) {
	defaulted, lowered := text(), text()
	defaulted.Default = "tcp"
	lowered.StateFunc = func(v any) string { return strings.ToLower(v.(string)) }
	checkRows(t, forcing(schemas{
		"bool": optional(schema.TypeBool), "int": optional(schema.TypeInt), "float": optional(schema.TypeFloat), "string": text(),
		"computed": computed(text()), "defaulted": defaulted, "lowered": lowered, "suppressed": suppress(anyCase, text()),
	}), []row{
		{"no change, on which ForceNew fails", "bool", true, true, noOp},
		{"a known change", "bool", true, false, replace},
		{"the other way", "bool", false, true, replace},
		{"an unknown, which looks like false", "bool", true, unknown(true), update},
		{"an unknown over false", "bool", false, unknown(false), update},
		{"a removal", "bool", true, nil, replace},
		{"null is false to the SDK", "bool", nil, false, noOp},
		{"a number", "int", 1, 2, replace},
		{"an unknown number", "int", 1, unknown(1), update},
		{"a fraction", "float", 0.1, 0.2, replace},
		{"an added string", "string", nil, "a", replace},
		{"an emptied string", "string", "a", "", replace},
		{"an unknown string", "string", "a", unknown("a"), update},
		{"an imported mask", "string", "****", "hunter2", update},
		{"a removed secret", "string", "****", nil, replace},
		{"a computed value that is left alone", "computed", "a", nil, noOp},
		{"the default", "defaulted", "tcp", nil, noOp},
		{"back to the default", "defaulted", "udp", nil, replace},
		{"what a StateFunc equates", "lowered", "a", "A", noOp},
		{"what a suppressor hides", "suppressed", "a", "A", noOp},
		{"what it does not hide", "suppressed", "a", "B", replace},
	})
}

func TestForceNewOnCollections(t *testing.T) {
	ab := values{"a": "x", "b.c": "y"}
	checkRows(t, forcing(schemas{"map": texts(schema.TypeMap), "list": texts(schema.TypeList), "set": texts(schema.TypeSet)}), []row{
		{"a value under a dotted key", "map", ab, values{"a": "x", "b.c": "z"}, replace},
		{`a new key with ""`, "map", values{"a": "x"}, values{"a": "x", "b": ""}, replace},
		{"a removed map", "map", ab, nil, replace},
		{"null and empty", "map", nil, values{}, noOp},
		{"an unknown map", "map", ab, unknown(ab), update},
		{"an unknown value", "map", ab, values{"a": "x", "b.c": unknown("y")}, update},
		{"a known change beside an unknown", "map", ab, values{"a": "z", "b.c": unknown("y")}, replace},
		{"a new key with an unknown value", "map", values{"a": "x"}, values{"a": "x", "b": unknown("y")}, replace},
		{"a key gone beside an unknown", "map", ab, values{"b.c": unknown("y")}, replace},
		{"an imported mask", "map", values{"a": "****", "b": "y"}, values{"a": "x", "b": "y"}, update},
		{"a change beside a mask", "map", values{"a": "****", "b": "y"}, values{"a": "x", "b": "z"}, replace},
		{"another order", "list", list{"a", "b"}, list{"b", "a"}, replace},
		{"an unknown element", "list", list{"a", "b"}, list{"a", unknown("b")}, update},
		{"a known element beside an unknown", "list", list{"a", "b"}, list{"c", unknown("b")}, replace},
		{`a list gains ""`, "list", list{"a"}, list{"a", ""}, replace},
		{`a list loses ""`, "list", list{"a", ""}, list{"a"}, replace},
		{"another length", "list", list{"a"}, list{"a", unknown("b")}, replace},
		{"another element of a set", "set", list{"a", "b"}, list{"a", "c"}, replace},
		{"an unknown in place of an element", "set", list{"a", "b"}, list{"a", unknown("b")}, update},
		{"an unknown that may coalesce", "set", list{"a"}, list{"a", unknown("a")}, update},
		{"a new element beside an unknown", "set", list{"a", "b"}, list{"c", unknown("b")}, replace},
		{"too few unknowns", "set", list{"a", "b", "c"}, list{"a", unknown("b")}, replace},
		{"a mask in a set", "set", list{"a", "****"}, list{"a", "b"}, update},
	})
}

func TestForceNewOnBlocks(t *testing.T) {
	attributes := func() schemas {
		return schemas{
			"name": text(), "value": text(), "tags": texts(schema.TypeMap), "arn": {Type: schema.TypeString, Computed: true},
			"inner": pairs(schema.TypeList),
		}
	}
	two := list{pair("a", "x"), pair("b", "y")}
	tagged := func(tag string) list { return list{values{"name": "a", "tags": values{"k.k": tag}}} }
	withARN := list{values{"name": "a", "value": "x", "arn": "arn:a"}}
	var rows []row
	for _, key := range []string{"list", "set"} {
		rows = append(rows, []row{
			{key + ": an attribute, which ForceNew on the blocks misses", key, two, list{pair("a", "x"), pair("b", "z")}, replace},
			{key + ": a removed attribute", key, two, list{pair("a", "x"), pair("b", nil)}, replace},
			{key + ": a map in a block", key, tagged("x"), tagged("y"), replace},
			{key + ": a block fewer", key, two, list{pair("a", "x")}, replace},
			{key + ": the first block", key, list{}, list{pair("a", unknown("x"))}, replace},
			{key + ": an unknown attribute", key, two, list{pair("a", "x"), pair("b", unknown("y"))}, update},
			{key + ": a change beside it", key, two, list{pair("a", "x"), pair("c", unknown("y"))}, replace},
			{key + ": a computed attribute beside it", key, withARN, list{pair("a", unknown("x"))}, update},
			{key + ": unknown blocks", key, two, unknown(two), update},
			{key + ": an imported mask", key, list{pair("a", "****")}, list{pair("a", "x")}, update},
			{key + ": a removal beside a mask", key, list{pair("a", "****")}, list{values{"value": "x"}}, replace},
			{key + ": a removal beside an unknown", key, list{pair("a", "x")}, list{values{"value": unknown("x")}}, replace},
			{key + ": a removal further in", key,
				list{values{"value": "****", "inner": list{pair("a", "x")}}}, list{values{"value": "x", "inner": list{pair("a", nil)}}}, replace},
			{key + ": a change beside a mask", key, list{pair("a", "****")}, list{pair("b", "x")}, replace},
		}...)
	}
	checkRows(t, forcing(schemas{"list": blocks(schema.TypeList, attributes()), "set": blocks(schema.TypeSet, attributes())}), rows)
}

func TestForceNewWhenAListInASetGainsItsFirstElement(t *testing.T) {
	r := forcing(schemas{"set": blocks(schema.TypeSet, schemas{"name": text(), "list": texts(schema.TypeList)})})
	block := func(name string, elements ...any) values {
		return values{"name": name, "list": append(list{}, elements...)}
	}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := start(t, e, r, values{"set": list{block("a")}})
		plans := 50 // the SDK lists the changed keys in a new order each time
		if e.IsCLI() {
			plans = 1
		}
		for range plans {
			require.Equal(t, replace, s.Plan(values{"set": list{block("a", "x")}}).Action)
		}

		setState(s, values{"set": list{block("")}})
		assert.ErrorContains(t, s.Try().Plan(values{"set": list{block("", "x")}}).Err(), "terraform taint")
		assert.Equal(t, replace, s.Plan(values{"set": list{block("a")}}).Action)
	})
}

func TestForceNewTakesNoDefaultForARemoval(t *testing.T) {
	defaulted := text()
	defaulted.Default = "a"
	checkRows(t, forcing(schemas{"set": blocks(schema.TypeSet, schemas{"name": defaulted, "value": text()})}), []row{
		{"beside a mask", "set", list{pair("a", "****")}, list{values{"value": "x"}}, update},
		{"beside an unknown", "set", list{pair("a", "x")}, list{values{"value": unknown("x")}}, update},
	})
}

func suppressedCollections() schemas {
	return schemas{
		"by_key": suppress(anyCase, texts(schema.TypeMap)),
		"set":    suppress(anyOrder, texts(schema.TypeSet)),
		"block":  blocks(schema.TypeList, schemas{"name": suppress(anyCase, text()), "value": text(), "list": texts(schema.TypeList), "ids": computed(texts(schema.TypeSet))}),
		"blind":  caseBlindBlocks(),
	}
}

func TestForceNewRespectsSuppressors(t *testing.T) {
	xy := values{"a": "x", "b": "y"}
	checkRows(t, forcing(suppressedCollections()), []row{
		{"a respelled map", "by_key", xy, values{"a": "X", "b": "Y"}, noOp},
		{"a change beside a respelling", "by_key", xy, values{"a": "X", "b": "z"}, replace},
		{"an unknown beside a respelling", "by_key", xy, values{"a": "X", "b": unknown("y")}, update},
		{"a mask beside a respelling", "by_key", values{"a": "x", "b": "****"}, values{"a": "X", "b": "y"}, update},
		{"a respelled set", "set", list{"a", "b"}, list{"A", "B"}, noOp},
		{"a changed set", "set", list{"a", "b"}, list{"A", "c"}, replace},
		{"an unknown in a respelled set", "set", list{"a", "b"}, list{"A", unknown("b")}, update},
		{"an unknown in a respelled block", "block", list{pair("a", "x")}, list{pair("A", unknown("x"))}, update},
		{"a computed set that was never stored", "block", list{pair("a", "x")}, list{pair("a", "y")}, replace},
		{"a sibling's suppressor is no excuse", "block",
			list{values{"list": list{"a", "b"}}}, list{values{"list": list{"c", unknown("b")}}}, replace},
		{"a Set function and an unknown", "blind",
			list{values{"name": "a"}, values{"name": "b"}}, list{values{"name": "A"}, values{"name": unknown("b")}}, update},
	})
}

func TestForceNewWithRule(t *testing.T) {
	xy := values{"a": "x", "b": "y"}
	t.Run("for strings", func(t *testing.T) {
		checkRows(t, forcing(suppressedCollections(), sdkv2.WithRule(anyCase)), []row{
			{"a respelling beside an unknown", "by_key", xy, values{"a": "X", "b": unknown("y")}, update},
			{"a change beside an unknown", "by_key", xy, values{"a": "z", "b": unknown("y")}, replace},
			{"the same in a set", "set", list{"a", "b"}, list{"A", unknown("b")}, update},
			{"a change in a set", "set", list{"a", "b"}, list{"c", unknown("b")}, replace},
		})
	})
	t.Run("for a version", func(t *testing.T) {
		rule := normalize.VersionPrefix{}
		checkRows(t, forcing(schemas{"version": suppress(rule, text()), "list": texts(schema.TypeList)}, sdkv2.WithRule(rule)), []row{
			{"pinning may change nothing", "version", "5.7", "5.7.44", update},
			{"nor in a list", "list", list{"5.7"}, list{"5.7.44"}, update},
			{"another series", "version", "5.7", "8.0.1", replace},
			{"another pin", "version", "5.7.43", "5.7.44", replace},
			{"what an earlier release stored after a failed update", "version", "****", "5.7.44", update},
		})
	})
	t.Run("for a secret that the service omits", func(t *testing.T) {
		checkRows(t, forcing(schemas{"secret": text(), "set": pairs(schema.TypeSet)}, sdkv2.WithRule(normalize.Masked{Omitted: true})), []row{
			{"an import", "secret", nil, "hunter2", update},
			{"an import of blocks", "set", list{pair("a", nil)}, list{pair("a", "hunter2")}, update},
			{"a rotation", "secret", "old", "hunter2", replace},
			{"another block", "set", list{pair("a", nil)}, list{pair("b", "hunter2")}, replace},
		})
	})
	t.Run("for the whole", func(t *testing.T) {
		rule := normalize.MaskedMap{OmittedKeys: []string{"b"}}
		checkRows(t, forcing(schemas{"map": texts(schema.TypeMap)}, sdkv2.WithRule(rule)), []row{
			{"an import lacks the secret", "map", values{"a": "x"}, xy, update},
			{"a change beside it", "map", values{"a": "z"}, xy, replace},
		})
	})
}

func TestForceNewOnNestedKeys(t *testing.T) {
	r := thing(schemas{"block": pairs(schema.TypeList), "map": texts(schema.TypeMap), "list": texts(schema.TypeList)})
	checkRows(t, customized(r, func(d *schema.ResourceDiff) error {
		return errors.Join(
			sdkv2.ForceNewIfKnownChange(d, "block.0.name"),
			sdkv2.ForceNewIfKnownChange(d, "map.a.b"),
			sdkv2.ForceNewIfKnownChange(d, "list.1"),
		)
	}), []row{
		{"the attribute", "block", list{pair("a", "x")}, list{pair("b", "x")}, replace},
		{"its sibling", "block", list{pair("a", "x")}, list{pair("a", "y")}, update},
		{"another block", "block", list{pair("a", "x")}, list{pair("a", "x"), pair("b", "y")}, update},
		{"its block is removed", "block", list{pair("a", "x")}, nil, replace},
		{"its block is unknown", "block", list{pair("a", "x")}, unknown(list{pair("a", "x")}), update},
		{"the map's element", "map", values{"a.b": "x"}, values{"a.b": "y"}, replace},
		{"an unknown map", "map", values{"c": "y"}, unknown(values{"c": "y"}), update},
		{"another element", "map", values{"a.b": "x"}, values{"a.b": "x", "c": "y"}, update},
		{"the element, beside an unknown", "map", values{"a.b": "x", "c": "y"}, values{"a.b": "y", "c": unknown("y")}, replace},
		{"the list's element", "list", list{"a", "b"}, list{"a", "c"}, replace},
		{"the element before it", "list", list{"a", "b"}, list{"c", "b"}, update},
		{"the list's element, beside an unknown", "list", list{"a", "b"}, list{unknown("a"), "c"}, replace},
	})
}

func TestForceNewNamesAWrongKeyAtTheFirstPlan(t *testing.T) {
	for key, message := range map[string]string{
		"typo": `no attribute "typo"`, "list.0.typo": `no attribute "list.0.typo"`, "list.name": `no attribute "list.name"`,
		"set.0.name": `name the set, "set"`,
	} {
		r := customized(thing(schemas{"list": pairs(schema.TypeList), "set": pairs(schema.TypeSet)}),
			func(d *schema.ResourceDiff) error { return sdkv2.ForceNewIfKnownChange(d, key) })
		assert.ErrorContains(t, plantest.New(t, target(t, r)).Try().Plan(values{}).Err(), message)
	}
}

func TestAnUnknownThatDiffersStopsTheApply(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		for key, change := range map[string]struct{ prior, planned, known any }{
			"bool": {true, unknown(false), false},
			// The SDK sees no change from nothing to a list with an unknown, and refuses ForceNew.
			"list": {list{}, list{unknown("a")}, list{"a"}},
		} {
			r := forcing(schemas{"bool": optional(schema.TypeBool), "list": texts(schema.TypeList)})
			r.DeleteContext = step(func(*schema.ResourceData) error { return errors.New("destroyed") })
			s := start(t, e, r, values{key: change.prior})
			stopped := s.Try().Apply(values{key: change.planned})
			assert.Equal(t, plantest.InconsistentPlan, stopped.Failure(), key)
			assert.Equal(t, change.prior, stopped.State.Values[key], key)
			assert.Equal(t, replace, s.Plan(values{key: change.known}).Action, key)
		}
	})
}

// This is the trap that ForceNewIfKnownChange avoids.
func TestHasChangeIgnoresTheSuppressor(t *testing.T) {
	checkRows(t, customized(thing(schemas{"name": suppress(anyCase, text())}), func(d *schema.ResourceDiff) error {
		if d.HasChange("name") {
			return d.ForceNew("name")
		}
		return nil
	}), []row{{"a respelling replaces", "name", "a", "A", replace}})
}

func TestForceNewWithoutTerraform(t *testing.T) {
	r := forcing(schemas{"name": suppress(anyCase, text())})
	state := &terraform.InstanceState{ID: "1", Attributes: map[string]string{"name": "a"}}
	for config, replaces := range map[string]bool{"a": false, "A": false, "b": true} {
		diff, err := r.SimpleDiff(t.Context(), state, terraform.NewResourceConfigRaw(values{"name": config}), nil)
		require.NoError(t, err)
		assert.Equal(t, replaces, diff.RequiresNew(), config)
	}
}
