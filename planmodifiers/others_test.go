package planmodifiers_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// onNewKey plans value when the write-only key is not the one whose digest it stored.
func onNewKey(value func(digest string) types.String) authored {
	return func(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		var key string
		req.Config.GetAttribute(ctx, path.Root("key"), &key)
		digest := fmt.Sprint(len(key)) // Stands for a hash.
		if last, _ := req.Private.GetKey(ctx, "digest"); string(last) != digest {
			resp.PlanValue = value(digest)
			resp.Private.SetKey(ctx, "digest", []byte(digest))
		}
	}
}

func TestWhatAModifierPlannedFromItsOwnDigestStands(t *testing.T) {
	keep := stringplanmodifier.UseStateForUnknown()
	known := computedWith(keep, onNewKey(func(digest string) types.String { return types.StringValue("v" + digest) }))
	pending := computedWith(keep, onNewKey(func(string) types.String { return types.StringUnknown() }))
	outer := echo.Attributes{"key": writeOnly, "name": optionalWith(fixed, ignoresCase)}
	for name, r := range map[string]echo.Resource{
		"a known value":       setBlock.resource(echo.Attributes{"key": writeOnly, "name": outer["name"], "version": known}, echo.Attributes{"port": optional}),
		"an unknown in a set": setBlock.resource(outer, echo.Attributes{"port": optional, "version": pending}),
	} {
		t.Run(name, func(t *testing.T) {
			story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				config := values{"key": "one", "name": "web", "rule": list{values{"port": "1"}}}
				s.Apply(config)
				config["note"] = "the first update stores the digest"
				s.Apply(config)
				assertQuiet(t, s.Plan(with(config, values{"name": "WEB"})))
				assert.Equal(t, plantest.Update, s.Plan(with(config, values{"key": "three"})).Action)
				assert.Equal(t, plantest.Update, s.Apply(with(config, values{"key": "three", "name": "WEB"})).Action)
				assertQuiet(t, s.Plan(with(config, values{"key": "three"})))
			}, runner.NeedsWriteOnly)
		})
	}
}

func TestARespellingBesideAModifierWithPrivateStatePlansNothing(t *testing.T) {
	pending := computedWith(onNewKey(func(string) types.String { return types.StringUnknown() }))
	story(t, echo.Resource{Attributes: echo.Attributes{"key": optional, "name": optionalCaseless, "version": pending}}, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"key": "one"})
		s.Apply(values{"key": "one", "name": "web"})
		assertQuiet(t, s.Plan(values{"key": "one", "name": "WEB"}))
		assertUpdate(t, s.Apply(values{"key": "three", "name": "WEB"}), "key", "version")
	})
}

func TestModifiersGetOnlyRealInputsAndLeaveOneTrace(t *testing.T) {
	var seen []string
	var mutex sync.Mutex
	counts := authored(func(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		etag, _ := req.Private.GetKey(ctx, "etag")
		calls, _ := req.Private.GetKey(ctx, "calls")
		resp.Private.SetKey(ctx, "calls", append([]byte("1"), calls...))
		mutex.Lock()
		defer mutex.Unlock()
		seen = append(seen, fmt.Sprint(req.ConfigValue, req.StateValue, string(etag)))
	})
	r := echo.Resource{Attributes: echo.Attributes{"name": optionalWith(ignoresCase), "note": optional, "arn": computedWith(counts)}}
	story(t, r, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		seen = nil
		arn := s.Apply(values{"name": "web"}).State.Values["arn"]
		r.OnRead = func(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
			resp.Private.SetKey(ctx, "etag", []byte("7"))
		}
		seen = nil
		stored := s.Apply(values{"name": "WEB", "note": "x"}).State.PrivateKeys()
		assert.Equal(t, "1", stored["calls"], "only the call whose plan is applied writes")
		require.NotEmpty(t, seen)
		for _, inputs := range seen {
			assert.Equal(t, fmt.Sprintf("<null> %q7", arn), inputs)
		}
	})
}

// intercepted plans region and tags_all in ModifyPlan, as the AWS provider does.
type intercepted struct {
	*echo.Resource
	defaultTags map[string]string
}

func (r *intercepted) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if !req.Plan.Raw.IsNull() {
		var region types.String
		if req.Plan.GetAttribute(ctx, path.Root("region"), &region); region.IsUnknown() {
			resp.Plan.SetAttribute(ctx, path.Root("region"), "us-east-1")
		}
		resp.Plan.SetAttribute(ctx, path.Root("tags_all"), r.defaultTags)
	}
}

func TestWhatModifyPlanSetToItsExistingValueStands(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := &intercepted{&echo.Resource{Attributes: echo.Attributes{
			"name": optionalCaseless, "group": optionalComputedWith(reset), "updated_at": computed,
			"region": optionalComputedWith(), "tags_all": schema.MapAttribute{Computed: true, ElementType: types.StringType},
		}}, map[string]string{"team": "data"}}
		s := e.Start(t, echo.Served(r))
		s.Apply(values{"name": "a", "group": "mine"})
		assertQuiet(t, s.Plan(values{"name": "A", "group": "mine"}))

		assertUpdate(t, s.Apply(values{"name": "a"}), "group", "updated_at")
		r.defaultTags = map[string]string{"team": "data", "env": "test"}
		assertUpdate(t, s.Apply(values{"name": "a"}), `tags_all["env"]`, "updated_at")
		r.defaultTags = map[string]string{}
		s.Apply(values{"name": "a", "group": "mine"})
		assertUpdate(t, s.Apply(values{"name": "a"}), "group", "updated_at")
	})
}

func TestTheServerCuresADefaultInASet(t *testing.T) {
	tier := schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("basic")}
	config := setBlock.config(values{"name": "a", "tier": "pro"})
	r := setBlock.resource(nil, echo.Attributes{"name": optional, "tier": tier, "id": computed})
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		s.Apply(config)
		assert.Equal(t, list{"basic"}, column(s.Plan(config).Planned["rule"], "tier"), "the framework overwrites what is configured")

		s.Switch(echo.Served(r))
		assertQuiet(t, s.Plan(config))
		assert.Equal(t, list{"basic"}, column(s.Apply(setBlock.config(values{"name": "a"})).State.Values["rule"], "tier"))
	})
}

func TestTheServerCuresThePhantomUpdateBesideAComputedNestedSet(t *testing.T) {
	element := types.ObjectValueMust(objectTypes, map[string]attr.Value{"k": types.StringValue("z")})
	r := echo.Resource{
		Choose: map[string]attr.Value{"rule": types.SetValueMust(element.Type(t.Context()), []attr.Value{element})},
		Attributes: echo.Attributes{"note": optional, "updated_at": computed, "rule": schema.SetNestedAttribute{
			Optional: true, Computed: true, PlanModifiers: []planmodifier.Set{setplanmodifier.UseStateForUnknown()},
			NestedObject: schema.NestedAttributeObject{Attributes: echo.Attributes{"k": optional}},
		}},
	}
	storyOn(t, onStock, r, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		s.Apply(values{})
		assertUpdate(t, s.Plan(values{}), "updated_at")

		s.Switch(echo.Served(r))
		assertQuiet(t, s.Plan(values{}))
		assertUpdate(t, s.Plan(values{"note": "x"}), "note", "updated_at")
	})
}

func TestOnePlanAsksARuleOnceForEachValue(t *testing.T) {
	asked := 0
	counted := planmodifiers.UseStateIfSatisfied(countedRule{&asked})
	r := listBlock.resource(nil, echo.Attributes{"name": optionalWith(counted)})
	h := plantest.New(t, echo.Served(&r))
	var before, after list
	for i := range 20 {
		before, after = append(before, values{"name": fmt.Sprint("a", i)}), append(after, values{"name": fmt.Sprint("A", i)})
	}
	h.Apply(values{"rule": before})
	asked = 0
	assertQuiet(t, h.Plan(values{"rule": after}))
	assert.Equal(t, 20, asked)
}

type countedRule struct{ asked *int }

func (r countedRule) Satisfied(want, have string) bool {
	*r.asked++
	return strings.EqualFold(want, have)
}

func (countedRule) Consistent(want, have string) bool { return strings.EqualFold(want, have) }
