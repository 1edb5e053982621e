package normalize

import "strings"

// AzureLocation equates an Azure region's name with its display name: "westeurope" and
// "West Europe". It ignores letter case and spaces, and needs no list of regions.
type AzureLocation struct{}

// Satisfied implements [Rule].
func (r AzureLocation) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r AzureLocation) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the region's name: lower case, without spaces.
func (AzureLocation) Canonical(s string) (string, error) {
	if isPadded(s) {
		return "", errPadded
	}
	return lowerCased(strings.ReplaceAll(s, " ", "")), nil
}
