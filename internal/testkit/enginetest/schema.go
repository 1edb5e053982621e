// Package enginetest lets a table test of one step of the engine fit a row on a line. It has a
// notation for schemas, values and records, and a fake provider. It uses no SDK.
package enginetest

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/normalize"
)

// The dialects, by names that are short enough for a row.
var (
	FW   dialect.Dialect = dialect.Framework{}
	SDK  dialect.Dialect = dialect.SDKv2{}
	Hand dialect.Dialect = dialect.HandWritten{}
)

// Resource is a finished schema, with what only its provider knows.
type Resource struct {
	*declare.Schema
	t                            *testing.T
	forceNew, stable, suppressed map[*shape.Node]bool
	defaults                     map[*shape.Node]tftypes.Value
}

// New is [Declare] for a schema that must have no mistake.
func New(t *testing.T, d dialect.Dialect, schema string) *Resource {
	t.Helper()
	r := Declare(t, d, schema)
	require.Empty(t, r.Mistakes)
	return r
}

// Declare reads a schema in which each attribute has a path, a type, and any flags and declarations:
//
//	rule blocks key=name; rule.name string caseless; rule.id string readonly; tags map:string
//
// An attribute is Optional unless a flag says otherwise. The nested types are blocks (a list),
// block (a list of one at most), blockset, object and objects (a list).
func Declare(t *testing.T, d dialect.Dialect, schema string) *Resource {
	t.Helper()
	var lines [][]string
	for line := range strings.SplitSeq(schema, ";") {
		lines = append(lines, strings.Fields(line))
	}
	r := &Resource{
		Schema: declare.NewSchema(shape.NewNode(objectAt("", lines)).Nest(), d), t: t, defaults: map[*shape.Node]tftypes.Value{},
		forceNew: map[*shape.Node]bool{}, stable: map[*shape.Node]bool{}, suppressed: map[*shape.Node]bool{},
	}
	r.SeesModifiers, r.ProviderType = d == FW, providerType
	declared := make([][]string, len(lines))
	for i, line := range lines {
		n, kind := r.Node(line[0]), line[1]
		n.Block, n.HoldsOne = strings.HasPrefix(kind, "block"), kind == "block"
		if n.Optional = !n.Block; n.Block || strings.HasPrefix(kind, "object") {
			n.Nest()
		}
		for _, word := range line[2:] {
			if !r.setFlag(n, word) {
				declared[i] = append(declared[i], word)
			}
		}
	}
	for i, line := range lines {
		var declarations []declare.Declaration
		for _, word := range declared[i] {
			declarations = append(declarations, r.declaration(word))
		}
		r.Declare(r.Node(line[0]), declarations...)
	}
	r.Finish()
	return r
}

// Node returns the node at a path such as rule.port.
func (r *Resource) Node(path string) *shape.Node {
	n := r.Root
	for name := range strings.SplitSeq(path, ".") {
		if n.Element != nil {
			n = n.Element
		}
		n = n.Fields[name]
		require.NotNil(r.t, n, path)
	}
	return n
}

func objectAt(prefix string, lines [][]string) tftypes.Object {
	fields := map[string]tftypes.Type{}
	for _, line := range lines {
		if name, isInside := strings.CutPrefix(line[0], prefix); isInside && !strings.Contains(name, ".") {
			fields[name] = typeOf(line[1], objectAt(line[0]+".", lines))
		}
	}
	return tftypes.Object{AttributeTypes: fields}
}

func typeOf(kind string, element tftypes.Type) tftypes.Type {
	if outer, inner, found := strings.Cut(kind, ":"); found {
		kind, element = outer, typeOf(inner, element)
	}
	list, set := tftypes.List{ElementType: element}, tftypes.Set{ElementType: element}
	return map[string]tftypes.Type{
		"string": tftypes.String, "number": tftypes.Number, "bool": tftypes.Bool, "object": element,
		"list": list, "objects": list, "blocks": list, "block": list, "set": set, "blockset": set, "map": tftypes.Map{ElementType: element},
	}[kind]
}

func (r *Resource) setFlag(n *shape.Node, word string) (isFlag bool) {
	switch name, argument, _ := strings.Cut(word, "="); name {
	case "required":
		n.Optional = false
	case "computed":
		n.Computed = true
	case "readonly":
		n.Optional, n.Computed = false, true
	case "sensitive":
		n.Sensitive = true
	case "writeonly":
		n.WriteOnly = true
	case "forcenew": // The provider's own RequiresReplace.
		r.forceNew[n], n.Others.Replaces = true, r.SeesModifiers
	case "stable": // UseStateForUnknown.
		r.stable[n], n.Others.CopiesState = true, r.SeesModifiers
	case "suppressed": // The provider hides every change of a value that state has.
		r.suppressed[n], n.Others.HandWritten = true, r.SeesModifiers
	case "default":
		if r.defaults[n] = r.parse(n, argument); r.SeesModifiers {
			n.Computed, n.Default = true, func(context.Context, *tftypes.AttributePath) (tftypes.Value, error) { return r.defaults[n], nil }
		}
	default:
		return false
	}
	return true
}

var (
	caseless = semantic.Of[string](normalize.CaseInsensitive{})
	// declarations holds those that take no argument.
	declarations = map[string]declare.Declaration{
		"caseless":  declare.Rule(caseless),
		"masked":    declare.Rule(semantic.Of[string](normalize.Masked{})),
		"omitted":   declare.Rule(semantic.Of[string](normalize.Masked{Omitted: true})),
		"minimum":   declare.Rule(semantic.Of[string](normalize.AtLeast{})),
		"version":   declare.Rule(semantic.Of[string](normalize.VersionPrefix{})),
		"reference": declare.Rule(semantic.Of[string](normalize.Reference{Prefix: "ref-"})),
		"unordered": declare.Rule(semantic.Of[[]string](normalize.Unordered[normalize.CaseInsensitive]{})),

		"replace": declare.Replace{}.Declaration(), "replace-not-from-null": declare.Replace{NotFromNull: true}.Declaration(),
		"unknown-passes": declare.UnknownDoesNotReplace(), "secret-replaces": declare.ReplaceOnSecretChange(),
		"ignored": declare.IgnoreAnswer(), "at-creation": declare.OnlyAtCreation(), "managed": declare.ManagedKeysOnly(),
		"handles-masks": declare.UpdateHandlesMasks(), "shown": declare.ShowSuppressedChange(),
		"managed-elements": declare.ManagedElementsOnly(), "unknown-replaces": declare.UnknownReplaces(),
		"absent-zero": declare.AbsentIsZero(), "reset": declare.Reset{}.Declaration(),

		"failing": declare.From(func(context.Context, declare.Scope) (*declare.Declaration, error) { return nil, errors.New("denied") }),
		"awaiting": declare.From(func(context.Context, declare.Scope) (*declare.Declaration, error) {
			return nil, declare.ErrProviderUnknown
		}),
	}
)

func (r *Resource) declaration(word string) declare.Declaration {
	name, argument, _ := strings.Cut(word, "=")
	sibling := shape.ParseSibling(argument)
	switch name {
	case "key": // key=name, or key=name,id for an id that follows its element.
		names := strings.Split(argument, ",")
		return declare.Key(names[:1], names[1:])
	case "absent":
		return declare.AbsentIs(plain(argument))
	case "reset-to":
		value := plain(argument)
		return declare.Reset{DefaultIs: &value}.Declaration()
	case "reset-from":
		return declare.Reset{DefaultFrom: &sibling}.Declaration()
	case "unless-changed":
		return declare.UnlessChanged([]shape.Path{sibling})
	case "follows-secret":
		return declare.UnknownOnSecretChange(sibling)
	case "counts-while":
		return declare.CountsOnlyWhile(sibling, nil)
	case "counts-unless":
		return declare.CountsUnless(sibling, nil)
	case "answered-in":
		return declare.AnsweredIn(sibling)
	case "service-adds":
		return declare.ServiceAdds([]any{plain(argument)})
	case "filled-while":
		return declare.FilledWhileSet(sibling)
	case "merges":
		return declare.MergeDefaults(sibling, shape.ParsePath("default_tags"))
	case "caseless-if-dns":
		return declare.RuleBy(sibling, map[string]semantic.Rule{"dns": caseless})
	case "from": // It reads a data source, and then chooses the argument.
		chosen := r.declaration(argument)
		return declare.From(func(ctx context.Context, scope declare.Scope) (*declare.Declaration, error) {
			_, err := scope.DataSource(ctx, "any", nil)
			return &chosen, err
		})
	}
	require.Contains(r.t, declarations, word)
	return declarations[word]
}

var providerType = tftypes.Object{AttributeTypes: map[string]tftypes.Type{"default_tags": tftypes.Map{ElementType: tftypes.String}}}

// Provider is a configured provider whose data sources answer null.
type Provider struct{ config tftypes.Value }

// Provider returns a provider with a configuration such as "default_tags: ?".
func (r *Resource) Provider(config string) Provider {
	return Provider{r.parse(shape.NewNode(providerType), "{"+config+"}")}
}

// Config returns the provider's configuration.
func (p Provider) Config() tftypes.Value { return p.config }

// DataSource answers null.
func (Provider) DataSource(context.Context, string, map[string]any) (tftypes.Value, error) {
	return tfvalue.Null(tftypes.String), nil
}
