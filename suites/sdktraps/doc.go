// Package sdktraps tests package sdkv2 against the real terraform-plugin-sdk/v2, which the
// library's own module may not require.
package sdktraps
