// Package reported_test runs value pairs from public bug reports through the public API.
package reported_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/laws"
	"github.com/tfsettle/tfsettle/normalize"
	settletypes "github.com/tfsettle/tfsettle/types"
)

type report struct {
	Rule, Kind, Why, Source string
	Config, Remote          json.RawMessage
	Same                    bool
	Context                 facts
}

type facts struct {
	Prior, Defaults                             json.RawMessage
	Account, Region, Mask, Separator, Qualifier string
	Ordered                                     bool
	Aliases                                     map[string]string

	MaskPrefix        string   `json:"mask_prefix"`
	MaskChar          string   `json:"mask_char"`
	SecretKeys        []string `json:"secret_keys"`
	PolicyType        string   `json:"policy_type"`
	NetworkMode       string   `json:"network_mode"`
	UnorderedKeys     []string `json:"unordered_keys"`
	NumericKeys       []string `json:"numeric_keys"`
	ServerKeys        []string `json:"server_keys"`
	ServerKeyPrefixes []string `json:"server_key_prefixes"`
	ServerMembers     []string `json:"server_members"`
	PadTo             int      `json:"pad_to"`
	DefaultScheme     string   `json:"default_scheme"`
	SelfARN           string   `json:"self_arn"`
	AutoUpgrade       *bool    `json:"auto_minor_version_upgrade"`
}

func TestReportedCases(t *testing.T) {
	data, err := os.ReadFile("testdata/reported.jsonl")
	require.NoError(t, err)
	lines := bytes.Split(bytes.TrimSpace(data), []byte("\n"))
	require.Len(t, lines, 170)
	for i, line := range lines {
		r := decode[report](t, line)
		t.Run(fmt.Sprintf("%s/line %d", r.Rule, i+1), func(t *testing.T) {
			assert.Equal(t, r.Same, r.isQuiet(t), "%s (%s)", r.Why, r.Source)
		})
	}
}

// isQuiet reports whether the plan after a refresh is empty.
func (r report) isQuiet(t *testing.T) bool {
	switch c := r.Context; {
	case r.Rule == "(null against empty)":
		config, remote := frameworkValue(t, r.Config, r.Remote), frameworkValue(t, r.Remote, r.Config)
		return config.Equal(settletypes.KeepEmpty(config, remote))
	case r.Rule == "Unordered":
		return isQuiet(t, r, normalize.Unordered[normalize.Exact]{})
	case r.Rule == "ELBPolicy":
		return isQuiet(t, r, normalize.ELBPolicy{})
	case r.Rule == "ServiceKeys":
		return isQuiet(t, r, normalize.ServiceKeys{Keys: c.ServerKeys, Prefixes: c.ServerKeyPrefixes})
	case r.Rule == "Masked" && r.Config[0] == '{':
		return isQuiet(t, r, normalize.MaskedMap{Masked: r.masked(), OmittedKeys: c.SecretKeys})
	case c.PadTo > 0:
		return isQuiet(t, r, paddedZones(c.PadTo))
	case c.ServerMembers != nil:
		return isQuiet(t, r, addedMembers(c.ServerMembers))
	case r.Rule == "(custom)":
		return isQuiet(t, r, r.customRules()[r.Kind])
	}
	return isQuiet(t, r, r.stringRules()[r.Rule])
}

func isQuiet[T any](t *testing.T, r report, rule normalize.Rule[T]) bool {
	require.NotNil(t, rule)
	config, remote := decode[T](t, r.Config), decode[T](t, r.Remote)
	prior := config
	if r.Context.Prior != nil {
		prior = decode[T](t, r.Context.Prior)
	}
	require.NoError(t, laws.Check(rule, config, prior, remote))
	if r.Same {
		require.NoError(t, normalize.Validate(rule, config))
	}
	return rule.Satisfied(config, normalize.Reconcile(rule, prior, remote))
}

func (r report) stringRules() map[string]normalize.Rule[string] {
	c := r.Context
	document := normalize.JSON{Defaults: string(c.Defaults), UnorderedKeys: c.UnorderedKeys, NumericKeys: c.NumericKeys}
	if c.Mask != "" {
		document.Masks = normalize.Masked{Mask: c.Mask}
	}
	var version normalize.Rule[string] = normalize.VersionPrefix{}
	if c.AutoUpgrade != nil && !*c.AutoUpgrade {
		version = normalize.Exact{}
	}
	return map[string]normalize.Rule[string]{
		"AccountPrefixedID":       normalize.AccountPrefixedID{},
		"AccountPrincipal":        normalize.AccountPrincipal{},
		"Base64":                  normalize.Base64{},
		"Bool":                    normalize.Bool{},
		"CIDR":                    normalize.CIDR{},
		"CaseInsensitive":         normalize.CaseInsensitive{},
		"CloudFormationTemplate":  normalize.CloudFormationTemplate{},
		"DNSName":                 normalize.DNSName{},
		"DelimitedList":           normalize.DelimitedList{Separator: c.Separator, Unordered: !c.Ordered},
		"Duration":                normalize.Duration{},
		"ECSContainerDefinitions": normalize.ECSContainerDefinitions{NetworkMode: c.NetworkMode},
		"IAMPolicy":               normalize.IAMPolicy{FoldEveryone: c.PolicyType == "resource"},
		"IPAddress":               normalize.IPAddress{},
		"IPProtocol":              normalize.IPProtocol{},
		"ISO8601Duration":         normalize.ISO8601Duration{},
		"JSON":                    document,
		"LogGroupARN":             normalize.LogGroupARN{},
		"Masked":                  r.masked(),
		"NameOrARN":               normalize.NameOrARN{Account: c.Account, Region: c.Region},
		"Number":                  normalize.Number{},
		"PEM":                     normalize.PEM{},
		"SSHPublicKey":            normalize.SSHPublicKey{},
		"Text":                    normalize.Text{},
		"Timestamp":               normalize.Timestamp{},
		"URL":                     normalize.URL{DefaultScheme: c.DefaultScheme},
		"VersionPrefix":           version,
		"XML":                     normalize.XML{},
		"YAML":                    normalize.YAML{},
	}
}

// masked sets the options as an author who knows the attribute would.
func (r report) masked() normalize.Masked {
	c := r.Context
	if c.MaskChar != "" {
		return normalize.Masked{Mask: c.MaskChar, Partial: true}
	}
	return normalize.Masked{
		Mask:    c.Mask,
		Prefix:  c.MaskPrefix,
		Omitted: c.Mask == "" && c.MaskPrefix == "" && c.SecretKeys == nil,
		InURL:   strings.Contains(string(r.Config), "://"),
	}
}

func (r report) customRules() map[string]normalize.Rule[string] {
	return map[string]normalize.Rule[string]{
		"lambda_qualified_arn":          movedQualifier(r.Context.Qualifier),
		"kms_alias":                     keyAliases(r.Context.Aliases),
		"iam_policy_resource_expansion": ownResourcePolicy(r.Context.SelfARN),
		"path_leading_slash":            parameterName,
		"path_trailing_slash":           normalize.FinalSlash{},
	}
}

// frameworkValue decodes value, which if null takes the type of other.
func frameworkValue(t *testing.T, value, other json.RawMessage) attr.Value {
	if string(value) != "null" {
		other = value
	}
	switch other[0] {
	case '{':
		decoded, diags := types.MapValueFrom(t.Context(), types.StringType, decode[map[string]string](t, value))
		require.Empty(t, diags)
		return decoded
	case '[':
		decoded, diags := types.ListValueFrom(t.Context(), types.StringType, decode[[]string](t, value))
		require.Empty(t, diags)
		return decoded
	}
	return types.StringPointerValue(decode[*string](t, value))
}

func decode[T any](t *testing.T, data []byte) T {
	var value T
	require.NoError(t, json.Unmarshal(data, &value))
	return value
}
