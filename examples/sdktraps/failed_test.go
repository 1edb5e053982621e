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

var errTimeout = errors.New("timed out")

func sensitive(s *schema.Schema) *schema.Schema {
	s.Sensitive = true
	return s
}

func users(t schema.ValueType) *schema.Schema {
	return blocks(t, schemas{"name": text(), "value": sensitive(text())})
}

// timingOut returns a resource whose Update fails, and whose Read sets nothing.
func timingOut(attributes schemas, secretKeys ...string) *schema.Resource {
	r := thing(attributes)
	r.UpdateContext = step(func(d *schema.ResourceData) error {
		return errors.Join(errTimeout, sdkv2.UpdateFailed(d, secretKeys...))
	})
	return r
}

func TestAFailedUpdateLeavesDoubt(t *testing.T) {
	const mask = "****"
	r := timingOut(schemas{
		"secret": sensitive(text()), "named": text(), "version": optional(schema.TypeInt), "plain": text(),
		"map": sensitive(texts(schema.TypeMap)), "list": sensitive(texts(schema.TypeList)), "users": users(schema.TypeList),
	}, "named", "version")
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, target(t, r))
		for _, test := range []struct {
			reason, key           string
			before, after, stored any
		}{
			{"a rotation", "secret", "old", "new", mask},
			{"a first secret", "secret", nil, "new", mask},
			{"a removal", "secret", "old", nil, mask},
			{"a secret that is named", "named", "old", "new", mask},
			{"a number", "version", 1, 2, -1},
			{"keys of a map", "map", values{"a.a": "old", "b": "same", "c": "gone"}, values{"a.a": "new", "b": "same", "d": "new"},
				values{"a.a": mask, "b": "same", "c": mask, "d": mask}},
			{"elements of a list", "list", list{"same", "old"}, list{"same", "new", "new"}, list{"same", mask, mask}},
			{"in a block", "users", list{pair("a", "same"), pair("b", "old")}, list{pair("a", "same"), pair("c", "new")},
				list{pair("a", "same"), pair("b", mask)}},
			{"in a new block", "users", list{}, list{pair("a", "new")}, list{pair("", mask)}},
		} {
			setState(s, plantest.With(emptyState(r), values{test.key: test.before, "plain": "old"}))
			failed := s.Try().Apply(values{test.key: test.after, "plain": "new"})
			assert.ErrorContains(t, failed.Err(), errTimeout.Error(), test.reason)
			assert.Equal(t, test.stored, failed.State.Values[test.key], test.reason)
			assert.Equal(t, "old", failed.State.Values["plain"], test.reason)
			assert.Equal(t, update, s.Plan(values{test.key: test.before, "plain": "old"}).Action, "%s: going back", test.reason)
			assert.Equal(t, update, s.Plan(values{test.key: test.after, "plain": "old"}).Action, "%s: trying again", test.reason)
		}
	})
}

func TestAFailedUpdateDoubtsTheVersionOfAWriteOnlySecret(t *testing.T) {
	r := timingOut(schemas{
		"token_wo":         {Type: schema.TypeString, Optional: true, WriteOnly: true},
		"token_wo_version": optional(schema.TypeInt), "other_version": optional(schema.TypeInt),
	})
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := start(t, e, r, values{"token_wo_version": 1, "other_version": 1})
		stored := s.Try().Apply(values{"token_wo": "new", "token_wo_version": 2, "other_version": 2}).State.Values
		assert.Equal(t, values{"id": "1", "other": nil, "token_wo": nil, "token_wo_version": -1, "other_version": 1}, stored)
	}, runner.NeedsWriteOnly)
}

func TestAFailedUpdateLeavesNoDoubtAboutOtherSecrets(t *testing.T) {
	r := timingOut(schemas{"secret": sensitive(text()), "generated": sensitive(computed(text())), "users": users(schema.TypeList)})
	r = customized(r, func(d *schema.ResourceDiff) error {
		if d.HasChange("other") {
			return d.SetNewComputed("generated")
		}
		return nil
	})
	before := values{"secret": "old", "other": "old", "users": list{pair("a", "old")}}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := start(t, e, r, plantest.With(before, values{"generated": "key"}))
		assert.Error(t, s.Try().Apply(plantest.With(before, values{"other": "new", "users": list{pair("b", "old")}})).Err())
		assert.Equal(t, noOp, s.Plan(before).Action)

		failed := s.Try().Apply(plantest.With(before, values{"other": "new", "secret": "new"}))
		assert.Equal(t, plantest.With(before, values{"id": "1", "secret": "****", "generated": "key"}), failed.State.Values)
	})
}

func TestUpdateFailedSaysWhatItCannotDo(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := start(t, e, timingOut(schemas{"users": users(schema.TypeSet)}, "typo"), values{"users": list{pair("a", "old")}})
		failed := s.Try().Apply(values{"other": "new", "users": list{pair("a", "old")}})
		assert.ErrorContains(t, failed.Err(), `no attribute "typo"`)
		assert.NotContains(t, failed.String(), "once more")

		failed = s.Try().Apply(values{"users": list{pair("a", "new")}})
		assert.ErrorContains(t, failed.Err(), "change the secrets in it once more")
		assert.Equal(t, list{pair("a", "new")}, failed.State.Values["users"], "the SDK stores a set as planned")
	})
}

func TestUpdateFailedLeavesACreationAlone(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := thing(schemas{"secret": sensitive(text())})
		r.CreateContext = step(func(d *schema.ResourceData) error {
			d.SetId("1")
			return errors.Join(errTimeout, sdkv2.UpdateFailed(d))
		})
		assert.Equal(t, "new", e.Start(t, target(t, r)).Try().Apply(values{"secret": "new"}).State.Values["secret"])
	})
}

// These are the traps that UpdateFailed avoids.
func TestPartialHidesARollbackAndItsLackHidesARetry(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		for partial, hidden := range map[bool]string{true: "old", false: "new"} {
			r := thing(schemas{"secret": text()})
			r.UpdateContext = step(func(d *schema.ResourceData) error {
				d.Partial(partial)
				return errTimeout
			})
			s := start(t, e, r, values{"secret": "old"})
			assert.Equal(t, plantest.ProviderError, s.Try().Apply(values{"secret": "new"}).Failure())
			assert.Equal(t, noOp, s.Plan(values{"secret": hidden}).Action, "after d.Partial(%t)", partial)
		}
	})
}
