// Package kubernetesfixes holds fixes for hashicorp/terraform-provider-kubernetes.
package kubernetesfixes

import (
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Table was written for release 3.1.0.
var Table = settleserver.Resources{}
