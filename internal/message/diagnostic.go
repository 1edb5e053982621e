package message

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Diagnostic is an error or a warning of the engine's. It never holds a value.
type Diagnostic struct {
	Warning         bool
	Summary, Detail string
	// Path may be nil.
	Path *tftypes.AttributePath
}

// Mistake reports err as the author's.
func Mistake(err error) Diagnostic {
	return Diagnostic{Summary: SetUpMistake, Detail: fmt.Sprintf("%v. Please report this to the provider's developers.", err)}
}
