package enginetest

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// None is the value of a resource that does not exist.
const None = "null"

// Value reads a value of the resource. ? is unknown, and what is left out is absent:
//
//	name: web, note: "", id: ?, rule: [{port: 80}], tags: {team: a}
func (r *Resource) Value(text string) tftypes.Value {
	if text == None {
		return tfvalue.Null(r.Root.Type)
	}
	return r.parse(r.Root, "{"+text+"}")
}

// Expect asserts that got is the value that want spells.
func (r *Resource) Expect(want string, got tftypes.Value, what string) {
	r.t.Helper()
	assert.Equal(r.t, Format(r.Root, r.Value(want)), Format(r.Root, got), what)
}

var token = regexp.MustCompile(`"[^"]*"|[{}\[\]]|[^\s{}\[\],:"]+`)

func (r *Resource) parse(n *shape.Node, text string) tftypes.Value {
	tokens := token.FindAllString(text, -1)
	next := func() (first string) {
		first, tokens = tokens[0], tokens[1:]
		return first
	}
	var read func(*shape.Node) tftypes.Value
	read = func(n *shape.Node) tftypes.Value {
		switch word := next(); {
		case word == "?":
			return tfvalue.Unknown(n.Type)
		case word == "null":
			return tfvalue.Null(n.Type)
		case word == "[":
			elements := []tftypes.Value{}
			for tokens[0] != "]" {
				elements = append(elements, read(n.Element))
			}
			next()
			return tftypes.NewValue(n.Type, elements)
		case word == "{":
			fields := map[string]tftypes.Value{}
			for name, field := range n.Fields {
				fields[name] = field.Absent()
			}
			for name := next(); name != "}"; name = next() {
				fields[name] = read(n.Member(name))
			}
			return tftypes.NewValue(n.Type, fields)
		case n.Type.Is(tftypes.String):
			return tftypes.NewValue(n.Type, strings.Trim(word, `"`))
		default:
			value, err := tfvalue.FromJSON(n.Type, []byte(word))
			require.NoError(r.t, err, text)
			return value
		}
	}
	return read(n)
}

// plain reads JSON, or else a bare string, as the Go value that an author would give.
func plain(text string) (value any) {
	if json.Unmarshal([]byte(text), &value) != nil {
		return text
	}
	return value
}

// Format writes a value of n in the notation of [Resource.Value], with sets sorted.
func Format(n *shape.Node, value tftypes.Value) string {
	var parts []string
	switch text, isScalar := semantic.Text(value); {
	case !value.IsKnown():
		return "?"
	case value.IsNull():
		return "null"
	case isScalar && text == "":
		return strconv.Quote(text)
	case isScalar:
		return text
	case n.IsSequence():
		for _, element := range tfvalue.Elements(value) {
			parts = append(parts, Format(n.Element, element))
		}
		if n.IsSet() {
			slices.Sort(parts)
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	for name, field := range tfvalue.Sorted(value) {
		if member := n.Member(name); n.Fields == nil || !tfvalue.Equal(field, member.Absent()) {
			parts = append(parts, name+": "+Format(member, field))
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
