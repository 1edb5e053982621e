package adopting

import (
	"net/url"
	"testing"

	awspolicy "github.com/hashicorp/awspolicyequivalence"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

// These are the rows of the table in docs/migrating.md.
func TestWhereIAMPolicyDiffersFromAWSPolicyEquivalence(t *testing.T) {
	policy := func(members string) string { return `{"Statement":[{"Resource":"*",` + members + `}]}` }
	allow := func(members string) string { return policy(`"Effect":"Allow","Action":"s3:GetObject"` + members) }
	limit := func(key, value string) string {
		return allow(`,"Condition":{"NumericEquals":{"` + key + `":` + value + `}}`)
	}
	everyone := allow(`,"Principal":"*"`)
	for _, c := range []struct {
		why, a, b    string
		theirs, ours bool
	}{
		{"no text and no members", "", "{}", true, true},
		{"an empty list and none", allow(`,"NotAction":[]`), allow(""), true, true},
		{"the case of the effect", allow(""), policy(`"Effect":"allow","Action":"s3:GetObject"`), true, true},
		{"a list of one policy", allow(""), "[" + allow("") + "]", true, true},

		{"everyone and every account", everyone, allow(`,"Principal":{"AWS":"*"}`), false, false},
		{"everyone and one account", everyone, allow(`,"Principal":{"AWS":"111122223333"}`), false, false},

		{"everyone and no principal", everyone, allow(""), true, false},
		{"two principals that are plain strings", everyone, allow(`,"Principal":"111122223333"`), true, false},
		{"a misspelt key", allow(`,"Conditions":{}`), allow(""), true, false},
		{"the case of a key", allow(""), policy(`"effect":"Allow","Action":"s3:GetObject"`), true, false},
		{"large numbers", limit("s3:max-keys", "9007199254740993"), limit("s3:max-keys", "9007199254740992"), true, false},
		{"a fraction of zero", limit("s3:max-keys", "1"), limit("s3:max-keys", "1.0"), true, false},

		{"the case of an action", allow(""), policy(`"Effect":"Allow","Action":"S3:getobject"`), false, true},
		{"the case of a condition key", limit("s3:max-keys", "1"), limit("S3:Max-Keys", "1"), false, true},
		{"a repeated value", allow(""), policy(`"Effect":"Allow","Action":["s3:GetObject","s3:GetObject"]`), false, true},
	} {
		theirs, err := awspolicy.PoliciesAreEquivalent(c.a, c.b)
		require.NoError(t, err, c.why)
		assert.Equal(t, c.theirs, theirs, "awspolicyequivalence: %s", c.why)
		assert.Equal(t, c.ours, normalize.IAMPolicy{LikeAWSProvider: true}.Satisfied(c.a, c.b), "IAMPolicy: %s", c.why)
	}

	encoded := url.PathEscape(everyone)
	_, err := awspolicy.PoliciesAreEquivalent(everyone, encoded)
	assert.Error(t, err)
	assert.True(t, normalize.IAMPolicy{LikeAWSProvider: true}.Satisfied(everyone, encoded))
}
