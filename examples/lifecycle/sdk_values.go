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
		case a.is(number):
			n, _ := strconv.ParseFloat(asText(v), 64) // Null becomes zero.
			return n
		}
		return v
	})
}

// fromConfiguration converts the strings in a raw configuration, which is where write-only values are.
func fromConfiguration(v cty.Value) value {
	switch {
	case v.IsNull() || !v.IsKnown():
		return nil
	case v.Type() == cty.String:
		return v.AsString()
	case v.Type().IsObjectType():
		members := object{}
		for name, member := range v.AsValueMap() {
			members[name] = fromConfiguration(member)
		}
		return members
	case v.Type().IsListType():
		members := []value{}
		for _, member := range v.AsValueSlice() {
			members = append(members, fromConfiguration(member))
		}
		return members
	}
	return nil
}
