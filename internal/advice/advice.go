// Package advice finds the declarations that would end a noisy plan. The command "tfsettle suggest" and plantest
// both print it. It knows the rules, and of the engine only what the manual says.
//
// An attribute of a resource type is a place, and one instance's value there is a site. A site has up to three values:
//
//	want    what the plan asks for
//	have    what the refresh found: the service's answer, unless the user has edited the configuration since
//	stored  what state held before the refresh
//
// walk.go splits each site that changes into differences. choose.go has the finders offer a cure for them, the
// narrowest first. A cure is a question where the plan cannot tell the service's doing from a person's.
package advice

import (
	"cmp"
	"maps"
	"slices"
)

// Instance is one resource instance of a plan. Those that do not change are evidence too.
type Instance struct {
	Provider, Type, Address string
	// Block is the same for all the instances that one edit of the configuration would change.
	Block string
	// Schema is nil if it must be inferred from the values.
	Schema *Node
	// Stored is nil if the refresh has changed nothing.
	Want, Have, Stored *Value
	// Replacing holds the paths that force a replacement, with [*] for each element.
	Replacing []string
	// Config is nil if the configuration is not known.
	Config *Config
	// Region is that of the provider's configuration, if it names one.
	Region string
	// IsRespelling says that Want is known to mean Have, and that no read can help, as after an import.
	IsRespelling bool
	// IsImported says that Have is from an import, which may lack any value.
	IsImported bool
	// IsApplied says that Have is the result of applying Want, so that an unknown is no difference.
	IsApplied bool
}

// Config holds the paths that a resource block sets, with [*] for each element.
type Config struct{ Sets map[string]Source }

// Source is where a configured value comes from. Of several, the highest counts.
type Source int

// The sources.
const (
	Kept     Source = iota // a constant, a data source, or a resource that stays
	Untraced               // a variable, a local value or a module
	New                    // a resource that this plan creates or replaces
)

// Finding is the advice on one attribute of a resource type.
type Finding struct {
	Provider, Type, Path string
	// Line is nil unless the plan shows that a declaration is right.
	Line *Line
	// Question is a line that takes the place of Line, if a person answers yes.
	Question *Line
	// Real holds the instances whose difference no declaration should hide.
	Real Instances
	// IsReordered: some of those have the same elements in another order.
	IsReordered bool
}

// Line is one entry of a table.
type Line struct {
	Instances
	// Declarations are Go expressions.
	Declarations []string
	// Asks holds the questions, and Notes what the declarations give up.
	Asks, Notes []string
}

// Instances sums up the instances that a finding is about.
type Instances struct {
	Count   int
	Address string
	// Replaces: the attribute forces the replacement of at least one.
	Replaces bool
}

// Advise returns the findings by provider and type, those that force a replacement first. None
// holds a value that an instance, or one of holders, marks as sensitive.
func Advise(instances []*Instance, holders ...Holder) []Finding {
	plan := newPlan(instances, holders)
	byType := map[[2]string][]*Instance{}
	for _, instance := range instances {
		key := [2]string{instance.Provider, instance.Type}
		byType[key] = append(byType[key], instance)
	}
	var findings []Finding
	replacing := map[string]bool{}
	for alike := range maps.Values(byType) {
		if !slices.ContainsFunc(alike, (*Instance).changes) {
			continue
		}
		for _, finding := range plan.walk(alike).findings() {
			finding.Provider, finding.Type = alike[0].Provider, alike[0].Type
			replacing[finding.Type] = replacing[finding.Type] || finding.replaces()
			findings = append(findings, finding)
		}
	}
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Provider, b.Provider),
			trueFirst(replacing[a.Type], replacing[b.Type]), cmp.Compare(a.Type, b.Type),
			trueFirst(a.replaces(), b.replaces()), cmp.Compare(a.Path, b.Path))
	})
	return findings
}

func (i *Instance) changes() bool { return !i.Want.equals(i.Have) }

func (f Finding) replaces() bool {
	return f.Line != nil && f.Line.Replaces || f.Question != nil && f.Question.Replaces || f.Real.Replaces
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
