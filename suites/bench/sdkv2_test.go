package bench

import (
	"context"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

// These time PlanResourceChange on an SDKv2 resource with a helper and without. The SDK's
// own diff is quadratic for sets, so own-ns/op gives the time spent inside the helper.

func BenchmarkSDKv2Suppress(b *testing.B) {
	byString := sdkv2.Suppress[*schema.ResourceData](normalize.CaseInsensitive{})
	byMap := sdkv2.Suppress[*schema.ResourceData](normalize.MapOf[normalize.Exact, normalize.CaseInsensitive]{})
	byList := sdkv2.Suppress[*schema.ResourceData](normalize.Unordered[normalize.CaseInsensitive]{})
	for _, tc := range []struct {
		name, shape string
		suppress    schema.SchemaDiffSuppressFunc
	}{
		{"strings", "strings", byString}, {"map-by-key", "map", byString}, {"map", "map", byMap},
		{"list", "list", byList}, {"set", "set", byList}, {"blocks", "blocks", byMap},
	} {
		for _, edit := range []string{"equal", "respelled", "last-differs"} {
			runSDKPlans(b, tc.name, tc.shape, edit, edit == "last-differs", func(r *schema.Resource, own *time.Duration) {
				for _, s := range r.Schema {
					s.DiffSuppressFunc = func(key, oldValue, newValue string, d *schema.ResourceData) bool {
						defer addTimeSince(own, time.Now())
						return tc.suppress(key, oldValue, newValue, d)
					}
				}
			})
		}
	}
}

func BenchmarkSDKv2ForceNewIfKnownChange(b *testing.B) {
	for _, shape := range []string{"map", "list", "set", "blocks"} {
		for _, edit := range []string{"equal", "last-differs", "last-unknown"} {
			runSDKPlans(b, shape, shape, edit, edit != "equal", sdkCustomizing(func(d *schema.ResourceDiff) error {
				return sdkv2.ForceNewIfKnownChange(d, "it")
			}))
		}
	}
}

func BenchmarkSDKv2ResetOnRemoval(b *testing.B) {
	for _, edit := range []string{"equal", "removed"} {
		runSDKPlans(b, "set", "computed-set", edit, edit == "removed", sdkCustomizing(func(d *schema.ResourceDiff) error {
			return sdkv2.ResetOnRemoval(d, "it", func() ([]string, error) { return []string{"default"}, nil })
		}))
	}
}

func addTimeSince(total *time.Duration, start time.Time) { *total += time.Since(start) }

func sdkCustomizing(helper func(*schema.ResourceDiff) error) func(*schema.Resource, *time.Duration) {
	return func(r *schema.Resource, own *time.Duration) {
		r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			defer addTimeSince(own, time.Now())
			return helper(d)
		}
	}
}

func runSDKPlans(b *testing.B, name, shape, edit string, changes bool, addHelper func(*schema.Resource, *time.Duration)) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	defer log.SetOutput(os.Stderr)
	for _, size := range []int{10, 100, 1000} {
		for _, side := range []string{"ours", "without"} {
			b.Run(fmt.Sprintf("%s-%s-%d/%s", name, edit, size, side), func(b *testing.B) {
				var own time.Duration
				r, request := sdkPlanRequest(b, shape, edit, size)
				if side == "ours" {
					addHelper(r, &own)
				}
				server := schema.NewGRPCProviderServer(&schema.Provider{ResourcesMap: map[string]*schema.Resource{request.TypeName: r}})
				b.ReportAllocs()
				var response *tfprotov5.PlanResourceChangeResponse
				var err error
				for b.Loop() {
					response, err = server.PlanResourceChange(b.Context(), request)
				}
				require.NoError(b, err)
				require.Empty(b, response.Diagnostics)
				if side == "ours" {
					require.Equal(b, changes, !slices.Equal(request.PriorState.MsgPack, response.PlannedState.MsgPack))
					b.ReportMetric(float64(own.Nanoseconds())/float64(b.N), "own-ns/op")
				}
			})
		}
	}
}

func sdkPlanRequest(b *testing.B, shape, edit string, size int) (*schema.Resource, *tfprotov5.PlanResourceChangeRequest) {
	prior, configured := make([]cty.Value, size), make([]cty.Value, size)
	for i := range size {
		prior[i] = cty.StringVal(fmt.Sprintf("value-%04d", i))
		configured[i] = prior[i]
		if edit == "respelled" {
			configured[i] = cty.StringVal(fmt.Sprintf("VALUE-%04d", i))
		}
	}
	switch edit {
	case "last-differs":
		configured[size-1] = cty.StringVal("zzz")
	case "last-unknown":
		configured[size-1] = cty.UnknownVal(cty.String)
	}
	schemas, state := sdkShape(shape, prior)
	_, proposed := sdkShape(shape, configured)
	state["id"], proposed["id"] = cty.StringVal("1"), cty.StringVal("1")
	config := maps.Clone(proposed)
	config["id"] = cty.NullVal(cty.String)
	if edit == "removed" {
		config["it"] = cty.NullVal(state["it"].Type())
	}
	encode := func(attributes map[string]cty.Value) *tfprotov5.DynamicValue {
		object := cty.ObjectVal(attributes)
		encoded, err := msgpack.Marshal(object, object.Type())
		require.NoError(b, err)
		return &tfprotov5.DynamicValue{MsgPack: encoded}
	}
	return &schema.Resource{Schema: schemas}, &tfprotov5.PlanResourceChangeRequest{
		TypeName: "bench_thing", PriorState: encode(state), ProposedNewState: encode(proposed), Config: encode(config),
	}
}

// sdkShape holds texts in as many attributes, or in one collection named "it".
func sdkShape(shape string, texts []cty.Value) (map[string]*schema.Schema, map[string]cty.Value) {
	text := func() *schema.Schema { return &schema.Schema{Type: schema.TypeString, Optional: true} }
	attributes, byName := map[string]*schema.Schema{}, map[string]cty.Value{}
	var blocks []cty.Value
	for i, value := range texts {
		name := fmt.Sprintf("name_%04d", i)
		attributes[name], byName[name] = text(), value
		blocks = append(blocks, cty.ObjectVal(map[string]cty.Value{"name": cty.StringVal(name), "value": value}))
	}
	it := &schema.Schema{Type: schema.TypeSet, Optional: true, Computed: shape == "computed-set", Elem: &schema.Schema{Type: schema.TypeString}}
	value := cty.SetVal(texts)
	switch shape {
	case "strings":
		return attributes, byName
	case "map":
		it.Type, value = schema.TypeMap, cty.MapVal(byName)
	case "list":
		it.Type, value = schema.TypeList, cty.ListVal(texts)
	case "blocks":
		it.Elem, value = &schema.Resource{Schema: map[string]*schema.Schema{"name": text(), "value": text()}}, cty.SetVal(blocks)
	}
	return map[string]*schema.Schema{"it": it}, map[string]cty.Value{"it": value}
}
