package types

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/normalize"
)

// ruled gives a type its rule.
type ruled[T semantic.Data, R normalize.Rule[T]] struct{ semantic.Ruled[T, R] }

func (ruled[T, R]) nameWithRule(kind string) string {
	var rule R
	return fmt.Sprintf("settletypes.%s[%T]", kind, rule)
}

// admit checks a value on its way in. The framework's own check would quote it in the error.
func admit(ctx context.Context, typ attr.Type, ruled semantic.Type, in tftypes.Value) error {
	probe.NoteValue(ctx, in, func() probe.Type { return probe.Type{Name: typ.String(), Masks: ruled.SemanticRule().Masks()} })
	if in.Type() != nil && !in.Type().Equal(typ.TerraformType(ctx)) {
		return fmt.Errorf("%s cannot hold a value of type %s", typ, in.Type())
	}
	return nil
}

// mistake reports err, if any, as the provider's.
func mistake(err error) diag.Diagnostics {
	if err == nil {
		return nil
	}
	return diag.Diagnostics{diag.NewErrorDiagnostic("Wrong value type", err.Error()+". This is a mistake in the provider.")}
}

func wrongValue(expected attr.Type, got attr.Value) diag.Diagnostics {
	return mistake(fmt.Errorf("a value of %s was compared with a %T", expected, got))
}

func redacted(value interface {
	IsNull() bool
	IsUnknown() bool
}) string {
	switch {
	case value.IsNull():
		return attr.NullValueString
	case value.IsUnknown():
		return attr.UnknownValueString
	}
	return "<hidden>"
}
