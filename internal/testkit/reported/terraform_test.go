package reported_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

func typeOf[R normalize.Rule[string]]() basetypes.StringTypable { return settletypes.StringType[R]{} }

// One resource has an attribute for each scalar rule, so that a few plans cover them all.
func TestScalarRulesAsTypes(t *testing.T) {
	const (
		group = "arn:aws:logs:us-east-1:111122223333:log-group:app"
		key   = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8"
	)
	block := func(body string) string { return "-----BEGIN A-----" + body + "-----END A-----" }
	rows := map[string]struct {
		typ                      basetypes.StringTypable
		config, answer, nearMiss string
	}{
		"prefixed_id": {typeOf[normalize.AccountPrefixedID](), "111122223333/sg-0a", "sg-0a", "111122223333/sg-0b"},
		"principal":   {typeOf[normalize.AccountPrincipal](), "111122223333", "arn:aws:iam::111122223333:root", "111122223334"},
		"base64":      {typeOf[normalize.Base64](), "aGk=\n", "aGk=", "aGo="},
		"bool":        {typeOf[normalize.Bool](), "true", "1", "0"},
		"cidr":        {typeOf[normalize.CIDR](), "10.1.2.0/16", "10.1.0.0/16", "10.1.2.0/24"},
		"caseless":    {typeOf[normalize.CaseInsensitive](), "Web-1", "web-1", "web1"},
		"dns":         {typeOf[normalize.DNSName](), "*.Example.com", `\052.example.com.`, "052.example.com"},
		"list":        {typeOf[normalize.DelimitedList](), "a, b", "a,b", "b,a"},
		"duration":    {typeOf[normalize.Duration](), "2m", "2m0s", "2ms"},
		"address":     {typeOf[normalize.IPAddress](), "::1", "0:0:0:0:0:0:0:1", "1::"},
		"protocol":    {typeOf[normalize.IPProtocol](), "6", "tcp", "udp"},
		"period":      {typeOf[normalize.ISO8601Duration](), "P0DT2M", "PT2M", "P2M"},
		"log_group":   {typeOf[normalize.LogGroupARN](), group, group + ":*", group + "2"},
		"mac":         {typeOf[normalize.MACAddress](), "00-00-5E-00-53-01", "00:00:5e:00:53:01", "00-00-5E-00-53-02"},
		"pem":         {typeOf[normalize.PEM](), block("\r\nYQ==\r\n"), block("\nYQ==\n"), block("\r\nYg==\r\n")},
		"ssh":         {typeOf[normalize.SSHPublicKey](), key + "g me\n", key + "g", key + "h me\n"},
		"text":        {typeOf[normalize.Text](), "a\nb\n", "a\nb", "a\n b"},
		"timestamp":   {typeOf[normalize.Timestamp](), "2030-03-01T03:00:00+03:00", "2030-03-01T00:00:00Z", "2030-03-01T00:00:00.1Z"},
		"expiry":      {typeOf[normalize.Timestamp](), "2099-01-01T00:00:00Z", "2099-01-01 00:00:00+00", "2099-01-01 00:00:00+01"},
		"day":         {typeOf[dayInUTC](), "2099-01-01", "2099-01-01 00:00:00+00", "2099-01-02"},
		"url":         {typeOf[normalize.URL](), "https://Example.com", "https://example.com/", "http://example.com/"},
		"location":    {typeOf[normalize.AzureLocation](), "West US", "westus", "West US 2"},
		"quantity":    {typeOf[normalize.KubernetesQuantity](), "0.5", "500m", "500M"},
		"directory":   {typeOf[normalize.FinalSlash](), "/srv", "/srv/", "srv"},
		"rate":        {typeOf[normalize.Float32](), "0.1", "0.10000000149", "0.2"},
		"service":     {typeOf[cloudRunService](), "fn", "projects/p1/locations/r1/services/fn", "projects/p2/locations/r1/services/fn"},
		"record":      {typeOf[recordName](), "www", "www.example.com", "api"},
		"team":        {typeOf[teamID](), "1:7", "7", "2:7"},
		"project":     {typeOf[projectID](), "proj-a", "111", "proj-b"},
		"memory":      {typeOf[memorySize](), "100", "128", "129"},
		"statement":   {typeOf[statement](), "  COPY INTO t\n  ;\n", "COPY INTO t", "COPY INTO u;"},
		"engine":      {typeOf[normalize.VersionPrefix](), "5.7", "5.7.44", "5.70"},
	}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := &echo.Resource{Attributes: echo.Attributes{}}
		config, nearMisses := plantest.Values{}, plantest.Values{}
		for name, row := range rows {
			r.Attributes[name] = schema.StringAttribute{Required: true, CustomType: row.typ, Validators: []validator.String{settletypes.Valid()}}
			config[name], nearMisses[name] = row.config, row.nearMiss
		}
		all := slices.Sorted(maps.Keys(rows))
		s := e.Start(t, echo.Served(r))
		s.Apply(config)
		for name, row := range rows {
			r.Drift(name, types.StringValue(row.answer))
		}
		assert.Equal(t, plantest.NoOp, s.Plan(config).Action, "after apply")
		assert.Equal(t, all, s.Plan(nearMisses).Changed, "edits after apply")
		s.Import("id")
		assert.Equal(t, plantest.NoOp, s.Plan(config).Action, "after import")
		assert.Equal(t, all, s.Plan(nearMisses).Changed, "edits after import")
		for name, row := range rows {
			r.Drift(name, types.StringValue(row.nearMiss))
		}
		assert.Equal(t, all, s.Plan(config).Changed, "drift")
	})
}

// The answer would fit each edit too.
func TestEditsShowUnderRulesThatAcceptAnAnswer(t *testing.T) {
	checkAnswersAndEdits(t, map[string]answered{
		"script": {typeOf[normalize.Text](), "#!/bin/sh\r\nls\r\n", "#!/bin/sh\nls", "#!/bin/sh\nls\n", "#!/bin/sh\nid"},
		"link":   {typeOf[normalize.CIDR](), "169.254.255.1/30", "169.254.255.0/30", "169.254.255.2/30", "169.254.255.2/30"},
		"object": {typeOf[normalize.URL](), "https://h/a/../c", "https://h/c", "https://h/c", "https://h/a/c"},
		"kafka":  {typeOf[normalize.VersionPrefix](), "3.6.0", "3.6.0.1", "3.6.0.1", "3.6.1"},
		"tunnel": {typeOf[normalize.IPProtocol](), "ipip", "4", "94", "41"},
		"flag":   {typeOf[normalize.Bool](), "on", "1", "true", "0"},
		"disk":   {typeOf[normalize.AtLeast](), "20", "25", "10", "15"},
		"image":  {typeOf[imageID](), "resolve:ssm:/a", "ami-0a", "resolve:ssm:/b", ""},
		"access": {typeOf[permission](), "push", "admin", "pull", "pull"},
		"target": {typeOf[targetName](), "arn:aws:sns:us-east-1:111122223333:a", "a", "arn:aws:sqs:us-east-1:111122223333:a", "b"},

		"offset":   {typeOf[normalize.KubernetesQuantity](), "-1.5m", "-2m", "-2m", "-1m"},
		"cache":    {typeOf[cacheSettings](), `{"ttl":5}`, `{}`, `{}`, `{"ttl":60}`},
		"workflow": {typeOf[workflow](), "{k: 1, on: a}", "{k: 1, on: b}", "{k: 1, on: b}", "{k: 2, on: a}"},
	})
}

type (
	dayInUTC struct {
		normalize.Configured[string, dayInUTC]
	}
	cacheSettings struct {
		normalize.Configured[string, cacheSettings]
	}
	workflow struct {
		normalize.Configured[string, workflow]
	}
)

func (dayInUTC) Rule() normalize.Rule[string] {
	return normalize.Timestamp{Layouts: time.DateOnly, Zone: time.UTC}
}

func (cacheSettings) Rule() normalize.Rule[string] {
	return normalize.JSON{Defaults: `{"ttl":60}`, OmittedKeys: []string{"ttl"}}
}

func (workflow) Rule() normalize.Rule[string] { return normalize.YAML{IgnoredKeys: []string{"on"}} }

// answered is an attribute for which the service gives another spelling than the configuration.
type answered struct {
	typ                         basetypes.StringTypable
	config, answer, edit, drift string
}

// checkAnswersAndEdits checks that each answer is quiet after an apply, and that each edit and drift shows.
func checkAnswersAndEdits(t *testing.T, rows map[string]answered) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := &echo.Resource{Attributes: echo.Attributes{}}
		config, edits := plantest.Values{}, plantest.Values{}
		for name, row := range rows {
			r.Attributes[name] = schema.StringAttribute{Required: true, CustomType: row.typ, Validators: []validator.String{settletypes.Valid()}}
			config[name], edits[name] = row.config, row.edit
		}
		all := slices.Sorted(maps.Keys(rows))
		s := e.Start(t, echo.Served(r))
		s.Apply(config)
		for name, row := range rows {
			r.Drift(name, types.StringValue(row.answer))
		}
		assert.Equal(t, plantest.NoOp, s.Plan(config).Action, "after apply")
		assert.Equal(t, all, s.Plan(edits).Changed, "edits")
		for name, row := range rows {
			r.Drift(name, types.StringValue(row.drift))
		}
		assert.Equal(t, all, s.Plan(config).Changed, "drift")
	})
}

func TestMapRulesAsTypes(t *testing.T) {
	type (
		entries  = map[string]string
		settings = normalize.MapOf[normalize.CaseInsensitive, normalize.Masked]
	)
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := &echo.Resource{Attributes: echo.Attributes{
			"tags":     schema.MapAttribute{Required: true, CustomType: settletypes.MapType[normalize.ServiceKeys]{}},
			"settings": schema.MapAttribute{Required: true, CustomType: settletypes.MapType[settings]{}},
		}}
		config := plantest.Values{"tags": entries{"Name": "a", "aws:mine": "1"}, "settings": entries{"Password": "old"}}
		s := e.Start(t, echo.Served(r))
		s.Apply(config)
		r.Drift("tags", settletypes.NewMapValue[normalize.ServiceKeys](entries{"Name": "a", "aws:mine": "1", "aws:stack": "s"}))
		r.Drift("settings", settletypes.NewMapValue[settings](entries{"password": "****"}))

		assert.Equal(t, plantest.NoOp, s.Plan(config).Action)
		edited := plantest.Values{"tags": entries{"Name": "a"}, "settings": entries{"Password": "new"}}
		assert.Equal(t, []string{`settings["Password"]`, `tags["aws:mine"]`}, s.Plan(edited).Changed)

		r.Fail = true // An Update that is called fails the apply.
		respelled := plantest.With(config, plantest.Values{"settings": entries{"PASSWORD": "old"}})
		assert.Equal(t, plantest.Update, s.Apply(respelled).Action)
		assert.Equal(t, plantest.NoOp, s.Plan(respelled).Action)
		assert.Equal(t, plantest.ProviderError, s.Try().Apply(plantest.With(respelled, plantest.Values{"settings": entries{"PASSWORD": "new"}})).Failure())
	})
}
