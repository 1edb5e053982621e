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
}

func TestAFailedRotationNeedsPartial(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		for partial, want := range map[bool]plantest.Action{true: update, false: noOp} {
			r := thing(schemas{"secret": text()})
			r.UpdateContext = step(func(d *schema.ResourceData) error {
				d.Partial(partial)
				return errors.New("the service is down")
			})
			s := start(t, e, r, values{"secret": "old"})
			assert.Equal(t, plantest.ProviderError, s.Try().Apply(values{"secret": "new"}).Failure())
			assert.Equal(t, want, s.Plan(values{"secret": "new"}).Action, "after d.Partial(%t)", partial)
		}
	})
}
