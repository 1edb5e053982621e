// Package types holds Terraform attribute types whose values are compared by a [normalize.Rule].
// Import it as settletypes, since the framework's package has the same name. Give the attribute
// the type, and the model's field its value:
//
//	"policy": schema.StringAttribute{
//		Required:   true,
//		CustomType: settletypes.StringType[normalize.IAMPolicy]{},
//		Validators: []validator.String{settletypes.Valid()},
//	}
//
//	Policy settletypes.String[normalize.IAMPolicy] `tfsdk:"policy"`
//
// [ListType], [SetType], [MapType] and [PairsType] do the same for a collection as a whole.
//
// After Create, Read and Update the framework keeps the prior value where the
// service's answer is Consistent with it. It never asks a type during a plan, so on a stock
// provider a respelling or an import is one update. Under package settleserver it is none.
//
// A type inside a set of objects needs that server, and so does one that accepts masks inside
// a list of objects or a set: the framework would give an element its neighbour's value.
//
// The rule is a type argument and is used at its zero value; [normalize.Configured]
// names a rule that has options. Every type's zero value is ready to use, and every
// value's zero value is null. State is stored as for the framework's plain types, so
// an attribute can switch either way without a state upgrade.
//
// A value's String method prints no content, because the framework logs it.
package types
