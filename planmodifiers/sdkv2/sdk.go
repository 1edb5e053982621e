package sdkv2

import "math/big"

// rawValue is what this package needs of a cty.Value.
type rawValue[V, Y any] interface {
	Type() Y
	IsNull() bool
	IsKnown() bool
	GetAttr(name string) V
	LengthInt() int
	AsValueMap() map[string]V
	AsValueSlice() []V
	AsString() string
	AsBigFloat() *big.Float
	True() bool
}

// rawType is what this package needs of a cty.Type.
type rawType[Y any] interface {
	FriendlyName() string
	IsObjectType() bool
	IsMapType() bool
	IsListType() bool
	IsSetType() bool
	AttributeTypes() map[string]Y
	ElementType() Y
}

// sdkSet is *schema.Set.
type sdkSet interface{ List() []any }

// changeReader is the part of a resource that needs no type parameter.
type changeReader interface {
	Get(key string) any
	GetChange(key string) (any, any)
}

// resource is what *schema.ResourceData and *schema.ResourceDiff share.
//
// The raw plan is what the SDK compares with state: the configuration over the
// computed values while planning, and the plan itself while applying. The raw
// configuration differs from it under ignore_changes, so it never decides a diff.
type resource[V any] interface {
	changeReader
	Id() string
	HasChange(key string) bool
	GetRawConfig() V
	GetRawState() V
	GetRawPlan() V
}

// resourceData is *schema.ResourceData.
type resourceData[Data, V any] interface {
	*Data
	resource[V]
}

// resourceDiff is *schema.ResourceDiff.
type resourceDiff[V any] interface {
	resource[V]
	NewValueKnown(key string) bool
	GetChangedKeysPrefix(prefix string) []string
	UpdatedKeys() []string
	ForceNew(key string) error
	SetNew(key string, value any) error
	SetNewComputed(key string) error
}
