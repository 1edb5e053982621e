package planmodifiers_test

import (
	"context"
	"maps"
	"math/big"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

type (
	values = plantest.Values
	list   = []any
	onText = []planmodifier.String
)

var (
	unknown  = plantest.Unknown
	with     = plantest.With
	caseless = settletypes.StringType[normalize.CaseInsensitive]{}

	optional         = schema.StringAttribute{Optional: true}
	optionalCaseless = schema.StringAttribute{Optional: true, CustomType: caseless}
	computed         = schema.StringAttribute{Computed: true}
	stable           = computedWith(stringplanmodifier.UseStateForUnknown())
)

func computedWith(modifiers ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Computed: true, PlanModifiers: modifiers}
}

func optionalWith(modifiers ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, PlanModifiers: modifiers}
}

func optionalComputedWith(modifiers ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: modifiers}
}

func sibling(name string) path.Expression { return path.MatchRelative().AtParent().AtName(name) }

func lowerCases(names ...string) map[string]func(string) string {
	answer := map[string]func(string) string{}
	for _, name := range names {
		answer[name] = strings.ToLower
	}
	return answer
}

// play is the steps and the assertions of a story.
type play = func(t *testing.T, s *runner.Session, r *echo.Resource)

// onStock returns r under the framework's own server.
func onStock(r resource.Resource) plantest.Target { return plantest.Resource(r, nil) }

// story is [storyOn] under the server.
func story(t *testing.T, template echo.Resource, play play, needs ...runner.Need) {
	storyOn(t, echo.Served, template, play, needs...)
}

// storyOn runs play on every engine, each time on the target for a fresh copy of template.
func storyOn(t *testing.T, target func(resource.Resource) plantest.Target, template echo.Resource, play play, needs ...runner.Need) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := template
		play(t, e.Start(t, target(&r)), &r)
	}, needs...)
}

func assertQuiet(t *testing.T, result plantest.Result, why ...any) {
	t.Helper()
	assert.Equal(t, plantest.NoOp, result.Action, append([]any{"%v\n%s"}, why, result)...)
}

// assertUpdate checks that exactly the paths change, in place.
func assertUpdate(t *testing.T, result plantest.Result, paths ...string) {
	t.Helper()
	assert.Equal(t, plantest.Update, result.Action, "%s", result)
	assert.ElementsMatch(t, paths, result.Changed, "%s", result)
}

// assertOnlyStored applies config, and checks that the update leaves r alone and that the next plan is empty.
func assertOnlyStored(t *testing.T, s *runner.Session, r *echo.Resource, config values) plantest.Result {
	t.Helper()
	r.Fail = true // An Update that is called fails the apply.
	result := s.Apply(config)
	r.Fail = false
	assert.Equal(t, plantest.Update, result.Action, "%s", result)
	assert.Empty(t, result.Unknown, "%s", result)
	assertQuiet(t, s.Plan(config), "after the update")
	return result
}

// byName indexes the objects of a planned or stored collection by their name, in lower case.
func byName(t *testing.T, collection any, attribute string) values {
	t.Helper()
	elements, ok := collection.(list)
	require.True(t, ok, "not a collection: %v", collection)
	indexed := values{}
	for _, element := range elements {
		name, _ := plantest.At(element, "name").(string)
		indexed[strings.ToLower(name)] = plantest.At(element, attribute)
	}
	return indexed
}

// container is one way to nest objects, under the name "rule".
type container struct {
	name string
	// add declares it in r. Only lists and sets take the modifiers.
	add  func(r *echo.Resource, attributes echo.Attributes, modifiers ...planmodifiers.CollectionModifier)
	wrap func(elements ...any) any
}

func (c container) resource(outer, inner echo.Attributes, modifiers ...planmodifiers.CollectionModifier) echo.Resource {
	r := echo.Resource{Attributes: echo.Attributes{"note": optional, "updated_at": computed}, Blocks: echo.Blocks{}}
	maps.Copy(r.Attributes, outer)
	c.add(&r, inner, modifiers...)
	return r
}

// keyedResource is [container.resource] in which a list or set has the key "name".
func (c container) keyedResource(inner echo.Attributes) echo.Resource {
	return c.resource(nil, inner, planmodifiers.UseStateByKey("name"))
}

func (c container) config(elements ...any) values { return values{"rule": c.wrap(elements...)} }

func as[M planmodifier.Describer](modifiers []planmodifiers.CollectionModifier) (converted []M) {
	for _, modifier := range modifiers {
		converted = append(converted, modifier.(M))
	}
	return converted
}

func asList(elements ...any) any  { return elements }
func asFirst(elements ...any) any { return elements[0] }

var (
	listAttribute = container{"list attribute", func(r *echo.Resource, a echo.Attributes, m ...planmodifiers.CollectionModifier) {
		r.Attributes["rule"] = schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: a}, PlanModifiers: as[planmodifier.List](m)}
	}, asList}
	setAttribute = container{"set attribute", func(r *echo.Resource, a echo.Attributes, m ...planmodifiers.CollectionModifier) {
		r.Attributes["rule"] = schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: a}, PlanModifiers: as[planmodifier.Set](m)}
	}, asList}
	listBlock = container{"list block", func(r *echo.Resource, a echo.Attributes, m ...planmodifiers.CollectionModifier) {
		r.Blocks["rule"] = schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: a}, PlanModifiers: as[planmodifier.List](m)}
	}, asList}
	setBlock = container{"set block", func(r *echo.Resource, a echo.Attributes, m ...planmodifiers.CollectionModifier) {
		r.Blocks["rule"] = schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: a}, PlanModifiers: as[planmodifier.Set](m)}
	}, asList}

	sequences  = []container{listAttribute, setAttribute, listBlock, setBlock}
	containers = append([]container{
		{"map attribute", func(r *echo.Resource, a echo.Attributes, _ ...planmodifiers.CollectionModifier) {
			r.Attributes["rule"] = schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: a}}
		}, func(elements ...any) any {
			keyed := values{}
			for i, element := range elements {
				keyed[string(rune('k'+i))] = element
			}
			return keyed
		}},
		{"single attribute", func(r *echo.Resource, a echo.Attributes, _ ...planmodifiers.CollectionModifier) {
			r.Attributes["rule"] = schema.SingleNestedAttribute{Optional: true, Attributes: a}
		}, asFirst},
		{"single block", func(r *echo.Resource, a echo.Attributes, _ ...planmodifiers.CollectionModifier) {
			r.Blocks["rule"] = schema.SingleNestedBlock{Attributes: a}
		}, asFirst},
	}, sequences...)
)

// kinds holds, for each kind of attribute, two configured values and a third for the service to choose.
var kinds = map[string]struct {
	first, second any
	chosen        attr.Value
}{
	"bool":    {true, false, types.BoolValue(false)},
	"dynamic": {"a", list{"a"}, types.DynamicValue(types.StringValue("z"))},
	"float32": {0.5, 1.5, types.Float32Value(9)},
	"float64": {0.1, 0.2, types.Float64Value(9)},
	"int32":   {1, 2, types.Int32Value(9)},
	"int64":   {1, 2, types.Int64Value(9)},
	"number":  {1.25, 2, types.NumberValue(big.NewFloat(9))},
	"string":  {"a", "b", types.StringValue("z")},
	"list":    {list{"a", "b"}, list{"b", "a"}, types.ListValueMust(types.StringType, nil)},
	"set":     {list{"a", "b"}, list{"a"}, types.SetValueMust(types.StringType, []attr.Value{types.StringValue("z")})},
	"map":     {values{"k": "a"}, values{"j": "a"}, types.MapValueMust(types.StringType, nil)},
	"object":  {values{"k": "a"}, values{"k": "b"}, types.ObjectValueMust(objectTypes, map[string]attr.Value{"k": types.StringValue("z")})},
}

var objectTypes = map[string]attr.Type{"k": types.StringType}

// everyKind returns a resource with an optional attribute of each kind, which has the modifier m.
func everyKind(m planmodifiers.Modifier, isComputed bool) echo.Resource {
	text := types.StringType
	r := echo.Resource{Choose: map[string]attr.Value{}, Attributes: echo.Attributes{
		"note": optional, "trigger": optional, "updated_at": computed,
		"bool":    schema.BoolAttribute{Optional: true, Computed: isComputed, PlanModifiers: []planmodifier.Bool{m}},
		"dynamic": schema.DynamicAttribute{Optional: true, Computed: isComputed, PlanModifiers: []planmodifier.Dynamic{m}},
		"float32": schema.Float32Attribute{Optional: true, Computed: isComputed, PlanModifiers: []planmodifier.Float32{m}},
		"float64": schema.Float64Attribute{Optional: true, Computed: isComputed, PlanModifiers: []planmodifier.Float64{m}},
		"int32":   schema.Int32Attribute{Optional: true, Computed: isComputed, PlanModifiers: []planmodifier.Int32{m}},
		"int64":   schema.Int64Attribute{Optional: true, Computed: isComputed, PlanModifiers: []planmodifier.Int64{m}},
		"number":  schema.NumberAttribute{Optional: true, Computed: isComputed, PlanModifiers: []planmodifier.Number{m}},
		"string":  schema.StringAttribute{Optional: true, Computed: isComputed, PlanModifiers: onText{m}},
		"list":    schema.ListAttribute{Optional: true, Computed: isComputed, ElementType: text, PlanModifiers: []planmodifier.List{m}},
		"set":     schema.SetAttribute{Optional: true, Computed: isComputed, ElementType: text, PlanModifiers: []planmodifier.Set{m}},
		"map":     schema.MapAttribute{Optional: true, Computed: isComputed, ElementType: text, PlanModifiers: []planmodifier.Map{m}},
		"object":  schema.ObjectAttribute{Optional: true, Computed: isComputed, AttributeTypes: objectTypes, PlanModifiers: []planmodifier.Object{m}},
	}}
	for name, kind := range kinds {
		r.Choose[name] = kind.chosen
	}
	return r
}

// eachKind returns a configuration of every kind, each with the value that pick returns.
func eachKind(pick func(first, second any) any) values {
	config := values{}
	for name, kind := range kinds {
		config[name] = pick(kind.first, kind.second)
	}
	return config
}

func first(first, _ any) any { return first }

func kindNames(more ...string) []string {
	for name := range kinds {
		more = append(more, name)
	}
	return more
}

// late returns a From that always picks declaration.
func late(declaration planmodifiers.Declaration) planmodifiers.Modifier {
	return planmodifiers.From(func(context.Context, planmodifiers.Scope) (planmodifiers.Declaration, error) { return declaration, nil })
}

// authored is a plan modifier that a provider's author might write.
type authored func(context.Context, planmodifier.StringRequest, *planmodifier.StringResponse)

func (authored) Description(context.Context) string         { return "" }
func (authored) MarkdownDescription(context.Context) string { return "" }

func (f authored) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	f(ctx, req, resp)
}
