package normalize_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestValidationNamesInvisibleCharacters(t *testing.T) {
	for value, rule := range map[string]normalize.Rule[string]{
		"sg-0123abcd":          normalize.AccountPrefixedID{},
		"111122223333":         normalize.AccountPrincipal{},
		"true":                 normalize.Bool{},
		"10.0.0.0/8":           normalize.CIDR{},
		"example.com":          normalize.DNSName{},
		"1h":                   normalize.Duration{},
		"fe80::1%eth0":         normalize.IPAddress{},
		"tcp":                  normalize.IPProtocol{},
		"PT1H":                 normalize.ISO8601Duration{},
		logGroup + "app":       normalize.LogGroupARN{},
		"00:00:5e:00:53:01":    normalize.MACAddress{},
		"app":                  normalize.NameOrARN{},
		"2030-03-01T00:00:00Z": normalize.Timestamp{},
		"https://example.com":  normalize.URL{},
		"5.7":                  normalize.VersionPrefix{},
		"West Europe":          normalize.AzureLocation{},
		"1Gi":                  normalize.KubernetesQuantity{},
		"0.1":                  normalize.Float32{},
		"64":                   normalize.Rounded{},
		"20":                   normalize.AtLeast{},
		"1.5":                  normalize.Number{},
	} {
		require.NoError(t, normalize.Validate(rule, value), "%T", rule)
		require.ErrorContains(t, normalize.Validate(rule, value+"\r\n"), "space", "%T", rule)
		require.ErrorContains(t, normalize.Validate(rule, "\uFEFF"+value), "byte order mark", "%T", rule)
	}
}

func TestValidationNamesTheCaseOfUnits(t *testing.T) {
	require.ErrorContains(t, normalize.Validate(normalize.Duration{}, "1H"), "lower case")
	require.ErrorContains(t, normalize.Validate(normalize.ISO8601Duration{}, "pt1h"), "upper case")
}
