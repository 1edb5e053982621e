package normalize

import (
	"github.com/tfsettle/tfsettle/normalize/internal/document"
	"github.com/tfsettle/tfsettle/normalize/internal/ecs"
)

// ECSContainerDefinitions compares the container definitions of an ECS task as
// [JSON] does, with numbers by value. A field of the API that is null, an empty
// list or map, or at its default equals an absent one, and so does null or {} in
// a list of objects. A field's name may start with a capital, as in the AWS SDK's structs.
//
// Containers, environment variables and secrets may come in any order, except
// among those of one name. Empty strings, the order of other lists and fields
// that the rule does not know all count.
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

// Explain gives the JSON Pointer of the first difference.
func (r ECSContainerDefinitions) Explain(want, have string) string {
	return document.Reader(ecs.Options(r).Read).Explain(want, have, nil)
}
