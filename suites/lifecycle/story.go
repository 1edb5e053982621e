package lifecycle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// Story is a schema, the way in which it is served, and what a user and the service do.
type Story struct {
	Way   Way
	root  *attribute
	steps []step
	// sought is the fault to report, where a step has it among others.
	sought Fault
}

// step is an apply, an import, a drift or an act of others.
type step struct {
	action  Feature
	config  object
	options []Feature // of applyOptions
	ignored []string
	marked  []string // top-level attributes that are sensitive in this configuration
	target  int      // picks the value that drifts
}

func (s step) has(option Feature) bool { return slices.Contains(s.options, option) }

// failure returns the option by which the service fails in this step, if there is one.
func (s step) failure() Feature {
	for _, failure := range []Feature{failBefore, failAfter, failCreate} {
		if s.has(failure) {
			return failure
		}
	}
	return ""
}

// lifecycle returns what the configuration says beyond its values.
func (s step) lifecycle() []plantest.Option {
	return []plantest.Option{plantest.IgnoreChanges(s.ignored...), plantest.MarkSensitive(s.marked...)}
}

func (s Story) clone() Story {
	s.root, s.steps = s.root.clone(), slices.Clone(s.steps)
	for i, old := range s.steps {
		s.steps[i] = step{old.action, asObject(deepCopy(old.config)), slices.Clone(old.options), slices.Clone(old.ignored), slices.Clone(old.marked), old.target}
	}
	return s
}

// NeedsWriteOnly reports whether the story has a write-only attribute, which older CLIs refuse.
func (s Story) NeedsWriteOnly() bool { return s.root.contains(writeOnly) }

// String returns the story as [Parse] reads it.
func (s Story) String() string {
	lines := []string{"way " + s.Way.Name, "schema"}
	var describe func(a *attribute, indent string)
	describe = func(a *attribute, indent string) {
		for _, child := range a.children {
			lines = append(lines, words(indent+child.name, append([]Feature{child.kind, child.mode}, child.traits...)...))
			describe(child, indent+"  ")
		}
	}
	describe(s.root, "  ")
	for _, step := range s.steps {
		lines = append(lines, step.String())
	}
	return strings.Join(lines, "\n") + "\n"
}

func (s step) String() string {
	line := words(string(s.action), s.options...)
	for _, path := range s.ignored {
		line += " ignore=" + path
	}
	for _, name := range s.marked {
		line += " mark=" + name
	}
	switch s.action {
	case apply:
		line += " " + format(s.config)
	case drift:
		line += fmt.Sprint(" ", s.target)
	}
	return line
}

func words(first string, rest ...Feature) string {
	for _, word := range rest {
		first += " " + string(word)
	}
	return first
}

// format writes v in YAML's flow style.
func format(v value) string {
	var members []string
	switch v := v.(type) {
	case nil:
		return "null"
	case unknown:
		return "!unknown " + format(v.later)
	case []value:
		for _, member := range v {
			members = append(members, format(member))
		}
		return "[" + strings.Join(members, ", ") + "]"
	case object:
		for _, key := range sortedKeys(v) {
			members = append(members, key+": "+format(v[key]))
		}
		return "{" + strings.Join(members, ", ") + "}"
	case string:
		if v == "" {
			return `""`
		}
		return v
	}
	return fmt.Sprint(v)
}
