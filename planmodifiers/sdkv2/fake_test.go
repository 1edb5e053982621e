package sdkv2_test

import (
	"fmt"
	"math/big"
	"reflect"
)

// This module may not require the SDK, so the examples run on the stand-ins below, which
// hold top-level attributes only. The module in examples tests against the real SDK.

type attributes = map[string]any

// unknown is a string that is known only after apply.
type unknown struct{}

// fakeValue stands in for cty.Value, and for its cty.Type too. Nil is a null string.
type fakeValue struct{ v any }

func is[T any](f fakeValue) bool {
	_, ok := f.v.(T)
	return ok
}

func (f fakeValue) Type() fakeValue               { return f }
func (f fakeValue) IsNull() bool                  { return f.v == nil }
func (f fakeValue) IsKnown() bool                 { return !is[unknown](f) }
func (f fakeValue) GetAttr(name string) fakeValue { return fakeValue{f.v.(attributes)[name]} }
func (f fakeValue) LengthInt() int                { return reflect.ValueOf(f.v).Len() }
func (f fakeValue) AsString() string              { return f.v.(string) }
func (f fakeValue) AsBigFloat() *big.Float        { return nil }
func (f fakeValue) True() bool                    { return f.v.(bool) }
func (f fakeValue) FriendlyName() string          { return fmt.Sprintf("%T", f.v) }
func (f fakeValue) IsObjectType() bool            { return is[attributes](f) }
func (f fakeValue) IsMapType() bool               { return false }
func (f fakeValue) IsListType() bool              { return false }
func (f fakeValue) IsSetType() bool               { return is[[]any](f) }
func (f fakeValue) ElementType() fakeValue        { return fakeValue{""} }

func (f fakeValue) AttributeTypes() map[string]fakeValue { return f.AsValueMap() }

func (f fakeValue) AsValueMap() map[string]fakeValue {
	members := map[string]fakeValue{}
	for name, member := range f.v.(attributes) {
		members[name] = fakeValue{member}
	}
	return members
}

func (f fakeValue) AsValueSlice() (elements []fakeValue) {
	for _, element := range f.v.([]any) {
		elements = append(elements, fakeValue{element})
	}
	return elements
}

// ResourceData stands in for schema.ResourceData.
type ResourceData struct{ state, config, plan, set attributes }

func (d *ResourceData) Id() string                      { return "1" }
func (d *ResourceData) GetRawConfig() fakeValue         { return fakeValue{d.config} }
func (d *ResourceData) GetRawState() fakeValue          { return fakeValue{d.state} }
func (d *ResourceData) GetRawPlan() fakeValue           { return fakeValue{d.plan} }
func (d *ResourceData) GetChange(key string) (any, any) { return d.state[key], d.planned(key) }
func (d *ResourceData) HasChange(key string) bool {
	return !reflect.DeepEqual(d.state[key], d.planned(key))
}

// planned keeps the old value for an unknown, as the SDK does in Update.
func (d *ResourceData) planned(key string) any {
	if value, ok := d.plan[key]; ok && value != (unknown{}) {
		return value
	}
	return d.state[key]
}

func (d *ResourceData) Get(key string) any {
	if value, ok := d.set[key]; ok {
		return value
	}
	return d.planned(key)
}

func (d *ResourceData) Set(key string, value any) error {
	d.set = attributes{key: value}
	return nil
}

// ResourceDiff stands in for schema.ResourceDiff, and prints what it is told to plan.
type ResourceDiff struct{ ResourceData }

func planning(state, config, plan attributes) *ResourceDiff {
	return &ResourceDiff{ResourceData{state: state, config: config, plan: plan}}
}

func (d *ResourceDiff) NewValueKnown(key string) bool { return d.plan[key] != unknown{} }
func (d *ResourceDiff) UpdatedKeys() []string         { return nil }

func (d *ResourceDiff) GetChangedKeysPrefix(key string) []string {
	if reflect.DeepEqual(d.state[key], d.plan[key]) {
		return nil
	}
	return []string{key}
}

func (d *ResourceDiff) ForceNew(key string) error {
	_, err := fmt.Println(key, "forces replacement")
	return err
}

func (d *ResourceDiff) SetNew(key string, value any) error {
	_, err := fmt.Println(key, "->", value)
	return err
}

func (d *ResourceDiff) SetNewComputed(key string) error { return d.SetNew(key, "(known after apply)") }
