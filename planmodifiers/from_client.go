package planmodifiers

import "github.com/tfsettle/tfsettle/internal/shape"

// ProviderIsKnown reports whether all of the provider's configuration is known. Ask it before you
// use the provider's own client, which until then may stand for another account or region. If it
// is false, return nil: the function of [From] is asked again in the apply.
func (s Scope) ProviderIsKnown() bool { return s.scope.Provider(shape.Path{}).IsFullyKnown() }
