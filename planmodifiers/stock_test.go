package planmodifiers_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// withAndWithoutTheServer shows that the server leaves a working resource as it was.
func withAndWithoutTheServer(t *testing.T, r echo.Resource, play play, needs ...runner.Need) {
	t.Run("stock", func(t *testing.T) { storyOn(t, onStock, r, play, needs...) })
	t.Run("served", func(t *testing.T) { story(t, r, play, needs...) })
}

func TestModifierThatWritesPrivateState(t *testing.T) {
	rotates := authored(func(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		var token string
		req.Config.GetAttribute(ctx, path.Root("token"), &token)
		digest := fmt.Sprint(len(token)) // Stands for a hash.
		if last, _ := req.Private.GetKey(ctx, "digest"); string(last) != digest {
			resp.PlanValue = types.StringUnknown()
			resp.Private.SetKey(ctx, "digest", []byte(digest))
		}
	})
	r := echo.Resource{Attributes: echo.Attributes{"note": optional, "token": writeOnly, "token_at": computedWith(rotates)}}
	withAndWithoutTheServer(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"token": "one"})
		s.Apply(values{"token": "one", "note": "x"})
		assertQuiet(t, s.Plan(values{"token": "one", "note": "x"}))
		assert.Equal(t, plantest.Update, s.Apply(values{"token": "three", "note": "x"}).Action)
	}, runner.NeedsWriteOnly)
}

func TestRemovalFallsBackToAnObjectsDefault(t *testing.T) {
	auto := types.ObjectValueMust(objectTypes, map[string]attr.Value{"k": types.StringValue("auto")})
	r := echo.Resource{Choose: map[string]attr.Value{"k": types.StringValue("auto")}, Attributes: echo.Attributes{"rule": schema.SingleNestedAttribute{
		Optional: true, Computed: true, Default: objectdefault.StaticValue(auto), Attributes: echo.Attributes{"k": optionalComputedWith()},
	}}}
	withAndWithoutTheServer(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"rule": values{"k": "manual"}})
		assert.Equal(t, plantest.Update, s.Apply(values{}).Action)
		assertQuiet(t, s.Plan(values{}))
	})
}

func TestRemovalFallsBackToAChildsDefault(t *testing.T) {
	auto := types.ObjectValueMust(objectTypes, map[string]attr.Value{"k": types.StringValue("auto")})
	r := echo.Resource{Choose: map[string]attr.Value{"rule": auto}, Attributes: echo.Attributes{"rule": schema.SingleNestedAttribute{
		Optional: true, Computed: true,
		Attributes: echo.Attributes{"k": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("auto")}},
	}}}
	withAndWithoutTheServer(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(values{"rule": values{"k": "manual"}})
		assert.Equal(t, plantest.Update, s.Apply(values{}).Action)
		assertQuiet(t, s.Plan(values{}))
	})
}

func TestSetElementWithAnUnknownBorrowsNoState(t *testing.T) {
	r := setBlock.resource(nil, echo.Attributes{"name": optional, "port": optional, "id": computedWith(stringplanmodifier.UseStateForUnknown())})
	rule := func(name, port any) values { return values{"name": name, "port": port} }
	withAndWithoutTheServer(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(setBlock.config(rule("a", "1"), rule("b", "1"), rule("c", "1")))
		assert.NoError(t, s.Try().Apply(setBlock.config(rule("b", unknown("1")), rule("c", "1"))).Err())
	})
}

func TestModifierThatClearsAFlagFromRead(t *testing.T) {
	due := authored(func(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		if flag, _ := req.Private.GetKey(ctx, "expired"); len(flag) > 0 {
			resp.PlanValue = types.StringUnknown()
			resp.Private.SetKey(ctx, "expired", nil)
		}
	})
	withAndWithoutTheServer(t, echo.Resource{Attributes: echo.Attributes{"note": optional, "cert": computedWith(stringplanmodifier.UseStateForUnknown(), due)}}, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		s.Apply(values{})
		r.OnRead = func(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
			resp.Private.SetKey(ctx, "expired", []byte("true"))
		}
		assert.Equal(t, plantest.Update, s.Plan(values{}).Action)
	})
}
