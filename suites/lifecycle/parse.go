package lifecycle

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Parse reads a story, and returns it once for each way that its "way" line names. A line
// that starts with # is a comment.
func Parse(source string) ([]Story, error) {
	p := parser{root: newRoot()}
	for i, line := range strings.Split(source, "\n") {
		if err := p.line(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if len(p.ways) == 0 || len(p.steps) == 0 {
		return nil, errors.New("a story needs a way and a step")
	}
	var stories []Story
	for _, way := range p.ways {
		story := Story{Way: way, root: p.root, steps: p.steps}
		if err := story.check(); err != nil {
			return nil, fmt.Errorf("way %s: %w", way.Name, err)
		}
		stories = append(stories, story)
	}
	return stories, nil
}

type parser struct {
	ways  []Way
	root  *attribute
	steps []step
}

func (p *parser) line(line string) error {
	head, _, _ := strings.Cut(line, "{")
	fields := strings.Fields(head)
	switch {
	case len(fields) == 0 || strings.HasPrefix(fields[0], "#"):
	case strings.HasPrefix(line, "  "):
		return p.attribute((len(line)-len(strings.TrimLeft(line, " ")))/2, fields)
	case fields[0] == "schema":
	case fields[0] == "way":
		for _, name := range fields[1:] {
			way, err := WayNamed(name)
			if err != nil {
				return err
			}
			p.ways = append(p.ways, way)
		}
	default:
		s, err := parseStep(fields, line[len(head):])
		p.steps = append(p.steps, s)
		return err
	}
	return nil
}

func (p *parser) attribute(depth int, fields []string) error {
	if len(fields) < 3 {
		return errors.New("an attribute needs a name, a kind and a mode")
	}
	parent := p.root
	for range depth - 1 {
		if len(parent.children) == 0 {
			return errors.New("the attribute is indented too far")
		}
		parent = parent.children[len(parent.children)-1]
	}
	parent.add(fields[0], Feature(fields[1]), Feature(fields[2]), asFeatures(fields[3:])...)
	return nil
}

func asFeatures(fields []string) []Feature {
	var features []Feature
	for _, field := range fields {
		features = append(features, Feature(field))
	}
	return features
}

func parseStep(fields []string, config string) (s step, err error) {
	switch s.action = Feature(fields[0]); {
	case s.action == importing, s.action == othersAct:
		return s, nil
	case s.action == drift && len(fields) == 2:
		target, err := strconv.ParseUint(fields[1], 10, 16)
		s.target = int(target)
		return s, err
	case s.action != apply || config == "":
		return s, errors.New(`a step is "import", "drift N", "others-act" or "apply {...}"`)
	}
	for _, field := range fields[1:] {
		if path, ok := strings.CutPrefix(field, "ignore="); ok {
			s.ignored = append(s.ignored, path)
		} else if name, ok := strings.CutPrefix(field, "mark="); ok {
			s.marked = append(s.marked, name)
		} else if option := Feature(field); slices.Contains(applyOptions, option) {
			s.options = append(s.options, option)
		} else {
			return s, fmt.Errorf("apply has no option %q", field)
		}
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(config), &document); err != nil {
		return s, err
	}
	s.config = asObject(fromYAML(document.Content[0]))
	return s, nil
}

func fromYAML(node *yaml.Node) value {
	var v value = node.Value
	switch node.Kind {
	case yaml.SequenceNode:
		members := []value{}
		for _, member := range node.Content {
			members = append(members, fromYAML(member))
		}
		v = members
	case yaml.MappingNode:
		members := object{}
		for pair := range slices.Chunk(node.Content, 2) {
			members[pair[0].Value] = fromYAML(pair[1])
		}
		v = members
	}
	if node.Tag == "!unknown" {
		return unknown{v}
	}
	return v
}
