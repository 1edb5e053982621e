// Package postgresqlfixes holds fixes for cyrilgdn/terraform-provider-postgresql.
package postgresqlfixes

import (
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Table was written for release 1.26.0.
var Table = settleserver.Resources{}
