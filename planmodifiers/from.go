package planmodifiers

import (
	"context"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// From picks the modifier when it is needed: a rule that needs the account, a default that
// must be looked up, a replacement that depends on a version. choose returns nil to leave the
// attribute alone. It runs in reads, plans and applies, once or more for each element, and
// never for a destroy. It needs the server.
//
// If choose fails, there is a warning. A read then stores the service's answer, and a plan
// compares the value as written. Three things are errors: an edit that would replace the
// resource, an update while the service holds another value than was applied, and a read in
// which a secret differs from the answer.
//
// If choose reads a provider value that is unknown, its result is dropped. An edit that would
// replace the resource is then an update with a warning.
//
// choose cannot return a modifier that ties attributes together: UseStateByKey,
// UseStateUnlessChanged, MergeDefaults, or those for write-only secrets.
func From(choose func(ctx context.Context, s Scope) (Declaration, error)) Modifier {
	return modifier{declaration: declare.From(func(ctx context.Context, scope declare.Scope) (*declare.Declaration, error) {
		chosen, err := choose(ctx, Scope{scope})
		if chosen == nil || err != nil {
			return nil, err
		}
		declaration := chosen.Declaration()
		return &declaration, nil
	})}
}

// Scope is what the function of [From] can read. A path is written as in
// ignore_changes: "subnets[0]", `tags["team"]`. One that the schema lacks is an error in the plan.
type Scope struct{ scope declare.Scope }

// Sibling returns a value in the object that holds the attribute. It is as configured in a
// plan, as planned in an apply, and as answered in a read. A Computed attribute that is not
// configured has its value from state, and an argument that is left out has its default.
func (s Scope) Sibling(path string) Value {
	return Value{s.scope, s.scope.Current(shape.ParseSibling(path))}
}

// Resource is [Scope.Sibling] for a path from the top of the resource.
func (s Scope) Resource(path string) Value {
	return Value{s.scope, s.scope.Current(shape.ParsePath(path))}
}

// IsLeftOut reports whether this is a plan whose configuration does not set the attribute.
// Only then does a [ResetOnRemoval] act, so its default need not be looked up otherwise.
func (s Scope) IsLeftOut() bool { return s.scope.IsLeftOut() }

// Prior returns a value in the state from before this call. It is unset while the resource is created.
func (s Scope) Prior(path string) Value { return Value{s.scope, s.scope.Prior(shape.ParsePath(path))} }

// Provider returns a value in the provider's configuration.
func (s Scope) Provider(path string) Value {
	return Value{s.scope, s.scope.Provider(shape.ParsePath(path))}
}

// ProviderIsKnown reports whether all of the provider's configuration is known. Ask it before you
// use the provider's own client, which until then may stand for another account or region. If it
// is false, return nil: the function of [From] is asked again in the apply.
func (s Scope) ProviderIsKnown() bool { return s.scope.Provider(shape.Path{}).IsFullyKnown() }

// DataSource reads one of the provider's own data sources, with its credentials. config
// holds plain Go values, as [AbsentIs] takes them, or is nil. The provider is asked once for
// each config, until it is configured again. A wrong name or argument is an error in the plan.
// While a part of the provider's configuration is unknown, it asks nothing and returns an error.
func (s Scope) DataSource(ctx context.Context, typeName string, config map[string]any) (Value, error) {
	value, err := s.scope.DataSource(ctx, typeName, config)
	return Value{s.scope, value}, err
}

// Value is a Terraform value that a [Scope] found.
type Value struct {
	scope declare.Scope
	raw   tftypes.Value
}

// IsKnown reports whether all of v is known.
func (v Value) IsKnown() bool { return v.raw.IsFullyKnown() }

// IsSet reports whether v is known, and is neither null nor empty.
func (v Value) IsSet() bool { return v.IsKnown() && !tfvalue.NullOrEmpty(v.raw) }

// String returns a string, or a number or Boolean as text. Anything else is "".
func (v Value) String() string {
	text, _ := semantic.Text(v.raw)
	return text
}

// Strings returns the known elements of a list or set of strings.
func (v Value) Strings() []string {
	texts, _ := semantic.Decode[[]string](v.raw)
	return texts
}

// Map returns a map of strings. Anything else is nil.
func (v Value) Map() map[string]string {
	entries, _ := semantic.Decode[map[string]string](v.raw)
	return entries
}

// Int returns a whole number, or a string that holds one. Anything else is 0.
func (v Value) Int() int64 {
	number, _ := strconv.ParseInt(v.String(), 10, 64)
	return number
}

// Bool reports whether v is true.
func (v Value) Bool() bool { return tfvalue.True(v.raw) }

// At returns what v holds at path.
func (v Value) At(path string) Value {
	if v.scope == nil {
		return v
	}
	return Value{v.scope, v.scope.Within(v.raw, shape.ParsePath(path))}
}
