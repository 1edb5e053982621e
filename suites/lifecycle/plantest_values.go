package lifecycle

import (
	"fmt"
	"strconv"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func toPlantest(config value) plantest.Values {
	var convert func(value) value
	convert = func(v value) value {
		if u, ok := v.(unknown); ok {
			return plantest.Unknown(resolved(u))
		}
		return rebuild(v, convert)
	}
	return asObject(convert(config))
}

// fromPlantest converts a state or a plan.
func fromPlantest(values plantest.Values) object {
	var convert func(value) value
	convert = func(v value) value {
		if v == plantest.KnownAfterApply {
			return unknown{}
		}
		switch v := v.(type) {
		case nil, string, []value, object:
			return rebuild(v, convert)
		case float64:
			return strconv.FormatFloat(v, 'f', -1, 64)
		}
		return fmt.Sprint(v)
	}
	return asObject(convert(values))
}
