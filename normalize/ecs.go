package normalize

import (
	"github.com/tfsettle/tfsettle/normalize/internal/document"
	"github.com/tfsettle/tfsettle/normalize/internal/ecs"
)

// ECSContainerDefinitions compares the container definitions of an ECS task as
// [JSON] does. A field of the API that is null, an empty list or map, or at its
// default equals an absent one. Environment variables and secrets may come in
// any order, except among those of one name. Empty strings, the order of other
// lists and fields that the rule does not know all count.
type ECSContainerDefinitions struct {
	// NetworkMode is the task's. Under "awsvpc" and "host", an absent host port
	// is the container port. Otherwise it is one chosen at run time.
	NetworkMode string
}

// Satisfied implements [Rule].
func (r ECSContainerDefinitions) Satisfied(want, have string) bool {
	return document.Reader(ecs.Options(r).Read).Equal(want, have)
}

// Consistent is the same as Satisfied.
func (r ECSContainerDefinitions) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Validate implements [Validator].
func (r ECSContainerDefinitions) Validate(s string) error {
	return document.Reader(ecs.Options(r).Read).Validate(s)
}

// Canonical returns compact JSON with sorted members and without defaults.
func (r ECSContainerDefinitions) Canonical(s string) (string, error) {
	return document.Reader(ecs.Options(r).Read).Canonical(s, document.AppendJSON)
}
