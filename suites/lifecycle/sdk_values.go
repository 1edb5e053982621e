package lifecycle

import (
	"strconv"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// fromSDK converts one object as d.Get gives it, where null and unknown are zero values.
func fromSDK(parent *attribute, get func(name string) value) object {
	return parent.mapChildren(func(a *attribute) value {
		v := get(a.name)
		switch got := v.(type) {
		case *schema.Set:
			v = got.List()
		case bool:
			v = strconv.FormatBool(got)
		case float64:
			v = strconv.FormatFloat(got, 'f', -1, 64)
		}
		switch {
		case a.nested():
			return a.mapElements(v, func(e element) object { return fromSDK(a, func(name string) value { return e.object[name] }) })
		case !isZero(v):
			return v
		case a.is(computed, optionalComputed):
			return unknown{}
		}
		return nil
	})
}

// toSDK converts one object for d.Set.
func toSDK(parent *attribute, in object) object {
	return parent.mapChildren(func(a *attribute) value {
		v := in[a.name]
		switch {
		case a.nested():
			return a.mapElements(v, func(e element) object { return toSDK(a, e.object) })
		case a.is(text):
			return asText(v)
		case a.is(boolean):
			return v == "true"
		case a.is(number):
			n, _ := strconv.ParseFloat(asText(v), 64) // Null becomes zero.
			return n
		}
		return v
	})
}

// fromRaw converts the strings and blocks of a raw configuration.
func fromRaw(v cty.Value) value {
	switch {
	case !v.IsKnown():
		return unknown{}
	case v.IsNull():
		return nil
	case v.Type() == cty.String:
		return v.AsString()
	case v.Type().IsObjectType():
		members := object{}
		for name, member := range v.AsValueMap() {
			members[name] = fromRaw(member)
		}
		return members
	case v.Type().IsListType(), v.Type().IsSetType():
		members := []value{}
		for _, member := range v.AsValueSlice() {
			members = append(members, fromRaw(member))
		}
		return members
	}
	return nil
}
