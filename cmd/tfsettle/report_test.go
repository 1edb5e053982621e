package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

type object = map[string]any

// report is one row of testdata/reports.jsonl, whose README explains the fields.
type report struct {
	Source, Unseen string
	Config, Answer object
	NearMiss       object `json:"near_miss"`
	Lines          map[string]string
	Real           bool

	Replaces, Sets, Objects, Dynamic, Required, Computed, Sensitive, Defaults, Edits []string

	typeName string
	// applied is what was last applied, if that is not Config.
	applied object
}

const unknown = "(unknown)"

func readLines[T any](t *testing.T, name string) (rows []T) {
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	for line := range bytes.Lines(data) {
		var row T
		require.NoError(t, json.Unmarshal(line, &row))
		rows = append(rows, row)
	}
	return rows
}

// reports returns the rows that one plan can show.
func reports(t *testing.T) (all []report) {
	for i, r := range readLines[report](t, "testdata/reports.jsonl") {
		if r.typeName = fmt.Sprintf("test_report_%02d", i+1); r.Unseen == "" {
			all = append(all, r)
		}
	}
	for i, pair := range readLines[reportedPair](t, "../../internal/testkit/reported/testdata/reported.jsonl") {
		r := pair.report()
		r.typeName = fmt.Sprintf("test_pair_%03d", i+1)
		all = append(all, r)
	}
	return all
}

// withShapes returns the reports, and the rows that are not scored.
func withShapes(t *testing.T) []report {
	all := reports(t)
	for i, r := range readLines[report](t, "testdata/shapes.jsonl") {
		r.typeName = fmt.Sprintf("test_shape_%02d", i+1)
		all = append(all, r)
	}
	return all
}

// reportedPair is a report on one attribute.
type reportedPair struct {
	Rule, Kind, Source, Resource string
	Config, Remote               any
	Same                         bool
	Context                      struct {
		Prior           any
		Account, Region string
		NetworkMode     string `json:"network_mode"`
	}
}

var attributeOfPair = regexp.MustCompile(`([a-z_]+)(\[\*\]| [A-Z]\w+)?$`)

// rightFor holds the declarations for the pairs whose label is not just a rule's name.
var rightFor = map[string]string{
	"null_vs_empty":                 "AbsentIsZero",
	"server_added_map_keys":         "ServiceKeys|ManagedKeysOnly",
	"server_added_set_members":      "ServiceAdds|ManagedElementsOnly",
	"path_leading_slash":            "QualifiedName",
	"path_trailing_slash":           "FinalSlash",
	"lambda_qualified_arn":          "From",
	"kms_alias":                     "From",
	"iam_policy_resource_expansion": "From",
}

// report gives the resource what a real one would have: its own ARN, a network mode, and Sensitive on a masked string.
func (p reportedPair) report() report {
	name := attributeOfPair.FindStringSubmatch(p.Resource)[1]
	with := func(value any) object {
		resource := object{name: value}
		if p.Context.Account != "" && p.Context.Region != "" {
			resource["arn"] = fmt.Sprintf("arn:aws:example:%s:%s:thing/a", p.Context.Region, p.Context.Account)
		}
		if p.Context.NetworkMode != "" {
			resource["network_mode"] = p.Context.NetworkMode
		}
		return resource
	}
	r := report{Source: p.Source, Config: with(p.Config), Answer: with(p.Remote), Real: !p.Same}
	if p.Same {
		r.Lines = map[string]string{name: "normalize." + p.Rule}
		if right, ok := rightFor[p.Kind]; ok {
			r.Lines[name] = right
		}
	}
	if prior := p.Context.Prior; prior != nil && fmt.Sprint(prior) != fmt.Sprint(p.Config) {
		r.applied = with(prior)
	}
	if _, isText := p.Config.(string); isText && (strings.HasPrefix(p.Kind, "masked") || p.Rule == "Masked") {
		r.Sensitive = []string{name}
	}
	return r
}

// history is how the service's answer has come into the plan.
type history string

const (
	// refreshed: state held the configured value, and the plan's drift shows the answer.
	refreshed history = "refreshed"
	// stored: state has held the answer since the apply, as is usual on SDKv2. An edit looks just the same.
	stored history = "stored"
)

// plan returns what "show -json" prints for the reports, each a resource type with one instance.
func plan(t *testing.T, h history, reports ...report) object {
	var changes, drift, blocks []any
	for _, r := range reports {
		resource := func(actions []string, before, after object) object {
			change := object{"actions": actions, "before": r.complete(t, before), "before_sensitive": r.marks(), "after_sensitive": r.marks()}
			change["after"], change["after_unknown"] = splitUnknowns(r.complete(t, after))
			if len(actions) > 1 {
				change["replace_paths"] = [][]string{r.Replaces}
			}
			return object{"address": r.typeName + ".a", "mode": "managed", "type": r.typeName, "provider_name": provider, "change": change}
		}
		actions := []string{"update"}
		if r.Replaces != nil {
			actions = []string{"delete", "create"}
		}
		changes = append(changes, resource(actions, r.Answer, r.Config))
		if h == refreshed && !r.hasUnknown() {
			applied := r.Config
			if r.applied != nil {
				applied = r.applied
			}
			drift = append(drift, resource([]string{"update"}, applied, r.Answer))
		}
		blocks = append(blocks, object{"address": r.typeName + ".a", "expressions": r.expressions(r.Config)})
	}
	return object{
		"format_version": "1.2", "resource_changes": changes, "resource_drift": drift,
		"configuration": object{"root_module": object{"resources": blocks}},
	}
}

func (r report) hasUnknown() bool { return strings.Contains(fmt.Sprint(r.Config), unknown) }

func (r report) marks() object {
	marks := object{}
	for _, name := range r.Sensitive {
		marks[name] = true
	}
	return marks
}

// splitUnknowns returns the after and the after_unknown of a value.
func splitUnknowns(value any) (known, marks any) {
	switch value := value.(type) {
	case object:
		fields, fieldMarks := object{}, object{}
		for name, field := range value {
			if fields[name], fieldMarks[name] = splitUnknowns(field); field == unknown {
				delete(fields, name)
			}
		}
		return fields, fieldMarks
	case []any:
		elements, elementMarks := make([]any, len(value)), make([]any, len(value))
		for i, element := range value {
			elements[i], elementMarks[i] = splitUnknowns(element)
		}
		return elements, elementMarks
	}
	return value, value == unknown
}

func (r report) expressions(config object) object {
	expressions := object{}
	for _, name := range slices.Sorted(maps.Keys(config)) {
		value := config[name]
		switch blocks := objectsIn(value); {
		case value == nil || slices.Contains(r.Defaults, name) || slices.Contains(r.Computed, name):
		case value == unknown:
			expressions[name] = object{"references": []string{"var.value"}}
		case len(blocks) > 0:
			var nested []any
			for _, block := range blocks {
				nested = append(nested, r.expressions(block))
			}
			expressions[name] = nested
		default:
			expressions[name] = object{"constant_value": value}
		}
	}
	return expressions
}

// objectsIn returns the objects in those of values that are lists.
func objectsIn(values ...any) (objects []object) {
	for _, value := range values {
		elements, _ := value.([]any)
		for _, element := range elements {
			if element, ok := element.(object); ok {
				objects = append(objects, element)
			}
		}
	}
	return objects
}
