package served

import (
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Way is an SDK, and where the modifiers are declared.
type Way string

// The ways.
const (
	InSchema       Way = "framework schema"
	FrameworkTable Way = "framework table"
	SDKTable       Way = "SDKv2 table"
)

// Ways returns the ways in which s can be served.
func (s Schema) Ways() []Way {
	if s.FitsSDK() {
		return []Way{InSchema, FrameworkTable, SDKTable}
	}
	return []Way{InSchema, FrameworkTable}
}

// Target serves a resource under settleserver.
func (w Way) Target(s Schema, service *remote.Service, declared settleserver.Attributes) plantest.Target {
	target, table := w.Unwrapped(s, service), settleserver.Resources{remote.TypeName: declared}
	switch w {
	case InSchema:
		target.Server = settleserver.NewProtocol6(remote.Provider(service, s.Framework(service, declared)))()
	case FrameworkTable:
		target.Server = settleserver.Wrap6(target.Server, table)
	case SDKTable:
		target.Server5 = settleserver.Wrap5(target.Server5, table)
	}
	return target
}

// Unwrapped serves the same resource without the library.
func (w Way) Unwrapped(s Schema, service *remote.Service) plantest.Target {
	if w == SDKTable {
		p := SDKProvider(service, map[string]*schema.Resource{remote.TypeName: s.SDK(service)})
		return plantest.Target{Server5: p.GRPCProvider(), TypeName: remote.TypeName}
	}
	return plantest.Target{Server: providerserver.NewProtocol6(remote.Provider(service, s.Framework(service, nil)))(), TypeName: remote.TypeName}
}
