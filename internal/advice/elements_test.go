package advice

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The server refuses ManagedElementsOnly and ServiceAdds there, and a table must pass its check.
func TestElementsWithAComputedSecretAreNotShared(t *testing.T) {
	blocksWith := func(token Node) *place {
		return &place{Node: &Node{Shape: Set, Element: &Node{Shape: Object, Fields: map[string]*Node{"token": &token}}}}
	}
	assert.False(t, blocksWith(Node{Shape: Scalar, Computed: true, Sensitive: true}).mayBeShared())
	assert.True(t, blocksWith(Node{Shape: Scalar, Sensitive: true}).mayBeShared())
	assert.True(t, blocksWith(Node{Shape: Scalar, Computed: true}).mayBeShared())
}
