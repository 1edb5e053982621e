package sdkv2_test

import (
	"fmt"
	"math/big"
	"reflect"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

// pkg.go.dev shows a helper with an example only if both are in one file.

// In a provider, ResourceData and ResourceDiff are those of the SDK's package schema.

func ExampleSuppress() {
	// In the schema: DiffSuppressFunc: sdkv2.Suppress[*schema.ResourceData](normalize.AccountPrefixedID{})
	suppress := sdkv2.Suppress[*ResourceData](normalize.AccountPrefixedID{})

	for _, configured := range []string{"111122223333/sg-12345678", "sg-87654321"} {
		d := &ResourceData{state: attributes{"source": "sg-12345678"}, plan: attributes{"source": configured}}
		fmt.Println(configured, suppress("source", "sg-12345678", configured, d))
	}
	// Output:
	// 111122223333/sg-12345678 true
	// sg-87654321 false
}

func ExampleSuppress_set() {
	// It goes on the set, not on its Elem, and gives one answer for all of the set's keys.
	suppress := sdkv2.Suppress[*ResourceData](normalize.Unordered[normalize.CIDR]{})

	state := attributes{"cidrs": []any{"10.0.0.0/8", "2001:db8::/32"}}
	for _, configured := range [][]any{{"2001:DB8::/32", "10.1.2.3/8"}, {"10.0.0.0/8"}} {
		d := &ResourceData{state: state, plan: attributes{"cidrs": configured}}
		fmt.Println(configured, suppress("cidrs.1080289494", "2001:db8::/32", "", d))
	}
	// Output:
	// [2001:DB8::/32 10.1.2.3/8] true
	// [10.0.0.0/8] false
}

func ExampleValid() {
	// In the schema: ValidateFunc: sdkv2.Valid(normalize.AccountPrefixedID{})
	_, errs := sdkv2.Valid(normalize.AccountPrefixedID{})("1234/sg-12345678", "source")
	fmt.Println(errs)
	// Output:
	// [invalid source: the owner before "/" must be a 12-digit account ID or "amazon-elb"]
}

func ExampleForceNewIfKnownChange() {
	for _, configured := range []any{unknown{}, "zone-a", "zone-b"} {
		config := attributes{"zone": configured}
		d := planning(attributes{"zone": "zone-a"}, config, config)
		fmt.Printf("%#v\n", configured)

		// In CustomizeDiff:
		if err := sdkv2.ForceNewIfKnownChange(d, "zone"); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// sdkv2_test.unknown{}
	// "zone-a"
	// "zone-b"
	// zone forces replacement
}

func ExampleWithRule() {
	config := attributes{"password": "hunter2"}
	imported := planning(attributes{"password": "$encrypted$"}, config, config)

	fmt.Println("with the rule:", sdkv2.ForceNewIfKnownChange(imported, "password", sdkv2.WithRule(normalize.Masked{Mask: "$encrypted$"})))
	fmt.Println("without:", sdkv2.ForceNewIfKnownChange(imported, "password"))
	// Output:
	// with the rule: <nil>
	// password forces replacement
	// without: <nil>
}

func ExampleResetOnRemoval() {
	for _, elsewhere := range []bool{true, false} {
		d := planning(
			attributes{"mode": "strictest", "mode_managed_elsewhere": elsewhere},
			attributes{"mode": nil, "mode_managed_elsewhere": elsewhere},
			attributes{"mode": "strictest", "mode_managed_elsewhere": elsewhere},
		)
		fmt.Println("managed elsewhere:", elsewhere)

		// In CustomizeDiff:
		askTheService := func() (string, error) { return "defensive", nil }
		if err := sdkv2.ResetOnRemoval(d, "mode", askTheService, sdkv2.ManagedElsewhereIf("mode_managed_elsewhere")); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// managed elsewhere: true
	// managed elsewhere: false
	// mode -> defensive
}

func ExampleResetsToEmpty() {
	// The SDK plans a default of "" as unknown.
	d := &ResourceData{state: attributes{"comment": "old"}, plan: attributes{"comment": unknown{}}}

	// In Update:
	if sdkv2.ResetsToEmpty(d, "comment") {
		fmt.Println("clear the comment")
	} else if d.HasChange("comment") {
		fmt.Println("send", d.Get("comment"))
	}
	// Output:
	// clear the comment
}

func ExampleReconcile() {
	d := &ResourceData{state: attributes{"parameters": map[string]any{"Password": "hunter2", "Size": "small"}}}

	// In Read:
	if err := d.Set("parameters", map[string]any{"Password": "****", "Size": "large"}); err != nil {
		fmt.Println(err)
	}
	if err := sdkv2.Reconcile(d, "parameters", normalize.Masked{}); err != nil {
		fmt.Println(err)
	}
	fmt.Println(d.Get("parameters"))
	// Output:
	// map[Password:hunter2 Size:large]
}

func ExampleToSend() {
	// The diff from "5.7.44" to "5.7" was suppressed, and something else has changed.
	d := &ResourceData{config: attributes{"version": "5.7"}, plan: attributes{"version": "5.7.44"}}

	// In Update:
	version, err := sdkv2.ToSend(d, "version", normalize.VersionPrefix{})
	fmt.Println(d.Get("version"), version, err)
	// Output:
	// 5.7.44 5.7 <nil>
}

func ExampleUpdateHandlesMasks() {
	// The resource was imported, and ignore_changes keeps its mask in the plan.
	d := &ResourceData{config: attributes{"password": "hunter2"}, plan: attributes{"password": "****"}}

	// In Update:
	_, err := sdkv2.ToSend(d, "password", normalize.Masked{})
	fmt.Println("refused:", err != nil)

	password, err := sdkv2.ToSend(d, "password", normalize.Masked{}, sdkv2.UpdateHandlesMasks())
	fmt.Println("keep the old one:", normalize.IsMask(normalize.Masked{}, password), err)
	// Output:
	// refused: true
	// keep the old one: true <nil>
}

// This module may not require the SDK, so the examples run on the stand-ins below, which
// hold top-level attributes only. The module in suites tests against the real SDK.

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
