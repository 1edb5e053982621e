package fwschema

import (
	"context"
	"regexp"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// atMostOne is how SizeAtMost(1) and SizeBetween(0 or 1, 1) of terraform-plugin-framework-validators describe themselves.
var atMostOne = regexp.MustCompile(`^(list|set) must contain (at least [01] elements and )?at most 1 elements$`)

// allowsOneElement reports whether a validator limits a list or set to one element. That is how a
// framework schema says what SDKv2 says with MaxItems: 1.
func allowsOneElement(definition tftypes.AttributePathStepper) bool {
	switch d := definition.(type) {
	case interface{ ListValidators() []validator.List }:
		return slices.ContainsFunc(d.ListValidators(), saysAtMostOne)
	case interface{ SetValidators() []validator.Set }:
		return slices.ContainsFunc(d.SetValidators(), saysAtMostOne)
	}
	return false
}

func saysAtMostOne[V validator.Describer](v V) bool {
	return atMostOne.MatchString(v.Description(context.Background()))
}
