package sdktraps

import (
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

func setAll(d *schema.ResourceData, answer values) (err error) {
	for key, value := range answer {
		err = errors.Join(err, d.Set(key, value))
	}
	return err
}

func answering(answer values) schema.ReadContextFunc {
	return step(func(d *schema.ResourceData) error { return setAll(d, answer) })
}

func TestToSend(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		var got, sent values
		r := thing(schemas{
			"block": blocks(schema.TypeList, schemas{"name": suppress(anyCase, text())}),
			"set":   suppress(anyOrder, texts(schema.TypeSet)),
			"pairs": suppress(anyCases, pairs(schema.TypeSet)),
		})
		r.UpdateContext = step(func(d *schema.ResourceData) error {
			name, nameErr := sdkv2.ToSend(d, "block.0.name", anyCase)
			set, setErr := sdkv2.ToSend(d, "set", anyOrder)
			byName, pairsErr := sdkv2.ToSend(d, "pairs", anyCases)
			got, sent = values{"name": d.Get("block.0.name")}, values{"name": name, "set": set, "pairs": byName}
			return errors.Join(nameErr, setErr, pairsErr)
		})
		s := start(t, e, r, values{"block": list{values{"name": "a"}}, "set": list{"a"}, "pairs": list{pair("k", "a")}})

		s.Apply(values{"other": "1", "block": list{values{"name": "A"}}, "set": list{"A"}, "pairs": list{pair("k", "A")}})
		assert.Equal(t, "a", got["name"], "d.Get returns the suppressed value")
		assert.Equal(t, values{"name": "A", "set": []string{"A"}, "pairs": map[string]string{"k": "A"}}, sent)

		s.Apply(values{"other": "2", "block": list{values{"name": "b"}}, "set": list{"b"}, "pairs": list{pair("k", "b")}},
			plantest.IgnoreChanges("block", "set", "pairs"))
		assert.Equal(t, values{"name": "a", "set": []string{"a"}, "pairs": map[string]string{"k": "a"}}, sent, "ignored changes are not sent")

		assert.ErrorContains(t, s.Try().Apply(values{"pairs": list{pair("k", "a"), pair("k", "b")}}).Err(), "repeated name")
	})
}

func TestReconcile(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := thing(schemas{
			"secret": text(), "drifted": text(), "imported": text(), "set": texts(schema.TypeSet), "pairs": pairs(schema.TypeSet),
			"by_key": texts(schema.TypeMap), "omitted": texts(schema.TypeMap), "tags": texts(schema.TypeMap),
		})
		r.ReadContext = step(func(d *schema.ResourceData) error {
			return errors.Join(
				setAll(d, values{
					"secret": "****", "drifted": "b", "imported": "****", "set": list{"A", "B"}, "pairs": list{pair("k", "A")},
					"by_key": values{"secret": "****", "plain": "b"}, "omitted": values{"plain": "b"}, "tags": values{"aws:a": "b"},
				}),
				sdkv2.Reconcile(d, "secret", normalize.Masked{}),
				sdkv2.Reconcile(d, "drifted", normalize.Masked{}),
				sdkv2.Reconcile(d, "imported", normalize.Masked{}),
				sdkv2.Reconcile(d, "set", anyOrder),
				sdkv2.Reconcile(d, "pairs", anyCases),
				sdkv2.Reconcile(d, "by_key", normalize.Masked{}),
				sdkv2.Reconcile(d, "omitted", normalize.MaskedMap{OmittedKeys: []string{"secret"}}),
				sdkv2.Reconcile(d, "tags", normalize.ServiceKeys{}),
			)
		})
		secrets, drifted := values{"secret": "hunter2", "plain": "a"}, values{"secret": "hunter2", "plain": "b"}
		state := start(t, e, r, values{
			"secret": "hunter2", "drifted": "a", "set": list{"a", "b"}, "pairs": list{pair("k", "a")}, "by_key": secrets, "omitted": secrets,
		}).Refresh().State.Values
		assert.Equal(t, values{
			"id": "1", "other": nil, "secret": "hunter2", "drifted": "b", "imported": "****", "set": list{"a", "b"},
			"pairs": list{pair("k", "a")}, "by_key": drifted, "omitted": drifted, "tags": values{},
		}, state)
	})
}

func TestReconcileNamesAMistake(t *testing.T) {
	d := thing(schemas{"set": texts(schema.TypeSet)}).TestResourceData()
	assert.ErrorContains(t, sdkv2.Reconcile(d, "typo", anyCase), `"typo"`)
	assert.ErrorContains(t, sdkv2.Reconcile(d, "set", anyCase), `"set"`)
	assert.ErrorContains(t, sdkv2.Reconcile(d, "other", anyOrder), `"other"`)
	assert.ErrorContains(t, sdkv2.Reconcile(d, "block.0.name", anyCase), "call normalize.Reconcile")
}

func TestReconcileKeepsWhatDidNotDrift(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		numbers := &schema.Schema{Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeInt}}
		r := thing(schemas{"list": texts(schema.TypeList), "pairs": pairs(schema.TypeList), "numbers": numbers})
		r.ReadContext = step(func(d *schema.ResourceData) error {
			return errors.Join(
				setAll(d, values{"list": list{"****", "c"}, "pairs": list{pair("secret", "****"), pair("plain", "c")}, "numbers": list{1, 3}}),
				sdkv2.Reconcile(d, "list", normalize.ListOf[normalize.Masked]{}),
				sdkv2.Reconcile(d, "pairs", normalize.MaskedMap{OmittedKeys: []string{"omitted"}}),
				sdkv2.Reconcile(d, "numbers", normalize.ListOf[normalize.Number]{}),
			)
		})
		state := start(t, e, r, values{
			"list": list{"hunter2", "b"}, "pairs": list{pair("secret", "hunter2"), pair("plain", "b"), pair("omitted", "x")}, "numbers": list{1, 2},
		}).Refresh().State.Values
		assert.Equal(t, list{"hunter2", "c"}, state["list"])
		assert.Equal(t, list{pair("secret", "hunter2"), pair("plain", "c"), pair("omitted", "x")}, state["pairs"])
		assert.Equal(t, list{1, 3}, state["numbers"])
	})
}

func TestNoMaskIsSent(t *testing.T) {
	omitted, encrypted := normalize.Masked{Omitted: true}, normalize.Masked{Mask: "$encrypted$"}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		for _, test := range []struct {
			reason        string
			rule          normalize.Masked
			state, config any
			refused       bool
		}{
			{"an imported mask", normalize.Masked{}, "****", "hunter2", true},
			{"a mask that was copied into the configuration", normalize.Masked{}, "****", "****", true},
			{"the secret last applied", normalize.Masked{}, "old", "hunter2", false},
			{"a secret that an import left out", omitted, nil, "hunter2", true},
			{"no secret at all", omitted, nil, nil, false},
			{"what an earlier release stored after a failed update", encrypted, "****", "hunter2", true},
		} {
			var sent, handled string
			r := thing(schemas{"secret": text()})
			r.UpdateContext = step(func(d *schema.ResourceData) (err error) {
				if handled, err = sdkv2.ToSend(d, "secret", test.rule, sdkv2.UpdateHandlesMasks()); err == nil {
					sent, err = sdkv2.ToSend(d, "secret", test.rule)
				}
				return err
			})
			s := start(t, e, r, values{"secret": test.state})
			result := s.Try().Apply(values{"other": "1", "secret": test.config}, plantest.IgnoreChanges("secret"))
			inState, _ := test.state.(string)
			assert.Equal(t, inState, handled, test.reason)
			if test.refused {
				assert.ErrorContains(t, result.Err(), "ignore_changes", test.reason)
				assert.Empty(t, sent, test.reason)
			} else {
				assert.NoError(t, result.Err(), test.reason)
				assert.Equal(t, inState, sent, test.reason)
			}
		}
	})
}

func TestValidTakesAnEmptyStringForUnset(t *testing.T) {
	cidr := text()
	cidr.ValidateFunc = sdkv2.Valid(normalize.CIDR{})
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, target(t, thing(schemas{"cidr": cidr})))
		assert.NoError(t, s.Try().Validate(values{"cidr": ""}).Err())
		assert.ErrorContains(t, s.Try().Validate(values{"cidr": " "}).Err(), "invalid cidr")
	})
}
