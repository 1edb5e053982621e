package sdktraps

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestEveryStringRuleSuppresses(t *testing.T) {
	const (
		account = "111122223333"
		logs    = "arn:aws:logs:us-east-1:" + account + ":log-group:app"
		sshKey  = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
		pem     = "-----BEGIN CERTIFICATE-----\nQUJD\n-----END CERTIFICATE-----\n"
		policy  = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":%s,"Resource":"*"}]}`
	)
	attributes, rows := schemas{}, []row(nil)
	for i, tc := range []struct {
		rule                  normalize.Rule[string]
		state, same, nearMiss string
	}{
		{normalize.AccountPrefixedID{}, "sg-12345678", account + "/sg-12345678", account + "/sg-12345679"},
		{normalize.AccountPrincipal{}, "arn:aws:iam::" + account + ":root", account, "111122223334"},
		{normalize.Base64{}, "QQ==", "QQ", "Qg"},
		{normalize.Bool{}, "false", "0", "1"},
		{normalize.CaseInsensitive{}, "a", "A", "B"},
		{normalize.CIDR{}, "10.0.0.0/8", "10.1.2.3/8", "10.0.0.0/9"},
		{normalize.CloudFormationTemplate{}, `{"a":{"Ref":"x"}}`, "a: !Ref x", "a: x"},
		{normalize.DelimitedList{}, "a,b", "a, b", "b,a"},
		{normalize.DNSName{}, "example.com.", "Example.com", "example.org"},
		{normalize.Duration{}, "1h30m0s", "90m", "91m"},
		{normalize.ECSContainerDefinitions{}, `[{"name":"a","essential":true}]`, `[{"name":"a"}]`, `[{"name":"a","essential":false}]`},
		{normalize.Exact{}, "a", "a", "A"},
		{normalize.IAMPolicy{}, fmt.Sprintf(policy, `"s3:Get*"`), fmt.Sprintf(policy, `["S3:get*"]`), fmt.Sprintf(policy, `"s3:*"`)},
		{normalize.IPAddress{}, "2001:db8::1", "2001:DB8:0::1", "2001:db8::2"},
		{normalize.IPProtocol{}, "tcp", "6", "0"},
		{normalize.ISO8601Duration{}, "PT2M", "P0DT0H2M0S", "P2M"},
		{normalize.JSON{}, `{"a":1,"b":2}`, `{"b": 2, "a": 1}`, `{"a":1}`},
		{normalize.LogGroupARN{}, logs + ":*", logs, logs + "s"},
		{normalize.MACAddress{}, "aa:bb:cc:dd:ee:ff", "AA-BB-CC-DD-EE-FF", "aa:bb:cc:dd:ee:00"},
		{normalize.Masked{}, "****", "****", "hunter2"},
		{normalize.NameOrARN{Account: account, Region: "us-east-1"}, "arn:aws:iam::" + account + ":role/app", "app", "pp"},
		{normalize.Number{}, "0.0", "0", "1"},
		{normalize.PEM{}, pem, strings.ReplaceAll(pem, "\n", "\r\n"), strings.ReplaceAll(pem, "QUJD", "QUJE")},
		{normalize.SSHPublicKey{}, sshKey, sshKey + " laptop", strings.TrimSuffix(sshKey, "A") + "B"},
		{normalize.Text{IgnoreLineEndings: true}, "a\nb", "a\r\nb\r\n", "a b"},
		{normalize.Timestamp{}, "2026-01-01T00:00:00Z", "2026-01-01T01:00:00+01:00", "2026-01-01T00:00:00.1Z"},
		{normalize.URL{}, "https://example.com/", "HTTPS://example.com:443", "https://example.com/a"},
		{normalize.VersionPrefix{}, "5.7.44", "5.7", "5.7.4"},
		{normalize.XML{}, `<a b="1" c="2"></a>`, `<a c='2' b='1'/>`, `<a b="1"/>`},
		{normalize.YAML{}, "a: [1]", "a:\n  - 1 # one", "a: ['1']"},
	} {
		key := fmt.Sprint("rule_", i)
		attributes[key] = suppress(tc.rule, &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true})
		rows = append(rows,
			row{fmt.Sprintf("%T, the same", tc.rule), key, tc.state, tc.same, noOp},
			row{fmt.Sprintf("%T, a near miss", tc.rule), key, tc.state, tc.nearMiss, replace})
	}
	checkRows(t, thing(attributes), rows)
}
