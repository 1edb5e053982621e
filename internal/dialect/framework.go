package dialect

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Framework is terraform-plugin-framework. It hands Update the prior state and the plan as they come.
type Framework struct{}

// Traits implements [Dialect].
func (Framework) Traits() Traits { return Traits{KeepsRecords: true} }

// Diffable implements [Dialect].
func (Framework) Diffable(_ *shape.Node, prior tftypes.Value) tftypes.Value { return prior }

// Insist implements [Dialect]. No plan modifier runs in an apply.
func (Framework) Insist(_ *shape.Site, prior tftypes.Value, _ Overrides) tftypes.Value { return prior }

// CanOverride implements [Dialect].
func (Framework) CanOverride(*shape.Site) bool { return true }

// Separate implements [Dialect].
func (Framework) Separate(_ *shape.Site, prior tftypes.Value, _ Overrides) tftypes.Value {
	return prior
}

// Echoes implements [Dialect].
func (Framework) Echoes(*shape.Site) bool { return false }

// HandWritten is a server on neither SDK. Terraform holds it to the same rules as the framework.
// Its private state has a format that we do not know: kubernetes_manifest fails every plan, and
// the destroy, once there is JSON in it.
type HandWritten struct{ Framework }

// Traits implements [Dialect].
func (HandWritten) Traits() Traits { return Traits{} }
