package bench

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// recorder keeps the last requests that plantest made, so that one call can be timed alone.
type recorder struct {
	tfprotov6.ProviderServer
	read *tfprotov6.ReadResourceRequest
	plan *tfprotov6.PlanResourceChangeRequest
}

func (r *recorder) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	r.read = req
	return r.ProviderServer.ReadResource(ctx, req)
}

func (r *recorder) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	r.plan = req
	return r.ProviderServer.PlanResourceChange(ctx, req)
}

func record(b *testing.B, target plantest.Target, applied plantest.Values) (*recorder, *plantest.Harness) {
	server := &recorder{ProviderServer: target.Server}
	target.Server = server
	h := plantest.New(b, target)
	h.Apply(applied)
	return server, h
}

func timeRead(r echo.Resource, applied plantest.Values) func(*testing.B) {
	return timeReadOf(stock(r), applied)
}

func timeReadOf(target plantest.Target, applied plantest.Values) func(*testing.B) {
	return func(b *testing.B) {
		server, h := record(b, target, applied)
		h.Refresh()
		b.ReportAllocs()
		for b.Loop() {
			resp, err := server.ReadResource(b.Context(), server.read)
			require.NoError(b, err)
			require.Empty(b, resp.Diagnostics)
		}
	}
}

// served is r under the server, and stock is r on the framework's own.
func served(r echo.Resource) plantest.Target {
	return plantest.Served(settleserver.NewProtocol6, &r, nil)
}
func stock(r echo.Resource) plantest.Target { return plantest.Resource(&r, nil) }

func timePlan(target plantest.Target, applied, planned plantest.Values, want plantest.Action) func(*testing.B) {
	return func(b *testing.B) {
		server, h := record(b, target, applied)
		require.Equal(b, want, h.Plan(planned, plantest.NoRefresh()).Action)
		b.ReportAllocs()
		for b.Loop() {
			resp, err := server.PlanResourceChange(b.Context(), server.plan)
			require.NoError(b, err)
			require.Empty(b, resp.Diagnostics)
		}
	}
}

func generate[T any](count int, element func(i int) T) []T {
	elements := make([]T, count)
	for i := range elements {
		elements[i] = element(i)
	}
	return elements
}

func network(i int) string { return fmt.Sprintf("2001:DB8:%X::/48", i+1) }

type serviceAnswer struct {
	name   string
	answer func(string) string
}

// answers are the ways in which a service may answer count networks.
func answers(count int) []serviceAnswer {
	return []serviceAnswer{
		{"identical", nil},
		{"respelled", strings.ToLower},
		{"last differs", strings.NewReplacer(network(count-1), "::/0").Replace},
	}
}

func BenchmarkReadSet(b *testing.B) {
	for _, count := range []int{10, 1000} {
		for _, c := range answers(count) {
			read := func(attribute schema.SetAttribute) func(*testing.B) {
				r := echo.Resource{Attributes: echo.Attributes{"it": attribute}, Answer: map[string]func(string) string{"it": c.answer}}
				return timeRead(r, plantest.Values{"it": generate(count, network)})
			}
			name := fmt.Sprintf("%d %s/", count, c.name)
			b.Run(name+"ours", read(schema.SetAttribute{Required: true, CustomType: settletypes.SetType[normalize.Unordered[normalize.CIDR]]{}}))
			b.Run(name+"plain set", read(schema.SetAttribute{Required: true, ElementType: types.StringType}))
		}
	}
}

// BenchmarkServerReadSet is the slowest case of BenchmarkReadSet, under the server.
func BenchmarkServerReadSet(b *testing.B) {
	drifted := map[string]func(string) string{"it": strings.NewReplacer(network(999), "::/0").Replace}
	applied := plantest.Values{"it": generate(1000, network)}
	typed := echo.Attributes{"it": schema.SetAttribute{Required: true, CustomType: settletypes.SetType[normalize.Unordered[normalize.CIDR]]{}}}
	plain := echo.Attributes{"it": schema.SetAttribute{Required: true, ElementType: types.StringType}}
	b.Run("1000 last differs/ours", timeReadOf(served(echo.Resource{Attributes: typed, Answer: drifted}), applied))
	b.Run("1000 last differs/plain set", timeRead(echo.Resource{Attributes: plain, Answer: drifted}, applied))
}

func BenchmarkReadList(b *testing.B) {
	for _, c := range answers(1000) {
		read := func(attribute schema.ListAttribute) func(*testing.B) {
			r := echo.Resource{Attributes: echo.Attributes{"it": attribute}, Answer: map[string]func(string) string{"it": c.answer}}
			return timeRead(r, plantest.Values{"it": generate(1000, network)})
		}
		b.Run("1000 "+c.name+"/ours", read(schema.ListAttribute{Required: true, CustomType: settletypes.ListType[normalize.Unordered[normalize.CIDR]]{}}))
		b.Run("1000 "+c.name+"/plain list", read(schema.ListAttribute{Required: true, ElementType: types.StringType}))
	}
}

func BenchmarkReadMap(b *testing.B) {
	applied := plantest.Values{}
	for i := range 1000 {
		applied[fmt.Sprint("key", i)] = "secret"
	}
	read := func(attribute schema.MapAttribute) func(*testing.B) {
		masks := map[string]func(string) string{"key7": func(string) string { return "****" }}
		return timeRead(echo.Resource{Attributes: echo.Attributes{"it": attribute}, Answer: masks}, plantest.Values{"it": applied})
	}
	b.Run("1000 one masked/ours", read(schema.MapAttribute{Required: true, CustomType: settletypes.MapType[normalize.MaskedMap]{}}))
	b.Run("1000 one masked/plain map", read(schema.MapAttribute{Required: true, ElementType: types.StringType}))
}

func BenchmarkReadPairs(b *testing.B) {
	pairs := generate(94, func(i int) plantest.Values { return plantest.Values{"name": fmt.Sprint("key", i), "value": "secret"} })
	text := schema.StringAttribute{Required: true}
	read := func(typ basetypes.SetTypable) func(*testing.B) {
		block := schema.SetNestedBlock{CustomType: typ, NestedObject: schema.NestedBlockObject{Attributes: echo.Attributes{"name": text, "value": text}}}
		masks := map[string]func(string) string{"value": func(string) string { return "****" }}
		return timeRead(echo.Resource{Blocks: echo.Blocks{"it": block}, Answer: masks}, plantest.Values{"it": pairs})
	}
	b.Run("94 masked/ours", read(settletypes.PairsType[normalize.MaskedMap]{}))
	b.Run("94 masked/plain blocks", read(nil))
}

func BenchmarkReadJSON(b *testing.B) {
	for _, count := range []int{10, 10_000} {
		members := generate(count, func(i int) string { return fmt.Sprintf(`"key%d": {"on": true, "port": %d}`, i, i) })
		document := "{" + strings.Join(members, ", ") + "}"
		compact := strings.ReplaceAll(document, " ", "")
		read := func(typ basetypes.StringTypable) func(*testing.B) {
			return timeRead(echo.Resource{
				Attributes: echo.Attributes{"it": schema.StringAttribute{Required: true, CustomType: typ}},
				Answer:     map[string]func(string) string{"it": func(string) string { return compact }},
			}, plantest.Values{"it": document})
		}
		b.Run(fmt.Sprintf("%d members/ours", count), read(settletypes.StringType[normalize.JSON]{}))
		b.Run(fmt.Sprintf("%d members/jsontypes", count), read(jsontypes.NormalizedType{}))
	}
}

// BenchmarkPlanAttributes plans a resource with many typed attributes, against one with plain strings.
func BenchmarkPlanAttributes(b *testing.B) {
	for _, count := range []int{10, 100, 1000} {
		wide := func(typ basetypes.StringTypable) echo.Resource {
			attributes := echo.Attributes{
				"id":         schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
				"updated_at": schema.StringAttribute{Computed: true},
			}
			for i := range count - 2 {
				attributes[fmt.Sprint("network", i)] = schema.StringAttribute{Optional: true, CustomType: typ}
			}
			return echo.Resource{Attributes: attributes}
		}
		applied, respelled := plantest.Values{}, plantest.Values{}
		for i := range count - 2 {
			name := fmt.Sprint("network", i)
			applied[name], respelled[name] = network(i), strings.ToLower(network(i))
		}
		for _, c := range []struct {
			name        string
			planned     plantest.Values
			ours, plain plantest.Action
		}{
			{"identical", applied, plantest.NoOp, plantest.NoOp},
			{"respelled", respelled, plantest.NoOp, plantest.Update},
			{"one differs", plantest.With(respelled, plantest.Values{"network0": "::/0"}), plantest.Update, plantest.Update},
		} {
			name := fmt.Sprintf("%d attributes %s/", count, c.name)
			b.Run(name+"ours", timePlan(served(wide(settletypes.StringType[normalize.CIDR]{})), applied, c.planned, c.ours))
			b.Run(name+"plain strings", timePlan(stock(wide(nil)), applied, c.planned, c.plain))
		}
	}
}

func BenchmarkPlanSet(b *testing.B) {
	applied := plantest.Values{"it": generate(1000, network)}
	planned := plantest.Values{"it": append(generate(999, network), "::/0")}
	plan := func(attribute schema.SetAttribute, serve func(echo.Resource) plantest.Target) func(*testing.B) {
		return timePlan(serve(echo.Resource{Attributes: echo.Attributes{"it": attribute}}), applied, planned, plantest.Update)
	}
	b.Run("1000 last differs/ours", plan(schema.SetAttribute{Required: true, CustomType: settletypes.SetType[normalize.Unordered[normalize.CIDR]]{}}, served))
	b.Run("1000 last differs/plain set", plan(schema.SetAttribute{Required: true, ElementType: types.StringType}, stock))
}

// BenchmarkPlanModifiers puts a modifier on each element of a list, against the
// framework's nearest, and edits the last element.
func BenchmarkPlanModifiers(b *testing.B) {
	useState, port := stringplanmodifier.UseStateForUnknown(), path.MatchRelative().AtParent().AtName("port")
	for _, c := range []struct {
		name        string
		configured  bool
		ours, stock planmodifier.String
		byKey       []planmodifier.List
	}{
		{"RequiresReplaceIfKnownChange", true, planmodifiers.RequiresReplaceIfKnownChange(), stringplanmodifier.RequiresReplace(), nil},
		{"UseStateIfSatisfied", true, planmodifiers.UseStateIfSatisfied(normalize.CIDR{}), useState, nil},
		{"ResetOnRemoval", false, planmodifiers.ResetOnRemoval(), useState, nil},
		{"UseStateUnlessChanged", false, planmodifiers.UseStateUnlessChanged(port), useState, nil},
		{"UseStateByKey", false, nil, useState, []planmodifier.List{planmodifiers.UseStateByKey("name", "it")}},
	} {
		rules := func(lastPort string) plantest.Values {
			elements := generate(100, func(i int) plantest.Values {
				element := plantest.Values{"name": fmt.Sprint("rule", i), "port": "80"}
				if c.configured {
					element["it"] = network(i)
				}
				return element
			})
			elements[len(elements)-1]["port"] = lastPort
			return plantest.Values{"rules": elements}
		}
		plan := func(modifier planmodifier.String, byKey []planmodifier.List, serve func(echo.Resource) plantest.Target) func(*testing.B) {
			it := schema.StringAttribute{Optional: true, Computed: true}
			if modifier != nil {
				it.PlanModifiers = []planmodifier.String{modifier}
			}
			text := schema.StringAttribute{Required: true}
			return timePlan(serve(echo.Resource{Attributes: echo.Attributes{"rules": schema.ListNestedAttribute{
				Required: true, PlanModifiers: byKey,
				NestedObject: schema.NestedAttributeObject{Attributes: echo.Attributes{"name": text, "port": text, "it": it}},
			}}}), rules("80"), rules("443"), plantest.Update)
		}
		b.Run("100 "+c.name+"/ours", plan(c.ours, c.byKey, served))
		b.Run("100 "+c.name+"/stock modifier", plan(c.stock, nil, stock))
	}
}

func BenchmarkPlanSecret(b *testing.B) {
	config := plantest.Values{"token": "secret"}
	b.Run("unchanged/ours", timePlan(served(echo.Resource{Attributes: echo.Attributes{
		"token":      schema.StringAttribute{Optional: true, WriteOnly: true},
		"updated_at": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{planmodifiers.UnknownOnSecretChange(path.MatchRoot("token"))}},
	}}), config, config, plantest.NoOp))
}
