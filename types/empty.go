package types

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// KeepEmpty returns what Read should store for a service that does not tell null
// from empty: prior if each of the two is null, "" or an empty collection, and
// otherwise remote. It takes the framework's values as well as this package's.
//
// A type cannot do this, since the framework skips semantic equality for nulls.
func KeepEmpty[V attr.Value](prior, remote V) V {
	if nullOrEmpty(prior) && nullOrEmpty(remote) {
		return prior
	}
	return remote
}

func nullOrEmpty(value attr.Value) bool {
	if value.IsNull() {
		return true
	}
	data, err := value.ToTerraformValue(context.Background())
	return err == nil && tfvalue.NullOrEmpty(data)
}
