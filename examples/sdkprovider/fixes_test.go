package sdkprovider

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func TestFixesFitTheProvider(t *testing.T) {
	require.NoError(t, settleserver.Check5(t.Context(), Unfixed().GRPCProvider(), Fixes))
}
