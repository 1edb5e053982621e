package planmodifiers

import (
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/fwschema"
	"github.com/tfsettle/tfsettle/internal/ordinary"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// UseStateUnlessChanged keeps the prior value of a Computed attribute unless one of the
// triggers changes, and then makes it unknown.
//
// Another spelling under a trigger's rule is no change. An unknown trigger is one, and
// so is a change that the trigger's own modifiers plan. An expression may be relative,
// as in path.MatchRelative().AtParent().AtName("port"), and may name any element of a
// collection. For a write-only secret, name the attribute that has
// [UnknownOnSecretChange].
func UseStateUnlessChanged(triggers ...path.Expression) Modifier {
	var paths []shape.Path
	for _, trigger := range triggers {
		paths = append(paths, fwschema.Expression(trigger))
	}
	return modifier{declare.UnlessChanged(paths), &ordinary.Modifier{Triggers: paths}}
}
