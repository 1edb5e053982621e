package planmodifiers

import (
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/fwschema"
)

// ResetOnRemoval makes removing an Optional and Computed attribute from the
// configuration plan a change, to "known after apply". Update must then restore the
// service's default. It needs the server, which records that the attribute was configured.
//
// An attribute with no such record keeps its prior value, in unrelated updates too, so
// in Update an unknown always means "reset". There is no record if the attribute was
// never configured, after an import, or in state from before the library, until an
// update makes one. A known default, from [DefaultIs] or [DefaultFrom], needs no record.
// An SDKv2 resource must have one. So must an attribute in a list or set without a key.
func ResetOnRemoval(options ...ResetOption) Modifier {
	var reset declare.Reset
	for _, option := range options {
		option.applyTo(&reset)
	}
	return modifier{declaration: reset.Declaration()}
}

// ResetOption is an option of [ResetOnRemoval].
type ResetOption interface{ applyTo(*declare.Reset) }

type resetOption func(*declare.Reset)

func (o resetOption) applyTo(chosen *declare.Reset) { o(chosen) }

// DefaultIs gives the service's default, in plain Go values as [AbsentIs] takes them.
// Absence from the configuration then means that default: the plan shows it, a removal is
// seen after an import too, and a value set outside Terraform shows as drift.
func DefaultIs(value any) ResetOption {
	return resetOption(func(r *declare.Reset) { r.DefaultIs = &value })
}

// DefaultFrom is [DefaultIs] for a default that Create, Read and Update store in a Computed
// attribute of the same type. While that is null, ResetOnRemoval works as it does without
// this option.
func DefaultFrom(attribute path.Expression) ResetOption {
	source := fwschema.Expression(attribute)
	return resetOption(func(r *declare.Reset) { r.DefaultFrom = &source })
}

// ManagedElsewhereIf names a boolean attribute by which a user says that the value is
// managed elsewhere. While it is true nothing is reset.
func ManagedElsewhereIf(attribute path.Expression) ResetOption {
	flag := fwschema.Expression(attribute)
	return resetOption(func(r *declare.Reset) { r.ManagedElsewhere = &flag })
}
