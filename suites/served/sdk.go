package served

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
)

var sdkTypes = map[Kind]schema.ValueType{
	String: schema.TypeString, Int: schema.TypeInt, Float: schema.TypeFloat, Bool: schema.TypeBool,
	List: schema.TypeList, Set: schema.TypeSet, Map: schema.TypeMap, ListBlock: schema.TypeList, SetBlock: schema.TypeSet,
}

// SDK returns an SDKv2 resource that sends what d.Get gives, and stores the answer as it comes.
func (s Schema) SDK(service *remote.Service) *schema.Resource {
	attributes := s.sdk()
	attributes["updated_at"] = &schema.Schema{Type: schema.TypeString, Computed: true}
	read := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		if service.Gone {
			d.SetId("")
			return nil
		}
		var err error
		answer := service.Read()
		for name := range attributes {
			err = errors.Join(err, d.Set(name, s[name].withSets(answer[name])))
		}
		return diag.FromErr(err)
	}
	write := func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		sent := remote.Values{}
		for name := range s {
			value := d.Get(name)
			if sent[name] = withoutZeros(value); sent[name] == nil && isScalar(value) && !d.GetRawConfig().GetAttr(name).IsNull() {
				sent[name] = value
			}
		}
		var err error
		if d.Id() == "" {
			err = service.Write(sent)
		} else {
			err = service.Update(s.prior(d), sent, d.HasChange)
		}
		if err == nil || service.Lingers {
			d.SetId("thing")
		}
		if err != nil {
			return diag.FromErr(err)
		}
		return read(ctx, d, nil)
	}
	remove := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		service.Delete(s.prior(d))
		return nil
	}
	r := &schema.Resource{
		Schema: attributes, CreateContext: write, ReadContext: read, DeleteContext: remove,
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
	for _, a := range s {
		if !a.Replaces && !a.ReadOnly { // SDKv2 forbids an Update that nothing could reach.
			r.UpdateContext = write
		}
	}
	return r
}

// prior returns the old half of each d.GetChange.
func (s Schema) prior(d *schema.ResourceData) remote.Values {
	prior := remote.Values{}
	for name := range s {
		old, _ := d.GetChange(name)
		prior[name] = withoutZeros(old)
	}
	return prior
}

func (s Schema) sdk() map[string]*schema.Schema {
	attributes := map[string]*schema.Schema{}
	for name, a := range s {
		attribute := &schema.Schema{
			Type: sdkTypes[a.Kind], Optional: !a.ReadOnly, Computed: a.Computed || a.ReadOnly,
			Sensitive: a.Sensitive, WriteOnly: a.WriteOnly, ForceNew: a.Replaces,
		}
		switch a.Kind {
		case List, Set, Map:
			attribute.Elem = &schema.Schema{Type: schema.TypeString}
		case ListBlock, SetBlock:
			attribute.Elem = &schema.Resource{Schema: a.Of.sdk()}
		}
		if a.Suppress != nil {
			attribute.DiffSuppressFunc = func(_, prior, planned string, _ *schema.ResourceData) bool { return a.Suppress(prior, planned) }
		}
		attributes[name] = attribute
	}
	return attributes
}

// withSets makes the sets in value, since d.Set cannot do that for a set inside another.
func (a Attribute) withSets(value any) any {
	switch value := value.(type) {
	case remote.Values:
		for name, member := range value {
			value[name] = a.Of[name].withSets(member)
		}
	case []any:
		for i, element := range value {
			value[i] = a.withSets(element)
		}
		if sdkTypes[a.Kind] == schema.TypeSet {
			return schema.NewSet(func(element any) int { return schema.HashString(fmt.Sprint(element)) }, value)
		}
	}
	return value
}

func holdsNothing(value any) bool {
	var parts []any
	switch value := withoutZeros(value).(type) {
	case []any:
		parts = value
	case remote.Values:
		parts = slices.Collect(maps.Values(value))
	default:
		return value == nil
	}
	return !slices.ContainsFunc(parts, func(part any) bool { return !holdsNothing(part) })
}

func isScalar(value any) bool {
	kind := reflect.ValueOf(value).Kind()
	return kind == reflect.Bool || kind == reflect.Int || kind == reflect.Float64
}

// withoutZeros returns nil for a zero value, which is how SDKv2 spells null.
func withoutZeros(value any) any {
	switch value := value.(type) {
	case *schema.Set:
		// When an element that holds a map or a set is edited, SDKv2 leaves an empty one beside it.
		return withoutZeros(slices.DeleteFunc(value.List(), func(element any) bool { return value.Len() > 1 && holdsNothing(element) }))
	case []any:
		var elements []any
		for _, element := range value {
			if element = withoutZeros(element); element == nil {
				element = remote.Values{} // An empty block.
			}
			elements = append(elements, element)
		}
		if len(elements) > 0 {
			return elements
		}
	case remote.Values:
		members := remote.Values{}
		for name, member := range value {
			if member = withoutZeros(member); member != nil {
				members[name] = member
			}
		}
		if len(members) > 0 {
			return members
		}
	case string, int, float64, bool:
		if !reflect.ValueOf(value).IsZero() {
			return value
		}
	}
	return nil
}

// SDKProvider is [remote.Provider] in SDKv2.
func SDKProvider(service *remote.Service, resources map[string]*schema.Resource) *schema.Provider {
	lookup := &schema.Resource{
		Schema: map[string]*schema.Schema{"key": {Type: schema.TypeString, Required: true}, "value": {Type: schema.TypeString, Computed: true}},
		ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			value, err := service.Lookup(d.Get("key").(string))
			d.SetId("entry")
			return diag.FromErr(errors.Join(err, d.Set("value", value)))
		},
	}
	return &schema.Provider{
		Schema:         Schema{"region": {Kind: String}, "default_tags": {Kind: ListBlock, Of: Schema{"tags": {Kind: Map}}}}.sdk(),
		ResourcesMap:   resources,
		DataSourcesMap: map[string]*schema.Resource{"test_lookup": lookup},
	}
}
